//! YAML that the driver's own parser does not read, although others do.

use std::collections::BTreeMap;

use super::outline::Spot;
use super::{Finding, Findings, Severity, and_more};
use crate::Error;
use crate::read::{Layout, Node, Scalar};

/// The driver loads only the text before this key, and reads the rest when a program asks for it.
const MISC: &str = "kernels_misc_info";
const NEEDED_TO_LOAD: [&str; 4] = ["version", "kernels", "functions", "global_host_access_table"];

/// The keys whose values the driver takes in quotes.
const TEXT_KEYS: [&str; 6] =
    ["version", "name", "device_name", "host_name", "invalid_kernel", "vec_type_hint"];

/// The keys that the driver insists on finding items under.
const FULL_LISTS: [&str; 6] = [
    "functions",
    "global_host_access_table",
    "payload_arguments",
    "per_thread_payload_arguments",
    "binding_table_indices",
    "per_thread_memory_buffers",
];

/// How bad a fault is, and its message.
type Fault = (Severity, &'static str);

const fn rejected(message: &'static str) -> Option<Fault> {
    Some((Severity::Error, message))
}

const fn doubtful(message: &'static str) -> Option<Fault> {
    Some((Severity::Warning, message))
}

/// The first place of each kind of fault, and how often it appears.
#[derive(Default)]
pub(super) struct Layouts {
    faults: BTreeMap<Fault, (Error, usize)>,
    is_past_misc: bool,
}

impl Layouts {
    /// `is_known` says whether the spec has every key in the path.
    pub(super) fn look_at(&mut self, text: &str, spot: &Spot<'_, '_>, is_known: bool) {
        match spot.parent {
            None => self.is_past_misc = false,
            // The outermost brackets answer for all that they hold.
            Some(parent) if parent.layout == Layout::Brackets => return,
            Some(_) => self.is_past_misc |= spot.path == MISC,
        }
        let fault = if !self.is_past_misc {
            syntax(text, spot).or_else(|| is_known.then(|| known_value(spot)).flatten())
        } else if spot.path.starts_with(MISC) {
            syntax(text, spot).map(|(_, message)| (Severity::Warning, message))
        } else if NEEDED_TO_LOAD.contains(&spot.path) {
            doubtful("the driver ignores this key, because it follows `kernels_misc_info`")
        } else {
            None
        };
        if let Some(fault @ (_, message)) = fault {
            let first = || {
                let error = Error::invalid(message).at(spot.focus());
                (if spot.path.is_empty() { error } else { error.under(spot.path) }, 0)
            };
            self.faults.entry(fault).or_insert_with(first).1 += 1;
        }
    }

    pub(super) fn finish(mut self, text: &str) -> Findings {
        let bytes = text.as_bytes();
        let lone_return = memchr::memchr_iter(b'\r', bytes)
            .find(|&offset| bytes.get(offset + 1).is_some_and(|next| !b"\r\n".contains(next)));
        let directive =
            text.trim_start().starts_with('%').then(|| text.len() - text.trim_start().len());
        for (offset, message) in [
            (lone_return, "the driver does not take a carriage return for the end of a line"),
            (directive, "the driver reads no YAML directives"),
        ] {
            let error = offset.map(|offset| (Error::invalid(message).at(offset), 1));
            self.faults.extend(error.map(|error| ((Severity::Error, message), error)));
        }
        let findings = self.faults.into_iter().map(|((severity, _), (error, count))| Finding {
            severity,
            error: error.and(and_more(count)),
        });
        Findings(findings.collect())
    }
}

/// What stops the driver's parser, whatever the key.
fn syntax(text: &str, spot: &Spot<'_, '_>) -> Option<Fault> {
    let key = spot.key.map_or("", |key| key.raw);
    if spot.key.is_some_and(|key| !key.is_plain() || name_length(key.raw) != key.raw.len()) {
        return rejected("the driver reads only keys that are names, without quotes");
    }
    let parent = spot.parent.map(|parent| (parent.layout, parent.count));
    let is_value = matches!(spot.node, Node::Scalar(scalar) if !scalar.is_absent());
    if spot.key.is_some() && parent == Some((Layout::AfterDash, 1)) && !is_value {
        return rejected("the driver needs the key after a dash to have a single value");
    }
    let is_beside_key = |start| spot.key.is_some_and(|key| !text[key.end()..start].contains('\n'));
    match spot.node {
        // In a file of its own, this is saved data. A zebin has a rule against it.
        Node::Map(map) if map.layout == Layout::Brackets && spot.parent.is_none() => {
            doubtful("JSON must become YAML for the driver, as it does in `zeinfo replace`")
        }
        Node::Map(map) if map.layout == Layout::Brackets => {
            rejected("the driver reads no mappings in braces")
        }
        Node::List(list) if list.layout == Layout::Flush => {
            rejected("the driver needs a list to be indented under its key")
        }
        Node::List(list) if list.layout == Layout::Brackets => match is_beside_key(list.start) {
            true => brackets(text[list.start + 1..].lines().next().unwrap_or_default()),
            false => rejected("the driver needs a list in brackets to be on the line of its key"),
        },
        Node::Scalar(scalar) if scalar.is_absent() && spot.is_level => match key {
            "kernels" => doubtful("older drivers reject a list without items"),
            _ if FULL_LISTS.contains(&key) => rejected("the driver rejects a list without items"),
            _ => None,
        },
        Node::Scalar(scalar) if is_value && spot.key.is_some() && !is_beside_key(scalar.start) => {
            rejected("the driver needs a value to be on the line of its key")
        }
        Node::Scalar(scalar) if scalar.is_plain() => unquoted(scalar.raw),
        _ => None,
    }
}

/// `line` is what follows an opening bracket.
fn brackets(line: &str) -> Option<Fault> {
    let is_word = |item: &str| item.trim().bytes().all(|byte| byte.is_ascii_alphanumeric());
    match line.split_once(']') {
        None => rejected("the driver needs a list in brackets to be on one line"),
        Some((items, _)) if !items.split(',').all(is_word) => {
            rejected("between brackets, the driver reads only letters and digits")
        }
        Some((_, rest)) if !rest.trim().is_empty() => {
            rejected("the driver reads no comment after a closing bracket")
        }
        Some((items, _)) if items.trim().is_empty() => doubtful("older drivers do not read `[]`"),
        Some((items, _)) if items.trim_end().ends_with(',') => {
            doubtful("older drivers read no comma before a closing bracket")
        }
        Some(_) => None,
    }
}

/// The driver splits an unquoted value into names and numbers, and fails on all else.
fn unquoted(mut text: &str) -> Option<Fault> {
    let mut fault = None;
    while !text.is_empty() {
        let digits =
            |text: &str, is_digit: fn(&u8) -> bool| text.bytes().take_while(is_digit).count();
        let length = match text.as_bytes() {
            [b'0', b'x' | b'X', ..] => {
                fault = doubtful("older drivers do not read hexadecimal numbers");
                2 + digits(&text[2..], u8::is_ascii_hexdigit)
            }
            [b'0'..=b'9', ..] => digits(text, |&byte| byte.is_ascii_digit() || byte == b'.'),
            [b'+', b'0'..=b'9', ..] | [b' ' | b'\t' | b'-' | b'.' | b':', ..] => {
                text = &text[1..];
                continue;
            }
            _ => name_length(text),
        };
        text = &text[length..];
        if length == 0 || text.starts_with(|next: char| next.is_ascii_alphabetic()) {
            return rejected("the driver cannot read this value without quotes");
        }
    }
    fault
}

/// How much of the start of `text` is a name to the driver.
fn name_length(text: &str) -> usize {
    if !text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
        return 0;
    }
    let fits = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-. \t".contains(byte);
    text.bytes().take_while(fits).count()
}

/// What the driver has against the spelling of a value that it reads.
fn known_value(spot: &Spot<'_, '_>) -> Option<Fault> {
    let (Some(key), Node::Scalar(value)) = (spot.key, spot.node) else { return None };
    let has_escapes = |value: Scalar<'_>| value.text().is_ok_and(|text| text != value.raw);
    match key.raw {
        "device_name" | "host_name" if value.is_plain() && name_length(value.raw) == 0 => {
            rejected("the driver cannot read this name without quotes")
        }
        _ if value.is_plain() => None,
        "name" if spot.path.starts_with("kernels[") && has_escapes(value) => {
            rejected("the driver reads no escapes, and so finds no code by this name")
        }
        key if TEXT_KEYS.contains(&key) => None,
        _ => rejected("the driver does not read this value in quotes"),
    }
}
