//! From tables to the model: names are looked up, and every cell is checked.

use std::collections::{HashMap, HashSet};

use enumgen_support::names::{Name, Scope};
use enumgen_support::{Error, Limits, Result, Span};

use super::cell;
use super::syntax::{Document, Marker, Row, Table};
use crate::model::{
    Enum, Field, LONGEST_NAME, Literal, RESERVED_TYPES, RESERVED_VARIANTS, Scalar, Spec, Struct,
    Type, UNKNOWN_FIELD, Variant,
};

/// serde has no impls for longer arrays.
const LONGEST_ARRAY: usize = 32;

pub(super) fn spec(document: &Document, limits: &Limits) -> Result<Spec> {
    let mut spec = Spec { version: document.version, structs: Vec::new(), enums: Vec::new() };
    let mut rust_names = Scope::reserving(RESERVED_TYPES.iter().copied());
    let (mut names, mut types) = (Unique::new("type"), Types::default());
    let mut struct_tables = Vec::new();
    for table in &document.tables {
        let (Marker::Struct { name: span, .. } | Marker::Enum { name: span, .. }) = &table.marker;
        let name = names.add(span)?;
        let rust = rust_names.claim(Name::camel(&name));
        let doc = cell::prose(&table.introduction);
        match &table.marker {
            Marker::Struct { plural, .. } => {
                let index = spec.structs.len();
                types.define(name.clone(), Type::Struct(index), span)?;
                if let Some(plural) = plural {
                    types.define(format!("{}Ty", plural.text()), Type::List(index), plural)?;
                }
                spec.structs.push(Struct { name, rust, doc, is_root: true, fields: Vec::new() });
                struct_tables.push(table);
            }
            Marker::Enum { tag, prefix, .. } => {
                types.define(format!("<{}>", tag.text()), Type::Enum(spec.enums.len()), tag)?;
                let variants = variants(table, prefix.as_ref())?;
                spec.enums.push(Enum { name, rust, doc, variants });
            }
        }
    }
    // Use may precede definition, so keys wait until every type is known.
    for (item, table) in spec.structs.iter_mut().zip(&struct_tables) {
        item.fields = fields(table, &types, &spec.enums)?;
    }
    check_nesting(&spec.structs, &struct_tables, limits)?;
    find_roots(&mut spec.structs);
    Ok(spec)
}

fn variants(table: &Table, prefix: Option<&Span>) -> Result<Vec<Variant>> {
    let prefix = prefix.map(|prefix| cell::name(prefix, "prefix")).transpose()?.unwrap_or_default();
    let mut values = Unique::new("value");
    let mut rust_names = Scope::reserving(RESERVED_VARIANTS.iter().copied());
    // Each row repeats these in its docs.
    let short = |title| cell::plain(title).chars().take(LONGEST_NAME).collect();
    let titles: Vec<String> = table.header.iter().map(short).collect();
    let variant = |row: &Row| {
        let value = values.add(&row[0])?;
        let rust = rust_names.claim(Name::camel(format!("{prefix} {value}").trim_start()));
        let last_column = table.header.len().max(2) - 1;
        let mut doc = description(row, last_column);
        for (title, cell) in titles.iter().zip(row).take(last_column).skip(1) {
            if !cell.text().is_empty() {
                doc += &format!("\n\n{title}: {}.", cell::prose(cell.text()));
            }
        }
        Ok(Variant { value, rust, doc: doc.trim_start().to_owned() })
    };
    table.rows.iter().map(variant).collect()
}

