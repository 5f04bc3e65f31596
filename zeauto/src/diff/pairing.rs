//! Which old thing became which new one.

use std::collections::{HashMap, HashSet};

use enumgen_support::Pairing;

use crate::saved::{Model, Shape};

/// Pairs the things that kept their name.
fn by_name(old: &[&str], new: &[&str]) -> Pairing {
    let mut pairing = Pairing::new(old.len(), new.len());
    pairing.by(|index| old[index], |index| new[index]);
    pairing
}

/// Pairs the keys or values of one item. One is renamed if it alone gave way to exactly one
/// other in the same place, and the two are `alike`.
pub(super) fn members(old: &[&str], new: &[&str], alike: impl Fn(usize, usize) -> bool) -> Pairing {
    let mut pairing = by_name(old, new);
    let (old_gaps, new_gaps) = (gaps(old, new), gaps(new, old));
    pairing.by(|index| old_gaps[index], |index| new_gaps[index]);
    pairing.retain(|before, after| old[before] == new[after] || alike(before, after));
    pairing
}

/// For each of `names`, the last one before it that is also in `others`.
fn gaps<'a>(names: &[&'a str], others: &[&str]) -> Vec<Option<&'a str>> {
    let others: HashSet<_> = others.iter().collect();
    let mut last = None;
    let gap = |name: &&'a str| {
        last = others.get(name).map(|_| *name).or(last);
        last
    };
    names.iter().map(gap).collect()
}

/// The pairings of the structs and of the enums. A type is renamed if it has the same members
/// under a new name, or if a key that held it now holds a new type.
pub(super) fn types(old: &Model, new: &Model) -> (Pairing, Pairing) {
    let struct_names = [old, new].map(|model| names(&model.structs, |item| &item.name));
    let enum_names = [old, new].map(|model| names(&model.enums, |item| &item.name));
    let mut structs = by_name(&struct_names[0], &struct_names[1]);
    let mut enums = by_name(&enum_names[0], &enum_names[1]);
    let [old_keys, new_keys] = [old, new].map(|model| {
        move |index: usize| sorted(names(&model.structs[index].fields, |field| &field.key))
    });
    structs.by(old_keys, new_keys);
    let [old_values, new_values] = [old, new]
        .map(|model| move |index: usize| sorted(names(&model.enums[index].values, |value| value)));
    enums.by(old_values, new_values);

    let (struct_places, enum_places) = (struct_names.map(places), enum_names.map(places));
    let find = |places: &[HashMap<&str, usize>; 2], old: &str, new: &str| {
        Some((*places[0].get(old)?, *places[1].get(new)?))
    };
    let mut paired: Vec<_> = structs.pairs().filter_map(|(old, new)| old.zip(new)).collect();
    while let Some((before, after)) = paired.pop() {
        let after: HashMap<_, _> =
            new.structs[after].fields.iter().map(|field| (&field.key, &field.shape)).collect();
        for field in &old.structs[before].fields {
            match (&field.shape, after.get(&field.key)) {
                (
                    Shape::Struct(old) | Shape::List(old),
                    Some(Shape::Struct(new) | Shape::List(new)),
                ) => {
                    let pair = find(&struct_places, old, new);
                    paired.extend(pair.filter(|&(old, new)| structs.join(old, new)));
                }
                (Shape::Enum(old), Some(Shape::Enum(new))) => {
                    if let Some((old, new)) = find(&enum_places, old, new) {
                        enums.join(old, new);
                    }
                }
                _ => {}
            }
        }
    }
    (structs, enums)
}

pub(super) fn names<T>(items: &[T], name: impl Fn(&T) -> &String) -> Vec<&str> {
    items.iter().map(|item| name(item).as_str()).collect()
}

fn sorted(mut names: Vec<&str>) -> Vec<&str> {
    names.sort_unstable();
    names
}

fn places(names: Vec<&str>) -> HashMap<&str, usize> {
    names.into_iter().zip(0..).collect()
}
