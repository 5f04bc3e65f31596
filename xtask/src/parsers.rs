//! The parsers that pest makes of our grammars.
//!
//! They are checked in because `pest_derive` compiles C and would add seconds to the first
//! build of every build script. This task is built from them, so after changing a grammar, run
//! `regen` before the code uses a new rule.

use std::path::Path;

use enumgen_support::{Directory, GENERATED_MARK, Generated, Limits, Result, Source};
use quote::quote;

/// TableGen's grammar reads one byte for each token, and says which.
const OVER_TOKENS: &str = "grammar.pest";

/// Each grammar's folder and name. Its parser goes beside it, with `.rs` added.
const GRAMMARS: [(&str, &str); 3] = [
    ("enumgen/tablegen/src/syntax", OVER_TOKENS),
    ("enumgen/src/read/header/tables", "pattern.pest"),
    ("zeauto/src/spec", "spec.pest"),
];

pub(crate) fn directories(workspace: &Path) -> Result<Vec<Directory>> {
    let directory = |(folder, name): (&str, &str)| {
        let folder = workspace.join(folder);
        let grammar = Source::read(&folder.join(name), &Limits::default())?;
        let directory =
            Directory::new(folder).file(format!("{name}.rs"), parser(name, grammar.text()));
        Ok(match name {
            OVER_TOKENS => directory.file("tokens.pest.rs", token_bytes(name, grammar.text())),
            _ => directory,
        })
    };
    GRAMMARS.into_iter().map(directory).collect()
}

fn parser(name: &str, grammar: &str) -> Generated {
    let declaration = quote!(
        pub struct Grammar;
    );
    let code =
        pest_generator::derive_parser(quote!(#[grammar_inline = #grammar] #declaration), false);
    // One line for each rule: laid out as Rust, the closures would be mostly indentation.
    let code = code.to_string().replace(" # [inline]", "\n# [inline]");
    generated(name, &format!("{declaration}\n{code}\n"))
}

/// A constant for the lexer from each rule of the form `NAME = _{ "a" }`.
fn token_bytes(name: &str, grammar: &str) -> Generated {
    let constant = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [rule, "=", "_{", byte, "}"] => {
            Some(format!("pub(crate) const {rule}: u8 = b'{}';\n", byte.trim_matches('"')))
        }
        _ => None,
    };
    generated(name, &grammar.lines().filter_map(constant).collect::<String>())
}

fn generated(name: &str, code: &str) -> Generated {
    let text = format!(
        "// {GENERATED_MARK}enumgen's `cargo xtask regen` from `{name}`. Do not edit.\n\n{code}"
    );
    Generated::new(text, Vec::new())
}
