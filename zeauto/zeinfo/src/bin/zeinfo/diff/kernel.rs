//! What changed in one kernel, and whether that is for the worse.

use serde::Serialize;
use zeinfo::types::{ArgType, ExecutionEnv, Value};
use zeinfo::{Argument, Kernel};

use super::pairs;
use crate::arguments::{declared_type, passed, signature};
use crate::table;

/// The keys of `execution_env` that the table's figures stand for.
const IN_FIGURES: [&str; 5] = ["simd_size", "grf_count", "slm_size", "spill_size", "private_size"];

#[derive(Serialize)]
pub(super) struct Change<'a> {
    kernel: &'a str,
    what: String,
    old: Value,
    new: Value,
    #[serde(skip)]
    words: String,
    #[serde(skip)]
    pub(super) verdict: Option<Verdict>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Better,
    Worse,
}

impl<'a> Change<'a> {
    fn new(kernel: &'a str, what: &str, [old, new]: [Value; 2], verdict: Option<Verdict>) -> Self {
        let words = format!("{} -> {}", words(&old), words(&new));
        Self { kernel, what: what.to_owned(), old, new, words, verdict }
    }

    pub(super) fn is_worse(&self) -> bool {
        self.verdict == Some(Verdict::Worse)
    }

    pub(super) fn cells(&self) -> [String; 4] {
        let verdict =
            self.verdict.map_or("", |it| if it == Verdict::Worse { "worse" } else { "better" });
        [self.kernel, &self.what, &self.words, verdict].map(String::from)
    }
}

pub(super) fn changes<'a>(
    old: Option<Kernel<'a>>,
    new: Option<Kernel<'a>>,
) -> zeinfo::Result<Vec<Change<'a>>> {
    let whole = |kernel: Kernel<'a>, what, verdict| {
        let change = Change::new(kernel.name(), what, [Value::Null, Value::Null], verdict);
        Ok(vec![Change { words: String::new(), ..change }])
    };
    match (old, new) {
        (Some(old), Some(new)) if old != new => {
            let sides = [old, new];
            Ok(figures(sides).chain(arguments(sides)).chain(environment(sides)?).collect())
        }
        (Some(old), None) => whole(old, "removed", Some(Verdict::Worse)),
        (None, Some(new)) => whole(new, "added", None),
        _ => Ok(Vec::new()),
    }
}

fn figures<'a>(sides: [Kernel<'a>; 2]) -> impl Iterator<Item = Change<'a>> {
    let figures = [
        ("simd", sides.map(|it| it.info.execution_env.simd_size.try_into().ok())),
        ("grf", sides.map(|it| it.grf_count().map(u64::from))),
        ("slm", sides.map(|it| Some(it.slm_size()))),
        ("spill", sides.map(|it| Some(it.spill().bytes))),
        ("private", sides.map(|it| Some(it.private_size()))),
    ];
    figures.into_iter().filter(|(_, [old, new])| old != new).map(move |(what, [old, new])| {
        let verdict = |(old, new)| if new > old { Verdict::Worse } else { Verdict::Better };
        let verdict = old.zip(new).filter(|_| what != "simd").map(verdict);
        let values = [old, new].map(|side| side.map_or(Value::Null, |it| Value::Int(it.into())));
        let mut change = Change::new(sides[0].name(), what, values, verdict);
        if what == "spill" {
            change.words = sides.map(|it| table::spill(it.spill())).join(" -> ");
        }
        change
    })
}

/// A change that callers must follow is for the worse. New names or a new layout are not.
fn arguments<'a>(sides: [Kernel<'a>; 2]) -> Vec<Change<'a>> {
    let [old, new] = sides.map(|kernel| kernel.arguments());
    let signatures = [signature(&old), signature(&new)];
    let are_declared =
        [&old, &new].iter().all(|side| side.iter().any(|it| it.declaration.is_some()));
    let pairs = pairs(old, new, |argument| argument.index);
    let is_breaking = pairs.iter().any(|pair| match pair {
        (Some(old), Some(new)) => !is_same_type(old, new),
        // Only a declaration tells of an argument that the code does not use.
        (Some(only), None) | (None, Some(only)) => are_declared || !only.slots.is_empty(),
        (None, None) => false,
    });
    let (name, are_alike) = (sides[0].name(), signatures[0] == signatures[1]);
    let mut changes = Vec::new();
    if is_breaking || (are_declared && !are_alike) {
        let verdict = is_breaking.then_some(Verdict::Worse);
        changes.push(Change::new(
            name,
            "arguments",
            signatures.map(|it| Value::Str(format!("({it})"))),
            verdict,
        ));
    }
    // Equal signatures do not show what broke.
    for (old, new) in pairs.iter().filter(|_| !is_breaking || are_alike) {
        let Some((old, new)) = old.as_ref().zip(new.as_ref()) else { continue };
        let places = [old, new].map(place);
        if places[0] != places[1] {
            changes.push(Change::new(
                name,
                &format!("argument {}", old.index),
                places.map(Value::Str),
                None,
            ));
        }
    }
    changes
}

