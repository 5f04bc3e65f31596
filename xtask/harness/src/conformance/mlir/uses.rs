//! `--uses` against the operations that `mlir-tblgen -gen-op-decls` declares.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::conformance::Tally;
use crate::mlir_enums::{self, builder, cpp};
use crate::tools::Tools;

/// An operation, an argument in lower case without `_`, and the class of its attribute.
type Getter = (String, String, String);

/// Every installed file that has both enums and operations.
pub(super) fn installed(tools: &Tools, tally: &mut Tally) -> Result<()> {
    for file in mlir_enums::files(tools)? {
        match cpp::tblgen(tools, &file, "-gen-op-decls") {
            Ok(text) if text.contains("getOperationName()") => {
                tally.record(file.display(), compare(tools, &file, &getters(&text)));
            }
            Ok(_) => {}
            Err(error) if error.to_string().contains("Couldn't find the 'Op' class") => {}
            Err(_) => tally.peer_failed(file.display()),
        }
    }
    Ok(())
}

/// Each use must have its getter, and each getter of one of our attributes its use.
fn compare(tools: &Tools, file: &Path, getters: &BTreeSet<Getter>) -> Result<()> {
    let enums = builder(tools, file).uses(true).model()?.enums;
    let uses = enums.iter().flat_map(|item| &item.uses).filter(|found| !found.is_property);
    let mut ours = BTreeSet::new();
    for found in uses {
        let class = found.attribute.as_ref().map_or("mlir::IntegerAttr".into(), |c| c.to_string());
        let getter = (found.op.clone(), plain(&found.argument), class);
        // An argument that takes any of several attributes has a getter for all.
        let of_any = (getter.0.clone(), getter.1.clone(), "mlir::Attribute".to_owned());
        ensure!(getters.contains(&getter) || getters.contains(&of_any), "only we have {getter:?}");
        ours.insert(getter);
    }
    let attributes = enums.iter().flat_map(|item| &item.attributes);
    let classes: BTreeSet<_> = attributes.map(|attribute| attribute.path.to_string()).collect();
    let missed: Vec<_> = getters.difference(&ours).filter(|(.., c)| classes.contains(c)).collect();
    ensure!(missed.is_empty(), "we lack {missed:?}");
    Ok(())
}

/// The lines such as `::mlir::LLVM::LinkageAttr getLinkageAttr() {`, with the operation they are in.
fn getters(declarations: &str) -> BTreeSet<Getter> {
    let in_class = |class: &str| {
        let (_, rest) = class.split_once("getOperationName() {")?;
        let op = rest.split('"').nth(1)?;
        let getter = |line: &str| {
            let (class, argument) = line.strip_suffix("Attr() {")?.split_once(" get")?;
            Some((op.into(), plain(argument), class.trim().trim_start_matches("::").into()))
        };
        Some(rest.lines().filter_map(getter).collect::<Vec<_>>())
    };
    declarations.split("\nclass ").filter_map(in_class).flatten().collect()
}

fn plain(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}
