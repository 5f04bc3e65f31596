//! Whatever spec is accepted gives Rust that syn parses, and a saved model that equals it.

#![no_main]

use std::{env, fs, process};

use zeauto::{Builder, Format};

libfuzzer_sys::fuzz_target!(|spec: &[u8]| {
    let path = env::temp_dir().join(format!("zeauto-fuzz-{}.md", process::id()));
    fs::write(&path, spec).unwrap();
    let builder = Builder::new().input(&path);
    let Ok(model) = builder
        .clone()
        .format(Format::Json)
        .generate()
        .inspect_err(|error| drop(error.to_string()))
    else {
        return;
    };
    syn::parse_file(builder.generate().unwrap().text()).unwrap();
    let _ = builder.clone().format(Format::JsonSchema).generate().unwrap();
    let saved = path.with_extension("json");
    model.write(&saved).unwrap();
    assert_eq!(Builder::new().input(saved).diff(&builder).unwrap().changes(), []);
});
