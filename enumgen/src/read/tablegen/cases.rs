//! An enum with one case for each record of a class. `--class` and LLVM's enums are all made so.

use std::cmp::Ordering;

use enumgen_support::Result;
use enumgen_tablegen::{Class, FromValue, Record, Value};

use super::Reader;
use super::requests::ClassRequest;
use crate::model::{Case, CppPath, Enum, IntType, Naming, Origin};

/// An enum, and the record of each of its cases.
pub(super) struct Found<'a> {
    pub(super) item: Enum,
    pub(super) records: Vec<Record<'a>>,
    /// The class that `--class` made it of.
    pub(super) class: Option<Class<'a>>,
}

/// The fields that give the parts of a case.
#[derive(Clone, Copy, Default)]
pub(super) struct Columns<'c> {
    /// Otherwise the record's name, or the string if the record has none.
    pub(super) symbol: Option<&'c str>,
    /// Otherwise the symbol.
    pub(super) string: Option<&'c str>,
    /// Otherwise the case's position.
    pub(super) value: Option<&'c str>,
    pub(super) doc: Option<&'c str>,
}

pub(super) type Row<'a> = (Record<'a>, Case);

impl<'a> Reader<'a, '_> {
    /// The enum that `request` describes, if the input has its class.
    pub(super) fn requested_class(&mut self, request: &ClassRequest) -> Result<Option<Found<'a>>> {
        let class = match self.records.class(request.class) {
            Ok(class) => class,
            Err(error) => {
                let error = error.context(format!("cannot make the enum `{}`", request.path));
                self.findings.unmet.push((request.key(), error));
                return Ok(None);
            }
        };
        self.findings.met.push(request.key());
        let rows = self.rows(class, request.columns)?;
        let Columns { symbol, string, .. } = request.columns;
        if symbol.or(string).is_none()
            && self.options.tablegen.selection.keeps(&request.path)
            && rows.iter().any(|(record, _)| record.is_anonymous())
        {
            self.warnings.push(format!(
                "some records of `{0}` have no name, so their cases in `{1}` are only numbered; \
                 take the names from a field, as in `--class '{1}={0}(string=Name)'`",
                request.class, request.path
            ));
        }
        let origin = Origin { span: class.span(), included: false };
        let doc = format!("The records of the TableGen class `{}`.", request.class);
        let found = Found::new(request.path.clone(), doc, origin, rows)?;
        Ok(Some(Found { class: Some(class), ..found }))
    }

    /// A case for each record of `class`, in the order of `llvm-tblgen --print-enums`.
    pub(super) fn rows(&mut self, class: Class<'a>, columns: Columns) -> Result<Vec<Row<'a>>> {
        let mut records = self.list(class)?;
        records.sort_by(|a, b| by_name_and_number(a.name(), b.name()));
        let row = |(record, position)| Ok((record, self.case(record, position, columns)?));
        records.into_iter().zip(0..).map(row).collect()
    }

    fn case(&mut self, record: Record<'a>, position: i128, columns: Columns) -> Result<Case> {
        let text = |field: Option<&str>| field.map(|field| required(record, field)).transpose();
        let string = text(columns.string)?;
        let symbol = match text(columns.symbol)?.or(string.filter(|_| record.is_anonymous())) {
            Some(symbol) => symbol,
            None => self.name_of(record),
        };
        let value = match columns.value {
            Some(field) => required::<Integer>(record, field)?.0,
            None => position,
        };
        let mut case = Case::new(symbol, value, record.span());
        if let Some(string) = string {
            string.clone_into(&mut case.string);
        }
        if let Some(field) = columns.doc {
            let doc = required::<Option<&str>>(record, field)?;
            case.doc = enumgen_support::docs::dedented(doc.unwrap_or(""));
        }
        self.budget.count(&case)?;
        Ok(case)
    }
}

impl<'a> Found<'a> {
    /// An integer enum whose type is the one that a C++ compiler would choose.
    pub(super) fn new(
        path: CppPath,
        doc: String,
        origin: Origin,
        rows: Vec<Row<'a>>,
    ) -> Result<Self> {
        let (records, cases): (_, Vec<Case>) = rows.into_iter().unzip();
        let repr = IntType::holding(cases.iter().map(|case| case.value), 32)
            .ok_or_else(|| origin.span.error(format!("no 64-bit type holds all of `{path}`")))?;
        let item = Enum { doc, cases, ..Enum::new(path, repr, Naming::Whole, origin) };
        Ok(Self { item, records, class: None })
    }
}

/// Makes the values of `rows` count up from `first`.
pub(super) fn number(rows: &mut [Row], first: i128) {
    rows.iter_mut().zip(first..).for_each(|((_, case), value)| case.value = value);
}

/// The value of an `int`, or that of `bits`, which have no sign.
pub(super) struct Integer(pub(super) i128);

impl<'a> FromValue<'a> for Integer {
    fn expected() -> String {
        "an integer of at most 64 bits".to_owned()
    }

    fn from_value(value: Value<'a>) -> Option<Self> {
        match &value {
            Value::Bits(bits) if bits.len() > 64 => None,
            Value::Bits(_) => Some(Self(i64::from_value(value)?.cast_unsigned().into())),
            _ => Some(Self(i64::from_value(value)?.into())),
        }
    }
}

/// The value of a `field` that the user may have misspelt.
fn required<'a, T: FromValue<'a>>(record: Record<'a>, field: &str) -> Result<T> {
    if record.field_type(field)?.is_none() {
        let error = record.error(format!("`{}` has no field `{field}`", record.name()));
        return Err(error.suggest(field, record.field_types()?.into_iter().map(|(name, _)| name)));
    }
    record.get(field)
}

/// LLVM's order of records, in which a shorter run of digits comes first: `R2`, then `R10`.
fn by_name_and_number(a: &str, b: &str) -> Ordering {
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let pieces = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        pieces.map(|piece| match piece[0] {
            b'0'..=b'9' => (b'0', piece.len(), piece),
            other => (other, 1, piece),
        })
    }
    pieces(a).cmp(pieces(b))
}
