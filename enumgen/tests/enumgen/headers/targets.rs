//! The sizes of types follow the target.

use super::{Header, outline};

#[test]
fn a_known_target_needs_no_compiler() {
    let header = Header::new(
        "#include <stddef.h>\nenum class L : unsigned long { Max = ~0UL };
        enum E { Pointer = sizeof(void *), Size = sizeof(size_t), Char = '\\xff' + 1, Wide = sizeof(wchar_t) };",
    );
    let linux = "L: u64 Max=18446744073709551615\nE: u32 Pointer=8 Size=8 Char=0 Wide=4";
    assert_eq!(outline(header.builder()), linux);
    for (target, expected) in [
        ("aarch64-apple-darwin", linux),
        ("aarch64-unknown-linux-gnu", &linux.replace("Char=0", "Char=256")),
        ("i686-unknown-linux-gnu", "L: u32 Max=4294967295\nE: u32 Pointer=4 Size=4 Char=0 Wide=4"),
        ("x86_64-pc-windows-msvc", "L: u32 Max=4294967295\nE: i32 Pointer=8 Size=8 Char=0 Wide=2"),
    ] {
        assert_eq!(outline(header.builder().target(target)), expected, "{target}");
    }
}

#[test]
fn msvc_cuts_an_enum_to_an_int() {
    let header = Header::new("enum E { All = 0xffffffff };");
    assert_eq!(outline(header.builder().target("x86_64-pc-windows-msvc")), "E: i32 All=-1");
}

#[test]
fn a_build_script_has_the_target_of_cargo() {
    let header = Header::new("enum class E : long { A };");
    let mut command = header.0.command(env!("CARGO_BIN_EXE_enumgen"));
    command.args(["generate", "input.h"]).env("TARGET", "i686-unknown-linux-gnu");
    let is_narrow = |command: &mut std::process::Command| {
        String::from_utf8(command.output().unwrap().stdout).unwrap().contains("#[repr(i32)]")
    };
    assert!(!is_narrow(&mut command));
    assert!(is_narrow(command.env("CARGO_CFG_TARGET_ARCH", "x86")));
}

#[test]
fn a_character_keeps_its_sign_in_a_condition() {
    let header = Header::new(
        "enum E {\n#if 'a' - 98 < 0\nPlain,\n#endif\n#if u'a' - 98 < 0\nWide,\n#endif\nLast };",
    );
    assert_eq!(outline(header.builder()), "E: u32 Plain=0 Last=1");
    assert_eq!(outline(header.builder().target("aarch64-unknown-linux-gnu")), "E: u32 Last=0");
}
