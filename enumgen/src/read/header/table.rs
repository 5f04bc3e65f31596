//! X-macro tables.

use enumgen_support::Result;
use rustc_hash::FxHashSet;

use super::collector::{Collector, Item};
use super::context::{Context, Place};
use super::cursor::Cursor;
use super::integer::{self, BOOL, INT, Int, fits};
use super::lexer::{Included, Kind, Token, spell};
use super::pattern::{Column, Pattern};
use super::scopes::{GLOBAL, ScopeId, Value};
use super::{expression, standard};
use crate::model::{Case, ConstantValue, IntType, Unreadable};

/// The macros in `tokens` that make rows of any of `tables`.
pub(super) fn row_macros<'a>(tables: &'a [Pattern], tokens: &[Token<'a>]) -> FxHashSet<&'a str> {
    let exact = tables.iter().filter(|table| !table.is_glob()).map(|table| &*table.row_macro);
    let called = tables.iter().flat_map(|table| calls(table, tokens)).map(|at| tokens[at].text);
    exact.chain(called).collect()
}

/// Refuses a file that declares nothing because it is a table, and none was described.
pub(super) fn refuse_undescribed(cx: &Context, tokens: &[Token]) -> Result<()> {
    match tokens {
        [name, open, ..]
            if open.is("(")
                && tokens.iter().all(|token| !matches!(token.text, "{" | ";"))
                && name.looks_like_macro() =>
        {
            let example = format!("--table 'Name={}(symbol, value)'", name.text);
            Err(cx
                .error(name.place, "this file declares nothing, and looks like an X-macro table")
                .help(format!("describe its rows, as in `{example}`")))
        }
        _ => Ok(()),
    }
}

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
    pub(super) fn table(&mut self, table: &Pattern, tokens: &'a [Token<'a>]) {
        let starts: Vec<_> = calls(table, tokens).collect();
        let included = tokens.iter().enumerate().find(|(index, token)| match token.kind {
            Kind::Include(Included::HasRows) => true,
            Kind::Include(Included::NotFound) => starts.first().is_some_and(|first| first < index),
            _ => false,
        });
        let item = match included {
            Some((_, include)) => {
                Err(self.cx.error(include.place, "this file may hold rows of it"))
            }
            None if starts.is_empty() => return,
            None => self.rows(table, tokens, &starts),
        };
        self.forget_enum(&table.path);
        self.push(item.unwrap_or_else(|cause| {
            let error = cause.context(format!("cannot read table `{}`", table.path));
            Item::Unreadable(Unreadable { paths: vec![table.path.clone()], is_enum: true, error })
        }));
    }

    fn rows(&mut self, table: &Pattern, tokens: &'a [Token<'a>], starts: &[usize]) -> Result<Item> {
        let first = tokens[starts[0]].place;
        let mut item = self.new_enum(table.path.clone(), INT, first)?;
        let scope = self.scopes.add(GLOBAL, "");
        let (mut strings, mut values) = (FxHashSet::default(), FxHashSet::default());
        for (number, &start) in starts.iter().enumerate() {
            let length = tokens[start + 1].extent as usize + 2;
            let row = Row::parse(Cursor::new(self.cx, &tokens[start..][..length], first), table)?;
            let case = self.row_case(&row, number, scope)?;
            if let Some(default) = row.cell(Column::Default) {
                if !strings.insert(case.string.clone()) || !values.insert(case.value) {
                    let message =
                        format!("`{}` has the string or value of another row", case.symbol);
                    return Err(case.span.error(message));
                }
                let kind = row.cell(Column::Kind).map(|kind| self.label(kind)).transpose()?;
                let default = self.default(default, row.value_type(table)?, scope)?;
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
        if self.scopes.has_value(scope, name) {
            return Err(self.cx.error(symbol.place, format!("`{name}` has two rows")));
        }
        let value = match row.cell(Column::Value) {
            Some(cell) => expression::integer(cell, &self.scopes, scope)?,
            None => Int::cast(number as i128, INT),
        };
        self.scopes.declare_value(scope, name, Value::Int(value));
        let doc = match row.cell(Column::Doc) {
            Some(cell) if cell.is_empty() => String::new(),
            Some(cell) => self.label(cell)?,
            None => self.doc(row.name, row.end),
        };
        let mut case = self.case(name, value.value, doc, symbol.place)?;
        if let Some(cell) = row.cell(Column::String) {
            case.string = self.label(cell)?;
        }
        Ok(case)
    }

    /// A cell of string literals, or of bare words that the macro would quote.
    fn label(&self, cell: Cursor<'a>) -> Result<String> {
        match cell.rest.iter().any(|token| token.kind == Kind::String) {
            true => Ok(expression::text(cell, &self.scopes, GLOBAL)?.as_ref().into()),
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
        let ty = match ty {
            Some(ValueType::Int(ty)) => Some(ty),
            None if !is_quoted => None,
            _ if matches!(cell.rest, [null] if null.is("nullptr") || null.is("NULL")) => {
                return Ok(ConstantValue::String(String::new()));
            }
            _ => {
                return Ok(ConstantValue::String(
                    expression::text(cell, &self.scopes, scope)?.as_ref().into(),
                ));
            }
        };
        let written = expression::integer(cell, &self.scopes, scope)?;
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
        let whole = call;
        let (name, end) = (&call.rest[0], call.rest[call.rest.len() - 1].place);
        call.skip();
        let mut arguments = call.group("(").ok_or_else(|| call.expected("`(`"))?;
        let mut cells = vec![arguments.until(&[","])];
        while arguments.eat(",") {
            cells.push(arguments.until(&[","]));
        }
        let (given, wanted) = (cells.len(), table.columns.len());
        if given < wanted || (given > wanted && !table.is_open) {
            whole.check_certain()?;
            let message = format!("this row has {given} columns, and the pattern has {wanted}");
            return Err(call
                .cx
                .error(name.place.to(end), message)
                .help("`_` skips a column, and `...` all that remain"));
        }
        let mut cells: Vec<_> = table.columns.iter().copied().zip(cells).collect();
        cells.retain(|(column, _)| *column != Column::Skipped);
        Cursor::new(call.cx, &whole.rest[..1], end).check_certain()?;
        cells.iter().try_for_each(|(_, cell)| cell.check_certain())?;
        Ok(Self { name, end, cells })
    }

    fn cell(&self, wanted: Column) -> Option<Cursor<'a>> {
        self.cells.iter().find(|(column, _)| *column == wanted).map(|&(_, cell)| cell)
    }

    /// The type that the `type` column or the `*` names, if the pattern has either.
    fn value_type(&self, table: &Pattern) -> Result<Option<ValueType>> {
        let cx = self.cells[0].1.cx;
        let (written, place) = match self.cell(Column::Type) {
            Some(cell) => (spell(cell.rest), cell.place()),
            None if !table.is_glob() => return Ok(None),
            None => (table.matches(self.name.text).unwrap_or("").to_owned(), self.name.place),
        };
        let lower = written.to_ascii_lowercase();
        // The last word decides, so that `ET_INT32` and `std::int32_t` are both `int32`.
        let word = lower.trim_end_matches("_t").rsplit(['_', ':']).next().unwrap_or("");
        Ok(Some(match word {
            "bool" => ValueType::Int(BOOL),
            "cstr" | "str" | "string" => ValueType::Text,
            "int" => ValueType::Int(INT),
            "uint" | "unsigned" => ValueType::Int(integer::unsigned(32)),
            _ => ValueType::Int(standard::integer_type(&format!("{word}_t")).ok_or_else(|| {
                cx.error(place, format!("`{written}` is not a known type"))
                    .note("the types are BOOL, CSTR, INT8 to INT64, and UINT8 to UINT64")
            })?),
        }))
    }
}
