//! Finding a case by its string or value. The compiler fills these tables.

use core::marker::PhantomData;

use super::Enum;

/// The row numbers in a hash table over `ROWS` rows. Three quarters of it stay empty.
struct Slots<const ROWS: usize>([[u32; 4]; ROWS]);

impl<const ROWS: usize> Slots<ROWS> {
    const EMPTY: Self = Self([[u32::MAX; 4]; ROWS]);

    #[inline]
    const fn first(hash: u64) -> usize {
        (((hash >> 32) * (4 * ROWS as u64)) >> 32) as usize
    }

    #[inline]
    const fn next(slot: usize) -> usize {
        if slot + 1 == 4 * ROWS { 0 } else { slot + 1 }
    }

    /// The row in `slot`, or a number past the last row if it is empty.
    #[inline]
    const fn row(&self, slot: usize) -> usize {
        self.0.as_flattened()[slot] as usize
    }

    const fn insert(&mut self, hash: u64, row: usize) {
        let mut slot = Self::first(hash);
        while self.row(slot) < ROWS {
            slot = Self::next(slot);
        }
        self.0.as_flattened_mut()[slot] = row as u32;
    }
}

#[inline]
const fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A digest of a string. Up to 16 bytes, no other string has the same.
#[derive(Clone, Copy)]
struct Key {
    head: u64,
    tail: u64,
    length: usize,
}

impl Key {
    /// Reads words that may overlap, since a branch on the length is hard to predict.
    #[inline(always)]
    const fn of(text: &[u8]) -> Self {
        #[inline(always)]
        const fn word(text: &[u8], at: usize) -> u64 {
            match text.split_at(at).1.first_chunk() {
                Some(word) => u32::from_le_bytes(*word) as u64,
                None => 0,
            }
        }

        let length = text.len();
        let &[.., last] = text else { return Self { head: 0, tail: 0, length } };
        let short = u32::from_le_bytes([0, text[0], text[length / 2], last]) as u64;
        let long = [&[0; 4], text][(length >= 4) as usize];
        let (end, step) = (long.len() - 4, (length >= 8) as usize * 4);
        let head = word(long, 0) | (word(long, step) << 32);
        let mut tail = (word(long, end) | (word(long, end - step) << 32)) ^ (short >> 8);
        let mut at = 8;
        while at + 8 < length {
            tail = mix(tail, word(text, at) | (word(text, at + 4) << 32));
            at += 8;
        }
        Self { head, tail, length }
    }

    #[inline]
    const fn hash(self) -> u64 {
        mix(mix(self.length as u64, self.head), self.tail)
    }
}

/// The `ROWS` cases of `T`, by their strings. Of two equal strings, the first wins.
pub(crate) struct ByString<T, const ROWS: usize>(PhantomData<T>);

impl<T: Enum, const ROWS: usize> ByString<T, ROWS> {
    #[allow(long_running_const_eval)]
    const TABLE: &([Key; ROWS], Slots<ROWS>) = &{
        let (mut keys, mut slots, mut row) = ([Key::of(b""); ROWS], Slots::EMPTY, 0);
        while row < ROWS {
            keys[row] = Key::of(T::CASES[row].0.as_bytes());
            slots.insert(keys[row].hash(), row);
            row += 1;
        }
        (keys, slots)
    };

    #[inline]
    pub(crate) fn find(text: &[u8]) -> Option<T> {
        if ROWS <= 3 {
            return T::CASES.iter().find(|row| row.0.as_bytes() == text).map(|row| row.1);
        }
        let ((keys, slots), key) = (Self::TABLE, Key::of(text));
        let mut slot = Slots::<ROWS>::first(key.hash());
        loop {
            let row = slots.row(slot);
            let (known, (string, case)) = (keys.get(row)?, T::CASES[row]);
            let is_same =
                (known.head == key.head) & (known.tail == key.tail) & (known.length == key.length);
            if is_same && (text.len() <= 16 || string.as_bytes() == text) {
                return Some(case);
            }
            slot = Slots::<ROWS>::next(slot);
        }
    }
}

/// The rows of an enum's cases, by their values. Of two equal values, the first wins.
pub(crate) struct ByValue<const ROWS: usize> {
    values: [u64; ROWS],
    slots: Slots<ROWS>,
    /// How many of the first rows count up by one. Those need no slot.
    run: usize,
    pub(crate) rows: usize,
    pub(crate) max: i128,
}

impl<const ROWS: usize> ByValue<ROWS> {
    pub(crate) const fn new() -> Self {
        Self { values: [0; ROWS], slots: Slots::EMPTY, run: 0, rows: 0, max: 0 }
    }

    pub(crate) const fn push(&mut self, value: i128) {
        let row = self.rows;
        self.values[row] = value as u64;
        if self.run == row && (value as u64).wrapping_sub(self.values[0]) == row as u64 {
            self.run += 1;
        } else {
            self.slots.insert(mix(0, value as u64), row);
        }
        if row == 0 || value > self.max {
            self.max = value;
        }
        self.rows += 1;
    }

    #[inline]
    pub(crate) const fn case<T: Enum>(&self, value: u64) -> Option<T> {
        match self.row(value) {
            Some(row) => Some(T::CASES[row].1),
            None => None,
        }
    }

    #[inline]
    pub(crate) const fn string<T: Enum>(&self, value: u64) -> &'static str {
        match self.row(value) {
            Some(row) => T::CASES[row].0,
            None => "",
        }
    }

    #[inline]
    const fn row(&self, value: u64) -> Option<usize> {
        let Some(&first) = self.values.first() else { return None };
        if value.wrapping_sub(first) < self.run as u64 {
            return Some(value.wrapping_sub(first) as usize);
        }
        let mut slot = Slots::<ROWS>::first(mix(0, value));
        while self.run < ROWS && self.slots.row(slot) < ROWS {
            if self.values[self.slots.row(slot)] == value {
                return Some(self.slots.row(slot));
            }
            slot = Slots::<ROWS>::next(slot);
        }
        None
    }

    /// The cases of `T` that are no aliases.
    pub(crate) const fn variants<T: Enum>(&self) -> Variants<T, ROWS> {
        let [(_, first), ..] = *T::CASES else { return Variants(None) };
        let (mut variants, mut count, mut row) = ([first; ROWS], 0, 0);
        while row < ROWS {
            if row < self.run || matches!(self.row(self.values[row]), Some(first) if first == row) {
                variants[count] = T::CASES[row].1;
                count += 1;
            }
            row += 1;
        }
        Variants(Some((variants, count)))
    }
}

/// An array, and how much of it is in use. An enum with no cases has nothing to fill one with.
pub(crate) struct Variants<T, const ROWS: usize>(Option<([T; ROWS], usize)>);

impl<T, const ROWS: usize> Variants<T, ROWS> {
    pub(crate) const fn as_slice(&self) -> &[T] {
        match &self.0 {
            Some((variants, count)) => variants.split_at(*count).0,
            None => &[],
        }
    }
}
