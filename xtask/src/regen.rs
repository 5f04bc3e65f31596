//! What is generated and checked in, and keeping it so.

use std::path::Path;

use enumgen_support::cli::{self, Outcome};
use enumgen_support::{Directory, Drift, GENERATED_MARK, Generated, Result, Written};

use crate::parsers;

/// Rewrites whatever is out of date.
pub(crate) fn write(workspace: &Path) -> Result<Outcome> {
    let written =
        directories(workspace)?.iter().map(Directory::write).collect::<Result<Vec<_>>>()?;
    for (path, written) in written.concat() {
        let verb = match written {
            Written::Unchanged => "unchanged",
            Written::Changed => "wrote",
            Written::Removed => "removed",
        };
        cli::print(&format!(
            "{verb:>9} {}\n",
            path.strip_prefix(workspace).unwrap_or(&path).display()
        ))?;
    }
    Ok(Outcome::Success)
}

/// Shows whatever is out of date.
pub(crate) fn check(workspace: &Path) -> Result<Outcome> {
    cli::report_drift(&drifts(workspace)?, "cargo xtask regen")
}

fn drifts(workspace: &Path) -> Result<Vec<Drift>> {
    Ok(directories(workspace)?.iter().map(Directory::check).collect::<Result<Vec<_>>>()?.concat())
}

fn directories(workspace: &Path) -> Result<Vec<Directory>> {
    Ok([vec![gpu_defs(workspace)?], parsers::directories(workspace)?].concat())
}

/// A module of `gpu-defs`.
struct Module {
    name: &'static str,
    doc: &'static str,
    generated: Generated,
}

fn modules(schemas: &Path) -> Result<Vec<Module>> {
    let enums = |schema: &str| enumgen::Builder::new().input(schemas.join(schema)).serde(true);
    Ok(vec![
        Module {
            name: "gpu",
            doc: "The enums and enum attributes of the GPU dialect of MLIR 22.",
            generated: enums("gpu.td").strip_namespace("mlir::gpu").generate()?,
        },
        Module {
            name: "vc",
            doc: "The metadata that Intel's vector compiler puts in LLVM IR, as of IGC 2.41.",
            generated: enums("vc.h").strip_namespace("vc").generate()?,
        },
        Module {
            name: "visa",
            doc: "The enums that vISA's kernel builder takes as operands, as of IGC 2.41.",
            generated: enums("visa.h").generate()?,
        },
        Module {
            name: "visa_attributes",
            doc: "The attributes of vISA kernels and variables as of IGC 2.41, and their sets.",
            generated: enums("visa_attributes.def")
                .table("Attribute=DEF_ATTR_*(symbol, string, kind, default, doc)")
                .generate()?,
        },
        Module {
            name: "zeinfo",
            doc: "The kernel metadata in the `.ze_info` section of Intel GPU binaries, version 1.73.",
            generated: zeauto::Builder::new().input(schemas.join("zeinfo.md")).generate()?,
        },
    ])
}

fn gpu_defs(workspace: &Path) -> Result<Directory> {
    let modules = modules(&workspace.join("schemas"))?;
    let directory =
        Directory::new(workspace.join("generated")).file("src/lib.rs", crate_root(&modules));
    Ok(modules.into_iter().fold(directory, |directory, module| {
        directory.file(format!("src/{}.rs", module.name), module.generated)
    }))
}

/// `lib.rs` is written too, so that the crate comes back whole from an empty `src`.
fn crate_root(modules: &[Module]) -> Generated {
    let mut text = format!("// {GENERATED_MARK}enumgen's `cargo xtask regen`. Do not edit.\n\n");
    text +=
        "//! Definitions that GPU compilers and runtimes share with MLIR and Intel's compiler.\n";
    for Module { name, doc, .. } in modules {
        text += &format!("\n/// {doc}\n#[rustfmt::skip]\npub mod {name};\n");
    }
    Generated::new(text, Vec::new())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::workspace;

    #[test]
    fn generated_code_is_up_to_date() {
        let drift: String = drifts(workspace()).unwrap().iter().map(ToString::to_string).collect();
        assert!(drift.is_empty(), "{drift}\nrun `cargo xtask regen`");
    }

    #[test]
    fn another_folder_gets_the_same_bytes_from_nothing() {
        let copy = tempfile::tempdir().unwrap();
        fs::create_dir(copy.path().join("schemas")).unwrap();
        for schema in fs::read_dir(workspace().join("schemas")).unwrap().map(Result::unwrap) {
            fs::copy(schema.path(), copy.path().join("schemas").join(schema.file_name())).unwrap();
        }

        let written = gpu_defs(copy.path()).unwrap().write().unwrap();
        assert!(written.len() > 1);
        for (path, _) in written {
            let checked_in = workspace().join(path.strip_prefix(copy.path()).unwrap());
            let checked_in = fs::read_to_string(checked_in).unwrap().replace("\r\n", "\n");
            assert!(fs::read_to_string(&path).unwrap() == checked_in, "{} differs", path.display());
        }
    }
}
