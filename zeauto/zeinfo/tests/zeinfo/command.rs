use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::{ARCHIVE, SMALL, patched, zebin};

/// Runs the command on files called `0`, `1` and so on, for its exit status and all that it printed.
fn zeinfo(arguments: &str, files: &[&[u8]]) -> (i32, String) {
    let folder = TempDir::new().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_zeinfo"));
    command.current_dir(&folder).args(arguments.split(' '));
    for (index, bytes) in files.iter().enumerate() {
        fs::write(folder.path().join(index.to_string()), bytes).unwrap();
        command.arg(index.to_string());
    }
    let output = command.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

#[test]
fn show_prints_a_table_for_each_device() {
    let expected = "
device 64.12.55.8, zeInfo 1.20
KERNEL   SIMD  GRF  SLM  SPILL  PRIVATE  ARGUMENTS
reverse    16  128  128      0        0  global float* data, local float* spare, int shift
null       16  128    0      0        0  image2d_t picture, global float4* on
tälly      16  128    0      0    32768  global int* picks, global int* out
";
    let (status, printed) = zeinfo("show", &[ARCHIVE]);
    assert!(
        status == 0 && printed.starts_with("device 64.9.0.9,") && printed.ends_with(expected),
        "{printed}"
    );
    assert!(zeinfo("show", &[SMALL.as_bytes()]).1.ends_with("0  global*\n"));
}

#[test]
fn show_prints_yaml_and_json() {
    let texts: String =
        zeinfo::sections(ARCHIVE).unwrap().iter().map(|section| section.text).collect();
    assert_eq!(zeinfo("show --format yaml", &[ARCHIVE]), (0, texts));
    let json = |file| zeinfo("show --format json", &[file]).1.parse::<serde_json::Value>().unwrap();
    assert_eq!(json(zebin())["kernels"][0]["execution_env"]["slm_size"], 128);
    assert_eq!(json(ARCHIVE)[0], json(zebin()));
}

#[test]
fn check_reports_every_file() {
    let (invalid, newer) = (SMALL.replace("16", "wide"), SMALL.replace("has_dpas", "has_wings"));
    let [valid, invalid, newer] = [SMALL, &invalid, &newer].map(str::as_bytes);
    assert_eq!(zeinfo("check --strict", &[valid, ARCHIVE]), (0, String::new()));
    let warning = "0: kernels[0].execution_env: unknown key `has_wings`\n";
    assert_eq!(zeinfo("check", &[newer]), (0, format!("warning: {warning}")));
    assert_eq!(zeinfo("check --strict", &[newer]), (1, format!("error: {warning}")));
    let (status, printed) = zeinfo("check", &[invalid, valid, invalid]);
    assert!(
        status == 1 && printed.contains("--> 0:9:24") && printed.contains("--> 2:9:24"),
        "{printed}"
    );
    let bare = patched(zebin(), ".ze_info", ".no_info");
    assert_eq!(
        zeinfo("check", &[&bare]),
        (2, "error: 0: this binary has no .ze_info section\n".into())
    );
    assert_eq!(zeinfo("check", &[&ARCHIVE[..500], invalid]).0, 2);
    assert_eq!(zeinfo("show", &[invalid]).0, 2);
}

#[test]
fn names_send_no_control_codes() {
    let escaped = r#""\e[2J\x9b\x7f\u202e\r""#;
    let escaped = SMALL.replace(" on", &format!(" {escaped}")).replace("global", escaped);
    let raw = SMALL.replace(" on", " \x1b[2J\u{9b}\x7f\u{202e}");
    for arguments in ["show", "show --format yaml", "show --format json", "check"] {
        for text in [&escaped, &raw] {
            let (_, printed) = zeinfo(arguments, &[text.as_bytes()]);
            let is_code = |character: char| character.is_control() && character != '\n';
            assert!(printed.contains("[2J"), "{printed:?}");
            assert!(!printed.contains(is_code) && !printed.contains('\u{202e}'), "{printed:?}");
        }
    }
}
