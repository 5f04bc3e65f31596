//! `cargo xtask picture`: what `zeinfo diff` prints for two builds of a kernel, as SVG.

use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::tools::workspace;
use crate::zeinfo_peers::ocloc::compile;

const ARGUMENTS: [&str; 3] = ["diff", "before.bin", "after.bin"];
const COLORS: [(&str, &str); 2] = [("\x1b[31m", "#ff7b72"), ("\x1b[32m", "#7ee787")];

/// In pixels, for a font of 14.
const MARGIN: usize = 16;
const LINE_HEIGHT: usize = 20;
const CHARACTER_WIDTH: f64 = 8.5;

pub(crate) fn draw() -> Result<()> {
    let folder = tempfile::tempdir()?;
    for (name, taps) in [(ARGUMENTS[1], 16), (ARGUMENTS[2], 64)] {
        let options = format!("-cl-kernel-arg-info -DTAPS={taps}");
        fs::write(folder.path().join(name), compile("blur.cl", "dg2", &options)?.file)?;
    }
    let mut zeinfo = Command::new(env::current_exe()?.with_file_name("zeinfo"));
    zeinfo.args(ARGUMENTS).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").current_dir(&folder);
    let output = zeinfo.output()?;
    ensure!(output.status.code() == Some(1), "`zeinfo diff` found nothing worse: {output:?}");
    let transcript =
        format!("$ zeinfo {}\n{}", ARGUMENTS.join(" "), String::from_utf8(output.stdout)?);
    Ok(fs::write(workspace().join("docs/zeinfo-diff.svg"), svg(&transcript))?)
}

fn svg(transcript: &str) -> String {
    let (mut lines, mut columns) = (String::new(), 0);
    for (index, line) in transcript.lines().enumerate().filter(|(_, line)| !line.is_empty()) {
        let colored =
            COLORS.iter().find_map(|(code, color)| Some((line.strip_prefix(code)?, *color)));
        let (line, color) = colored.unwrap_or((line, "#e6edf3"));
        let line = line.trim_end_matches("\x1b[0m");
        columns = columns.max(line.chars().count());
        let text = line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let y = MARGIN + LINE_HEIGHT * index + 14;
        lines += &format!(
            "  <text x=\"{MARGIN}\" y=\"{y}\" fill=\"{color}\" xml:space=\"preserve\">{text}</text>\n"
        );
    }
    let width = 2 * MARGIN + (columns as f64 * CHARACTER_WIDTH) as usize;
    let height = 2 * MARGIN + transcript.lines().count() * LINE_HEIGHT;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="14"
     font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace">
  <title>zeinfo diff shows that a kernel has begun to spill</title>
  <rect width="{width}" height="{height}" rx="8" fill="#161b22"/>
{lines}</svg>
"##
    )
}
