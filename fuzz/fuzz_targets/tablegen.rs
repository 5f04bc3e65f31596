//! Any text evaluates or is refused, and demand finds the records that full evaluation finds.

#![no_main]

use enumgen_tablegen::{Class, Demand, Limits, Records, Result, TableGen};

fn watched(records: Records<'_>) -> Result<usize> {
    let found = records.find_class("Enum").map_or(Ok(Vec::new()), Class::records)?;
    found.iter().try_for_each(|record| record.fields().map(drop))?;
    Ok(found.len())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut limits = Limits::default();
    (limits.steps, limits.memory_bytes, limits.recursion) = (200_000, 8 << 20, 300);
    let tablegen = TableGen::new().limits(limits);
    let full = tablegen.query_text("fuzz.td", text, Demand::Everything, |records| {
        records.to_json()?;
        watched(records)
    });
    let demanded = tablegen.query_text("fuzz.td", text, Demand::Classes(&["Enum"]), watched);
    match full {
        Ok(count) => assert_eq!(demanded.unwrap(), count),
        Err(error) => assert!(error.to_string().starts_with("error: ")),
    }
});
