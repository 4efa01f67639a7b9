//! Lanes in AVX2 registers: sixteen of 16 bits while the stack is low enough, and otherwise eight of 32.
//!
//! The intrinsics are unsafe only because a processor may lack them. [`Vector`] is private to this module,
//! and is used only under the functions that a [`Detected`] guards.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Range, Sub};

use super::inputs::Batch;
use super::lanes::Lanes;
use super::{NO_FIT, Scores};
use crate::tetris::network::Window;
use crate::tetris::{Board, FEATURES, Network, Piece, Weights};

/// Proof that this processor has the instructions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Detected(());

impl Detected {
    pub(super) fn new() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    pub(super) fn score(
        self,
        board: &Board,
        placements: Range<usize>,
        weights: &Weights,
        scores: &mut Scores,
    ) {
        // SAFETY: `self` exists only if every feature that `score` enables was detected.
        unsafe { score(board, placements, weights, scores) }
    }

    pub(super) fn rate(
        self,
        board: &Board,
        pieces: &[Piece],
        network: &Network,
        window: Window,
        scores: &mut Scores,
    ) {
        // SAFETY: `self` exists only if every feature that `rate` enables was detected.
        unsafe { rate(board, pieces, network, window, scores) }
    }

    pub(super) fn vectorised<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: `self` exists only if every feature that `vectorised` enables was detected.
        unsafe { vectorised(work) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn rate(board: &Board, pieces: &[Piece], network: &Network, window: Window, scores: &mut Scores) {
    super::rate_in_lanes::<Narrow, Wide, units::Register>(board, pieces, network, window, scores);
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn score(board: &Board, placements: Range<usize>, weights: &Weights, scores: &mut Scores) {
    super::score_in_lanes::<Narrow, Wide>(board, placements, weights, scores);
}

/// A register of lanes that are `BITS` wide.
#[derive(Clone, Copy)]
struct Vector<const BITS: usize>(__m256i);

type Narrow = Vector<16>;
type Wide = Vector<32>;

/// Evaluates intrinsics that work on registers alone: one expression, or one for each width of lane.
macro_rules! avx2 {
    ($narrow:expr, $wide:expr $(,)?) => {
        avx2!(if BITS == 16 { $narrow } else { $wide })
    };
    ($either:expr) => {
        // SAFETY: the processor has AVX2, as the module's description explains.
        unsafe { $either }
    };
}

mod units;

macro_rules! operator {
    ($name:ident, $method:ident, $($intrinsic:ident),+) => {
        impl<const BITS: usize> $name for Vector<BITS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!($($intrinsic(self.0, other.0)),+))
            }
        }
    };
}

operator!(Add, add, _mm256_add_epi16, _mm256_add_epi32);
operator!(Sub, sub, _mm256_sub_epi16, _mm256_sub_epi32);
operator!(Mul, mul, _mm256_mullo_epi16, _mm256_mullo_epi32);
operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);
operator!(BitXor, bitxor, _mm256_xor_si256);

impl<const BITS: usize> Vector<BITS> {
    /// Replaces each byte by the entry of `table` that its low four bits pick.
    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        let table = u128::from_le_bytes(table);
        let (low, high) = (table as i64, (table >> 64) as i64);
        Self(avx2!(_mm256_shuffle_epi8(_mm256_setr_epi64x(low, high, low, high), self.0)))
    }

    /// Lanes 0 to 7, or with `half` 1 lanes 8 to 15, as 32 bits each.
    #[inline(always)]
    fn widen(self, half: usize) -> Wide {
        Vector(avx2!(
            _mm256_cvtepu16_epi32(match half {
                0 => _mm256_castsi256_si128(self.0),
                _ => _mm256_extracti128_si256::<1>(self.0),
            }),
            self.0,
        ))
    }
}

const POWERS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

