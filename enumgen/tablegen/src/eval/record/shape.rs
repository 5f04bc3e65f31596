//! Which fields a record has.

use std::cell::{Ref, RefCell};

use bumpalo::collections::Vec;

use crate::eval::Evaluator;
use crate::lex::Place;
use crate::value::Type;

/// Up to this many fields, searching beats hashing.
const SEARCHED: usize = 64;

pub(crate) struct Field<'a> {
    pub(crate) name: &'a str,
    pub(crate) ty: Type<'a>,
    /// Declared with the `field` keyword.
    pub(crate) may_stay_unresolved: bool,
    pub(crate) at: Place,
}

/// Fields in the order of declaration. It only grows, so a count of fields is a snapshot of it.
pub(in crate::eval) struct Shape<'a>(RefCell<Vec<'a, &'a Field<'a>>>);

impl<'a> Shape<'a> {
    pub(in crate::eval) fn fields(&self) -> Ref<'_, [&'a Field<'a>]> {
        Ref::map(self.0.borrow(), Vec::as_slice)
    }

    pub(super) fn reserve(&self, additional: usize) {
        self.0.borrow_mut().reserve_exact(additional);
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn new_shape(&self) -> &'a Shape<'a> {
        self.alloc(Shape(RefCell::new(Vec::new_in(self.arena))))
    }

    pub(super) fn add_field(&self, shape: &Shape<'a>, field: &'a Field<'a>) {
        let mut fields = shape.0.borrow_mut();
        if fields.len() >= SEARCHED {
            self.steps.set(self.steps.get() + 10);
            self.field_index.borrow_mut().insert((shape, field.name), fields.len());
        }
        fields.push(field);
    }

    pub(in crate::eval) fn find_field(
        &self,
        shape: &Shape<'a>,
        name: &str,
    ) -> Option<(usize, &'a Field<'a>)> {
        let fields = shape.fields();
        let index = match fields[..fields.len().min(SEARCHED)]
            .iter()
            .position(|field| field.name == name)
        {
            Some(index) => index,
            None if fields.len() > SEARCHED => *self.field_index.borrow().get(&(shape, name))?,
            None => return None,
        };
        Some((index, fields[index]))
    }
}
