//! `AttrKind` against `-gen-attrs`.

use std::collections::HashMap;

use anyhow::Result;

use super::{Input, lint, same};
use crate::conformance::Tally;
use crate::tools::Tools;

pub(super) fn kinds(tools: &Tools, tally: &mut Tally) -> Result<()> {
    let input = Input::installed(tools, "llvm/IR/Attributes.td");
    let text = input.theirs(tools, &["-gen-attrs"])?;
    let strings: HashMap<_, _> = (text.lines())
        .filter_map(|line| line.strip_prefix("ATTRIBUTE_ENUM(")?.strip_suffix(')')?.split_once(','))
        .collect();
    // A range marker has a number, and no string.
    let case = |line: &str| {
        let (symbol, value) = line.strip_suffix(',')?.split_once(" = ")?;
        Some(format!("llvm::Attribute::AttrKind::{symbol} = {value}, {}", strings.get(symbol)?))
    };
    let theirs: Vec<_> = text.lines().filter_map(case).collect();

    let mut ours = Vec::new();
    for item in input.ours().model()?.enums {
        let path = &item.path;
        ours.extend(
            item.cases.iter().map(|c| format!("{path}::{} = {}, {}", c.symbol, c.value, c.string)),
        );
    }
    tally.record("AttrKind", same(&ours, &theirs).and_then(|()| lint(&input.ours())));
    Ok(())
}
