//! The solver's transposition table.
//!
//! An entry is one word: 49 bits of key, 7 for the logarithm of the work that it saves, 1 that tells a
//! lower bound from an upper one, and the score. A key is the position times an odd number, which loses
//! nothing, so two positions are never confused. A bucket keeps its costliest entry and its newest.
//!
//! Waiting for memory takes more of the solver's time than anything else. So the table starts small
//! enough for the processor's cache, and grows only when a search has overfilled it many times.

use super::Position;
use super::bitboard::{self, BOTTOM};

const KEY_SHIFT: u32 = 15;
const WORK_SHIFT: u32 = 8;
const IS_LOWER: u64 = 1 << 7;
const SCORE_OFFSET: i32 = 32;

/// The logarithms of the number of buckets: from 64 KB to 32 MB.
const SMALLEST: u32 = 12;
const LARGEST: u32 = 21;
const STORES_PER_BUCKET: usize = 16;

/// A later position seldom meets its mirror image in one search.
const MIRRORED_STONES: i32 = 14;

pub(super) type Bucket = [u64; 2];

/// What is known of a position's score.
#[derive(Clone, Copy)]
pub(super) enum Bound {
    AtLeast(i32),
    AtMost(i32),
}

#[derive(Clone)]
pub(super) struct Table {
    buckets: Vec<Bucket>,
    /// A key shifted right by this much is its bucket's index.
    shift: u32,
    stores: usize,
}

impl Default for Table {
    fn default() -> Self {
        Self { buckets: vec![[0; 2]; 1 << SMALLEST], shift: 64 - SMALLEST, stores: 0 }
    }
}

/// The key of a position that has so many stones. It is never 0, which marks an empty entry.
#[inline]
pub(super) fn key(position: Position, stones: i32) -> u64 {
    let code = position.mover + position.filled + BOTTOM;
    let code = if stones < MIRRORED_STONES { code.min(bitboard::mirrored(code)) } else { code };
    code.wrapping_mul(0x9E37_79B9_7F4A_7C15) << KEY_SHIFT
}

#[inline]
fn holds(entry: u64, key: u64) -> bool {
    (entry ^ key) >> KEY_SHIFT == 0
}

#[inline]
pub(super) fn find(bucket: Bucket, key: u64) -> Option<Bound> {
    let entry = if holds(bucket[0], key) { bucket[0] } else { bucket[1] };
    let score = (entry % IS_LOWER) as i32 - SCORE_OFFSET;
    holds(entry, key).then_some(if entry & IS_LOWER != 0 {
        Bound::AtLeast(score)
    } else {
        Bound::AtMost(score)
    })
}

impl Table {
    #[inline]
    pub(super) fn bucket(&self, key: u64) -> Bucket {
        self.buckets[(key >> self.shift) as usize]
    }

    /// Remembers a bound that took so many positions to prove.
    #[inline]
    pub(super) fn store(&mut self, key: u64, bound: Bound, positions: u64) {
        let score = match bound {
            Bound::AtLeast(score) => (score + SCORE_OFFSET) as u64 | IS_LOWER,
            Bound::AtMost(score) => (score + SCORE_OFFSET) as u64,
        };
        self.insert(key | u64::from(64 - positions.leading_zeros()) << WORK_SHIFT | score);
        self.stores += 1;
        if self.stores == self.buckets.len() * STORES_PER_BUCKET && self.buckets.len() < 1 << LARGEST {
            self.grow();
        }
    }

    #[inline]
    fn insert(&mut self, entry: u64) {
        let work = |entry: u64| entry >> WORK_SHIFT & 0x7F;
        let bucket = &mut self.buckets[(entry >> self.shift) as usize];
        *bucket = match *bucket {
            [first, second] if holds(first, entry) => [entry, second],
            [first, _] if work(entry) >= work(first) => [entry, first],
            [first, _] => [first, entry],
        };
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![[0; 2]; 2 * self.buckets.len()];
        self.shift -= 1;
        for [first, second] in std::mem::replace(&mut self.buckets, larger) {
            [second, first].into_iter().filter(|&entry| entry != 0).for_each(|entry| self.insert(entry));
        }
    }
}
