//! Telling which old item became which new one.

use std::collections::HashMap;
use std::hash::Hash;

/// Two lists, and the pairs that have been found between them so far.
pub(super) struct Pairing<'a, T> {
    old: &'a [T],
    new: &'a [T],
    /// For each old item, the position of the new one.
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

pub(super) enum Fate<'a, T> {
    Removed(&'a T),
    Kept(&'a T, &'a T),
    Added(&'a T),
}

impl<'a, T> Pairing<'a, T> {
    pub(super) fn new(old: &'a [T], new: &'a [T]) -> Self {
        Self { old, new, partners: vec![None; old.len()], is_taken: vec![false; new.len()] }
    }

    /// Pairs the items that are left and that share a `key` with no third.
    pub(super) fn by<K: Hash + Eq>(self, key: impl Fn(&'a T) -> K) -> Self {
        self.by_most(|item| vec![key(item)])
    }

    /// Pairs the items that are left and that share more than half of their `keys` with no third.
    pub(super) fn by_most<K: Hash + Eq>(mut self, keys: impl Fn(&'a T) -> Vec<K>) -> Self {
        let mut owners: HashMap<K, [Vec<usize>; 2]> = HashMap::new();
        let mut counts = [vec![0; self.old.len()], vec![0; self.new.len()]];
        let old = (0..self.old.len()).filter(|&at| self.partners[at].is_none()).map(|at| (0, at));
        let new = (0..self.new.len()).filter(|&at| !self.is_taken[at]).map(|at| (1, at));
        for (side, at) in old.chain(new) {
            for key in keys(&[self.old, self.new][side][at]) {
                owners.entry(key).or_default()[side].push(at);
                counts[side][at] += 1;
            }
        }
        let mut shared: HashMap<(usize, usize), usize> = HashMap::new();
        for [old, new] in owners.values() {
            if let (&[old], &[new]) = (&old[..], &new[..]) {
                *shared.entry((old, new)).or_default() += 1;
            }
        }
        // No item can share most of its keys with two others, so the order does not matter.
        for ((old, new), count) in shared {
            if count * 2 > counts[0][old].max(counts[1][new]) {
                (self.partners[old], self.is_taken[new]) = (Some(new), true);
            }
        }
        self
    }

    /// What became of each old item, and then each new item that is left.
    pub(super) fn fates(self) -> impl Iterator<Item = Fate<'a, T>> {
        let Self { old, new, partners, is_taken } = self;
        let old = old.iter().zip(partners).map(|(old, partner)| match partner {
            Some(at) => Fate::Kept(old, &new[at]),
            None => Fate::Removed(old),
        });
        let left = new.iter().zip(is_taken).filter(|(_, is_taken)| !is_taken);
        old.chain(left.map(|(new, _)| Fate::Added(new)))
    }
}
