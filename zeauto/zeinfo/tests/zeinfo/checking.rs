use zeinfo::Severity::{self, Error, OutsideSpec, Warning};

use crate::{ARCHIVE, SMALL, patched, with, with_buffers, with_section_type, zebin};

fn findings(file: impl AsRef<[u8]>) -> Vec<(Severity, String)> {
    let findings = zeinfo::check(file.as_ref()).unwrap().into_iter();
    findings.map(|finding| (finding.severity, finding.error.to_string())).collect()
}

/// Asserts that each text has one finding, at the end of that path and on that line, with those words.
#[track_caller]
fn assert_each(severity: Severity, cases: &[(String, &str, usize, &str)]) {
    for (text, path, line, words) in cases {
        let found = findings(text);
        let parts = [&format!("{path}: "), *words, &format!("at line {line} ")];
        let fits = |(actual, message): &(Severity, String)| {
            *actual == severity && parts.iter().all(|part| message.contains(part))
        };
        assert!(found.len() == 1 && fits(&found[0]), "{found:?} for\n{text}");
    }
}

fn edit(from: &str, to: &str) -> String {
    assert!(SMALL.contains(from));
    SMALL.replace(from, to)
}

/// [`SMALL`] with one more item, which starts on line 17 or, under a key of its own, on line 18.
fn item(key: &str, keys: &str) -> String {
    let key = if key.is_empty() { String::new() } else { format!("    {key}:\n") };
    with(&format!("{key}      - {}", keys.replace(", ", "\n        ")))
}

#[test]
fn what_the_driver_loads_has_no_findings() {
    let known = "actual_kernel_start_offset: 0\n      hw_preemption_mode: 1";
    assert_eq!(findings(ARCHIVE), []);
    for text in [
        SMALL.to_owned(),
        format!("\u{feff}{}", SMALL.replace('\n', "\r\n")),
        edit("has_dpas:        true", known),
        edit("...", "required_libs:\n  - 'libm'"),
        with("        sampler_type: vme\n    user_attributes:\n      my_hint: 'a b'"),
        with("    experimental_properties:\n      - has_non_kernel_arg_load: 1"),
        item("per_thread_payload_arguments", "arg_type: local_id, offset: 0, size: 192"),
    ] {
        assert_eq!(findings(&text), [], "{text}");
    }
}

#[test]
fn resources_follow_the_drivers_rules() {
    let buffer = |keys: &str| with_buffers(&[keys]);
    let scratch = "type: scratch, usage: single_space, size: 8";
    let ids = |keys: &str| item("per_thread_payload_arguments", keys);
    assert_each(
        Error,
        &[
            (
                edit("16", "7"),
                "kernels[0].execution_env.simd_size",
                9,
                "must be 1, 8, 16 or 32, not 7",
            ),
            (edit("has_dpas:        true", "slm_alloc_mode: 2"), "slm_alloc_mode", 7, "0 or 1"),
            (buffer(&scratch.replace('8', "0")), "buffers[0].size", 20, "above 0"),
            (buffer(&format!("{scratch}00000000, is_simt_thread: true")), "size", 20, "too many"),
            (buffer(&format!("{scratch}, slot: 2")), "slot", 21, "must be 0 or 1, not 2"),
            (with_buffers(&[scratch, scratch]), "buffers[1].slot", 21, "used twice"),
            (
                buffer("type: global, usage: spill_fill_space, size: 8"),
                "usage",
                19,
                "`private_space`",
            ),
            (
                buffer("type: slm, usage: private_space, size: 8"),
                "type",
                18,
                "`global` or `scratch`",
            ),
            (ids("arg_type: local_id, offset: 4, size: 32"), "offset", 19, "at offset 0"),
            (ids("arg_type: packed_local_ids, offset: 0, size: 8"), "size", 20, "2 bytes for each"),
            (ids("arg_type: local_size, offset: 0, size: 8"), "arg_type", 18, "to each thread"),
            (
                item("inline_samplers", "sampler_index: -1, addrmode: none, filtermode: linear"),
                "sampler_index",
                18,
                "0 or more",
            ),
        ],
    );
}

