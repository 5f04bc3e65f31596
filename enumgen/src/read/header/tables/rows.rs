//! X-macro tables.

use enumgen_support::{Error, Result};
use rustc_hash::FxHashSet;

use super::pattern::{Column, Pattern};
use crate::model::{Case, ConstantValue, IntType};
use crate::read::header::declarations::{Collector, Item};
use crate::read::header::expressions::integer::{self, BOOL, INT, fits};
use crate::read::header::expressions::{self, Entity, GLOBAL, Int, ScopeId, Type, standard, types};
use crate::read::header::tokens::{Cursor, Kind, Place, Token, spell};

/// The index of each row's macro.
fn calls(table: &Pattern, tokens: &[Token]) -> impl Iterator<Item = usize> {
    let is_row = |call: &[Token]| {
        call[1].is("(") && call[0].is_word() && table.matches(call[0].text).is_some()
    };
    tokens.windows(2).enumerate().filter(move |(_, call)| is_row(call)).map(|(index, _)| index)
}

struct Row<'a> {
    name: &'a Token<'a>,
    end: Place,
    cells: Vec<(Column, Cursor<'a>)>,
}

/// The type of an attribute.
#[derive(Clone, Copy)]
enum ValueType {
    Int(IntType),
    Text,
}

impl<'a> Collector<'a> {
    /// Adds the enum that `table` describes, if `tokens` has rows of it.
    pub(crate) fn table(&mut self, table: &Pattern, tokens: &'a [Token<'a>]) {
        let starts: Vec<_> = calls(table, tokens).collect();
        if starts.is_empty() {
            return;
        }
        self.forget_enum(&table.path);
        let unknown = (self.macro_before_rows(&tokens[..starts[0]]))
            .or_else(|| starts.iter().find_map(|&start| self.macro_after_row(&tokens[start..])));
        let item = match unknown {
            Some(rest) => Err(self.may_give_rows(rest)),
            None => self.rows(table, tokens, &starts),
        };
        match item {
            Ok(item) => self.push(item),
            Err(cause) => {
                let error = cause.context(format!("cannot read table `{}`", table.path));
                self.give_up(vec![table.path.clone()], true, error);
            }
        }
    }

    /// The call of a macro that nothing defines, if `tokens` end with one or within one.
    fn macro_before_rows(&self, tokens: &'a [Token<'a>]) -> Option<&'a [Token<'a>]> {
        let last = tokens.iter().rposition(|token| !matches!(token.text, "," | ";"))?;
        let opens = |at: &usize| tokens[*at].is("(") && at + tokens[*at].extent as usize >= last;
        let open = matches!(tokens[last].text, "(" | ")").then(|| (1..=last).rfind(opens));
        let at = open.map_or(Some(last), |open| Some(open? - 1))?;
        let is_listed =
            at < last && matches!(&tokens[..at], [.., mark] if mark.is("{") || mark.is(","));
        let name = &tokens[at];
        let is_unknown = self.unknown_macros.contains(name.text) || (is_listed && name.is_word());
        (is_unknown && !(self.is_row)(name.text)).then(|| &tokens[at..])
    }

    /// The call of a macro that nothing defines, if one follows the row that starts `tokens`.
    fn macro_after_row(&self, tokens: &'a [Token<'a>]) -> Option<&'a [Token<'a>]> {
        let mut rest =
            Cursor::new(self.cx, &tokens[tokens[1].extent as usize + 2..], tokens[0].place);
        while rest.eat(",") || rest.eat(";") {}
        let call = rest.rest;
        let name =
            rest.word().filter(|word| !(self.is_row)(word.text) && !word.is("static_assert"))?;
        let is_unknown = rest.text() == "(" || self.unknown_macros.contains(name.text);
        while rest.eat(",") || rest.eat(";") {}
        (is_unknown || (self.is_row)(rest.text())).then_some(call)
    }

    fn may_give_rows(&self, call: &[Token]) -> Error {
        let Token { text, place, .. } = call[0];
        let arguments = if call.get(1).is_some_and(|open| open.is("(")) { "(...)" } else { "" };
        self.cx
            .error(place, format!("`{text}` is not defined, and may be a macro that gives rows"))
            .help(format!(
                "include its header, or define it as nothing with `-D '{text}{arguments}='`"
            ))
    }

    fn rows(&mut self, table: &Pattern, tokens: &'a [Token<'a>], starts: &[usize]) -> Result<Item> {
        let first = tokens[starts[0]].place;
        let mut item = self.new_enum(table.path.clone(), INT, first)?;
        let scope = self.scopes.add(GLOBAL, "");
        let mut values = FxHashSet::default();
        for (number, &start) in starts.iter().enumerate() {
            let length = tokens[start + 1].extent as usize + 2;
            let row = Row::parse(Cursor::new(self.cx, &tokens[start..][..length], first), table)?;
            let case = self.row_case(&row, number, scope)?;
            if let Some(default) = row.cell(Column::Default) {
                if !values.insert(case.value) {
                    let message = format!("`{}` has the value of another row", case.symbol);
                    return Err(case.span.error(message));
                }
                let kind = row.cell(Column::Kind).map(|kind| self.label(kind)).transpose()?;
                let default = self.default(default, self.value_type(&row, table)?, scope)?;
                item.push_row(case, kind, default);
            } else {
                item.cases.push(case);
            }
        }
        item.repr = IntType::holding(item.cases.iter().map(|case| case.value), INT.width)
            .ok_or_else(|| self.cx.error(first, "no 64-bit type holds all its values"))?;
        Ok(Item::Enum(item))
    }

    /// The case for `row`, which later rows may then name in `scope`.
    fn row_case(&mut self, row: &Row<'a>, number: usize, scope: ScopeId) -> Result<Case> {
        let symbol = match row.cell(Column::Symbol).map(|cell| cell.rest) {
            Some([symbol]) if symbol.kind != Kind::Punctuation => symbol,
            _ => return Err(self.cx.error(row.name.place, "this row's symbol is not one word")),
        };
        let name = symbol.text.trim_matches('"');
        if self.scopes.get(scope).names.contains_key(name) {
            return Err(self.cx.error(symbol.place, format!("`{name}` has two rows")));
        }
        let value = match row.cell(Column::Value) {
            Some(cell) => expressions::integer_value(cell, &self.scopes, scope)?,
            None => Int::cast(number as i128, INT),
        };
        self.scopes.declare(scope, name, Entity::Value(value.into()));
        let doc = match row.cell(Column::Doc) {
            Some(cell) if cell.is_empty() => String::new(),
            Some(cell) => self.label(cell)?,
            None => self.doc(row.name.place.to(row.end)),
        };
        let mut case = self.case(name, value.value, doc, symbol.place)?;
        if let Some(cell) = row.cell(Column::String) {
            case.string = self.label(cell)?;
        }
        Ok(case)
    }

    /// The type that the `type` column or the `*` names, if the pattern has either.
    fn value_type(&self, row: &Row<'a>, table: &Pattern) -> Result<Option<ValueType>> {
        let (written, place) = match row.cell(Column::Type) {
            Some(cell) => match types::whole(cell, &self.scopes, GLOBAL) {
                Type::Int(ty) => return Ok(Some(ValueType::Int(ty))),
                Type::Text | Type::CharPointer => return Ok(Some(ValueType::Text)),
                _ => (spell(cell.rest), cell.place()),
            },
            None if !table.is_glob() => return Ok(None),
            None => (table.matches(row.name.text).unwrap_or("").to_owned(), row.name.place),
        };
        let named = |word: &str| {
            Some(ValueType::Int(match word {
                "bool" => BOOL,
                "int" => INT,
                "uint" | "unsigned" | "dword" => integer::unsigned(32),
                "qword" | "2xint32" => integer::unsigned(64),
                _ if word.ends_with("str") || word.ends_with("string") => {
                    return Some(ValueType::Text);
                }
                _ => standard::integer_type(&format!("{word}_t"), &self.scopes.target)?,
            }))
        };
        // The last word decides, but for a `_TRUE` after `BOOL`, which only says how it is parsed.
        let lower = written.to_ascii_lowercase().replace("bool_true", "bool");
        let last = lower.trim_end_matches("_t").rsplit(['_', ':']).next().and_then(named);
        last.map(Some).ok_or_else(|| {
            self.cx
                .error(place, format!("`{written}` is not a known type"))
                .note("the types are C's, BOOL, CSTR, DWORD, INT8 to INT64, and UINT8 to UINT64")
        })
    }

    /// A cell of string literals, or of bare words that the macro would quote.
    fn label(&self, cell: Cursor<'a>) -> Result<String> {
        match cell.rest.iter().any(|token| token.kind == Kind::String) {
            true => Ok(expressions::text_value(cell, &self.scopes, GLOBAL)?.as_ref().into()),
            false if cell.is_empty() => Err(cell.expected("a name or a string")),
            false => Ok(spell(cell.rest)),
        }
    }

    /// The value of `cell` as a `ty`, or else as the type that it is written in.
    fn default(
        &self,
        cell: Cursor<'a>,
        ty: Option<ValueType>,
        scope: ScopeId,
    ) -> Result<ConstantValue> {
        let is_quoted = cell.peek().is_some_and(|token| token.kind == Kind::String);
        let is_null =
            matches!(cell.rest, [null] if matches!(null.text, "nullptr" | "NULL" | "__null"));
        let ty = match ty {
            Some(ValueType::Int(ty)) => Some(ty),
            None if !is_quoted && !is_null => None,
            _ if is_null || matches!(cell.rest, [zero] if zero.is("0")) => {
                return Ok(ConstantValue::String(String::new()));
            }
            _ => {
                return Ok(ConstantValue::String(
                    expressions::text_value(cell, &self.scopes, scope)?.as_ref().into(),
                ));
            }
        };
        let written = expressions::integer_value(cell, &self.scopes, scope)?;
        let ty = ty.unwrap_or(written.ty);
        // `-1` for an unsigned type and `0xFFFFFFFF` for a signed one lose no bits.
        if !fits(written.value, ty)
            && (ty == BOOL || !fits(written.value, IntType { signed: !ty.signed, ..ty }))
        {
            let (value, ty) = (written.value, integer::describe(ty));
            return Err(self.cx.error(cell.place(), format!("`{ty}` cannot hold {value}")));
        }
        let value = Int::cast(written.value, ty).value;
        Ok(if ty == BOOL { ConstantValue::Bool(value != 0) } else { ConstantValue::Int(value, ty) })
    }
}

impl<'a> Row<'a> {
    fn parse(mut call: Cursor<'a>, table: &Pattern) -> Result<Self> {
        // Rows can nest, so their lengths may add up to more than the file's.
        call.cx.spend(size_of_val(call.rest), call.place())?;
        let (name, end) = (&call.rest[0], call.rest[call.rest.len() - 1].place);
        call.skip();
        let mut arguments = call.group("(").ok_or_else(|| call.expected("`(`"))?;
        let mut cells = vec![arguments.until(&[","])];
        while arguments.eat(",") {
            cells.push(arguments.until(&[","]));
        }
        let (given, wanted) = (cells.len(), table.columns.len());
        if given < wanted || (given > wanted && !table.is_open) {
            let message = format!("this row has {given} columns, and the pattern has {wanted}");
            return Err(call
                .cx
                .error(name.place.to(end), message)
                .help("`_` skips a column, and `...` all that remain"));
        }
        Ok(Self { name, end, cells: table.columns.iter().copied().zip(cells).collect() })
    }

    fn cell(&self, wanted: Column) -> Option<Cursor<'a>> {
        self.cells.iter().find(|(column, _)| *column == wanted).map(|&(_, cell)| cell)
    }
}
