//! Running the compiler's preprocessor, and learning its target.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, io};

use enumgen_support::{Error, Result, Source};

use super::includes::{self, Includes};
use super::macros::{Macros, RowMacros};
use super::process::{self, Ending};
use crate::model::IntType;
use crate::read::header::expressions::{EnumSize, Target};
use crate::read::options::{Define, ReadOptions};

/// The machine that enumgen runs on, as nearly as the `cc` crate needs to know it.
static HOST: LazyLock<String> = LazyLock::new(|| {
    let processor = match env::consts::ARCH {
        "x86" => "i686",
        "riscv64" => "riscv64gc",
        other => other,
    };
    let system = match env::consts::OS {
        "linux" if cfg!(target_env = "musl") => "unknown-linux-musl".into(),
        "linux" => "unknown-linux-gnu".into(),
        "macos" => "apple-darwin".into(),
        "windows" if cfg!(target_env = "msvc") => "pc-windows-msvc".into(),
        "windows" => "pc-windows-gnu".into(),
        other => format!("unknown-{other}"),
    };
    from_cargo("HOST").unwrap_or_else(|| format!("{processor}-{system}"))
});

/// What GCC, Clang and MSVC print before and after the name of an include that they do not find.
const NOT_FOUND: [(&str, &str); 3] = [
    ("Cannot open include file: '", "':"),
    ("error: '", "' file not found"),
    ("fatal error: ", ": No such file or directory"),
];

/// How the name of a temporary folder for an ignored include starts.
pub(super) const STAND_INS: &str = "enumgen-ignored-include-";

pub(super) struct Output {
    pub(super) text: String,
    command: Command,
    is_msvc: bool,
}

/// The target that the user named, or that Cargo named to a build script.
pub(super) fn named_target(options: &ReadOptions) -> Option<String> {
    options.headers.target.clone().or_else(|| from_cargo("TARGET"))
}

/// A variable that Cargo sets for build scripts. Elsewhere, the same name may mean anything.
fn from_cargo(variable: &str) -> Option<String> {
    env::var_os("CARGO_CFG_TARGET_ARCH").and(env::var(variable).ok())
}

/// The environment variables that choose the compiler, its flags and its folders.
pub(super) fn variables(triple: Option<&str>) -> Vec<String> {
    let others = ["CPATH", "CPLUS_INCLUDE_PATH", "INCLUDE", "SDKROOT", "CRATE_CC_NO_DEFAULTS"];
    choosing_variables(triple.unwrap_or(&HOST)).chain(others.map(str::to_owned)).collect()
}

fn choosing_variables(triple: &str) -> impl Iterator<Item = String> {
    ["CXX", "CXXFLAGS", "CPPFLAGS"].into_iter().flat_map(move |name| {
        let for_target = format!("{name}_{triple}");
        [
            name.into(),
            format!("HOST_{name}"),
            format!("TARGET_{name}"),
            for_target.replace(['-', '.'], "_"),
            for_target,
        ]
    })
}

