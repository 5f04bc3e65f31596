//! Whatever binary or text is accepted reads as yaml_serde alone reads it, and survives writing.

#![no_main]

use zeinfo::types::Container;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // Only long text is read in pieces, so a blank last line stands for a long comment.
    let comment = if file.ends_with(b"\n\n") { vec![b'#'; 64 << 10] } else { Vec::new() };
    let file = &[file, &comment].concat();
    let Ok(modules) = zeinfo::read(file).inspect_err(|error| drop(error.to_string())) else {
        return;
    };
    let Ok(written) = zeinfo::to_string(&modules[0].info) else { return };
    // Compared as text, since a NaN equals nothing.
    let rewrite = |info: Container| zeinfo::to_string(&info).unwrap();
    assert_eq!(rewrite(zeinfo::from_str(&written).unwrap()), written);
    if let ([_], Ok(text)) = (&*modules, str::from_utf8(file))
        && !text.contains(['\0', '\x7f', '\u{feff}'])
        && !text.contains("0b")
    {
        assert_eq!(rewrite(yaml_serde::from_str(text).unwrap()), written);
    }
});
