//! Which fields a record has.

use std::cell::{Cell, Ref, RefCell};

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
pub(crate) struct Shape<'a> {
    own: RefCell<Vec<'a, &'a Field<'a>>>,
    /// A finished shape that serves in place of `own`. Most defs add no field to their class's.
    shared: Cell<Option<&'a Shape<'a>>>,
}

impl<'a> Shape<'a> {
    pub(crate) fn fields(&'a self) -> Ref<'a, [&'a Field<'a>]> {
        Ref::map(self.holder().own.borrow(), Vec::as_slice)
    }

    /// Gives an empty shape the fields of a finished one.
    pub(super) fn start_as(&self, finished: &'a Self) {
        self.shared.set(Some(finished.holder()));
    }

    /// The shape that stands for all those with these very fields.
    pub(crate) fn holder(&'a self) -> &'a Self {
        self.shared.get().unwrap_or(self)
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn new_shape(&self) -> &'a Shape<'a> {
        self.alloc(Shape { own: RefCell::new(Vec::new_in(self.arena)), shared: Cell::new(None) })
    }

    pub(super) fn add_field(&self, shape: &'a Shape<'a>, field: &'a Field<'a>) {
        let mut fields = shape.own.borrow_mut();
        let known = fields.len();
        if let Some(shared) = shape.shared.take() {
            fields.reserve_exact(shared.fields().len() + 4);
            fields.extend_from_slice_copy(&shared.fields());
        }
        fields.push(field);
        for (index, field) in fields.iter().enumerate().skip(known.max(SEARCHED)) {
            self.steps.set(self.steps.get() + 10);
            self.field_index.borrow_mut().insert((shape, field.name), index);
        }
    }

    pub(crate) fn find_field(
        &self,
        shape: &'a Shape<'a>,
        name: &str,
    ) -> Option<(usize, &'a Field<'a>)> {
        let fields = shape.fields();
        let index = match fields[..fields.len().min(SEARCHED)]
            .iter()
            .position(|field| field.name == name)
        {
            Some(index) => index,
            None if fields.len() > SEARCHED => {
                *self.field_index.borrow().get(&(shape.holder(), name))?
            }
            None => return None,
        };
        Some((index, fields[index]))
    }
}
