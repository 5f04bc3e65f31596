//! Reading records from Rust.

use enumgen_tablegen::{Dag, Demand, Record, Value};

use crate::query;

const SOURCE: &str = r#"
    class Unit; class Alu : Unit { bit fast = 1; bits<4> code_point = 9; list<string> ops = ["add"]; string note; }
    def ins;
    def alu : Alu { dag operands = (ins 1:$a); Unit peer = alu; dump "made " # note_text; }
"#;

#[test]
fn fields_convert_to_rust_types() {
    query(SOURCE, Demand::Classes(&["Unit"]), |records| {
        let [alu] = records.derived_from("Alu")?[..] else { panic!("expected one record") };
        assert!(alu.is_a("Unit") && !alu.is_a("Other") && !alu.is_anonymous());
        assert_eq!(alu.superclasses()?, ["Unit", "Alu"]);
        assert_eq!(alu.span().to_string(), "test.td:4:9");
        assert!(alu.get::<bool>("fast")?);
        assert_eq!(alu.get::<i64>("code_point")?, 9);
        assert_eq!(alu.get::<Vec<&str>>("ops")?, ["add"]);
        assert_eq!(
            (alu.get::<Option<&str>>("note")?, alu.get::<Option<i64>>("other")?),
            (None, None)
        );
        assert_eq!(alu.get::<Record<'_>>("peer")?, alu);
        assert_eq!(alu.get::<Dag<'_>>("operands")?.arguments, [(Value::Int(1), Some("a"))]);
        assert_eq!(alu.fields()?[..1], [("fast", Value::Bit(true))]);
        assert_eq!(records.dumps()[0].1, "made note_text");
        Ok(())
    })
    .unwrap();
}

#[test]
fn wrong_requests_are_errors() {
    let messages = query(SOURCE, Demand::Classes(&["Alu"]), |records| {
        let alu = records.def("alu").unwrap();
        let errors = [
            alu.get::<i64>("ops").unwrap_err(),
            alu.get::<&str>("note").unwrap_err(),
            records.derived_from("Unit").unwrap_err(),
            records.all().unwrap_err(),
        ];
        Ok(errors.map(|error| error.message().to_owned()))
    });
    let expected = [
        "expected an integer in the field `ops` of `alu`, but it is something else",
        "expected a string in the field `note` of `alu`, but it is unset",
        "the query did not demand the class `Unit`",
        "listing every record needs `Demand::Everything`",
    ];
    assert_eq!(messages.unwrap(), expected);
}
