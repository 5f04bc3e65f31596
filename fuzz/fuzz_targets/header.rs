//! Whatever header or table is accepted gives Rust that syn parses, and a saved model that equals it.
//!
//! An input that starts with `//table ` gives the pattern of a table on that line.

#![no_main]

use std::{env, fs, process};

use enumgen::{Builder, Format, Limits};

libfuzzer_sys::fuzz_target!(|header: &str| {
    // Nothing outside the input is to be read.
    if header.contains("../") || header.contains("\"/") || header.contains("</") {
        return;
    }
    let folder = env::temp_dir().join(format!("enumgen-fuzz-{}", process::id()));
    let path = folder.join("input.h");
    fs::create_dir_all(&folder).unwrap();
    fs::write(&path, header).unwrap();
    let mut limits = Limits::default();
    // With no time for it, the compiler is never started.
    (limits.memory_bytes, limits.recursion, limits.compiler_seconds) = (8 << 20, 100, 0);
    let table = header.lines().next().and_then(|line| line.strip_prefix("//table "));
    let builder = Builder::new().input(&path).limits(limits).serde(true);
    let macros = header.contains("#define M").then_some("M*");
    let builder = macros.into_iter().fold(builder, Builder::macros);
    let builder = table.into_iter().fold(builder, Builder::table);

    let model = builder.clone().format(Format::Json).generate();
    let Ok(model) = model.inspect_err(|error| drop(error.to_string())) else { return };
    syn::parse_file(builder.generate().unwrap().text()).unwrap();
    let saved = path.with_extension("json");
    fs::write(&saved, model.text()).unwrap();
    assert_eq!(Builder::new().input(saved).diff(&builder).unwrap().changes(), []);
});