/// Compares whatever both sides know.
fn is_same_type(old: &Argument<'_>, new: &Argument<'_>) -> bool {
    fn agree<T: PartialEq>([old, new]: [Option<T>; 2]) -> bool {
        old.zip(new).is_none_or(|(old, new)| old == new)
    }
    let declared = |it: &Argument<'_>| {
        let declaration = it.declaration?;
        let size = declaration.type_name.rsplit_once(';').map(|parts| parts.1.to_owned());
        Some((declared_type(declaration), size, declaration.access_qualifier.clone()))
    };
    let image_access = |it: &Argument<'_>| {
        let slot = it.main_slot().filter(|slot| slot.info.image_type.is_some())?;
        slot.info.access_type.clone()
    };
    let sides = [old, new];
    let is_value = |it: &&Argument<'_>| {
        it.declaration.is_some()
            && it.main_slot().is_some_and(|it| it.info.arg_type == ArgType::ArgByvalue)
    };
    // Compilers cut up and pad a value of one declared type in different ways.
    let padded_size = |it: &Argument<'_>| {
        let whole = it.main_slot().filter(|slot| slot.source_offset.is_none())?;
        Some(whole.size.div_ceil(4))
    };
    let are_passed_alike = match sides.iter().all(is_value) {
        true => agree(sides.map(padded_size)),
        false => agree(sides.map(passed)),
    };
    agree(sides.map(declared)) && are_passed_alike && agree(sides.map(image_access))
}

/// Where and how an argument is passed.
fn place(argument: &Argument<'_>) -> String {
    let slots = argument.slots.iter().filter(|slot| {
        Some(&slot.info.arg_type) == argument.main_slot().map(|it| &it.info.arg_type)
    });
    let places = slots.map(|slot| {
        let mode = slot.info.addrmode.as_ref().map(ToString::to_string);
        let offset = slot.offset.map(|offset| format!("{} bytes at {offset}", slot.size));
        Vec::from_iter(mode.into_iter().chain(offset)).join(" ")
    });
    Some(Vec::from_iter(places).join(", ")).filter(|it| !it.is_empty()).unwrap_or("unused".into())
}

/// The other keys of `execution_env`, known or not.
fn environment<'a>(sides: [Kernel<'a>; 2]) -> zeinfo::Result<Vec<Change<'a>>> {
    let entries = |env: &ExecutionEnv| match zeinfo::from_str(&zeinfo::to_string(env)?)? {
        Value::Map(entries) => zeinfo::Result::Ok(entries),
        _ => Ok(Vec::new()),
    };
    let [old, new] = sides.map(|kernel| entries(&kernel.info.execution_env));
    let changes =
        pairs(old?, new?, |entry| entry.0.clone()).into_iter().filter_map(|(old, new)| {
            let key = old.as_ref().or(new.as_ref())?.0.clone();
            let values = [old, new].map(|side| side.map_or(Value::Null, |entry| entry.1));
            (values[0] != values[1] && !IN_FIGURES.contains(&&*key))
                .then(|| Change::new(sides[0].name(), &key, values, None))
        });
    Ok(changes.collect())
}

fn words(value: &Value) -> String {
    match value {
        Value::Null => "unset".to_owned(),
        Value::Bool(value) => value.to_string(),
        Value::Int(value) => value.to_string(),
        Value::Float(value) => value.to_string(),
        Value::Str(text) | Value::Verbatim(text) => text.clone(),
        Value::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(words)).join(", ")),
        Value::Map(entries) => {
            let entries = entries.iter().map(|(key, value)| format!("{key}: {}", words(value)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
    }
}
