//! `--preprocess`: the system's preprocessor, with its output traced back to the input.

use std::env;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;

use enumgen_support::{Error, Result};
use rustc_hash::FxHashSet;

use super::Preprocessed;
use crate::read::header::context::{Context, Place};
use crate::read::header::lexer::{Kind, Token, lex, split_line};
use crate::read::header::{literal, standard};
use crate::read::{Define, ReadOptions};

/// How much of a failed preprocessor's report is kept.
const REPORT_BYTES: u64 = 16 << 10;

/// What `$CXX -E` prints for the input.
pub(in crate::read::header) fn output(
    cx: &Context,
    row_macros: &FxHashSet<&str>,
    options: &ReadOptions,
) -> Result<String> {
    let input = cx.source.path().display();
    if !cx.source.path().is_file() {
        return Err(Error::new(format!("`--preprocess` needs a file, and `{input}` is a pipe")));
    }
    let compiler = env::var("CXX").ok().filter(|compiler| !compiler.trim().is_empty());
    let compiler = compiler.as_deref().unwrap_or("c++");
    // As in a makefile, the variable may hold a wrapper or flags too.
    let is_path = Path::new(compiler).is_file();
    let mut words = compiler.split(|c: char| c == ' ' && !is_path).filter(|word| !word.is_empty());
    let mut command = Command::new(words.next().unwrap_or(compiler));
    command.args(words).args(["-E", "-w", "-x", "c++"]);
    for folder in &options.include_dirs {
        command.arg("-I").arg(not_an_option(folder));
    }
    for Define { name, value } in &options.defines {
        command.arg(format!("-D{name}={}", value.as_deref().unwrap_or("1")));
    }
    command.args(options.undefines.iter().map(|name| format!("-U{name}")));
    command.args(row_macros.iter().map(|name| format!("-D{name}(...)={name}(__VA_ARGS__)")));
    command.arg(not_an_option(cx.source.path()));

    let limit = cx.limits.input_bytes;
    let (output, report) = capture(&mut command, limit).map_err(|cause| {
        Error::new(format!("cannot run the preprocessor `{compiler}`: {cause}"))
            .help("install a C++ compiler, or name one in the environment variable CXX")
    })?;
    if output.len() > limit {
        return Err(Error::new(format!("`{input}` expands past the limit of {limit} bytes")));
    }
    match report {
        None => Ok(String::from_utf8_lossy(&output).replace("\r\n", "\n")),
        Some(report) => {
            let error = Error::new(format!("the preprocessor `{compiler}` failed on `{input}`"));
            Err(report.lines().take(8).fold(error, Error::note))
        }
    }
}

/// A compiler would read a relative path that starts with `-` or `@` as options.
fn not_an_option(path: &Path) -> PathBuf {
    let is_mistaken = path.to_string_lossy().starts_with(['-', '@']);
    if is_mistaken { Path::new(".").join(path) } else { path.to_owned() }
}

/// Runs `command` until it ends or prints more than `limit`. The second part is why it failed.
fn capture(command: &mut Command, limit: usize) -> io::Result<(Vec<u8>, Option<String>)> {
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
    let (output, report) = thread::scope(|scope| {
        let report = scope.spawn(|| read_up_to(stderr, REPORT_BYTES));
        (read_up_to(stdout, (limit as u64).saturating_add(1)), report.join())
    });
    // With its pipes closed, a preprocessor that has more to say stops.
    let failed = !child.wait()?.success();
    let report = report.ok().and_then(io::Result::ok).unwrap_or_default();
    Ok((output?, failed.then(|| String::from_utf8_lossy(&report).into_owned())))
}

fn read_up_to(pipe: Option<impl Read>, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.map(|pipe| pipe.take(limit).read_to_end(&mut bytes)).transpose()?;
    Ok(bytes)
}

/// `output` with only the line markers left of the standard headers, which are most of it.
pub(in crate::read::header) fn without_standard_headers(output: &str) -> String {
    let (mut kept, mut depth) = (String::new(), 0_usize);
    for line in output.split_inclusive('\n') {
        let marker = line.strip_prefix("# ").and_then(|marker| marker.rsplit_once('"'));
        let changes_file = match marker.map(|(file, flags)| (file, flags.trim())) {
            Some((file, flags)) if flags.starts_with('1') => {
                let name = file.rsplit(['/', '\\', '"']).next().unwrap_or(file);
                let is_standard = flags.contains('3') && standard::is_header(name);
                depth += usize::from(depth > 0 || is_standard);
                true
            }
            Some((_, flags)) if flags.starts_with('2') => {
                depth = depth.saturating_sub(1);
                true
            }
            _ => false,
        };
        if depth == 0 || changes_file {
            kept += line;
        }
    }
    kept
}

