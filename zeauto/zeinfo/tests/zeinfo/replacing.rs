use object::read::archive::ArchiveFile;
use object::read::elf::ElfFile64;
use object::{Endianness, Object, ObjectSection};
use zeinfo::replace;

use crate::{ARCHIVE, archive, zebin, zebin_text};

/// [`zebin_text`], longer by `bytes`.
fn longer(bytes: usize) -> String {
    format!("{}{}", zebin_text(), "\n".repeat(bytes))
}

/// The name and data of each section but `.ze_info`.
fn others(zebin: &[u8]) -> Vec<(&str, &[u8])> {
    let file = ElfFile64::<Endianness>::parse(zebin).unwrap();
    let sections = file.sections().map(|it| (it.name().unwrap(), it.data().unwrap()));
    sections.filter(|section| section.0 != ".ze_info").collect()
}

fn text_of(file: &[u8], index: usize) -> &str {
    zeinfo::sections(file).unwrap()[index].text
}

#[test]
fn a_comma_that_older_drivers_reject_is_left_out() {
    let text = zebin_text().replacen(" ]\n", ", ]\n", 1);
    assert_ne!(text, zebin_text());
    assert_eq!(text_of(&replace(zebin(), &text, None).unwrap(), 0), zebin_text());
}

#[test]
fn the_same_text_gives_the_same_file() {
    assert!(replace(zebin(), zebin_text(), None).unwrap() == zebin());
    let texts: String = zeinfo::sections(ARCHIVE).unwrap().iter().map(|it| it.text).collect();
    assert!(replace(ARCHIVE, &texts, None).unwrap() == ARCHIVE);
}

#[test]
fn text_of_any_length_leaves_the_other_sections_alone() {
    let mut file = zebin().to_vec();
    for text in [
        zebin_text().replace("      has_no_stateless_write: true\n", ""),
        longer(3),
        longer(0),
        longer(99),
    ] {
        file = replace(&file, &text, None).unwrap();
        assert_eq!(text_of(&file, 0), text);
        assert!(others(&file) == others(zebin()) && zeinfo::check(&file).unwrap().is_empty());
    }
    assert!(file.len() < zebin().len() + longer(120).len(), "old copies of the text pile up");
}

#[test]
fn one_device_of_an_archive_changes() {
    let edited = replace(ARCHIVE, &longer(5), Some("64.9.0.9")).unwrap();
    assert_eq!([text_of(&edited, 0), text_of(&edited, 1)], [&longer(5), text_of(ARCHIVE, 1)]);
    assert!(zeinfo::sections(&edited).unwrap().len() == 2 && edited.len() % 8 == ARCHIVE.len() % 8);
}

#[test]
fn an_archives_symbols_follow_its_members() {
    let last = (8 + 60 + 10 + 60 + zebin().len().next_multiple_of(2)) as u32;
    let symbols = [&1_u32.to_be_bytes()[..], &last.to_be_bytes(), b"f\0"].concat();
    let library = archive(&[("", &symbols), ("first", zebin()), ("last", b"\0\0")]);
    let edited = replace(&library, &longer(5), None).unwrap();
    let parsed = ArchiveFile::parse(&*edited).unwrap();
    let symbol = parsed.symbols().unwrap().unwrap().next().unwrap().unwrap();
    assert_eq!(parsed.member(symbol.offset()).unwrap().name(), b"last");
}

#[test]
fn other_layouts_are_written_as_the_compiler_would() {
    let info = zeinfo::read(zebin()).unwrap().remove(0).info;
    for text in [
        zeinfo::to_json(&info).unwrap(),
        yaml_serde::to_string(&info).unwrap(),
        format!("\u{feff}{}", zebin_text().replace("128", "0x80")),
    ] {
        assert!(replace(zebin(), &text, None).unwrap() == zebin(), "{text}");
    }
}

#[test]
fn an_embedded_zebin_changes_only_within_its_room() {
    let program = [b"\0code", zebin(), b"data"].concat();
    let text = zebin_text().replace("slm_size:        128", "slm_size: 4096");
    let edited = replace(&program, &text, None).unwrap();
    assert_eq!((text_of(&edited, 0), edited.len()), (&*text, program.len()));
    let error = replace(&program, &longer(1), None).unwrap_err();
    assert!(error.message().contains("cannot grow inside a program"), "{error}");
}

#[test]
fn what_cannot_work_is_refused() {
    let choice = "choose a device (`--device`) from 64.9.0.9, 64.12.55.8";
    let text = zebin_text();
    for (binary, text, device, message) in [
        (ARCHIVE, text, None, &*format!("there is one document for 2 zebins; {choice}")),
        (ARCHIVE, text, Some("dg2"), &format!("the binary has no `dg2`; {choice}")),
        (zebin(), &text.repeat(2), None, "each zebin needs one document, and there are 2 for 1"),
        (text.as_bytes(), text, None, "this is text, not a binary"),
        (
            zebin(),
            &text.replace("simd_size:       16", "simd_size: 7"),
            None,
            "the SIMD size must be 1, 8, 16 or 32, not 7",
        ),
        (
            zebin(),
            &text.replace("barrier_count:   1", "x: 1e7"),
            None,
            "the driver cannot read this value without quotes",
        ),
    ] {
        assert_eq!(replace(binary, text, device).unwrap_err().message(), message);
    }
}
