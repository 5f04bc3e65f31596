//! The readers of TableGen, from records to the model and to code that runs.

mod classes;
mod llvm;
mod spirv;
mod wrappers;

use enumgen::Builder;

use crate::support::{Scratch, fixture, tests_folder};

fn machine() -> Builder {
    fixture("Machine.td")
}

/// A builder for `text`, which may include the fixtures.
fn input(scratch: &Scratch, text: &str) -> Builder {
    Builder::new()
        .input(scratch.file("Input.td", text))
        .include_dir(tests_folder().join("fixtures"))
}

/// A line for each enum: its path, and each case's symbol, value and string.
#[track_caller]
fn outline(builder: Builder) -> Vec<String> {
    let line = |item: enumgen::model::Enum| {
        let cases = item.cases.iter().map(|c| format!(" {}={}:{}", c.symbol, c.value, c.string));
        format!("{}:{}", item.path, cases.collect::<String>())
    };
    builder.model().unwrap().enums.into_iter().map(line).collect()
}

/// Compiles what `builder` generates, and runs `statements` beside it.
#[track_caller]
fn run(builder: Builder, statements: &str) {
    Scratch::new().run_generated(&builder, &format!("use generated::*;\n{statements}"));
}

#[track_caller]
fn warnings(builder: Builder) -> String {
    builder.generate().unwrap().warnings().join("\n")
}
