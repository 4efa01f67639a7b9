//! A network's layers in AVX2 registers. Every transmutation is between integers of one total size.

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::tetris::Network;
use crate::tetris::kernel::neurons::{GROUPS, Units, last_layer};
use crate::tetris::network::{FIRST, FIRST_CEILING, Group, SECOND};

type SecondLayer = [__m256i; SECOND / 8];

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Register(__m256i);

impl Units for Register {
    #[inline(always)]
    fn load(values: &Group) -> Self {
        Self(avx2!(transmute::<Group, __m256i>(*values)))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(avx2!(_mm256_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn clipped(self) -> Self {
        Self(avx2!(_mm256_min_epi16(
            _mm256_max_epi16(self.0, _mm256_setzero_si256()),
            _mm256_set1_epi16(FIRST_CEILING)
        )))
    }

    #[inline(always)]
    fn dot(self, other: Self) -> i32 {
        let pairs = avx2!(transmute::<__m256i, [i32; 8]>(_mm256_madd_epi16(self.0, other.0)));
        pairs.into_iter().fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn output(first: [Self; GROUPS], network: &Network) -> i32 {
        let pairs = avx2!(transmute::<[Self; GROUPS], [i32; FIRST / 2]>(first));
        let mut sums = avx2!(transmute::<[i32; SECOND], SecondLayer>(network.second_bias));
        for (&pair, weights) in pairs.iter().zip(&network.second.0) {
            for (sum, &weights) in sums.iter_mut().zip(weights.as_chunks().0) {
                let weights = avx2!(transmute::<[[i16; 2]; 8], __m256i>(weights));
                *sum = avx2!(_mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights)));
            }
        }
        last_layer(avx2!(transmute::<SecondLayer, [i32; SECOND]>(sums)), network)
    }
}
