//! Arithmetic, which wraps at 64 bits, and comparison.

use std::cmp::Ordering;

use crate::value::{Bang, Value};

/// Folds a chain of known integers.
pub(super) fn reduce<'a>(bang: Bang, operands: &[Value<'a>]) -> Value<'a> {
    let combine = |a: i64, b: i64| match bang {
        Bang::Add => a.wrapping_add(b),
        Bang::Mul => a.wrapping_mul(b),
        Bang::And => a & b,
        Bang::Or => a | b,
        _ => a ^ b,
    };
    operands
        .iter()
        .filter_map(|operand| operand.as_int())
        .reduce(combine)
        .map_or(Value::Unset, Value::Int)
}

pub(super) fn compute(bang: Bang, operands: &[Value<'_>]) -> Result<Option<i64>, String> {
    // With one operand, `a` and `b` are the same.
    let int = |operand: Option<&Value<'_>>| operand?.as_int();
    let (Some(a), Some(b)) = (int(operands.first()), int(operands.last())) else { return Ok(None) };
    Ok(Some(match bang {
        Bang::Not => (a == 0).into(),
        Bang::LogTwo => {
            a.checked_ilog2().ok_or_else(|| format!("`!logtwo` of {a} is undefined"))?.into()
        }
        Bang::Sub => a.wrapping_sub(b),
        Bang::Div if b == 0 => return Err("division by zero".into()),
        Bang::Div => a.checked_div(b).ok_or_else(|| format!("{a} / {b} overflows"))?,
        _ if !(0..64).contains(&b) => return Err(format!("cannot shift by {b} bits")),
        Bang::Shl => a << b,
        Bang::Sra => a >> b,
        _ => (a.cast_unsigned() >> b).cast_signed(),
    }))
}

pub(super) fn compare<'a>(bang: Bang, left: Value<'a>, right: Value<'a>) -> Option<bool> {
    if let (Value::Record(_), Value::Record(_)) = (left, right) {
        return Some((left == right) == (bang == Bang::Eq));
    }
    let order = order(left, right)?;
    Some(match bang {
        Bang::Eq => order.is_eq(),
        Bang::Ne => order.is_ne(),
        Bang::Lt => order.is_lt(),
        Bang::Le => order.is_le(),
        Bang::Gt => order.is_gt(),
        _ => order.is_ge(),
    })
}

/// The order of two strings or two numbers.
pub(super) fn order(left: Value<'_>, right: Value<'_>) -> Option<Ordering> {
    match (left, right) {
        (Value::Text(left, _), Value::Text(right, _)) => Some(left.cmp(right)),
        _ => Some(left.as_int()?.cmp(&right.as_int()?)),
    }
}
