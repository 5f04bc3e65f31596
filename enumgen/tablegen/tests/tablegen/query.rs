//! Reading records from Rust.

use std::collections::HashSet;

use enumgen_tablegen::{
    Class, Dag, Demand, Error, Record, RecordKeeper, Records, Result, TableGen, Type, Value,
};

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
    let source = format!("{SOURCE} def holder {{ Unit held = Unit<>; int wide = 256; }}");
    let errors = query(&source, Demand::Classes(&["Alu", "Absent"]), |records| {
        let (alu, holder) = (records.def("alu").unwrap(), records.def("holder").unwrap());
        Ok([
            alu.get::<i64>("ops").unwrap_err(),
            alu.get::<&str>("note").unwrap_err(),
            alu.get::<bool>("fats").unwrap_err(),
            holder.get::<u8>("wide").unwrap_err(),
            records.derived_from("Unit").unwrap_err(),
            records.derived_from("Unti").unwrap_err(),
            records.all().unwrap_err(),
        ])
    });
    let errors = errors.unwrap();
    let expected = [
        r#"expected an integer in the field `ops` of `alu`, but it is `["add"]`"#,
        "expected a string in the field `note` of `alu`, but it is unset",
        "expected a bit in the field `fats` of `alu`, but it is absent",
        "expected an integer that fits in `u8` in the field `wide` of `holder`, but it is `256`",
        "the query did not demand the class `Unit`",
        "there is no class `Unti`",
        "listing every record needs `Demand::Everything`",
    ];
    assert_eq!(errors.each_ref().map(Error::message), expected);
    for (error, suggestion) in [(&errors[2], "`fast`"), (&errors[5], "`Unit`")] {
        assert!(error.to_string().contains(&format!("did you mean {suggestion}")), "{error}");
    }
}

/// Runs `read` on demand and on a kept copy.
fn both_ways(source: &str, read: impl Fn(Records<'_>) -> Result<()> + Sync) {
    query(source, Demand::Classes(&[]), &read).unwrap();
    read(TableGen::new().load_text("test.td", source).unwrap().records()).unwrap();
}

#[test]
fn integers_convert_only_if_they_fit() {
    let source = "def a { int minus = -1; bits<64> all = -1; bits<65> wide; bits<1> one = 1;
                          let wide{64} = 1; let wide{63-0} = 0; list<int> sizes = [1, 300]; }";
    both_ways(source, |records| {
        let a = records.def("a").unwrap();
        assert_eq!((a.get::<i8>("minus")?, a.get::<u64>("minus").ok()), (-1, None));
        assert_eq!((a.get::<u64>("all")?, a.get::<i64>("all")?), (u64::MAX, -1));
        assert_eq!((a.get::<u128>("wide")?, a.get::<i64>("wide").ok()), (1 << 64, None));
        assert_eq!(a.get::<Vec<u16>>("sizes")?, [1, 300]);
        assert_eq!((a.get::<Vec<u8>>("sizes").ok(), a.get::<bool>("one")?), (None, true));
        Ok(())
    });
}

#[test]
fn a_class_has_template_arguments_and_typed_fields() {
    let source = r#"class Unit; class Timed { int cycles = 1; }
        class Op<string name, list<Unit> units = [], bits<2> size = 3> : Unit, Timed {
            string text = name; let cycles = 2; list<Unit> on = units;
        }
        def add : Op<"add">;"#;
    both_ways(source, |records| {
        let names: Vec<_> = records.classes().into_iter().map(Class::name).collect();
        assert_eq!(names, ["Unit", "Timed", "Op"]);
        let (class, add) = (records.class("Op")?, records.def("add").unwrap());
        let arguments = class.template_arguments()?.into_iter().map(|argument| {
            let default = argument.default.map_or(String::new(), |value| format!(" = {value}"));
            format!("{} {}{default}", argument.ty, argument.name)
        });
        assert_eq!(
            arguments.collect::<Vec<_>>(),
            ["string name", "list<Unit> units = []", "bits<2> size = { 1, 1 }"]
        );
        assert_eq!(
            (class.parents(), add.parents()),
            (records.classes()[..2].to_vec(), vec![class])
        );
        assert!(class.is_a("Op") && class.is_a("Timed") && !records.class("Unit")?.is_a("Op"));
        assert_eq!(class.span().to_string(), "test.td:2:15");
        assert_eq!(class.get::<u32>("cycles")?, 2);
        assert_eq!(class.value("text")?, Some(Value::Unresolved("Op:name".into())));
        let units = Type::List(Box::new(Type::Record(vec!["Unit".into()])));
        assert_eq!((add.field_type("on")?, add.field_type("off")?), (Some(units.clone()), None));
        let types = [("cycles", Type::Int), ("text", Type::String), ("on", units)];
        assert_eq!((class.field_types()?, add.field_types()?), (types.to_vec(), types.to_vec()));
        Ok(())
    });
}

#[test]
fn an_encoding_names_its_operands() {
    let source = "def ins; def add { bits<2> rd; bit sf; bits<4> Inst = { 1, sf, rd };
                  dag operands = (ins:$all add:$a, [1, 2], $b); }";
    both_ways(source, |records| {
        let add = records.def("add").unwrap();
        let rd = |index| Value::FieldBit { field: "rd", index };
        let bits = [rd(0), rd(1), Value::Field("sf"), Value::Bit(true)];
        assert_eq!(add.get::<Vec<Value<'_>>>("Inst")?, bits);
        assert_eq!(add.get::<Value<'_>>("Inst")?.to_string(), "{ 1, sf, rd{1}, rd{0} }");
        let operands = add.get::<Dag<'_>>("operands")?;
        assert_eq!(operands.to_string(), "(ins:$all add:$a, [1, 2], ?:$b)");
        let distinct = HashSet::from([Value::Record(add), operands.arguments[0].0.clone()]);
        assert_eq!(distinct.len(), 1);
        Ok(())
    });
}

#[test]
fn records_are_kept_like_any_value() {
    fn load() -> RecordKeeper {
        TableGen::new().load_text("test.td", &String::from(SOURCE)).unwrap()
    }
    let (keeper, other) = (std::thread::spawn(load).join().unwrap(), load());
    let alu = keeper.derived_from("Unit").unwrap()[0];
    assert_eq!(alu.get::<Vec<String>>("ops").unwrap(), ["add"]);
    assert_eq!(Some(alu), keeper.def("alu"));
    assert_ne!(Some(alu), other.def("alu"));
    assert_eq!(alu.error("no").span().unwrap().to_string(), "test.td:4:9");
    let json = query(SOURCE, Demand::Everything, |records| records.to_json());
    assert_eq!(keeper.records().to_json().unwrap(), json.unwrap());
}

#[test]
fn a_value_too_deep_to_keep_is_refused() {
    let source = "def o; def a { dag d = !foldl((o), !range(300), d, n, (o d)); }";
    let error = TableGen::new().load_text("test.td", source).unwrap_err();
    assert_eq!(error.message(), "a value nests deeper than the limit of 256");
}
