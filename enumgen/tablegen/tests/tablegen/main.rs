//! The language, through the public API. Each case is data for one of the `check` functions.

mod demand;
mod errors;
mod files;
mod json;
mod limits;
mod operators;
mod query;
mod statements;

use enumgen_tablegen::{Demand, Error, Records, Result, TableGen, Value};

/// Runs `read` on `source`.
fn query<T: Send>(
    source: &str,
    demand: Demand<'_>,
    read: impl FnOnce(Records<'_>) -> Result<T> + Send,
) -> Result<T> {
    TableGen::new().query_text("test.td", source, demand, read)
}

/// Checks `def.field = value; ...` on demand, in full, and in a kept copy.
#[track_caller]
fn check(source: &str, expected: &str) {
    let read = |records: Records<'_>| {
        let paths = expected.split("; ").map(|claim| claim.split_once(" = ").unwrap().0);
        let claims = paths.map(|path| {
            let (def, field) = path.rsplit_once('.').unwrap();
            let def = records.def(def).unwrap_or_else(|| panic!("no def {def} in {source}"));
            Ok(format!("{path} = {}", show(&def.value(field)?.expect(path))))
        });
        Ok(claims.collect::<Result<Vec<_>>>()?.join("; "))
    };
    for demand in [Demand::Classes(&[]), Demand::Everything] {
        assert_eq!(query(source, demand, read).unwrap(), expected, "{demand:?} of {source}");
    }
    let kept = TableGen::new().load_text("test.td", source).unwrap();
    assert_eq!(read(kept.records()).unwrap(), expected, "a kept copy of {source}");
}

/// The error of full evaluation.
#[track_caller]
fn failure(source: &str) -> Error {
    query(source, Demand::Everything, |_| Ok(())).expect_err(source)
}

fn show(value: &Value<'_>) -> String {
    let named = |value: &Value<'_>, name: Option<&str>| {
        show(value) + &name.map_or(String::new(), |name| format!(":{name}"))
    };
    match value {
        Value::String(text) => format!("'{text}'"),
        Value::Bits(bits) => {
            format!("{{{}}}", bits.iter().rev().map(show).collect::<Vec<_>>().join(" "))
        }
        Value::List(items) => format!("[{}]", items.iter().map(show).collect::<Vec<_>>().join(" ")),
        Value::Dag(dag) => {
            let arguments =
                dag.arguments.iter().map(|(value, name)| format!(" {}", named(value, *name)));
            format!("({}{})", named(&dag.operator, dag.name), arguments.collect::<String>())
        }
        other => other.to_string(),
    }
}