fn fields(table: &Table, types: &Types, enums: &[Enum]) -> Result<Vec<Field>> {
    let titles: Vec<_> =
        table.header.iter().map(|title| cell::plain(title).to_lowercase()).collect();
    // A column goes by its title, or by its place if the table is wide enough to have it.
    let column = |word: &str, place: usize| {
        let titled = titles.iter().skip(2).position(|title| title.starts_with(word));
        titled.map(|found| found + 2).or((titles.len() > place + 1).then_some(place))
    };
    let default_column = column("default", 3);
    let need_column = column("required", 2).filter(|&found| Some(found) != default_column);
    let doc_column = need_column.max(default_column).unwrap_or(1) + 1;

    let mut keys = Unique::new("key");
    let mut rust_names = Scope::reserving([UNKNOWN_FIELD]);
    let field = |row: &Row| {
        let key = keys.add(&row[0])?;
        let type_cell = cell_at(row, 1);
        let spelling = cell::name(&type_cell, "type")?;
        let ty = types.find(&spelling, &type_cell)?;
        let required = need_column.map_or(Ok(true), |column| is_required(&cell_at(row, column)))?;
        let default = default_column.and_then(|column| row.get(column));
        let default = default.filter(|cell| !cell.text().is_empty());
        let default = default.map(|cell| default_value(cell, ty, &spelling, enums)).transpose()?;
        Ok(Field {
            rust: rust_names.claim(Name::snake(&key)),
            key,
            doc: description(row, doc_column),
            ty,
            #[cfg(feature = "json")]
            spelling,
            required,
            default: default.filter(|_| !required),
        })
    };
    table.rows.iter().map(field).collect()
}

/// The cell in `column`, or the end of the row if that is too short.
fn cell_at(row: &Row, column: usize) -> Span {
    row.get(column).cloned().unwrap_or_else(|| {
        let end = row[row.len() - 1].range().end;
        row[0].source().span(end..end)
    })
}

/// The cells from `column` on. There are several if the text has a pipe that is not escaped.
fn description(row: &Row, column: usize) -> String {
    let cells: Vec<_> = row.iter().skip(column).map(Span::text).collect();
    cell::prose(cells.join(" | ").trim_start_matches([' ', '|']))
}

fn is_required(cell: &Span) -> Result<bool> {
    match &*cell::plain(cell).to_lowercase() {
        "required" => Ok(true),
        "optional" => Ok(false),
        other => Err(cell
            .error("expected `Required` or `Optional`")
            .suggest(other, ["Required", "Optional"])),
    }
}

fn default_value(cell: &Span, ty: Type, spelling: &str, enums: &[Enum]) -> Result<Literal> {
    let text = cell::exact(cell)?;
    let error = || cell.error(format!("the default `{text}` is not of type `{spelling}`"));
    match ty {
        Type::Scalar(scalar) => cell::literal(&text, scalar).ok_or_else(error),
        Type::Array(scalar, length) => {
            // Counted first, so that an endless list is never built.
            let fits = text.matches(',').count() < LONGEST_ARRAY * LONGEST_ARRAY;
            let items = fits.then(|| cell::literals(&text, scalar)).flatten();
            let items = items.filter(|items| length.is_none_or(|length| length == items.len()));
            items.map(Literal::Array).ok_or_else(error)
        }
        Type::Enum(index) => {
            let values = || enums[index].variants.iter().map(|variant| &variant.value);
            let name = cell::enclosed(&text, "\"", "\"").unwrap_or(&text);
            let value = values().find(|value| *value == name).cloned();
            value.map(Literal::Str).ok_or_else(|| error().suggest(name, values()))
        }
        Type::Struct(_) | Type::List(_) | Type::Version => {
            Err(error().note("a struct or a list of structs cannot have a default"))
        }
    }
}

/// Fails if a struct holds itself other than through a list, or structs nest too deep.
fn check_nesting(structs: &[Struct], tables: &[&Table], limits: &Limits) -> Result<()> {
    // The structs of which nothing is known to nest less deep than the current round.
    let mut deep: HashSet<usize> = (0..structs.len()).collect();
    let deep_field = |index: usize, deep: &HashSet<usize>| {
        structs[index].fields.iter().enumerate().find_map(|(row, field)| match field.ty {
            Type::Struct(inner) if deep.contains(&inner) => Some((row, inner)),
            _ => None,
        })
    };
    let mut is_cycle = false;
    for _ in 0..limits.nesting {
        let deeper: HashSet<_> =
            deep.iter().copied().filter(|&index| deep_field(index, &deep).is_some()).collect();
        is_cycle = deeper.len() == deep.len();
        deep = deeper;
        if is_cycle {
            break;
        }
    }
    let Some(&(mut index)) = deep.iter().min() else { return Ok(()) };
    let mut seen = HashSet::new();
    while let Some((row, inner)) = deep_field(index, &deep).filter(|_| is_cycle) {
        seen.insert(index);
        if seen.contains(&inner) {
            let error = format!("`{}` would hold itself", structs[inner].name);
            return Err(cell_at(&tables[index].rows[row], 1).error(error).help("use a list of it"));
        }
        index = inner;
    }
    let error = format!("structs nest deeper than the limit of {}", limits.nesting);
    Err(tables[index].header[0].error(error))
}

