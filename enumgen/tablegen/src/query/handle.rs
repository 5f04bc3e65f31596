//! What a record and a class have in common.

use enumgen_support::Error;

use super::store::Id;
use super::{Records, Value};
use crate::value::abridged;

/// Writes the methods and traits for a struct that has `records` and `index`.
macro_rules! handle {
    ($handle:ident) => {
        impl<'a> $handle<'a> {
            /// Its name. That of an anonymous record is `anonymous_` and a number.
            pub fn name(self) -> &'a str {
                self.records.store.head(self.id()).name
            }

            /// Its name where it is declared, or the `Class<...>` that made it.
            pub fn span(self) -> Span {
                let store = self.records.store;
                store.tokens().span(store.head(self.id()).at)
            }

            /// Whether the statement that made it is in an included file, and not in the main one.
            pub fn is_included(self) -> bool {
                let store = self.records.store;
                store.tokens().is_included(store.head(self.id()).statement)
            }

            /// The classes that it names as its parents.
            pub fn parents(self) -> Vec<Class<'a>> {
                let parents = self.records.store.parents(self.id());
                parents.into_iter().map(|index| self.records.class_at(index)).collect()
            }

            /// Whether it derives from `class`, directly or not, or is that class.
            pub fn is_a(self, class: &str) -> bool {
                let store = self.records.store;
                store.class_named(class).is_some_and(|class| store.is_a(self.id(), class))
            }

            /// The names of all the classes that it derives from, each after its own parents.
            pub fn superclasses(self) -> Result<Vec<&'a str>> {
                let classes = self.records.store.superclasses(self.id())?;
                Ok(classes.into_iter().map(|index| self.records.class_at(index).name()).collect())
            }

            /// The declared type of `field`, if there is one of that name.
            pub fn field_type(self, field: &str) -> Result<Option<Type>> {
                self.records.store.field_type(self.id(), field)
            }

            /// Every field with its declared type, in the order of declaration.
            pub fn field_types(self) -> Result<Vec<(&'a str, Type)>> {
                self.records.store.field_types(self.id())
            }

            /// The value of `field`, if there is one of that name. Reading any field of a record
            /// checks its asserts.
            pub fn value(self, field: &str) -> Result<Option<Value<'a>>> {
                self.records.store.value(self.id(), field)
            }

            /// Every field with its value, in the order of declaration.
            pub fn fields(self) -> Result<Vec<(&'a str, Value<'a>)>> {
                self.records.store.values(self.id())
            }

            /// The value of `field` as a `T`. With `Option<T>`, the field may be unset or absent.
            pub fn get<T: FromValue<'a>>(self, field: &str) -> Result<T> {
                T::from_value(self.value(field)?.unwrap_or(Value::Unset))
                    .ok_or_else(|| self.records.mismatch(self.id(), field, &T::expected()))
            }

            /// An error that points here, with the includes and `defm`s that led to it.
            pub fn error(self, message: impl Into<String>) -> Error {
                self.records.error(self.id(), message.into())
            }

            fn id(self) -> Id {
                Id::$handle(self.index)
            }
        }

        impl PartialEq for $handle<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.index == other.index
                    && std::ptr::addr_eq(self.records.store, other.records.store)
            }
        }

        impl Eq for $handle<'_> {}

        impl std::hash::Hash for $handle<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.index.hash(state);
            }
        }

        /// Prints its name.
        impl std::fmt::Display for $handle<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::fmt::Debug for $handle<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}

pub(super) use handle;

impl Records<'_> {
    pub(super) fn error(self, id: Id, message: String) -> Error {
        let (tokens, head) = (self.store.tokens(), self.store.head(id));
        head.defms.iter().fold(tokens.error(head.at, message), |error, &defm| {
            error.note_at(tokens.span(defm), "instantiated here")
        })
    }

    /// The error for a `field` that does not hold what was `expected`.
    pub(super) fn mismatch(self, id: Id, field: &str, expected: &str) -> Error {
        let complain = |found: &str| {
            let name = self.store.head(id).name;
            let wanted = format!("expected {expected} in the field `{field}` of `{name}`");
            self.error(id, format!("{wanted}, but it is {found}"))
        };
        match self.store.value(id, field) {
            Ok(None) => {
                let known = self.store.field_types(id).unwrap_or_default();
                complain("absent").suggest(field, known.iter().map(|(name, _)| name))
            }
            Ok(Some(Value::Unset)) => complain("unset"),
            Ok(Some(value)) => complain(&format!("`{}`", abridged(value))),
            Err(error) => error,
        }
    }
}
