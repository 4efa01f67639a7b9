//! A batch of unsigned words that are all worked on alike, one placement in each lane.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

use super::NO_FIT;
use super::inputs::Batch;
use crate::tetris::FEATURES;

pub(super) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    const COUNT: usize;

    /// The same value in every lane, cut to fit.
    fn splat(value: u32) -> Self;

    /// The first `COUNT` values.
    fn load(values: &[u16]) -> Self;

    /// Writes the lanes, which are below 2^16, over `COUNT` values from `first` on.
    fn store(self, values: &mut Batch, first: usize);

    /// Whether any lane is not 0.
    fn any(self) -> bool;

    /// The bits that `other` lacks.
    fn without(self, other: Self) -> Self;

    fn shift_down(self, bits: i32) -> Self;

    /// 2 to the power of each lane; anything, where that does not fit.
    fn power_of_two(self) -> Self;

    /// Each lane less one, which turns 0 into all ones.
    fn previous(self) -> Self;

    /// Each lane plus one, which turns all ones into 0.
    fn following(self) -> Self;

    /// The difference, or 0 if `other` is the greater. Both are below 2^15.
    fn excess_over(self, other: Self) -> Self;

    fn greater_of(self, other: Self) -> Self;

    fn lesser_of(self, other: Self) -> Self;

    /// Every bit up to the highest one that is set.
    fn filled_down(self) -> Self;

    /// A count of the set bits in a form that is cheap to make. Up to 31 of them can be added together.
    fn tally(self) -> Self;

    /// The number that a sum of tallies stands for.
    fn total(self) -> Self;

    #[inline(always)]
    fn ones(self) -> Self {
        self.tally().total()
    }

    /// The number of bits in a word that is [`Self::filled_down`].
    #[inline(always)]
    fn length(self) -> Self {
        self.ones()
    }

    /// Sets bit `2 + self - other` if that is one of bits 0 to 4, and no other of those five.
    fn step_from(self, other: Self) -> Self;

    /// Writes each lane's weighted sum, or `NO_FIT` where `excess` is not 0.
    fn weigh(features: &[Self; FEATURES], weights: &[i32; FEATURES], excess: Self, scores: &mut [i32]);
}

impl Lanes for u32 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        value
    }

    #[inline(always)]
    fn load(values: &[u16]) -> Self {
        values[0].into()
    }

    #[inline(always)]
    fn store(self, values: &mut Batch, first: usize) {
        values[first] = self as u16;
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn shift_down(self, bits: i32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        1u32.wrapping_shl(self)
    }

    #[inline(always)]
    fn previous(self) -> Self {
        self.wrapping_sub(1)
    }

    #[inline(always)]
    fn following(self) -> Self {
        self.wrapping_add(1)
    }

    #[inline(always)]
    fn excess_over(self, other: Self) -> Self {
        self.saturating_sub(other)
    }

    #[inline(always)]
    fn greater_of(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn lesser_of(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn filled_down(self) -> Self {
        (u64::from(u32::MAX) >> self.leading_zeros()) as u32
    }

    #[inline(always)]
    fn tally(self) -> Self {
        self.count_ones()
    }

    #[inline(always)]
    fn total(self) -> Self {
        self
    }

    #[inline(always)]
    fn length(self) -> Self {
        Self::BITS - self.leading_zeros()
    }

    #[inline(always)]
    fn step_from(self, other: Self) -> Self {
        1 << (self + 2).wrapping_sub(other).min(5)
    }

    #[inline(always)]
    fn weigh(features: &[Self; FEATURES], weights: &[i32; FEATURES], excess: Self, scores: &mut [i32]) {
        let sum = features.iter().zip(weights).map(|(&feature, weight)| feature as i32 * weight).sum();
        scores[0] = if excess == 0 { sum } else { NO_FIT };
    }
}
