//! The same bytes pass every lint as a module or an include, in both editions, without `std`.

use crate::support::{Scratch, fixture};

const LIBRARY: &str = r#"
//! Generated code, used in every way.
#![no_std]

/// As a module.
pub mod names;
/// As a module.
pub mod prose;
/// As a module.
pub mod shop;

// Private and unused, as in a program.
mod included {
    #[allow(dead_code)]
    type Result<T> = core::result::Result<T, ()>;

    include!("prose.rs");
}
mod included_names { include!("names.rs"); }
mod included_shop { include!("shop.rs"); }
"#;

fn check(edition: &str) {
    let scratch = Scratch::new();
    for name in ["Names", "Prose", "Shop"] {
        let generated = fixture(&format!("{name}.td")).serde(true).generate().unwrap();
        generated.write(scratch.path(&format!("{}.rs", name.to_lowercase()))).unwrap();
    }
    scratch.file("lib.rs", LIBRARY);
    scratch.lint(edition);
}

#[test]
fn edition_2021() {
    check("2021");
}

#[test]
fn edition_2024() {
    check("2024");
}