/// The tokens of `output`, each with its place among `written`, the input's own tokens.
pub(in crate::read::header) fn trace<'a>(
    cx: &Context,
    output: &'a str,
    written: &[Token],
) -> Result<Preprocessed<'a>> {
    let lexed = lex(cx, output, Some(Place::default()))?.tokens;
    let offset = |token: &Token| token.text.as_ptr().addr() - output.as_ptr().addr();
    let (mut tokens, mut files) = (Vec::with_capacity(lexed.len()), Vec::new());
    let (mut rest, mut counted, mut line_number, mut depth) = (&lexed[..], 0, 1, 0_usize);
    // The input's line that the tokens from `line_start` on came from.
    let (mut own_line, mut line_start) = (1, 0);
    while let Some(first) = rest.first() {
        line_number += output[counted..offset(first)].matches('\n').count();
        counted = offset(first);
        let line;
        (line, rest) = split_line(rest);
        let marker = LineMarker::parse(line);
        if depth == 0 && line_number != own_line && (marker.is_none_or(|marker| marker.enters)) {
            align(&mut tokens[line_start..], on_line(cx, written, own_line));
            (own_line, line_start) = (line_number, tokens.len());
        }
        match marker {
            Some(marker) => {
                depth = (depth + usize::from(marker.enters)).saturating_sub(marker.leaves.into());
                line_number = marker.next_line.saturating_sub(1);
                files.extend(marker.enters.then_some(marker.file));
            }
            None if first.is("#") => {}
            None => tokens.extend(line.iter().map(|token| Token { foreign: depth > 0, ..*token })),
        }
    }
    align(&mut tokens[line_start..], on_line(cx, written, own_line));
    let mut seen = FxHashSet::default();
    let files = files.into_iter().filter(|quoted| seen.insert(*quoted)).filter_map(|quoted| {
        let path = PathBuf::from(String::from_utf8(literal::string(quoted).ok()?).ok()?);
        path.is_file().then_some(path)
    });
    Ok(Preprocessed { tokens, files: files.collect() })
}

/// A line such as `# 12 "file.h" 1`.
#[derive(Clone, Copy)]
struct LineMarker<'a> {
    next_line: usize,
    file: &'a str,
    enters: bool,
    leaves: bool,
}

impl<'a> LineMarker<'a> {
    fn parse(line: &[Token<'a>]) -> Option<Self> {
        let [hash, number, file, flags @ ..] = line else { return None };
        let has = |flag| flags.iter().any(|token| token.is(flag));
        let next_line = number.text.parse::<u32>().ok()? as usize;
        (hash.is("#") && file.kind == Kind::String).then(|| Self {
            next_line,
            file: file.text,
            enters: has("1"),
            leaves: has("2"),
        })
    }
}

fn on_line<'t, 'a>(cx: &Context, tokens: &'t [Token<'a>], line: usize) -> &'t [Token<'a>] {
    let line_of = |token: &Token| cx.source.line_number(token.place.start);
    let start = tokens.partition_point(|token| line_of(token) < line);
    &tokens[start..tokens.partition_point(|token| line_of(token) <= line)]
}

/// Gives the tokens of a line their places. Those that macros gave share that of the calls.
fn align(expanded: &mut [Token], written: &[Token]) {
    let same = |(a, b): &(&mut Token, &Token)| a.text == b.text;
    let copy_place = |(token, original): (&mut Token, &Token)| token.place = original.place;
    let front = expanded.iter_mut().zip(written).take_while(same).map(copy_place).count();
    let (expanded, middle) = (&mut expanded[front..], &written[front..]);
    let backwards = expanded.iter_mut().rev().zip(middle.iter().rev());
    let back = backwards.take_while(same).map(copy_place).count();
    let calls = if back < middle.len() { &middle[..middle.len() - back] } else { written };
    if let (Some(first), Some(last)) = (calls.first(), calls.last()) {
        let length = expanded.len() - back;
        expanded[..length].iter_mut().for_each(|token| token.place = first.place.to(last.place));
    }
}
