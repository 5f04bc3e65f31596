//! Installed headers, read with default options, against the compiler's debug information.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};
use enumgen::Builder;
use enumgen::model::{ConstantValue, CppPath, IntType, Model};
use enumgen_support::parallel;

use super::debug_info::{self, Described};
use crate::conformance::Tally;
use crate::tools::{Tools, files, run};

/// Folders of `/usr/include`, all of whose headers are read.
const SYSTEM: [&str; 11] = [
    "linux",
    "x86_64-linux-gnu/sys",
    "net",
    "netinet",
    "rdma",
    "sound",
    "scsi",
    "level_zero",
    "vulkan",
    "CL",
    "spirv",
];

/// Each of LLVM's headers takes seconds to compile, so only one in this many is read.
const LLVM_STEP: usize = 8;

/// The other targets read one in this many of the headers that have an enum.
const SAMPLE_STEP: usize = 8;

const MOST_REFUSED: f64 = 0.02;

/// A target's triple, and the command that compiles for it.
type Target = (Option<&'static str>, &'static [&'static str]);

enum Verdict {
    /// With the number of values.
    Agrees(usize),
    Differs(anyhow::Error),
    Refused(String),
    DoesNotCompile,
}

pub(super) fn x86_64(tools: &Tools, tally: &mut Tally) -> Result<()> {
    check_all(tools, tally, &headers(tools)?, (None, &["g++"]))
}

pub(super) fn i686(tools: &Tools, tally: &mut Tally) -> Result<()> {
    // The kernel's `asm` headers there serve both widths, and `-m32` alone does not find them.
    let compiler = &["g++", "-m32", "-I/usr/include/x86_64-linux-gnu"];
    check_all(tools, tally, &sample(tools)?, (Some("i686-unknown-linux-gnu"), compiler))
}

pub(super) fn aarch64(tools: &Tools, tally: &mut Tally) -> Result<()> {
    check_all(
        tools,
        tally,
        &sample(tools)?,
        (Some("aarch64-unknown-linux-gnu"), &["aarch64-linux-gnu-g++"]),
    )
}

fn has_enum(path: &Path) -> bool {
    fs::read(path).is_ok_and(|bytes| bytes.windows(5).any(|word| word == b"enum "))
}

fn headers(tools: &Tools) -> Result<Vec<PathBuf>> {
    let system = Path::new("/usr/include");
    let mut all = files(&tools.include_dir.join("llvm"), "h")?;
    all.retain(|path| has_enum(path));
    all = all.into_iter().step_by(LLVM_STEP).collect();
    all.extend(files(&tools.include_dir.join("llvm-c"), "h")?);
    all.extend(files(system, "h")?.into_iter().filter(|path| {
        path.parent() == Some(system)
            || SYSTEM.iter().any(|folder| path.starts_with(system.join(folder)))
    }));
    Ok(all)
}

fn sample(tools: &Tools) -> Result<Vec<PathBuf>> {
    Ok(headers(tools)?.into_iter().filter(|path| has_enum(path)).step_by(SAMPLE_STEP).collect())
}

fn check_all(tools: &Tools, tally: &mut Tally, headers: &[PathBuf], target: Target) -> Result<()> {
    let judge =
        |header: &PathBuf| Ok(check(tools, header, target).unwrap_or_else(Verdict::Differs));
    let (mut values, mut compiled, mut refused) = (0, 0, 0);
    for (header, verdict) in headers.iter().zip(parallel::map(headers, None, judge)?) {
        compiled += usize::from(!matches!(verdict, Verdict::DoesNotCompile));
        match verdict {
            Verdict::Agrees(count) => {
                values += count;
                tally.record(header.display(), Ok(()));
            }
            Verdict::Differs(error) => tally.record(header.display(), Err(error)),
            Verdict::Refused(why) => {
                refused += 1;
                println!("refused {}: {why}", header.display());
            }
            Verdict::DoesNotCompile => tally.peer_failed(header.display()),
        }
    }
    println!("{values} values agree; {refused} of the {compiled} headers that compile are refused");
    ensure!(f64::from(refused) <= MOST_REFUSED * compiled as f64, "too many headers are refused");
    Ok(())
}

fn check(tools: &Tools, header: &Path, (triple, compiler): Target) -> Result<Verdict> {
    let folder = tempfile::tempdir()?;
    let object = folder.path().join("header.o");
    let mut compile = Command::new(compiler[0]);
    compile.args(&compiler[1..]).args([
        "-w",
        "-c",
        "-g",
        "-fno-eliminate-unused-debug-types",
        "-x",
        "c++",
        "-I",
    ]);
    if !compile
        .arg(&tools.include_dir)
        .arg(header)
        .arg("-o")
        .arg(&object)
        .output()?
        .status
        .success()
    {
        return Ok(Verdict::DoesNotCompile);
    }
    let builder = Builder::new().input(header).include_dir(&tools.include_dir);
    let folders = compiler.iter().filter_map(|flag| flag.strip_prefix("-I"));
    let builder = folders.fold(builder, Builder::include_dir);
    let builder = triple.into_iter().fold(builder, Builder::target);
    let model = match builder.model() {
        Ok(model) => model,
        Err(error) => return Ok(Verdict::Refused(error.message().to_owned())),
    };
    let dump = run(tools.llvm_tool("llvm-dwarfdump").arg("--debug-info").arg(&object))?;
    compare(&model, &debug_info::enums(&dump, header)?).map(Verdict::Agrees)
}

/// Returns how many values were compared.
fn compare(model: &Model, theirs: &[Described]) -> Result<usize> {
    let mut unmatched: Vec<_> = model.enums.iter().collect();
    // g++ puts an enum in the file that first declares it, which may not be the one that defines it.
    let (own, others): (Vec<_>, Vec<_>) = theirs.iter().partition(|described| described.is_own);
    for described in own.into_iter().chain(others) {
        let Described { names, is_own, width, signed, cases } = described;
        // LLVM's mark of a bit enum is no case.
        let cases: Vec<_> = cases
            .iter()
            .copied()
            .filter(|case| case.0 != "LLVM_BITMASK_LARGEST_ENUMERATOR")
            .collect();
        let has_type = |ty: IntType| (ty.width.max(8), ty.signed) == (*width, *signed);
        let (scopes, own) = names.split_at(names.len() - 1);
        let position = unmatched.iter().position(|ours| {
            let ours_cases = ours.cases.iter().map(|case| (&*case.symbol, case.value));
            // An enum with no tag goes by its namespace, or by a member `typedef` that g++ leaves out.
            let by_typedef = [scopes, &[vec![&*ours.path.name]]].concat();
            let is_untagged = own[0].is_empty()
                && (has_path(&ours.path, scopes)
                    || (!scopes.is_empty() && has_path(&ours.path, &by_typedef)));
            let is_named = is_untagged || has_path(&ours.path, names);
            is_named && has_type(ours.repr) && ours_cases.eq(cases.iter().copied())
        });
        let is_constant = |&(name, value): &(&str, i128)| {
            let path = [scopes, &[vec![name]]].concat();
            model.constants.iter().any(|ours| {
                has_path(&ours.path, &path) && matches!(ours.value, ConstantValue::Int(ours, ty) if ours == value && has_type(ty))
            })
        };
        match position {
            Some(position) => drop(unmatched.swap_remove(position)),
            None if !is_own => {}
            None if cases.iter().all(is_constant) && (own[0].is_empty() || !cases.is_empty()) => {}
            None => bail!("we have no enum like {described:?}"),
        }
    }
    if let Some(extra) = unmatched.first() {
        bail!("the compiler has no enum `{}`", extra.path);
    }
    Ok(theirs
        .iter()
        .filter(|described| described.is_own)
        .map(|described| described.cases.len())
        .sum())
}

fn has_path(path: &CppPath, names: &[Vec<&str>]) -> bool {
    let parts = path.namespace.iter().chain([&path.name]);
    path.namespace.len() + 1 == names.len()
        && parts.zip(names).all(|(part, names)| names.contains(&&**part))
}