/// Preprocesses the input. `need` points at the line that calls for a compiler, if one does.
pub(super) fn run(
    includes: &Includes,
    rows: RowMacros,
    triple: Option<&str>,
    need: Option<Error>,
) -> Result<Output> {
    let (source, limits) = (includes.cx.source(includes.input.0), &includes.cx.limits);
    let input = source.path().display();
    let unavailable = |why: String| match &need {
        Some(need) => need.clone().context("this line needs a C++ compiler").note(why),
        None => {
            let target =
                triple.map(|triple| format!(" for the target `{triple}`")).unwrap_or_default();
            Error::new(format!("`{input}` needs a C++ compiler{target}")).note(why)
        }
    };
    if !source.path().is_file() {
        return Err(unavailable(format!("a compiler needs a file, and `{input}` is a pipe")));
    }
    let (start, seconds) = (Instant::now(), limits.compiler_seconds);
    let left = || Duration::from_secs(seconds).saturating_sub(start.elapsed());
    let too_slow = || {
        Error::new(format!(
            "the compiler takes more than the limit of {seconds} seconds on `{input}`"
        ))
        .help("`--limit compiler-seconds=N` raises it")
    };
    if seconds == 0 {
        return Err(unavailable("the limit `compiler-seconds` is 0".into()));
    }
    let (mut command, is_msvc) = find(triple, left()).ok_or_else(too_slow)?.map_err(unavailable)?;
    let program = command.get_program().to_string_lossy().into_owned();
    add_arguments(&mut command, is_msvc, includes, rows);
    command.arg(not_an_option(source.path()));
    let mut stand_ins = StandIns::default();
    loop {
        let ending = process::run(&mut command, limits.input_bytes, left()).map_err(|cause| {
            unavailable(format!("cannot run `{program}`: {cause}"))
                .help("install a C++ compiler, or name one in the environment variable CXX")
        })?;
        let report = match ending {
            Ending::Printed(bytes) => {
                let text = String::from_utf8(bytes)
                    .unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into());
                return Ok(Output { text, command, is_msvc });
            }
            Ending::Failed(report) => report,
            Ending::TooSlow => return Err(too_slow()),
            Ending::TooLong => {
                let limit = limits.input_bytes;
                return Err(Error::new(format!(
                    "`{input}` expands past the limit of {limit} bytes"
                )));
            }
        };
        match report.lines().find_map(|line| Some((line, missing_include(line)?))) {
            Some((_, name)) if includes.is_ignored(name) && Path::new(name).is_relative() => {
                let folder = stand_ins
                    .add(name)
                    .map_err(|cause| Error::io("stand in for", name.as_ref(), &cause))?;
                command.arg("-I").arg(folder);
            }
            Some((line, name)) => {
                let error = Error::new(format!("cannot find the include `{name}`"));
                return Err(includes::advise(located(error, line, includes), name));
            }
            None => {
                let error = Error::new(format!("the preprocessor `{program}` failed on `{input}`"));
                let first = report.lines().find(|line| line.contains("error")).unwrap_or("");
                return Err(report
                    .lines()
                    .take(8)
                    .fold(located(error, first, includes), Error::note));
            }
        }
    }
}

/// The compiler, and whether it takes MSVC's flags. There is no answer if `time` runs out.
fn find(triple: Option<&str>, time: Duration) -> Option<Result<(Command, bool), String>> {
    let is_chosen = choosing_variables(&HOST).any(|name| env::var_os(name).is_some());
    if cfg!(unix) && triple.is_none() && !is_chosen {
        // `cc` would give the same answer, after a trial run that takes as long as a small header.
        let mut command = Command::new("c++");
        command.env("LC_ALL", "C");
        return Some(Ok((command, false)));
    }
    let mut build = cc::Build::new();
    build
        .cpp(true)
        .host(&HOST)
        .target(triple.unwrap_or(&HOST))
        .opt_level(0)
        .debug(false)
        .warnings(false);
    // With no target named, `CXX` may be a cross compiler, which the host's flags would upset.
    build.no_default_flags(triple.is_none()).inherit_rustflags(false).force_frame_pointer(false);
    build.cargo_metadata(false).cargo_warnings(false).cargo_debug(false).cargo_output(false);
    match process::in_background(move || build.try_get_compiler()) {
        Ok(answer) => Some(match answer.recv_timeout(time).ok()? {
            Ok(tool) => Ok((tool.to_command(), tool.is_like_msvc())),
            Err(cause) => Err(cause.to_string()),
        }),
        Err(cause) => Some(Err(cause.to_string())),
    }
}

fn add_arguments(command: &mut Command, is_msvc: bool, includes: &Includes, rows: RowMacros) {
    let options = includes.options;
    // The output keeps each `#define`, and where it can, each `#include`.
    if is_msvc {
        command.args(["-nologo", "-E", "-w", "-TP", "-Zc:preprocessor", "-d1PP"]);
    } else {
        command.args(["-E", "-w", "-dD", "-dI", "-x", "c++"]);
    }
    for folder in &options.include_dirs {
        command.arg("-I").arg(not_an_option(folder));
    }
    command.args(options.headers.undefines.iter().map(|name| format!("-U{name}")));
    for Define { name, value } in &options.defines {
        command.arg(format!("-D{name}={}", value.as_deref().unwrap_or("1")));
    }
    let mut names = rows.named.to_vec();
    if !options.headers.tables.is_empty() {
        names.extend(
            includes.input.1.clone().map(|token| token.text).filter(|word| (rows.matches)(word)),
        );
    }
    names.sort_unstable();
    names.dedup();
    command.args(names.iter().map(|name| format!("-D{name}(...)={name}(__VA_ARGS__)")));
}

