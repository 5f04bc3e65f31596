//! C's integer types and arithmetic.

use crate::model::IntType;

pub(crate) const BOOL: IntType = unsigned(1);
pub(crate) const INT: IntType = signed(32);

/// The types that arithmetic is done in, in the order that C tries them.
pub(crate) const PROMOTED: [IntType; 4] = [INT, unsigned(32), signed(64), unsigned(64)];

pub(crate) const fn signed(width: u32) -> IntType {
    IntType { width, signed: true }
}

pub(crate) const fn unsigned(width: u32) -> IntType {
    IntType { width, signed: false }
}

pub(crate) fn fits(value: i128, ty: IntType) -> bool {
    ty.range().contains(&value)
}

/// The name of `ty` in a message.
pub(crate) fn describe(ty: IntType) -> String {
    match ty {
        BOOL => "bool".to_owned(),
        _ => format!("{}int{}_t", if ty.signed { "" } else { "u" }, ty.width),
    }
}

/// A value and its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Int {
    pub(crate) value: i128,
    pub(crate) ty: IntType,
}

impl From<bool> for Int {
    fn from(value: bool) -> Self {
        Self { value: value.into(), ty: BOOL }
    }
}

impl Int {
    /// `value` converted to `ty`, as by a cast.
    pub(crate) fn cast(value: i128, ty: IntType) -> Self {
        if ty == BOOL {
            return (value != 0).into();
        }
        let low = *ty.range().start();
        Self { value: (value.wrapping_sub(low) & ((1 << ty.width) - 1)) + low, ty }
    }

    pub(crate) fn is_true(self) -> bool {
        self.value != 0
    }

    /// The type that this has as an operand.
    pub(crate) fn promoted(self) -> IntType {
        if self.ty.width < INT.width { INT } else { self.ty }
    }

    /// The type that the usual arithmetic conversions give both operands.
    pub(crate) fn common_type(self, other: Self) -> IntType {
        std::cmp::max_by_key(self.promoted(), other.promoted(), |ty| (ty.width, !ty.signed))
    }

    /// `self operator right`, or what is wrong with it.
    pub(crate) fn binary(self, operator: &str, right: Self) -> Result<Self, &'static str> {
        if let "<<" | ">>" = operator {
            let ty = self.promoted();
            if !(0..ty.width.into()).contains(&right.value) {
                return Err("the shift count is out of range");
            }
            let shift = if operator == "<<" { i128::wrapping_shl } else { i128::wrapping_shr };
            return Ok(Self::cast(shift(self.value, right.value as u32), ty));
        }
        let ty = self.common_type(right);
        let (a, b) = (Self::cast(self.value, ty).value, Self::cast(right.value, ty).value);
        let exact = match operator {
            "&&" => return Ok((a != 0 && b != 0).into()),
            "||" => return Ok((a != 0 || b != 0).into()),
            "==" => return Ok((a == b).into()),
            "!=" => return Ok((a != b).into()),
            "<" => return Ok((a < b).into()),
            ">" => return Ok((a > b).into()),
            "<=" => return Ok((a <= b).into()),
            ">=" => return Ok((a >= b).into()),
            "/" | "%" if b == 0 => return Err("this divides by zero"),
            "/" => a / b,
            "%" => a % b,
            "*" => a.wrapping_mul(b),
            "+" => a + b,
            "-" => a - b,
            "&" => a & b,
            "^" => a ^ b,
            _ => a | b,
        };
        if ty.signed && !fits(exact, ty) {
            return Err("this overflows a signed integer");
        }
        Ok(Self::cast(exact, ty))
    }
}
