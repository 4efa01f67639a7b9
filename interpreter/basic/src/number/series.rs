//! The polynomials inside LOG, EXP, SIN and ATN: Horner's rule in `x * x`, rounded at every step.
//!
//! Done step by step, that is a long chain of roundings. Here are two shorter ways to the same bits.
//! Both are inlined into callers with constant coefficients, where the loops unroll and all the work
//! on coefficients folds away.

use std::hint::select_unpredictable;

use super::arithmetic::saturated;
use super::real::{self, BIAS, GUARD_BITS, Real};

/// `P(x * x)` in the integer model. Coefficients come highest power first.
#[cold]
pub(super) fn stepwise(coefficients: &[f64], x: f64) -> f64 {
    let square = saturated(real::multiply(x, x));
    let step = |sum, &coefficient| real::add(real::multiply(sum, square)?, coefficient);
    saturated(coefficients.iter().try_fold(0.0, step))
}

/// `P(x * x)` for LOG and EXP, whose coefficients are positive and far larger than their terms.
///
/// The roundings before the last one move the last term so little that they seldom matter. So this
/// skips them, and does the work in full only if the result lies too near a tie to be sure.
#[inline(always)]
pub(super) fn steep<const N: usize>(coefficients: &[f64; N], x: f64) -> f64 {
    /// Three roundings reach the last term in full, and the earlier ones faintly.
    const RELATIVE_ERROR: f64 = 3.125 / (1_u64 << 32) as f64;
    let (square, last) = (x * x, coefficients[N - 1]);
    let term =
        coefficients[1..N - 1].iter().fold(coefficients[0] * square, |term, next| (term + next) * square);
    let half_place = Real { negative: false, exponent: Real::of(last).exponent - 32, mantissa: 0 }.value();
    // Doubles of this size have the same last place as the result.
    let rounder = half_place * (3_u64 << 52) as f64;
    let result = (term + (last + rounder)) - rounder;
    let is_certain = (result - last - term).abs() + term * RELATIVE_ERROR < half_place;
    if is_certain { result } else { stepwise(coefficients, x) }
}

/// `P(x * x) * x` for SIN and ATN, whose coefficients alternate in sign and end positive, with `|x| <= 1`.
///
/// Every term is smaller than the coefficient that it is taken from, so the difference has that
/// coefficient's sign, and its exponent or one less. The steps can therefore run on bare mantissas,
/// with nothing to guard. Several arguments go through side by side, so that their steps overlap.
#[inline(always)]
pub(super) fn alternating<const N: usize, const LANES: usize>(
    coefficients: &[f64; N],
    arguments: [f64; LANES],
) -> [f64; LANES] {
    /// Below this a term would have to be shifted by more than its width.
    const SMALLEST_ARGUMENT: f64 = 1.0 / 65536.0;
    if arguments.iter().any(|x| x.abs() < SMALLEST_ARGUMENT) {
        return arguments.map(|x| saturated(real::multiply(stepwise(coefficients, x), x)));
    }
    let squares = arguments.map(|x| Magnitude::of(x).times(Magnitude::of(x)));
    let mut sums = [Magnitude::of(coefficients[0]); LANES];
    for step in 1..N {
        let (previous, coefficient) = (coefficients[step - 1].abs(), coefficients[step].abs());
        let may_shrink = Real::of(coefficient - previous).exponent < Real::of(coefficient).exponent;
        for (sum, square) in sums.iter_mut().zip(squares) {
            *sum = Magnitude::of(coefficient).minus_product(*sum, square, may_shrink);
        }
    }
    std::array::from_fn(|lane| sums[lane].times(Magnitude::of(arguments[lane])).with_sign_of(arguments[lane]))
}

/// `mantissa * 2^(exponent - 160)`.
#[derive(Clone, Copy)]
struct Magnitude {
    mantissa: u64,
    exponent: i32,
}

impl Magnitude {
    #[inline(always)]
    fn of(value: f64) -> Self {
        let real = Real::of(value);
        Self { mantissa: real.mantissa.into(), exponent: real.exponent }
    }

    #[inline(always)]
    fn with_sign_of(self, value: f64) -> f64 {
        Real { negative: value.is_sign_negative(), exponent: self.exponent, mantissa: self.mantissa as u32 }
            .value()
    }

    /// The product of the mantissas, rounded to 32 significant bits where it stands.
    #[inline(always)]
    fn wide_product(self, other: Self) -> u64 {
        let exact = self.mantissa * other.mantissa;
        select_unpredictable(exact >> 63 == 1, rounded_shift(exact, 32) << 32, rounded_shift(exact, 31) << 31)
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        let product = self.wide_product(other);
        let is_short = product >> 63 == 0;
        Self {
            mantissa: select_unpredictable(is_short, product >> 31, product >> 32),
            exponent: self.exponent + other.exponent - BIAS - i32::from(is_short),
        }
    }

    /// `self - a * b`. Rounding may leave the mantissa at 2^32, which the next product has room for.
    #[inline(always)]
    fn minus_product(self, a: Self, b: Self, may_shrink: bool) -> Self {
        let gap = self.exponent - (a.exponent + b.exponent - BIAS);
        let term = a.wide_product(b) >> (gap + 32 - GUARD_BITS as i32);
        let difference = (self.mantissa << GUARD_BITS) - term;
        let shrinks = may_shrink && difference < 1 << (31 + GUARD_BITS);
        Self {
            mantissa: select_unpredictable(
                shrinks,
                rounded_shift(difference, GUARD_BITS - 1),
                rounded_shift(difference, GUARD_BITS),
            ),
            exponent: self.exponent - i32::from(shrinks),
        }
    }
}

#[inline(always)]
fn rounded_shift(value: u64, bits: u32) -> u64 {
    (value + (1 << (bits - 1))) >> bits
}
