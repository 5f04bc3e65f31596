use zeinfo::{ErrorKind, Section};

use crate::{ARCHIVE, archive, patched, with_section_type, zebin, zebin_text};

#[test]
fn each_device_is_written_back_byte_for_byte() {
    let modules = zeinfo::read(ARCHIVE).unwrap();
    let devices: Vec<_> = modules.iter().map(|module| module.device.as_deref()).collect();
    assert_eq!(devices, [Some("64.9.0.9"), Some("64.12.55.8")]);
    for (module, section) in modules.iter().zip(zeinfo::sections(ARCHIVE).unwrap()) {
        let names: Vec<_> = module.info.kernels.iter().map(|kernel| &kernel.name).collect();
        assert_eq!(names, ["reverse", "null", "tälly"]);
        assert_eq!(zeinfo::to_string(&module.info).unwrap(), section.text);
    }
    assert_eq!(zeinfo::read(zebin()).unwrap()[0].info, modules[0].info);
}

#[test]
fn the_section_is_found_by_its_type_or_else_its_name() {
    for file in [patched(zebin(), ".ze_info", ".no_info"), with_section_type(1)] {
        assert_eq!(zeinfo::sections(&file).unwrap()[0].text, zebin_text());
    }
}

#[test]
fn a_binary_without_a_zebin_says_why() {
    let bare = |kind| patched(&with_section_type(kind), ".ze_info", ".no_info");
    let host = patched(&bare(1), [205, 0, 1, 0, 0, 0], [62, 0, 1, 0, 0, 0]);
    let no_section = "this binary has no .ze_info section";
    let old = format!("{no_section}: it is in the old format, so give ocloc `--format zebin`");
    let zstd = b"\x28\xb5\x2f\xfd\0\0";
    // The first kernel's code starts right after the header.
    let mut image = patched(&host, ".text.reverse", "x-spir64_gen-");
    image[80..][..zstd.len()].copy_from_slice(zstd);
    for (file, kind, message) in [
        (bare(1), ErrorKind::NoSection, no_section),
        (archive(&[("a.o", &host)]), ErrorKind::NoSection, no_section),
        (bare(0xff00_0005), ErrorKind::NoSection, &old),
        (archive(&[("64.9.0.9", &bare(0xff00_0005))]), ErrorKind::NoSection, &old),
        (b"CTNI\0\x04\0\0".to_vec(), ErrorKind::NoSection, &old),
        (
            b"\x1f\x8b\x08\0".to_vec(),
            ErrorKind::Unreadable,
            "this file is compressed, so unpack it first",
        ),
        (
            [&host, &zstd[..]].concat(),
            ErrorKind::Unreadable,
            "this binary holds no zebin, unless in its compressed data; build it without `--offload-compress`",
        ),
        (
            [&image, zebin()].concat(),
            ErrorKind::Unreadable,
            "this binary has a compressed GPU image; build it without `--offload-compress`",
        ),
    ] {
        let error = zeinfo::read(&file).unwrap_err();
        assert_eq!((error.kind(), error.message()), (kind, message));
    }
}

#[test]
fn zebins_are_found_in_this_very_program() {
    let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
    let found = zeinfo::sections(&program).unwrap();
    let facts = |sections: &[Section]| {
        Vec::from_iter(sections.iter().map(|it| (it.device.clone(), it.text.to_owned())))
    };
    assert_eq!(facts(&found), facts(&zeinfo::sections(ARCHIVE).unwrap()));
    assert!(program[found[0].embedded_at.unwrap()..].starts_with(zebin()));
}

#[test]
fn zebins_are_found_in_the_members_of_a_library() {
    let object = [b"\0code \x7fELF data", zebin(), b"\0", zebin()].concat();
    let library = archive(&[("plain.o", b"\0\0"), ("kernels.o", &object)]);
    let places: Vec<_> = zeinfo::read(&library).unwrap().iter().map(|it| it.embedded_at).collect();
    assert_eq!(places, [Some(145), Some(146 + zebin().len())]);
    let error = zeinfo::read(&object[..500]).unwrap_err();
    assert!(error.message().ends_with("(the one embedded at 0xf)"), "{error}");
}

#[test]
fn a_file_that_is_cut_off_is_an_error() {
    for (file, step) in [(zebin(), 7), (ARCHIVE, 97)] {
        for length in (9..file.len()).step_by(step) {
            let error = zeinfo::read(&file[..length]).unwrap_err();
            assert!(error.message().contains("is cut off or damaged"), "{length}: {error}");
        }
    }
    let error = zeinfo::read(b"\x03\x02\x23\x07\0\0\x01\0").unwrap_err();
    assert_eq!(error.to_string(), "this is not a zebin, an archive of zebins or UTF-8 text");
}

#[test]
fn an_error_names_its_device() {
    let error = zeinfo::read(&patched(ARCHIVE, "simd_size", "simd_span")).unwrap_err();
    assert_eq!(error.device(), Some("64.9.0.9"));
    assert_eq!(error.path(), Some("kernels[0].execution_env.simd_size"));
}
