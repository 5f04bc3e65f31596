//! The `#define`s that `--macros` asks for.

use enumgen_support::Result;
use rustc_hash::FxHashSet;

use crate::model::{CppPath, Enum, IntType, Naming};
use crate::read::header::declarations::{Collector, Item};
use crate::read::header::expressions::integer::INT;
use crate::read::header::expressions::{self, GLOBAL, Value};
use crate::read::header::preprocess::Macros;
use crate::read::header::tokens::{Cursor, Kind, Token, match_brackets};
use crate::read::options::MacroPattern;

impl<'a> Collector<'a> {
    /// Adds the constants and enums that `patterns` make of `macros`. Returns those that matched.
    pub(crate) fn defines(
        &mut self,
        patterns: &[MacroPattern],
        macros: &Macros<'a>,
    ) -> Result<Vec<usize>> {
        let (names, mut matched, mut taken) =
            (macros.in_taken_files(), Vec::new(), FxHashSet::default());
        for (index, MacroPattern { path, glob }) in patterns.iter().enumerate() {
            let names = names.iter().filter(|name| glob.matches_text(name.text));
            let values: Vec<_> =
                names.filter_map(|name| Some((name, self.macro_value(name, macros)?))).collect();
            matched.extend((!values.is_empty()).then_some(index));
            if let Some(path) = path {
                let prefix = glob.as_str().split(['*', '?']).next().unwrap_or("");
                self.macro_enum(path, prefix, values)?;
                continue;
            }
            for (name, value) in values {
                // `#define A A` only tells `#ifdef` of an enumerator, which is taken as such.
                if macros.value(name.text) != Some(name.text) && taken.insert(name.text) {
                    self.constant(GLOBAL, name, value, name.place)?;
                }
            }
        }
        Ok(matched)
    }

    /// What `name` would be at the end of the file, unless that is nothing, as for a guard.
    fn macro_value(&self, name: &Token<'a>, macros: &Macros<'a>) -> Option<Result<Value>> {
        let value = |mut tokens: Vec<Token<'a>>| {
            match_brackets(self.cx, &mut tokens)?;
            let cursor = Cursor::new(self.cx, self.cx.arena.alloc_slice_copy(&tokens), name.place);
            if tokens.iter().any(|token| token.kind == Kind::String) {
                return expressions::text_value(cursor, &self.scopes, GLOBAL).map(Value::Text);
            }
            expressions::integer_value(cursor, &self.scopes, GLOBAL).map(Value::from)
        };
        let tokens = macros.expand(&[*name]);
        (!tokens.as_ref().is_ok_and(Vec::is_empty)).then(|| tokens.and_then(value))
    }

    fn macro_enum(
        &mut self,
        path: &CppPath,
        prefix: &str,
        values: Vec<(&Token, Result<Value>)>,
    ) -> Result<()> {
        let Some(first) = values.first().map(|(name, _)| name.place) else { return Ok(()) };
        let (mut item, mut width) = (self.new_enum(path.clone(), INT, first)?, INT.width);
        item.naming = Naming::WithoutPrefix(prefix.to_owned());
        for (name, value) in values {
            let cause = match value {
                Ok(Value::Int(int, _)) => {
                    let doc = self.doc(name.place);
                    item.cases.push(self.case(name.text, int.value, doc, name.place)?);
                    width = width.max(int.ty.width);
                    continue;
                }
                Ok(_) => self.cx.error(name.place, "it is a string"),
                Err(cause) => cause,
            };
            let error = cause.context(format!("cannot read the case `{}` of `{path}`", name.text));
            self.give_up(vec![CppPath::parse(name.text)], true, error);
        }
        match IntType::holding(item.cases.iter().map(|case| case.value), width) {
            Some(repr) => self.push(Item::Enum(Enum { repr, ..item })),
            None => {
                let message =
                    format!("cannot read enum `{path}`: no 64-bit type holds all its values");
                self.give_up(vec![path.clone()], true, self.cx.error(first, message));
            }
        }
        Ok(())
    }
}
