//! Converting values between types.

use super::{Evaluator, Fault, Field, Outcome};
use crate::lex::Place;
use crate::value::{Bang, Operation, Operator, Type, Value, Variable};

impl<'a> Evaluator<'a> {
    /// `value` as a `ty`, if that can be done now.
    pub(super) fn convert(&self, value: Value<'a>, ty: Type<'a>) -> Outcome<Option<Value<'a>>> {
        let Some(own) = value.ty().filter(|own| !own.is_a(ty)) else { return Ok(Some(value)) };
        Ok(match (value, ty) {
            (Value::Int(bit @ (0 | 1)), Type::Bit) => Some(Value::Bit(bit == 1)),
            (Value::Bit(_) | Value::Bits(_), Type::Int) => value.as_int().map(Value::Int),
            (Value::Bits(bits), Type::Bit) if bits.items.len() == 1 => Some(bits.items[0]),
            (_, Type::Bits(1)) if own == Type::Bit => Some(self.bits(self.alloc([value]))?),
            (Value::Int(int), Type::Bits(width)) if fits(int, width) => {
                Some(self.int_bits(int, width)?)
            }
            (Value::List(list), Type::List(element)) => {
                let items = list.items.iter().map(|&item| self.convert(item, *element));
                let items = items.collect::<Outcome<Option<Vec<_>>>>()?;
                let Some(items) = items else { return Ok(None) };
                Some(match items.iter().zip(list.items).all(|(new, old)| new.is(*old)) {
                    true => self.list(list.items, *element)?,
                    false => self.list_of(&items, *element)?,
                })
            }
            _ => None,
        })
    }

    /// `value` as a `ty`, now or once more of it is known.
    pub(super) fn cast(
        &self,
        value: Value<'a>,
        ty: Type<'a>,
        at: Place,
    ) -> Outcome<Option<Value<'a>>> {
        match self.convert(value, ty)? {
            None if value.ty().is_some_and(|own| own.converts_to(ty)) => {
                self.apply(Operator::Bang(Bang::Cast), ty, at, &[value]).map(Some)
            }
            converted => Ok(converted),
        }
    }

    pub(super) fn as_argument(
        &self,
        value: Value<'a>,
        parameter: &Variable<'a>,
        at: Place,
    ) -> Outcome<Value<'a>> {
        self.cast(value, parameter.ty, at)?.ok_or_else(|| {
            let Variable { name, ty, qualifier: [owner, _], .. } = parameter;
            Fault::new(
                at,
                format!("`{owner}` expects a `{ty}` for `{name}`, found {}", value.describe()),
            )
        })
    }

    /// A `bits` field always holds its bits one by one, so that a `let` can replace some.
    pub(super) fn as_field(
        &self,
        value: Value<'a>,
        field: &Field<'a>,
        at: Place,
    ) -> Outcome<Value<'a>> {
        let Field { name, ty, .. } = *field;
        let value = self.cast(value, ty, at)?.ok_or_else(|| {
            Fault::new(
                at,
                format!("the field `{name}` has type `{ty}`, and cannot hold {}", value.describe()),
            )
        })?;
        match (ty, value) {
            (Type::Bits(width), Value::Unset | Value::Pending(_)) => {
                self.bits(self.collect((0..width).map(|index| self.bit_of(value, index, at)))?)
            }
            _ => Ok(value),
        }
    }

    pub(super) fn int_bits(&self, int: i64, width: usize) -> Outcome<Value<'a>> {
        self.bits(self.collect((0..width).map(|index| Ok(int_bit(int, index))))?)
    }

    pub(super) fn bit_of(&self, value: Value<'a>, index: usize, at: Place) -> Outcome<Value<'a>> {
        match value {
            Value::Int(int) => Ok(int_bit(int, index)),
            Value::Bits(bits) => Ok(bits.items.get(index).copied().unwrap_or(Value::Unset)),
            Value::Pending(pending) if pending.operation.ty != Type::Bit => self.pending(
                self.alloc(Operation { operator: Operator::BitOf(index), ty: Type::Bit, at }),
                &[value],
            ),
            _ => Ok(value),
        }
    }
}

/// As in LLVM, the sign does not extend past 64 bits.
fn int_bit<'a>(int: i64, index: usize) -> Value<'a> {
    Value::Bit(index < 64 && int >> index & 1 == 1)
}

/// Whether `int` fits in `width` bits, signed or unsigned.
fn fits(int: i64, width: usize) -> bool {
    width >= 64 || int >> width == 0 || width > 0 && int >> (width - 1) == -1
}
