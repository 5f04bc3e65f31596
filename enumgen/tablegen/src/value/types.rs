//! Types, and which of them convert to which.

use std::{fmt, ptr};

use bumpalo::Bump;

use crate::eval::Class;

#[derive(Clone, Copy)]
pub(crate) enum Type<'a> {
    Bit,
    Bits(usize),
    Int,
    String,
    Dag,
    List(&'a Type<'a>),
    /// A record that derives from all of these classes.
    Record(&'a [&'a Class<'a>]),
}

impl<'a> Type<'a> {
    pub(crate) const ANY_RECORD: Self = Self::Record(&[]);

    /// Whether every value of this type is, as it stands, one of `other`.
    pub(crate) fn is_a(self, other: Self) -> bool {
        match (self, other) {
            (Self::List(element), Self::List(other)) => element.is_a(*other),
            (Self::Record(classes), Self::Record(wanted)) => {
                wanted.iter().all(|wanted| derives_from(classes, wanted))
            }
            _ => self == other,
        }
    }

    /// Whether some values of this type can be made into an `other`.
    pub(crate) fn converts_to(self, other: Self) -> bool {
        match (self, other) {
            (Self::Int, Self::Bit | Self::Bits(_)) | (Self::Bit | Self::Bits(_), Self::Int) => true,
            (Self::Bit, Self::Bits(1)) | (Self::Bits(1), Self::Bit) => true,
            (Self::List(element), Self::List(other)) => element.converts_to(*other),
            _ => self.is_a(other),
        }
    }

    /// The narrowest type that holds values of both.
    pub(crate) fn join(self, other: Self, arena: &'a Bump) -> Option<Self> {
        match (self, other) {
            _ if self == other => Some(self),
            (Self::Record(classes), Self::Record(others)) => {
                Some(Self::Record(arena.alloc_slice_copy(&shared_classes(classes, others))))
            }
            _ if self.converts_to(other) => Some(other),
            _ if other.converts_to(self) => Some(self),
            (Self::List(element), Self::List(other)) => {
                Some(Self::List(arena.alloc(element.join(*other, arena)?)))
            }
            _ => None,
        }
    }

    pub(crate) fn element(self) -> Option<Self> {
        match self {
            Self::List(element) => Some(*element),
            _ => None,
        }
    }
}

/// Whether one of `classes` is `wanted` or derives from it.
pub(crate) fn derives_from<'a>(classes: &[&'a Class<'a>], wanted: &Class<'a>) -> bool {
    classes.iter().any(|class| class.is_a(wanted))
}

/// The nearest of `classes` and their ancestors that `others` derive from too.
fn shared_classes<'a>(classes: &[&'a Class<'a>], others: &[&'a Class<'a>]) -> Vec<&'a Class<'a>> {
    let (mut shared, mut seen, mut candidates) = (Vec::new(), Vec::new(), classes.to_vec());
    while let Some(class) = candidates.pop() {
        if seen.contains(&class) {
            continue;
        }
        seen.push(class);
        if derives_from(others, class) {
            shared.push(class);
        } else {
            candidates.extend(class.parents());
        }
    }
    shared
}

impl PartialEq for Type<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Bit, Self::Bit) | (Self::Int, Self::Int) => true,
            (Self::String, Self::String) | (Self::Dag, Self::Dag) => true,
            (Self::Bits(width), Self::Bits(other)) => width == other,
            (Self::List(element), Self::List(other)) => element == other,
            (Self::Record(classes), Self::Record(others)) => {
                ptr::eq(classes, others)
                    || classes.len() == others.len()
                        && classes.iter().all(|class| others.contains(class))
            }
            _ => false,
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::Type::from(*self).fmt(f)
    }
}
