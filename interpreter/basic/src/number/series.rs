//! The polynomials inside LOG, EXP, SIN and ATN: Horner's rule in `x * x`, with the model's rounding
//! at every step.
//!
//! The steps run on bare mantissas. In these polynomials every term is smaller than the coefficient
//! that it meets, so a sum has that coefficient's sign, and its exponent or one less. That leaves a
//! multiplication and a few shifts for each step, and nothing to guard.

use super::real::{BIAS, GUARD_BITS, Real, SPARE_BITS};

/// `mantissa * 2^(exponent - 160)`. Rounding may leave the mantissa at 2^32, which does no harm.
#[derive(Clone, Copy)]
struct Magnitude {
    mantissa: u64,
    exponent: i32,
}

impl Magnitude {
    #[inline(always)]
    const fn of(value: f64) -> Self {
        let real = Real::of(value);
        Self { mantissa: real.mantissa as u64, exponent: real.exponent }
    }

    /// The product of the mantissas, rounded to 32 significant bits where it stands.
    #[inline(always)]
    fn wide_product(self, other: Self) -> u64 {
        let exact = self.mantissa * other.mantissa;
        let round_at = |bit: u32| (exact + (1 << (bit - 1))) >> bit << bit;
        std::hint::select_unpredictable(exact >> 63 == 1, round_at(32), round_at(31))
    }

    /// The mantissa of `other` must be below 2^32, as that of the result is.
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        let product = self.wide_product(other);
        let is_short = product >> 63 == 0;
        Self {
            mantissa: std::hint::select_unpredictable(is_short, product >> 31, product >> 32),
            exponent: self.exponent + other.exponent - BIAS - i32::from(is_short),
        }
    }

    #[inline(always)]
    fn signed(self, negative: bool) -> f64 {
        if self.exponent < 1 {
            std::hint::cold_path();
            return 0.0;
        }
        // Adding the whole mantissa to the value one exponent lower supplies its top bit, or its carry.
        let lower = Real { negative, exponent: self.exponent, mantissa: 0 }.value().to_bits() - (1 << 52);
        f64::from_bits(lower + (self.mantissa << SPARE_BITS))
    }
}

/// A polynomial in `x * x`, whose last coefficient is positive.
pub(super) struct Series<const N: usize> {
    /// Highest power first.
    pub coefficients: [f64; N],
    /// The largest `x` that it is used for.
    pub limit: f64,
}

impl<const N: usize> Series<N> {
    /// `P(x * x)`.
    #[inline(always)]
    pub fn even(&self, x: f64) -> f64 {
        self.horner(Magnitude::of(x)).signed(false)
    }

    /// `P(x * x) * x`.
    #[inline(always)]
    pub fn odd(&self, x: f64) -> f64 {
        let magnitude = Magnitude::of(x);
        self.horner(magnitude).times(magnitude).signed(x.is_sign_negative())
    }

    /// Inlined into a caller with a constant series, this unrolls and every test on a coefficient folds away.
    #[inline(always)]
    fn horner(&self, x: Magnitude) -> Magnitude {
        let square = x.times(x);
        let mut sum = Magnitude::of(self.coefficients[0]);
        for step in 1..N {
            let (previous, coefficient) = (self.coefficients[step - 1], self.coefficients[step]);
            let base = Magnitude::of(coefficient);
            let gap = base.exponent - (sum.exponent + square.exponent - BIAS);
            let term = sum.wide_product(square) >> (gap + 32 - GUARD_BITS as i32).min(63);
            let subtracts = (previous < 0.0) != (coefficient < 0.0);
            let guarded = base.mantissa << GUARD_BITS;
            let total = if subtracts { guarded - term } else { guarded + term };

            let least = coefficient.abs() - previous.abs() * self.limit * self.limit;
            let may_shrink = subtracts && Real::of(least).exponent < base.exponent;
            let shrinks = may_shrink && total >> (31 + GUARD_BITS) == 0;
            let round_at = |bit: u32| (total + (1 << (bit - 1))) >> bit;
            sum = Magnitude {
                mantissa: std::hint::select_unpredictable(
                    shrinks,
                    round_at(GUARD_BITS - 1),
                    round_at(GUARD_BITS),
                ),
                exponent: base.exponent - i32::from(shrinks),
            };
        }
        sum
    }
}
