//! Named, typed values on the cases of an enum.

use super::{Case, ConstantValue, CppPath, Enum, IntType};

/// The field that says what a row of a table with defaults belongs to.
pub(crate) const KIND: &str = "kind";

/// The field that holds a row's value until it is set.
pub(crate) const DEFAULT: &str = "default_value";

/// Something that the cases of an enum say of themselves. It becomes a `const fn`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// Its key in [`Case::values`]. The method has this name in snake case.
    pub name: String,
    /// A sentence about it, in Markdown. It may be empty.
    pub doc: String,
    /// The type of its values.
    pub ty: FieldType,
    /// Whether the method gives an `Option` even if every case has a value.
    pub is_optional: bool,
    /// Whether the user named it. Another is dropped if it refers to an enum that is left out.
    pub is_asked_for: bool,
}

/// The type of a [`Field`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldType {
    /// A boolean.
    Bool,
    /// An integer.
    Int(IntType),
    /// A string.
    String,
    /// A case of this enum.
    Enum(CppPath),
    /// Any number of values of one type.
    List(Box<FieldType>),
    /// A string that becomes a variant of an enum of its own, as a table's kinds do.
    Label,
    /// A boolean, an integer or a string, as each case chooses. A table's defaults are so.
    Any,
}

/// What one case holds in a [`Field`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldValue {
    /// A boolean, an integer, a string or a label.
    Constant(ConstantValue),
    /// The symbol of a case of the field's enum.
    Case(String),
    /// A list.
    List(Vec<FieldValue>),
}

impl Field {
    pub(crate) fn new(name: impl Into<String>, ty: FieldType, doc: impl Into<String>) -> Self {
        Self { name: name.into(), doc: doc.into(), ty, is_optional: false, is_asked_for: false }
    }
}

impl FieldType {
    /// The enum whose cases the values are or hold, if any.
    pub fn referred_enum(&self) -> Option<&CppPath> {
        match self {
            Self::Enum(path) => Some(path),
            Self::List(element) => element.referred_enum(),
            _ => None,
        }
    }
}

impl Enum {
    /// Whether the method for `field` gives an `Option`.
    pub fn is_optional(&self, field: &Field) -> bool {
        field.is_optional || self.cases.iter().any(|case| !case.values.contains_key(&field.name))
    }

    /// Whether this is a table whose rows have defaults.
    pub fn has_defaults(&self) -> bool {
        self.fields.iter().any(|field| field.ty == FieldType::Any)
    }

    /// Adds `row` to a table with defaults.
    pub(crate) fn push_row(&mut self, mut row: Case, kind: Option<String>, default: ConstantValue) {
        if self.cases.is_empty() {
            let about = "What this is an attribute of.";
            self.fields.extend(kind.is_some().then(|| Field::new(KIND, FieldType::Label, about)));
            self.fields.push(Field::new(DEFAULT, FieldType::Any, "Its value until it is set."));
        }
        let kind = kind.map(|kind| (KIND, ConstantValue::String(kind)));
        for (field, value) in kind.into_iter().chain([(DEFAULT, default)]) {
            row.values.insert(field.to_owned(), FieldValue::Constant(value));
        }
        self.cases.push(row);
    }
}

impl Case {
    /// In a table with defaults, what the row belongs to, such as `AK_KERNEL`.
    pub fn kind(&self) -> Option<&str> {
        match self.values.get(KIND)? {
            FieldValue::Constant(ConstantValue::String(kind)) => Some(kind),
            _ => None,
        }
    }

    /// In a table with defaults, the row's value until it is set.
    pub fn default_value(&self) -> Option<&ConstantValue> {
        match self.values.get(DEFAULT)? {
            FieldValue::Constant(default) => Some(default),
            _ => None,
        }
    }
}
