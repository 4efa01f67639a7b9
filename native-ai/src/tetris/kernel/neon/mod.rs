//! Lanes in NEON registers: eight of 16 bits while the stack is low enough, and otherwise four of 32.
//!
//! The intrinsics are unsafe only because a processor may lack them, and every AArch64 processor has them.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

use super::NO_FIT;
use super::inputs::Batch;
use super::lanes::Lanes;
use crate::tetris::FEATURES;

/// Evaluates intrinsics that work on registers alone: one expression, or one for each width of lane.
macro_rules! neon {
    ($narrow:expr, $wide:expr $(,)?) => {
        neon!(if BITS == 16 { Self($narrow) } else { Self(vreinterpretq_u16_u32($wide)) })
    };
    ($either:expr) => {
        // SAFETY: the processor has NEON, and every transmutation is between integers of one total size.
        unsafe { $either }
    };
}

mod units;

pub(super) use units::Registers;

/// A register of lanes that are `BITS` wide.
#[derive(Clone, Copy)]
pub(super) struct Vector<const BITS: usize>(uint16x8_t);

pub(super) type Narrow = Vector<16>;
pub(super) type Wide = Vector<32>;

macro_rules! operator {
    ($name:ident, $method:ident, $narrow:ident, $wide:ident) => {
        impl<const BITS: usize> $name for Vector<BITS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                neon!($narrow(self.0, other.0), $wide(self.wide(), other.wide()))
            }
        }
    };
}

operator!(Add, add, vaddq_u16, vaddq_u32);
operator!(Sub, sub, vsubq_u16, vsubq_u32);
operator!(Mul, mul, vmulq_u16, vmulq_u32);
operator!(BitAnd, bitand, vandq_u16, vandq_u32);
operator!(BitOr, bitor, vorrq_u16, vorrq_u32);
operator!(BitXor, bitxor, veorq_u16, veorq_u32);

impl<const BITS: usize> Vector<BITS> {
    #[inline(always)]
    fn wide(self) -> uint32x4_t {
        neon!(vreinterpretq_u32_u16(self.0))
    }

    /// Lanes 0 to 3, or with `half` 1 lanes 4 to 7, as 32 bits each.
    #[inline(always)]
    fn widen(self, half: usize) -> int32x4_t {
        neon!(vreinterpretq_s32_u32(match (BITS, half) {
            (16, 0) => vmovl_u16(vget_low_u16(self.0)),
            (16, _) => vmovl_high_u16(self.0),
            _ => self.wide(),
        }))
    }

    /// Shifts each lane up by the number in the same lane of `bits`, or down if that is negative.
    #[inline(always)]
    fn shifted(self, bits: Self) -> Self {
        neon!(
            vshlq_u16(self.0, vreinterpretq_s16_u16(bits.0)),
            vshlq_u32(self.wide(), vreinterpretq_s32_u16(bits.0))
        )
    }
}

impl<const BITS: usize> Lanes for Vector<BITS> {
    const COUNT: usize = 128 / BITS;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        neon!(vdupq_n_u16(value as u16), vdupq_n_u32(value))
    }

    #[inline(always)]
    fn load(values: &[u16]) -> Self {
        let mut lanes = [0; 8];
        lanes[..Self::COUNT].copy_from_slice(&values[..Self::COUNT]);
        let lanes = neon!(transmute::<[u16; 8], uint16x8_t>(lanes));
        neon!(lanes, vmovl_u16(vget_low_u16(lanes)))
    }

    #[inline(always)]
    fn store(self, values: &mut Batch, first: usize) {
        let packed = if BITS == 16 { self.0 } else { neon!(vuzp1q_u16(self.0, self.0)) };
        let packed = neon!(transmute::<uint16x8_t, [u16; 8]>(packed));
        values[first..][..Self::COUNT].copy_from_slice(&packed[..Self::COUNT]);
    }

    #[inline(always)]
    fn any(self) -> bool {
        neon!(vmaxvq_u32(self.wide())) != 0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(neon!(vbicq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn shift_down(self, bits: i32) -> Self {
        self.shifted(Self::splat(-bits as u32))
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        Self::splat(1).shifted(self)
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
        neon!(vqsubq_u16(self.0, other.0), vqsubq_u32(self.wide(), other.wide()))
    }

    #[inline(always)]
    fn greater_of(self, other: Self) -> Self {
        neon!(vmaxq_u16(self.0, other.0), vmaxq_u32(self.wide(), other.wide()))
    }

    #[inline(always)]
    fn lesser_of(self, other: Self) -> Self {
        neon!(vminq_u16(self.0, other.0), vminq_u32(self.wide(), other.wide()))
    }

    #[inline(always)]
    fn filled_down(self) -> Self {
        let leading_zeros = neon!(vclzq_u16(self.0), vclzq_u32(self.wide()));
        Self::splat(u32::MAX).shifted(Self::splat(0) - leading_zeros)
    }

    /// Each byte counts its own bits.
    #[inline(always)]
    fn tally(self) -> Self {
        Self(neon!(vreinterpretq_u16_u8(vcntq_u8(vreinterpretq_u8_u16(self.0)))))
    }

    #[inline(always)]
    fn total(self) -> Self {
        let pairs = neon!(vpaddlq_u8(vreinterpretq_u8_u16(self.0)));
        neon!(pairs, vpaddlq_u16(pairs))
    }

    #[inline(always)]
    fn step_from(self, other: Self) -> Self {
        (self + Self::splat(2) - other).lesser_of(Self::splat(5)).power_of_two()
    }

    #[inline(always)]
    fn weigh(features: &[Self; FEATURES], weights: &[i32; FEATURES], excess: Self, scores: &mut [i32]) {
        for half in 0..Self::COUNT / Wide::COUNT {
            let mut sum = neon!(vdupq_n_s32(0));
            for (feature, &weight) in features.iter().zip(weights) {
                sum = neon!(vmlaq_n_s32(sum, feature.widen(half), weight));
            }
            let sum = neon!(vbslq_s32(vceqzq_s32(excess.widen(half)), sum, vdupq_n_s32(NO_FIT)));
            scores[half * Wide::COUNT..][..Wide::COUNT]
                .copy_from_slice(&neon!(transmute::<int32x4_t, [i32; 4]>(sum)));
        }
    }
}