#[test]
fn arguments_follow_the_drivers_rules() {
    let entry =
        |ty: &str, rest: &str| item("", &format!("arg_type: {ty}, offset: 8, size: {rest}"));
    assert_each(
        Error,
        &[
            (
                edit("addrmode:        stateless", ""),
                "payload_arguments[0].addrmode",
                11,
                "needs this key",
            ),
            (edit("global", "image"), "addrmode", 15, "an image cannot be `stateless`"),
            (edit("arg_index:       0", ""), "arg_index", 11, "needs the index"),
            (edit("global", "nowhere"), "addrspace", 16, "unknown value `nowhere`"),
            (with("        slm_alignment: 256"), "slm_alignment", 17, "0 to 255"),
            (entry("local_size", "5"), "payload_arguments[1].size", 19, "4, 8 or 12 bytes, not 5"),
            (entry("buffer_size", "4, arg_index: 0"), "size", 19, "8 bytes"),
            (entry("local_id", "4"), "arg_type", 17, "belongs in"),
            (entry("region_group_size", "12"), "arg_type", 17, "public driver rejects"),
            (entry("scratch_pointer", "8"), "offset", 18, "0 bytes of inline data"),
            (entry("image_width", "4, arg_index: 0"), "arg_index", 20, "but a pointer"),
            (
                entry(
                    "arg_byvalue",
                    "4, arg_index: 1\n      - arg_type: arg_byvalue, offset: 12, size: 4, arg_index: 1",
                ),
                "source_offset",
                21,
                "several pieces",
            ),
            (
                entry("arg_bypointer", "4, arg_index: 1, addrmode: bindless")
                    .replace("stateless", "stateful"),
                "addrmode",
                21,
                "cannot mix",
            ),
            (
                item("binding_table_indices", "bti_value: 0, arg_index: 3"),
                "arg_index",
                19,
                "no argument 3",
            ),
        ],
    );
}

#[test]
fn layouts_that_the_driver_cannot_parse_are_errors() {
    let sizes = "required_work_group_size";
    assert_each(
        Error,
        &[
            (SMALL.replace("\n  ", "\n"), "kernels", 3, "indented under its key"),
            (with("    debug_env: {}"), "debug_env", 17, "braces"),
            (edit("global", "'global'"), "addrspace", 16, "in quotes"),
            (edit("true", "\"yes\""), "has_dpas", 7, "in quotes"),
            (edit("has_dpas", "'has_dpas'"), "has_dpas", 7, "without quotes"),
            (edit(" on", " a$b"), "name", 4, "without quotes"),
            (edit(" on", r#" "\x6fn""#), "name", 4, "no escapes"),
            (edit(" 16", "\n        16"), "simd_size", 10, "on the line of its key"),
            (edit("4, ", "4,\n        "), sizes, 8, "on one line"),
            (edit("4, ", "-4, "), sizes, 8, "letters and digits"),
            (edit(" ]", " ] # x, y, z"), sizes, 8, "no comment"),
            (
                edit("    payload", "    binding_table_indices:\n    payload"),
                "indices",
                10,
                "without items",
            ),
        ],
    );
    let json = zeinfo::to_json(&zeinfo::read(ARCHIVE).unwrap()[0].info).unwrap();
    let message =
        "JSON must become YAML for the driver, as it does in `zeinfo replace` at line 1 column 1";
    assert_eq!(findings(json), [(Warning, message.to_owned())]);
}

#[test]
fn what_only_some_drivers_load_is_no_error() {
    assert_each(
        OutsideSpec,
        &[
            (edit("has_dpas:        true", "wings: 'two'"), "wings", 7, "unknown key `wings`"),
            (edit("grf_count:       128", ""), "grf_count", 7, "missing, so it counts as -1"),
            (
                edit("has_dpas:        true", "grf_count: 128"),
                "grf_count",
                7,
                "twice, with the same value",
            ),
        ],
    );
    assert_each(
        Warning,
        &[
            (edit("1.20", "1.99"), "version", 2, "newer than 1.73"),
            (edit("128", "0x80"), "grf_count", 6, "older drivers"),
            (edit("has_dpas", "has_device_enqueue"), "has_device_enqueue", 7, "public driver"),
            (
                item("", "arg_type: flat_image_pitch, offset: 8, size: 4, arg_index: 1"),
                "arg_type",
                17,
                "only older",
            ),
            (edit("...", "kernels_misc_info:\n- name: on"), "kernels_misc_info", 17, "indented"),
            (edit("...", "kernels_misc_info:\nfunctions:"), "functions", 18, "ignores this key"),
        ],
    );
    let newer = findings(edit("1.20", "1.99").replace("global", "nowhere"));
    assert_eq!(Vec::from_iter(newer.iter().map(|it| it.0)), [Warning, OutsideSpec]);
}

#[test]
fn the_zebin_around_the_text_is_checked() {
    for (file, message) in [
        (
            patched(zebin(), ".text.null", ".text.nill"),
            "kernels[1].name: this kernel has no code: section `.text.null` is missing or empty",
        ),
        (with_section_type(1), "the driver knows no section `.ze_info` of type 0x1"),
        (
            patched(zebin(), [1, 0, 205, 0], [3, 0, 205, 0]),
            "the driver loads no ELF file of type 0x3",
        ),
        (
            patched(zebin(), "1.20\0", "2.20\0"),
            "the notes give version 2.20, which is not supported",
        ),
        (
            patched(zebin(), "size:            96", "size:           192"),
            "kernels[0].per_thread_payload_arguments[0].size: `local_id` takes 32 bytes for each of 1 to 3 dimensions, not 192 in all",
        ),
    ] {
        let without_place = |text: &str| text.split(" at line").next().unwrap().to_owned();
        let found = findings(file).into_iter().map(|it| (it.0, without_place(&it.1)));
        assert_eq!(Vec::from_iter(found), [(Error, message.to_owned())]);
    }
}
