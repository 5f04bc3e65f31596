use std::fs::{self, File};
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::{
    ARCHIVE, SMALL, archive, patched, with, with_buffers, with_section_type, zebin, zebin_text,
};

/// Runs the command on files called `0`, `1` and so on, for its exit status and all that it printed.
/// The first file is also its standard input.
fn zeinfo(arguments: &str, files: &[&[u8]]) -> (i32, String) {
    let folder = TempDir::new().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_zeinfo"));
    command.current_dir(&folder).args(arguments.split(' '));
    for (index, bytes) in files.iter().enumerate() {
        fs::write(folder.path().join(index.to_string()), bytes).unwrap();
        command.arg(index.to_string()).stdin(File::open(folder.path().join("0")).unwrap());
    }
    let output = command.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

#[test]
fn show_prints_a_table_for_each_device() {
    let expected = "\
device 64.9.0.9, zeInfo 1.20
KERNEL   SIMD  GRF  SLM    SPILL  PRIVATE  ARGUMENTS
reverse    16  128  128        0        0  global float* data, local float* spare, int shift
null       16  128    0        0        0  image2d_t picture, global float4* on
tälly      16  128    0  <=32768        0  global int* picks, global int* out

device 64.12.55.8, zeInfo 1.20
";
    let (status, printed) = zeinfo("show", &[ARCHIVE]);
    assert!(
        status == 0
            && printed.starts_with(expected)
            && printed.contains("0      0    32768  global int*"),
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
fn show_adds_no_key_that_the_text_left_out() {
    let mut text = zebin_text().to_owned();
    for line in [
        "version:         '1.20'\n",
        "      grf_count:       128\n",
        "        size:            0\n",
    ] {
        assert!(text.contains(line), "{line}");
        text = text.replacen(line, "", 1);
    }
    let two = text.clone() + zebin_text();
    assert_eq!(zeinfo("show --format yaml", &[two.as_bytes()]), (0, two.clone()));
    let json = zeinfo("show --format json", &[text.as_bytes()]).1;
    let replaced = zeinfo::replace(zebin(), &json, None).unwrap();
    assert_eq!(zeinfo::sections(&replaced).unwrap()[0].text, text);
    assert_eq!(
        zeinfo("show --format yaml --kernel null", &[text.as_bytes()]).1,
        zeinfo("show --format yaml --kernel null", &[zebin()])
            .1
            .replace("version:         '1.20'\n", "")
    );
}

#[test]
fn show_keeps_the_forms_that_only_the_driver_reads() {
    for text in [
        with("    experimental_properties:\n      - has_non_kernel_arg_load: 0"),
        with("functions:\n  - name:            helper"),
    ] {
        assert_eq!(zeinfo("show --format yaml", &[text.as_bytes()]), (0, text));
    }
}

#[test]
fn show_warns_of_what_the_driver_passes_over_and_check_fails() {
    let table = zeinfo("show", &[SMALL.as_bytes()]).1;
    let misc = "kernels_misc_info:\n  - name:            on\n    args_info:\n      - index:           first\n...";
    for (from, to, warning) in [
        (
            "      has_dpas",
            "        slm_size: 8\n      has_dpas",
            "7:9: the driver ignores this line, because it is indented too far",
        ),
        (
            "      has_dpas",
            "      simd_size: 8\n      has_dpas",
            "7:7: the driver takes the later value of `simd_size`",
        ),
        (
            "...",
            misc,
            "20:26: kernels_misc_info[0].args_info[0].index: invalid type: string \"first\", expected i32, so `kernels_misc_info` is not used",
        ),
    ] {
        let text = SMALL.replace(from, to);
        assert_eq!(
            zeinfo("show", &[text.as_bytes()]),
            (0, format!("{table}warning: 0:{warning}\n"))
        );
        assert_eq!(zeinfo("check", &[text.as_bytes()]).0, 1, "{text}");
    }
    let text = SMALL.replace("...", misc);
    assert!(zeinfo("show --format yaml", &[text.as_bytes()]).1.starts_with(&text));
    // Without the line, the driver has no SIMD size.
    let text = SMALL
        .replace("      has_dpas:        true\n      req", "      req")
        .replace("      simd", "       simd");
    assert!(zeinfo("show", &[text.as_bytes()]).1.contains("expected this to line up"));
}

#[test]
fn show_reads_back_its_json_for_several_devices() {
    let json = zeinfo("show --format json", &[ARCHIVE]).1;
    assert_eq!(
        zeinfo("show --format yaml", &[json.as_bytes()]),
        zeinfo("show --format yaml", &[ARCHIVE])
    );
    assert_eq!(zeinfo("diff", &[json.as_bytes(), ARCHIVE]), (0, String::new()));
}

#[test]
fn show_gives_rows_for_the_chosen_kernels_of_several_files() {
    let (status, printed) =
        zeinfo("show --format rows --kernel t* --kernel on -", &[zebin(), SMALL.as_bytes()]);
    let spilling = |file| {
        json!({"file": file, "device": null, "kernel": "tälly", "simd": 16,
        "grf": 128, "slm": 0, "spill": 32768, "private": 0, "spill_is_upper_bound": true})
    };
    let small = json!({"file": "1", "device": null, "kernel": "on", "simd": 16, "grf": 128,
        "slm": 0, "spill": 0, "private": 0});
    assert_eq!(
        (status, printed.parse().unwrap()),
        (0, json!([spilling("-"), spilling("0"), small]))
    );
    let (status, printed) = zeinfo("show --kernel revers", &[ARCHIVE]);
    assert!(
        status == 2
            && printed.contains("no kernel matches `revers`")
            && printed.contains("`reverse`"),
        "{printed}"
    );
}

#[test]
fn show_lays_out_the_arguments() {
    let expected = "
null: 64 bytes of cross-thread data
OFFSET  SIZE  TYPE              ARG  DECLARED           PASSED
     0    12  global_id_offset    -
    12    12  local_size          -
    32     8  arg_bypointer       1  global float4* on  stateless, global
     -     0  arg_bypointer       0  image2d_t picture  stateful, image, binding 0
     -     0  arg_bypointer       1  global float4* on  stateful, global, binding 1
";
    let (status, printed) = zeinfo("show --args --kernel null --device 64.12.55.8", &[ARCHIVE]);
    assert!(
        status == 0 && printed.starts_with("device 64.12") && printed.ends_with(expected),
        "{printed}"
    );
}

#[test]
fn max_spill_names_each_kernel() {
    let both = archive(&[("a", zebin()), ("b", zebin())]);
    let line = |device| {
        format!(
            "error: 0({device}): kernel `tälly` spills up to 32768 bytes, and the limit is 100\n"
        )
    };
    assert_eq!(zeinfo("check --max-spill 100", &[&both]), (1, line("a") + &line("b")));
    assert_eq!(zeinfo("check --max-spill 32768", &[ARCHIVE]), (0, String::new()));
}

#[test]
fn diff_fails_only_for_the_worse() {
    let old = with_buffers(&["type: scratch, usage: spill_fill_space, size: 1024"]);
    for (from, to, status, words) in [
        ("1024", "2048", 1, "on spill 1024 -> 2048 worse"),
        ("1024", "512", 0, "on spill 1024 -> 512 better"),
        ("1024", "1024\n        slot: 1", 1, "on private 0 -> 1024 worse"),
        ("128", "256", 1, "on grf 128 -> 256 worse"),
        (
            "has_dpas:        true",
            "slm_size: 64",
            1,
            "on slm 0 -> 64 worse on has_dpas true -> unset",
        ),
        ("16", "32", 0, "on simd 16 -> 32 1 change, 0 for the worse."),
        (" on", " off", 1, "on removed worse off added"),
        ("global", "constant", 1, "on arguments (global*) -> (constant*) worse"),
        ("arg_index:       0", "arg_index: 1", 1, "on arguments"),
        (
            "offset:          0",
            "offset: 8",
            0,
            "on argument 0 stateless 8 bytes at 0 -> stateless 8 bytes at 8",
        ),
    ] {
        let (actual, printed) = zeinfo("diff", &[old.as_bytes(), old.replace(from, to).as_bytes()]);
        let printed = Vec::from_iter(printed.split_whitespace()).join(" ");
        assert!(actual == status && printed.contains(words), "{actual}: {printed}");
    }
}

#[test]
fn diff_allows_for_the_padding_of_a_declared_value() {
    let sized = |size: u8| {
        let value = |size| format!("size:            {size}\n        arg_index:       2");
        assert!(zebin_text().contains(&value(4)));
        zeinfo("diff", &[zebin(), zebin_text().replace(&value(4), &value(size)).as_bytes()])
    };
    let [(padded, _), (wider, printed)] = [1, 8].map(sized);
    assert!(padded == 0 && wider == 1 && printed.contains("-> 8 bytes at"), "{printed}");
}

#[test]
fn diff_pairs_devices_by_name() {
    let other = patched(zebin(), "float*;8", "short*;8");
    let old = archive(&[("a", zebin()), ("b", &other), ("c", zebin())]);
    let new = archive(&[
        ("b", &other),
        ("a", &patched(zebin(), "slm_size:        128", "slm_size:        256")),
    ]);
    let (status, printed) = zeinfo("diff --format json", &[&old, &new]);
    let report: serde_json::Value = printed.parse().unwrap();
    let grown = json!({"device": "a", "kernel": "reverse", "what": "slm", "old": 128, "new": 256, "worse": true});
    let gone = json!({"device": "c", "kernel": "tälly", "what": "removed", "old": null, "new": null, "worse": true});
    assert_eq!((status, &report["changes"][0], &report["changes"][3]), (1, &grown, &gone));
    assert_eq!(zeinfo("diff", &[zebin(), &other]).0, 1);
    assert_eq!(zeinfo("diff", &[zebin(), &patched(zebin(), "shift", "slide")]).0, 0);
    let (status, printed) = zeinfo("diff", &[zebin(), ARCHIVE]);
    assert!(status == 2 && printed.contains("choose one with `--device NAME`"), "{printed}");
    assert_eq!(zeinfo("diff --device 64.9.0.9", &[zebin(), ARCHIVE]), (0, String::new()));
}

#[test]
fn replace_writes_only_what_the_driver_loads() {
    let folder = TempDir::new().unwrap();
    let out = folder.path().join("out");
    let replace = |device: &str, text: &str| {
        zeinfo(&format!("replace{device} -o {}", out.display()), &[ARCHIVE, text.as_bytes()])
    };
    let text = zebin_text().replace("slm_size:        128", "slm_size:        65536");
    assert_eq!(replace(" --device 64.9.0.9", &text), (0, String::new()));
    let (status, printed) = replace("", &text);
    assert!(
        status == 2 && printed.contains("choose a device (`--device`) from 64.9.0.9, 64.12.55.8"),
        "{printed}"
    );
    let (status, printed) = replace(" --device 64.9.0.9", &text.replace("tälly", "tally"));
    assert!(
        status == 2 && printed.contains("has no code") && printed.contains("--> 1:"),
        "{printed}"
    );
    assert_eq!(zeinfo::sections(&fs::read(out).unwrap()).unwrap()[0].text, text);
}

#[test]
fn limits_and_completions_are_offered() {
    let (status, printed) = zeinfo("show --limit nesting=3", &[SMALL.as_bytes()]);
    assert!(status == 2 && printed.contains("deeper than the limit of 3"), "{printed}");
    let (status, printed) = zeinfo("completions bash", &[]);
    assert!(status == 0 && printed.contains("--max-spill"), "{printed}");
}

#[test]
fn check_reports_every_file() {
    let (invalid, newer) = (SMALL.replace("16", "wide"), SMALL.replace("has_dpas", "has_wings"));
    let [valid, invalid, newer] = [SMALL, &invalid, &newer].map(str::as_bytes);
    assert_eq!(zeinfo("check --strict", &[valid, ARCHIVE]), (0, String::new()));
    let warning = "0:7:7: kernels[0].execution_env.has_wings: unknown key `has_wings`, which only older drivers ignore\n";
    assert_eq!(zeinfo("check", &[newer]), (0, format!("warning: {warning}")));
    assert_eq!(zeinfo("check --strict", &[newer]), (1, format!("error: {warning}")));
    let (status, printed) = zeinfo("check", &[invalid, valid, invalid]);
    assert!(
        status == 1 && printed.contains("--> 0:9:24") && printed.contains("--> 2:9:24"),
        "{printed}"
    );
    let bare = patched(&with_section_type(1), ".ze_info", ".no_info");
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
