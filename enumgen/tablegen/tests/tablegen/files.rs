//! Includes, conditionals, and files as editors save them.

use std::fs;
use std::path::Path;

use enumgen_tablegen::{Demand, Fallback, Result, TableGen};

/// Writes `files`, and lists the defs that the first one gives.
fn defs(folder: &Path, files: &[(&str, &str)], tablegen: &TableGen) -> Result<String> {
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    tablegen.query(folder.join(files[0].0), Demand::Everything, |records| {
        let mark = |included: bool| if included { "+" } else { "" };
        let names = records
            .all()?
            .into_iter()
            .map(|def| format!("{}{}", mark(def.is_included()), def.name()));
        Ok(format!("{} from {} files", names.collect::<Vec<_>>().join(" "), records.files().len()))
    })
}

#[test]
fn a_guarded_file_is_read_once_and_an_unguarded_one_each_time() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        (
            "main.td",
            "include \"lib/base.td\"\ninclude \"lib/base.td\"\ndef a {\ninclude \"body.td\"\n}\ndef b {\ninclude \"body.td\"\n}",
        ),
        (
            "inc/lib/base.td",
            "#ifndef BASE\n#define BASE\ndef base;\n#else\ndef again;\n#endif // BASE",
        ),
        ("body.td", "int n = 1;"),
    ];
    let tablegen = TableGen::new().include_dir(folder.path().join("inc"));
    assert_eq!(defs(folder.path(), &files, &tablegen).unwrap(), "+base +again a b from 3 files");
}

#[test]
fn a_defm_owns_the_defs_of_an_included_multiclass() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("main.td", "include \"m.td\"\ndefm mine : M;"),
        ("m.td", "multiclass M { def _x; } defm theirs : M;"),
    ];
    assert_eq!(
        defs(folder.path(), &files, &TableGen::new()).unwrap(),
        "+theirs_x mine_x from 2 files"
    );
}

#[test]
fn conditionals_nest_and_skip_what_is_not_tablegen() {
    let folder = tempfile::tempdir().unwrap();
    let text = "#ifdef ON\n  #ifndef ON\n it's \"not code\n  #else\ndef inner;\n  #endif\n#else\ndef off;\n#endif\n\
                def c { code c = [{\n#endif\n}]; string s = \"a\"\n#ifdefined; }\n/*\n#else\n*/";
    for (tablegen, expected) in [
        (TableGen::new().define("ON"), "inner c from 1 files"),
        (TableGen::new(), "off c from 1 files"),
    ] {
        assert_eq!(defs(folder.path(), &[("main.td", text)], &tablegen).unwrap(), expected);
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let text = "#ifndef A\ndef a { code c = [{x\ny}]; } // note\n#endif\n";
    for saved in [text.replace('\n', "\r\n"), text.replace('\n', "\r"), format!("\u{feff}{text}")] {
        crate::check(&saved, "a.c = 'x\ny'");
    }
}

#[test]
fn an_error_names_the_includes_that_led_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("main.td", "\ninclude \"mid.td\""),
        ("mid.td", "include \"leaf.td\""),
        ("leaf.td", "def a : Nothing;"),
    ];
    let error = defs(folder.path(), &files, &TableGen::new()).unwrap_err().to_string();
    for place in ["leaf.td:1:9", "mid.td:1:9", "main.td:2:9"] {
        assert!(error.contains(place), "{error}");
    }
}

#[test]
fn missing_and_circular_includes_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let missing =
        defs(folder.path(), &[("main.td", "include \"gone.td\"")], &TableGen::new()).unwrap_err();
    assert_eq!(missing.message(), "cannot find the include `gone.td`");
    let files = [("a.td", "include \"b.td\""), ("b.td", "include \"a.td\"")];
    let circular = defs(folder.path(), &files, &TableGen::new()).unwrap_err();
    assert!(circular.message().ends_with(".td` includes itself"), "{circular}");
}

#[test]
fn a_fallback_serves_only_a_file_that_is_not_there() {
    let folder = tempfile::tempdir().unwrap();
    let tablegen = TableGen::new().fallback(Fallback {
        names: &["base.td"],
        text: "def spare;",
        hint: "it was a spare",
    });
    let main = ("main.td", "include \"base.td\"");
    assert_eq!(defs(folder.path(), &[main], &tablegen).unwrap(), "+spare from 1 files");
    let error = defs(folder.path(), &[("main.td", "include \"base.td\" def a : Real;")], &tablegen)
        .unwrap_err();
    assert!(error.to_string().contains("help: it was a spare"), "{error}");
    assert_eq!(
        defs(folder.path(), &[main, ("base.td", "def real;")], &tablegen).unwrap(),
        "+real from 2 files"
    );
}

#[test]
fn a_byte_that_is_not_utf_8_matters_only_where_it_would_be_printed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("latin.td");
    let json = |text: &[u8]| {
        fs::write(&path, text).unwrap();
        TableGen::new().query(&path, Demand::Everything, |records| records.to_json())
    };
    let clean = json(b"// e\ndef a; /* e */").unwrap();
    assert_eq!(json(b"// \xe9\ndef a; /* \xe9 */").unwrap(), clean);
    for (text, column) in [
        (&b"def a { string s = \"caf\xe9\"; }"[..], 24),
        (b"def a { code c = [{\xe9}]; }", 20),
        (b"def caf\xe9;", 8),
    ] {
        let error = json(text).unwrap_err();
        assert_eq!(error.message(), "this is not UTF-8 text");
        assert_eq!(error.span().unwrap().column(), column);
    }
}
