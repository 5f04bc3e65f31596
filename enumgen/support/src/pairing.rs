//! Telling which old item became which new one.

use std::collections::HashMap;
use std::hash::Hash;

/// The pairs that have been found so far between two lists, by position.
#[derive(Debug)]
pub struct Pairing {
    /// For each old item, the position of the new one.
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairing {
    /// No pairs yet, between lists of these lengths.
    pub fn new(old: usize, new: usize) -> Self {
        Self { partners: vec![None; old], is_taken: vec![false; new] }
    }

    /// Pairs the items that are left and that share a key with no third.
    pub fn by<K: Hash + Eq>(&mut self, old: impl Fn(usize) -> K, new: impl Fn(usize) -> K) {
        self.by_most(|at| vec![old(at)], |at| vec![new(at)]);
    }

    /// Pairs the items that are left and that share more than half of their keys with no third.
    pub fn by_most<K: Hash + Eq>(
        &mut self,
        old: impl Fn(usize) -> Vec<K>,
        new: impl Fn(usize) -> Vec<K>,
    ) {
        let mut owners: HashMap<K, [Vec<usize>; 2]> = HashMap::new();
        let mut counts = [vec![0; self.partners.len()], vec![0; self.is_taken.len()]];
        for pair in self.pairs() {
            let (side, at, keys) = match pair {
                (Some(at), None) => (0, at, old(at)),
                (None, Some(at)) => (1, at, new(at)),
                _ => continue,
            };
            counts[side][at] = keys.len();
            for key in keys {
                owners.entry(key).or_default()[side].push(at);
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
                self.join(old, new);
            }
        }
    }

    /// Pairs the two if both are left, and says whether they were.
    pub fn join(&mut self, old: usize, new: usize) -> bool {
        let are_free = self.partners[old].is_none() && !self.is_taken[new];
        if are_free {
            (self.partners[old], self.is_taken[new]) = (Some(new), true);
        }
        are_free
    }

    /// Undoes each pair that is not to be kept.
    pub fn retain(&mut self, keep: impl Fn(usize, usize) -> bool) {
        for (old, partner) in self.partners.iter_mut().enumerate() {
            if let Some(new) = partner.take_if(|new| !keep(old, *new)) {
                self.is_taken[new] = false;
            }
        }
    }

    /// Each old item with what it became, then the new items that nothing became.
    pub fn pairs(&self) -> impl Iterator<Item = (Option<usize>, Option<usize>)> {
        let kept = self.partners.iter().enumerate().map(|(old, new)| (Some(old), *new));
        let added = (0..self.is_taken.len()).filter(|&new| !self.is_taken[new]);
        kept.chain(added.map(|new| (None, Some(new))))
    }
}
