//! A model that release 0.1.0 saved of the schemas beside it. Never regenerate it.

use enumgen::Builder;
use enumgen::json::Document;
use serde_json::Value;

use crate::support::tests_folder;

#[test]
fn it_opens_whole() {
    let saved = include_str!("model-0.1.0.json");
    let document: Document = serde_json::from_str(saved).unwrap();
    assert_eq!(serde_json::to_value(document).unwrap(), saved.parse::<Value>().unwrap());
}

#[test]
fn it_equals_what_its_schemas_give_today() {
    let path = |name| tests_folder().join("released").join(name);
    let schemas = ["Cafe.td", "cafe.h", "knobs.def"].map(path).into_iter();
    let today =
        schemas.fold(Builder::new(), Builder::input).table("Knob=KNOB(symbol, kind, default)");
    let saved = Builder::new().input(path("model-0.1.0.json"));
    assert_eq!(saved.diff(&today).unwrap().changes(), []);
    assert_eq!(saved.diff(&today.skip_case("Light")).unwrap().changes()[0].rule, "case-removed");
}