/// A compiler would read a relative path that starts with `-` or `@` as options.
fn not_an_option(path: &Path) -> PathBuf {
    let is_mistaken = path.as_os_str().is_empty() || path.to_string_lossy().starts_with(['-', '@']);
    if is_mistaken { Path::new(".").join(path) } else { path.to_owned() }
}

fn missing_include(line: &str) -> Option<&str> {
    NOT_FOUND
        .iter()
        .find_map(|(before, after)| Some(line.split_once(before)?.1.split_once(after)?.0))
}

/// `error`, pointing at the line that the compiler's message `file:line:column: ...` is about.
fn located(error: Error, message: &str, includes: &Includes) -> Error {
    let span = || {
        let mut parts = message.split_once(": ")?.0.rsplitn(3, ':').skip(1);
        let line = parts.next()?.parse().ok()?;
        let source = Source::read(parts.next()?.as_ref(), &includes.cx.limits).ok()?;
        Some(source.span(source.line_range(line)))
    };
    span().into_iter().fold(error, Error::at)
}

/// Temporary folders, each with an empty file that stands in for an ignored include.
#[derive(Default)]
struct StandIns(Vec<PathBuf>);

impl StandIns {
    /// A folder in which `name` is found.
    fn add(&mut self, name: &str) -> io::Result<PathBuf> {
        let root =
            env::temp_dir().join(format!("{STAND_INS}{:016x}", RandomState::new().hash_one(name)));
        fs::create_dir(&root)?;
        self.0.push(root.clone());
        // The file stays within the root, however many `..` its name has.
        let folder = name.matches("..").fold(root, |folder, _| folder.join("_"));
        let file = folder.join(name);
        fs::create_dir_all(&folder)?;
        fs::create_dir_all(file.parent().unwrap_or(&folder))?;
        fs::write(file, "").map(|()| folder)
    }
}

impl Drop for StandIns {
    fn drop(&mut self) {
        self.0.iter().for_each(|root| drop(fs::remove_dir_all(root)));
    }
}

impl Output {
    /// What the compiler's own `macros` say of its target, which must be `triple` if that is named.
    pub(super) fn target(&self, macros: &Macros, triple: Option<&str>) -> Result<Target> {
        let program = self.command.get_program().display();
        let named = Target::named(triple.unwrap_or(&HOST));
        let silent = || Error::new(format!("`{program}` does not say how wide its types are"));
        let last_of = |flags: [&str; 2]| {
            self.command.get_args().filter(|flag| flags.iter().any(|known| flag == known)).last()
        };
        if self.is_msvc {
            let char = IntType { width: 8, signed: last_of(["-J", "/J"]).is_none() };
            return named.map(|named| Target { char, ..named }).ok_or_else(silent);
        }
        let width = |name| {
            let bytes = macros.value(name).and_then(|bytes| bytes.parse::<u32>().ok());
            bytes.filter(|bytes| (1..=8).contains(bytes)).map(|bytes| bytes * 8).ok_or_else(silent)
        };
        if width("__SIZEOF_INT__")? != 32 {
            return Err(Error::new(format!("`{program}` has an `int` that is not 32 bits wide")));
        }
        let is_short = macros.value("__ARM_SIZEOF_MINIMAL_ENUM") == Some("1")
            || last_of(["-fshort-enums", "-fno-short-enums"])
                .is_some_and(|flag| flag == "-fshort-enums");
        let target = Target {
            long: width("__SIZEOF_LONG__")?,
            pointer: width("__SIZEOF_POINTER__")?,
            char: IntType { width: 8, signed: !macros.is_defined("__CHAR_UNSIGNED__") },
            wchar: IntType {
                width: width("__SIZEOF_WCHAR_T__")?,
                signed: !macros.is_defined("__WCHAR_UNSIGNED__"),
            },
            enums: match is_short {
                _ if macros.is_defined("_MSC_VER") => EnumSize::AlwaysInt,
                true => EnumSize::Smallest,
                false => EnumSize::AtLeastInt,
            },
            processor: "",
        };
        let fits = |named: Target| {
            (named.long, named.pointer) == (target.long, target.pointer)
                && macros.is_defined(named.processor)
        };
        match triple {
            Some(triple) if !named.is_none_or(fits) => {
                Err(Error::new(format!("`{program}` does not compile for the target `{triple}`"))
                    .help(format!("name one that does in `CXX_{}`", triple.replace('-', "_"))))
            }
            _ => Ok(target),
        }
    }
}
