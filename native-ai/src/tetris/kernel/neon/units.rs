//! A network's layers in NEON registers.

use std::arch::aarch64::*;
use std::mem::transmute;

use crate::tetris::Network;
use crate::tetris::kernel::neurons::{GROUPS, Units, last_layer};
use crate::tetris::network::{FIRST, FIRST_CEILING, Group, SECOND};

/// The sums of the second layer, in two registers for each eight units.
type SecondLayer = [[int32x4_t; 2]; SECOND / 8];

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(in crate::tetris::kernel) struct Registers([int16x8_t; 2]);

impl Units for Registers {
    #[inline(always)]
    fn load(values: &Group) -> Self {
        neon!(transmute::<Group, Self>(*values))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self([0, 1].map(|half| neon!(vaddq_s16(self.0[half], other.0[half]))))
    }

    #[inline(always)]
    fn clipped(self) -> Self {
        Self(self.0.map(|half| neon!(vminq_s16(vmaxq_s16(half, vdupq_n_s16(0)), vdupq_n_s16(FIRST_CEILING)))))
    }

    #[inline(always)]
    fn dot(self, other: Self) -> i32 {
        let mut sums = neon!(vdupq_n_s32(0));
        for (left, right) in self.0.into_iter().zip(other.0) {
            sums =
                neon!(vmlal_high_s16(vmlal_s16(sums, vget_low_s16(left), vget_low_s16(right)), left, right));
        }
        neon!(vaddvq_s32(sums))
    }

    #[inline(always)]
    fn output(first: [Self; GROUPS], network: &Network) -> i32 {
        let pairs = neon!(transmute::<[Self; GROUPS], [[i16; 2]; FIRST / 2]>(first));
        let mut sums = neon!(transmute::<[i32; SECOND], SecondLayer>(network.second_bias));
        for (&[even, odd], weights) in pairs.iter().zip(&network.second.0) {
            for ([low, high], weights) in sums.iter_mut().zip(weights.as_chunks::<8>().0) {
                // SAFETY: the chunk has the sixteen weights that the load reads and parts.
                let parted = unsafe { vld2q_s16(weights.as_ptr().cast()) };
                for (weights, unit) in [(parted.0, even), (parted.1, odd)] {
                    *low = neon!(vmlal_n_s16(*low, vget_low_s16(weights), unit));
                    *high = neon!(vmlal_high_n_s16(*high, weights, unit));
                }
            }
        }
        last_layer(neon!(transmute::<SecondLayer, [i32; SECOND]>(sums)), network)
    }
}
