//! C and C++ headers. `cargo xtask conformance` holds the fixtures against g++ too.

mod bad_input;
#[cfg(unix)]
mod compiler;
mod declarations;
mod defines;
mod lookup;
mod preprocessor;
mod tables;
mod targets;
mod unreadable;

use enumgen::Builder;
use enumgen::model::ConstantValue;

use crate::support::{Scratch, assert_contains, error, tests_folder};

fn fixture(name: &str) -> Builder {
    Builder::new().input(tests_folder().join("headers/fixtures").join(name))
}

/// What `builder` reads, an item to a line.
#[track_caller]
fn outline(builder: Builder) -> String {
    let model = builder.model().unwrap();
    let enums = model.enums.iter().map(|item| {
        let cases = item.cases.iter().map(|case| format!(" {}={}", case.symbol, case.value));
        format!("{}: {}{}", item.path, item.repr.rust_name(), cases.collect::<String>())
    });
    let constants = model.constants.iter().map(|item| {
        let value = match &item.value {
            ConstantValue::Int(value, _) => value.to_string(),
            ConstantValue::Bool(value) => value.to_string(),
            ConstantValue::String(value) => format!("{value:?}"),
            other => panic!("{other:?}"),
        };
        format!("{}: {} = {value}", item.path, item.value.rust_type())
    });
    enums.chain(constants).collect::<Vec<_>>().join("\n")
}

/// A header in a folder of its own.
struct Header(Scratch);

impl Header {
    fn new(text: &str) -> Self {
        Self(Scratch::new()).beside("input.h", text)
    }

    fn beside(self, name: &str, text: &str) -> Self {
        std::fs::create_dir_all(self.0.path(name).parent().unwrap()).unwrap();
        self.0.file(name, text);
        self
    }

    /// Runs the command in the header's folder, with `compiler` as `CXX`. Returns its status and all that it printed.
    fn command(&self, compiler: impl AsRef<std::ffi::OsStr>, flags: &str) -> (i32, String) {
        let mut command = self.0.command(env!("CARGO_BIN_EXE_enumgen"));
        command.args(["generate", "input.h"]).args(flags.split_whitespace());
        let output = command.env("CXX", compiler).env_remove("CXXFLAGS").output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    fn builder(&self) -> Builder {
        Builder::new().input(self.0.path("input.h"))
    }
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(outline(Header::new(text).builder()), expected, "{text}");
}

#[track_caller]
fn check_error(text: &str, message: &str) {
    assert_contains(&error(Header::new(text).builder()), message);
}