impl<const BITS: usize> Lanes for Vector<BITS> {
    const COUNT: usize = 256 / BITS;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(avx2!(_mm256_set1_epi16(value as i16), _mm256_set1_epi32(value as i32)))
    }

    #[inline(always)]
    fn load(values: &[u16]) -> Self {
        let values = values[..Self::COUNT].as_ptr();
        // SAFETY: the slice has `COUNT` values, which is what either load reads, at any alignment.
        Self(unsafe {
            match BITS {
                16 => _mm256_loadu_si256(values.cast()),
                _ => _mm256_cvtepu16_epi32(_mm_loadu_si128(values.cast())),
            }
        })
    }

    #[inline(always)]
    fn store(self, values: &mut Batch, first: usize) {
        let packed = avx2!(self.0, _mm256_permute4x64_epi64::<0b1000>(_mm256_packus_epi32(self.0, self.0)));
        let packed = avx2!(std::mem::transmute::<__m256i, [u16; 16]>(packed));
        values[first..][..Self::COUNT].copy_from_slice(&packed[..Self::COUNT]);
    }

    #[inline(always)]
    fn any(self) -> bool {
        avx2!(_mm256_testz_si256(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn shift_down(self, bits: i32) -> Self {
        let bits = avx2!(_mm_cvtsi32_si128(bits));
        Self(avx2!(_mm256_srl_epi16(self.0, bits), _mm256_srl_epi32(self.0, bits)))
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        match BITS {
            // The low byte looks up the exponent, and the high byte the exponent less eight.
            16 => ((self * Self::splat(0x0101)) ^ Self::splat(0x0800)).look_up(POWERS),
            _ => Self(avx2!(_mm256_sllv_epi32(Self::splat(1).0, self.0))),
        }
    }

    #[inline(always)]
    fn previous(self) -> Self {
        self - Self::splat(1)
    }

    #[inline(always)]
    fn following(self) -> Self {
        self + Self::splat(1)
    }

    #[inline(always)]
    fn excess_over(self, other: Self) -> Self {
        Self(avx2!(_mm256_subs_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn greater_of(self, other: Self) -> Self {
        Self(avx2!(_mm256_max_epu16(self.0, other.0), _mm256_max_epu32(self.0, other.0)))
    }

    #[inline(always)]
    fn lesser_of(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_epu16(self.0, other.0), _mm256_min_epu32(self.0, other.0)))
    }

    #[inline(always)]
    fn filled_down(mut self) -> Self {
        for doubling in 0..BITS.ilog2() {
            self = self | self.shift_down(1 << doubling);
        }
        self
    }

    /// Each byte counts its own bits.
    #[inline(always)]
    fn tally(self) -> Self {
        let nibble = Self::splat(0x0F0F_0F0F);
        (self & nibble).look_up(ONES) + (self.shift_down(4) & nibble).look_up(ONES)
    }

    #[inline(always)]
    fn total(self) -> Self {
        let pairs = avx2!(_mm256_maddubs_epi16(self.0, _mm256_set1_epi8(1)));
        Self(avx2!(pairs, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1))))
    }

    #[inline(always)]
    fn step_from(self, other: Self) -> Self {
        let step = self + Self::splat(2) - other;
        match BITS {
            16 => Self(avx2!(_mm256_min_epu16(step.0, Self::splat(5).0))).look_up(POWERS),
            _ => step.power_of_two(),
        }
    }

    #[inline(always)]
    fn weigh(features: &[Self; FEATURES], weights: &[i32; FEATURES], excess: Self, scores: &mut [i32]) {
        for half in 0..Self::COUNT / Wide::COUNT {
            let mut sum = Wide::splat(0);
            for (feature, &weight) in features.iter().zip(weights) {
                sum = sum + feature.widen(half) * Wide::splat(weight as u32);
            }
            let fits = avx2!(_mm256_cmpeq_epi32(excess.widen(half).0, _mm256_setzero_si256()));
            let sum = avx2!(_mm256_blendv_epi8(_mm256_set1_epi32(NO_FIT), sum.0, fits));
            let scores = scores[half * Wide::COUNT..][..Wide::COUNT].as_mut_ptr();
            // SAFETY: the slice has the eight scores that the store writes, at any alignment.
            unsafe { _mm256_storeu_si256(scores.cast(), sum) }
        }
    }
}
