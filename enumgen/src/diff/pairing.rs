//! The shared pairing, by item and not by position.

use std::hash::Hash;

/// Two lists, and the pairs that have been found between them so far.
pub(super) struct Pairing<'a, T> {
    old: &'a [T],
    new: &'a [T],
    positions: enumgen_support::Pairing,
}

pub(super) enum Fate<'a, T> {
    Removed(&'a T),
    Kept(&'a T, &'a T),
    Added(&'a T),
}

impl<'a, T> Pairing<'a, T> {
    pub(super) fn new(old: &'a [T], new: &'a [T]) -> Self {
        Self { old, new, positions: enumgen_support::Pairing::new(old.len(), new.len()) }
    }

    /// Pairs the items that are left and that share a `key` with no third.
    pub(super) fn by<K: Hash + Eq>(self, key: impl Fn(&'a T) -> K) -> Self {
        self.by_most(|item| vec![key(item)])
    }

    /// Pairs the items that are left and that share more than half of their `keys` with no third.
    pub(super) fn by_most<K: Hash + Eq>(mut self, keys: impl Fn(&'a T) -> Vec<K>) -> Self {
        self.positions.by_most(|at| keys(&self.old[at]), |at| keys(&self.new[at]));
        self
    }

    /// What became of each old item, and then each new item that is left.
    pub(super) fn fates(self) -> Vec<Fate<'a, T>> {
        let Self { old, new, positions } = self;
        let fates = positions.pairs().filter_map(|pair| match pair {
            (Some(before), Some(after)) => Some(Fate::Kept(&old[before], &new[after])),
            (Some(before), None) => Some(Fate::Removed(&old[before])),
            (None, after) => after.map(|after| Fate::Added(&new[after])),
        });
        fates.collect()
    }
}
