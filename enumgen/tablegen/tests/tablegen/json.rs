//! The format of `llvm-tblgen --dump-json`.

use enumgen_tablegen::Demand;
use serde_json::json;

#[test]
fn every_kind_of_value() {
    let source = "class Base; class Unused;
class Inst<int n> : Base { bits<1> reg; bit flag; bits<3> word = { reg, flag, 1 }; int u; field int late = !add(u, n); }
multiclass M { def _i : Inst<2> { dag d = (Base<>:$op \"s\":$x, $y, [1]); } }
defm a : M;";
    let text = crate::query(source, Demand::Everything, |records| records.to_json()).unwrap();
    let expected = json!({
        "!instanceof": {"Base": ["a_i", "anonymous_0"], "Inst": ["a_i"], "Unused": []},
        "!tablegen_json_version": 1,
        "a_i": {
            "!anonymous": false, "!fields": ["late"], "!locs": ["test.td:3", "test.td:4"], "!name": "a_i",
            "!superclasses": ["Base", "Inst"],
            "d": {
                "kind": "dag", "name": "op", "args": [["s", "x"], [null, "y"], [[1], null]],
                "operator": {"kind": "def", "def": "anonymous_0", "printable": "anonymous_0"},
                "printable": "(anonymous_0:$op \"s\":$x, ?:$y, [1])",
            },
            "flag": null,
            "late": {"kind": "complex", "printable": "!add(u, 2)"},
            "reg": [null],
            "u": null,
            "word": [
                1,
                {"kind": "var", "var": "flag", "printable": "flag"},
                {"kind": "varbit", "var": "reg", "index": 0, "printable": "reg{0}"},
            ],
        },
        "anonymous_0": {
            "!anonymous": true, "!fields": [], "!locs": ["test.td:3"], "!name": "anonymous_0", "!superclasses": ["Base"],
        },
    });
    assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap(), expected);
}
