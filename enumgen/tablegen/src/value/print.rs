//! Values as text, spelt as LLVM spells them in `!repr` and in JSON.

use std::fmt::{self, Display, Formatter, Write};

use super::{Bang, Operator, Pending, Style, Value, Variable};

/// How much of a value a message quotes.
const ABRIDGED_BYTES: usize = 120;

/// The text of `value`, unless it is longer than `limit` bytes. Then the error holds its start.
pub(crate) fn print_within(value: impl Display, limit: usize) -> Result<String, String> {
    struct Bounded(String, usize);
    impl Write for Bounded {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.push_str(text);
            if self.0.len() > self.1 { Err(fmt::Error) } else { Ok(()) }
        }
    }
    let mut bounded = Bounded(String::new(), limit);
    match write!(bounded, "{value}") {
        Ok(()) => Ok(bounded.0),
        Err(_) => Err(bounded.0),
    }
}

/// As much of `value` as a message quotes.
pub(crate) fn abridged(value: impl Display) -> String {
    print_within(value, ABRIDGED_BYTES)
        .unwrap_or_else(|start| start.chars().take(ABRIDGED_BYTES).collect::<String>() + "...")
}

impl Value<'_> {
    pub(crate) fn abridged(self) -> String {
        abridged(self)
    }
}

impl Display for Value<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unset => f.write_str("?"),
            Self::Bit(bit) => u8::from(bit).fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Text(text, Style::Quoted) => write!(f, "\"{text}\""),
            Self::Text(text, Style::Code) => write!(f, "[{{{text}}}]"),
            Self::Bits(bits) => enclosed(f, "{ ", bits.items.iter().rev(), " }"),
            Self::List(list) => enclosed(f, "[", list.items, "]"),
            Self::Record(def) => f.write_str(def.name),
            Self::Pending(pending) => pending.fmt(f),
            Self::Dag(dag) => print_dag(f, dag.values.iter().zip(dag.names.iter().copied())),
        }
    }
}

impl Display for Pending<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (self.operation.operator, self.operands) {
            (Operator::Variable(variable), _) => variable.fmt(f),
            (Operator::Field(field), _) => f.write_str(field.name),
            (Operator::BitOf(index), [value]) => write!(f, "{value}{{{index}}}"),
            (Operator::Access(name), [record]) => write!(f, "{record}.{name}"),
            (Operator::Element | Operator::Slice, [list, index]) => write!(f, "{list}[{index}]"),
            (Operator::Interval, [first, last]) => write!(f, "{first}...{last}"),
            (Operator::Instance(class, slots), arguments) => {
                let arguments = slots.iter().zip(arguments).map(|(slot, value)| {
                    match class.parameters().get(slot.index).filter(|_| slot.named) {
                        Some(parameter) => format!("\"{parameter}\": {value}"),
                        None => format!("{}: {value}", slot.index),
                    }
                });
                f.write_str(class.name)?;
                enclosed(f, "<", arguments, ">")
            }
            (Operator::Test(bang, ty), [operand]) => write!(f, "{}<{ty}>({operand})", bang.name()),
            (Operator::Loop(bang, [item]), [list, body]) => {
                write!(f, "{}({item}, {list}, {body})", bang.name())
            }
            (Operator::Loop(_, [total, item]), [start, list, body]) => {
                write!(f, "!foldl({start}, {list}, {total}, {item}, {body})")
            }
            (Operator::Bang(bang), operands) => self.bang(f, bang, operands),
            _ => f.write_str("NAME"),
        }
    }
}

impl Pending<'_> {
    fn bang(&self, f: &mut Formatter<'_>, bang: Bang, operands: &[Value<'_>]) -> fmt::Result {
        if let Some((last, others)) = operands.split_last().filter(|_| bang.is_chain()) {
            others.iter().try_for_each(|operand| write!(f, "{}({operand}, ", bang.name()))?;
            return write!(f, "{last}{}", ")".repeat(others.len()));
        }
        f.write_str(bang.name())?;
        if matches!(bang, Bang::Cast | Bang::GetDagArg) {
            write!(f, "<{}>", self.operation.ty)?;
        }
        for (index, operand) in operands.iter().enumerate() {
            let separator =
                if bang.follows_colon(index) { ": " } else { ["(", ", "][index.min(1)] };
            write!(f, "{separator}{operand}")?;
        }
        f.write_str(")")
    }
}

impl Display for Variable<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [owner, separator] = self.qualifier;
        write!(f, "{owner}{separator}{}", self.name)
    }
}

/// Prints the operator and the arguments, each with its name.
pub(crate) fn print_dag<'n>(
    f: &mut Formatter<'_>,
    parts: impl Iterator<Item = (impl Display, Option<&'n str>)>,
) -> fmt::Result {
    for (index, (value, name)) in parts.enumerate() {
        f.write_str(["(", " ", ", "][index.min(2)])?;
        value.fmt(f)?;
        if let Some(name) = name {
            write!(f, ":${name}")?;
        }
    }
    f.write_str(")")
}

pub(crate) fn enclosed(
    f: &mut Formatter<'_>,
    open: &str,
    items: impl IntoIterator<Item: Display>,
    close: &str,
) -> fmt::Result {
    f.write_str(open)?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            f.write_str(", ")?;
        }
        item.fmt(f)?;
    }
    f.write_str(close)
}
