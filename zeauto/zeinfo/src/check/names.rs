//! Where the driver's keys and values differ from the spec's.

use std::collections::{HashMap, HashSet};

use super::{Findings, Severity, and_more};
use crate::types::{Container, UnknownKind, UnknownName, VERSION};

/// Names that the driver knows and the spec lacks, each after the key that it stands under.
const DRIVERS_OWN: &[(&str, &[&str])] = &[
    ("", &["required_libs"]),
    ("execution_env", &["actual_kernel_start_offset", "hw_preemption_mode"]),
    ("sampler_type", &["vd", "ve", "vme"]),
];

/// Values of `arg_type` that the spec lacks and the driver has dropped.
pub(super) const OLD_IMAGE_ARGUMENTS: [&str; 4] =
    ["flat_image_baseoffset", "flat_image_width", "flat_image_height", "flat_image_pitch"];
pub(super) const OLD_SAMPLER_ARGUMENTS: [&str; 4] =
    ["vme_mb_block_type", "vme_subpixel_mode", "vme_sad_adjust_mode", "vme_search_path_type"];

/// Reports the first place of each name that the spec lacks, and returns the paths of all such keys.
pub(super) fn check(document: &Container, found: &mut Findings) -> HashSet<String> {
    let (mut distinct, mut places) = (Vec::new(), HashMap::new());
    let mut keys = HashSet::new();
    for name in document.unknown_names() {
        let path = match (name.kind, &*name.path) {
            (UnknownKind::Value, path) => path.to_owned(),
            (UnknownKind::Key, "") => name.name.clone(),
            (UnknownKind::Key, path) => format!("{path}.{}", name.name),
        };
        if name.kind == UnknownKind::Key {
            keys.insert(path.clone());
        }
        let shape = name.path.replace(|character: char| character.is_ascii_digit(), "");
        let place = *places.entry((shape, name.name.clone())).or_insert_with(|| {
            distinct.push((name, path, 0));
            distinct.len() - 1
        });
        distinct[place].2 += 1;
    }
    for (name, path, count) in distinct {
        if let Some((severity, message)) = judge(&name, document.version > VERSION) {
            found.add(severity, path, message + &and_more(count));
        }
    }
    keys
}

fn judge(unknown: &UnknownName, is_from_newer_compiler: bool) -> Option<(Severity, String)> {
    let (name, owner) = (&*unknown.name, unknown.path.rsplit('.').next().unwrap_or_default());
    let is_attribute = owner == "user_attributes";
    if DRIVERS_OWN.iter().any(|(key, names)| *key == owner && names.contains(&name))
        || (is_attribute && name.contains("_hint"))
    {
        return None;
    }
    if owner == "arg_type" && [OLD_IMAGE_ARGUMENTS, OLD_SAMPLER_ARGUMENTS].concat().contains(&name)
    {
        return Some((Severity::Warning, format!("only older drivers take `{name}`")));
    }
    let (what, every_driver_rejects) = match unknown.kind {
        UnknownKind::Key => ("key", is_attribute),
        UnknownKind::Value => ("value", true),
    };
    let is_loaded = unknown.path.starts_with("kernels[") || unknown.path.starts_with("functions[");
    Some(match every_driver_rejects && !is_from_newer_compiler {
        true => (Severity::Error, format!("unknown {what} `{name}`, which the driver rejects")),
        false if is_loaded && !is_from_newer_compiler => (
            Severity::OutsideSpec,
            format!("unknown {what} `{name}`, which only older drivers ignore"),
        ),
        false => (Severity::OutsideSpec, format!("unknown {what} `{name}`")),
    })
}