fn find_roots(structs: &mut [Struct]) {
    for outer in 0..structs.len() {
        for field in 0..structs[outer].fields.len() {
            if let Type::Struct(inner) | Type::List(inner) = structs[outer].fields[field].ty {
                structs[inner].is_root &= inner == outer;
            }
        }
    }
    for field in structs.iter_mut().filter(|item| item.is_root).flat_map(|root| &mut root.fields) {
        if field.key == "version" && field.required && field.ty == Type::Scalar(Scalar::Str) {
            field.ty = Type::Version;
        }
    }
}

/// What a type cell may name, and where each was defined.
#[derive(Default)]
struct Types(HashMap<String, (Type, Span)>);

impl Types {
    fn define(&mut self, spelling: String, ty: Type, span: &Span) -> Result<()> {
        match self.0.insert(spelling.clone(), (ty, span.clone())) {
            Some((_, first)) => Err(twice("type", &spelling, span, first)),
            None => Ok(()),
        }
    }

    fn find(&self, spelling: &str, cell: &Span) -> Result<Type> {
        if let Some((ty, _)) = self.0.get(spelling) {
            return Ok(*ty);
        }
        let lower = spelling.to_ascii_lowercase().replace(' ', "");
        for (name, scalar) in Scalar::ALL {
            let Some(suffix) = lower.strip_prefix(name) else { continue };
            match (suffix, suffix.strip_prefix('x').and_then(|length| length.parse().ok())) {
                ("", _) => return Ok(Type::Scalar(scalar)),
                ("xn", _) => return Ok(Type::Array(scalar, None)),
                (_, Some(length @ 1..=LONGEST_ARRAY)) => {
                    return Ok(Type::Array(scalar, Some(length)));
                }
                (_, Some(_)) => {
                    let error = format!("an array has 1 to {LONGEST_ARRAY} elements");
                    return Err(cell.error(error).help(format!("`{name}xN` has any number")));
                }
                _ => {}
            }
        }
        let known = self.0.keys().map(String::as_str).chain(Scalar::ALL.map(|(name, _)| name));
        let error = cell.error(format!("unknown type `{spelling}`")).suggest(spelling, known);
        let marker = match spelling.strip_suffix("Ty") {
            _ if spelling.starts_with('<') => format!("{spelling} Name"),
            Some(plural) => format!("Name {plural}"),
            None if spelling.starts_with(char::is_uppercase) => spelling.to_owned(),
            None => return Err(error),
        };
        Err(error.note(format!("no table has the marker `<!--- {marker} -->`")))
    }
}

/// Names of one kind, each of which may appear once.
struct Unique {
    what: &'static str,
    seen: HashMap<String, Span>,
}

impl Unique {
    fn new(what: &'static str) -> Self {
        Self { what, seen: HashMap::new() }
    }

    fn add(&mut self, cell: &Span) -> Result<String> {
        let name = cell::name(cell, self.what)?;
        match self.seen.insert(name.clone(), cell.clone()) {
            Some(first) => Err(twice(self.what, &name, cell, first)),
            None => Ok(name),
        }
    }
}

fn twice(what: &str, name: &str, second: &Span, first: Span) -> Error {
    second
        .error(format!("the {what} `{name}` is defined twice"))
        .note_at(first, "first defined here")
}
