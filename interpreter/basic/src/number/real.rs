//! The five-byte real and its arithmetic, in integers. This is the specification of every faster path.
//!
//! A real is a sign, a 32-bit mantissa `m` with its top bit set and an exponent `e` from 1 to 255.
//! Its magnitude is `m * 2^(e - 160)`, and `e = 0` means zero. Ties round away from zero.

use super::{MathError, MathResult};

/// How many more mantissa bits an `f64` has than a real.
pub(super) const SPARE_BITS: u32 = 21;
/// The bits kept below the mantissa while adding.
pub(super) const GUARD_BITS: u32 = 8;
/// The exponent of the numbers from 0.5 up to 1.
pub(super) const BIAS: i32 = 128;
/// The exponent at which the mantissa's last bit is worth 1.
pub(super) const WHOLE_EXPONENT: i32 = BIAS + 32;
pub(super) const TOP_BIT: u32 = 1 << 31;
/// 1.70141E+38.
pub(super) const LARGEST: f64 = Real { negative: false, exponent: 255, mantissa: u32::MAX }.value();
/// 2.93874E-39.
pub(super) const SMALLEST: f64 = Real { negative: false, exponent: 1, mantissa: TOP_BIT }.value();

/// What an `f64`'s exponent field holds for the real exponent 0.
const F64_OFFSET: i32 = 1022 - BIAS;

#[derive(Clone, Copy)]
pub(super) struct Real {
    pub negative: bool,
    /// Negative for zero.
    pub exponent: i32,
    pub mantissa: u32,
}

impl Real {
    #[inline(always)]
    pub const fn of(value: f64) -> Self {
        let bits = value.to_bits();
        Self {
            negative: value.is_sign_negative(),
            exponent: (bits >> 52 & 0x7FF) as i32 - F64_OFFSET,
            mantissa: (bits >> SPARE_BITS) as u32 | TOP_BIT,
        }
    }

    #[inline(always)]
    pub const fn value(self) -> f64 {
        if self.exponent < 1 {
            return 0.0;
        }
        let sign_and_exponent = (self.negative as u64) << 11 | (self.exponent + F64_OFFSET) as u64;
        f64::from_bits(sign_and_exponent << 52 | ((self.mantissa & !TOP_BIT) as u64) << SPARE_BITS)
    }
}

/// The number as it is stored: the mantissa low byte first, with the sign in its top bit, then the exponent.
pub(crate) fn to_bytes(value: f64) -> [u8; 5] {
    if value == 0.0 {
        return [0; 5];
    }
    let Real { negative, exponent, mantissa } = Real::of(value);
    let [a, b, c, d] = (if negative { mantissa } else { mantissa & !TOP_BIT }).to_le_bytes();
    [a, b, c, d, exponent as u8]
}

/// The value of any five bytes.
pub(crate) const fn from_bytes([a, b, c, d, exponent]: [u8; 5]) -> f64 {
    let stored = u32::from_le_bytes([a, b, c, d]);
    Real { negative: stored & TOP_BIT != 0, exponent: exponent as i32, mantissa: stored | TOP_BIT }.value()
}

/// The real that is nearest to any `f64`, unless it is too large or not a number.
pub(crate) fn nearest_real(value: f64) -> Option<f64> {
    let half = 1 << (SPARE_BITS - 1);
    let nearest = f64::from_bits(value.to_bits().wrapping_add(half) >> SPARE_BITS << SPARE_BITS);
    (value.is_finite() && nearest.abs() <= LARGEST).then_some(if nearest.abs() < SMALLEST {
        0.0
    } else {
        nearest
    })
}

/// The real nearest to `magnitude * 2^(exponent - 160)`.
pub(super) fn rounded(negative: bool, magnitude: u64, exponent: i32) -> MathResult {
    let Some(top) = magnitude.checked_ilog2() else { return Ok(0.0) };
    let exponent = exponent + top as i32 - 31;
    // Underflow is judged before rounding, overflow after it.
    if exponent < 1 {
        return Ok(0.0);
    }
    let with_half_bit = magnitude << (63 - top) >> 31;
    let (mantissa, exponent) = match u32::try_from((with_half_bit + 1) >> 1) {
        Ok(mantissa) => (mantissa, exponent),
        Err(_) => (TOP_BIT, exponent + 1),
    };
    if exponent > 255 {
        return Err(MathError::Overflow(if negative { -LARGEST } else { LARGEST }));
    }
    Ok(Real { negative, exponent, mantissa }.value())
}

/// The result is not always the rounded exact sum, since the smaller operand loses what lies below the guard bits.
#[cold]
pub(super) fn add(a: f64, b: f64) -> MathResult {
    let (large, small) = if a.abs() >= b.abs() { (a, b) } else { (b, a) };
    let (large, small) = (Real::of(large), Real::of(small));
    let gap = large.exponent - small.exponent;
    if gap > 32 || small.exponent < 1 {
        return Ok(large.value());
    }
    let base = u64::from(large.mantissa) << GUARD_BITS;
    let change = u64::from(small.mantissa) << GUARD_BITS >> gap;
    let magnitude = if large.negative == small.negative { base + change } else { base - change };
    rounded(large.negative, magnitude, large.exponent - GUARD_BITS as i32)
}

#[cold]
pub(super) fn multiply(a: f64, b: f64) -> MathResult {
    if a == 0.0 || b == 0.0 {
        return Ok(0.0);
    }
    let (a, b) = (Real::of(a), Real::of(b));
    let product = u64::from(a.mantissa) * u64::from(b.mantissa);
    rounded(a.negative != b.negative, product, a.exponent + b.exponent - WHOLE_EXPONENT)
}

#[cold]
pub(super) fn divide(a: f64, b: f64) -> MathResult {
    /// Enough for the quotient to reach the half bit, below which nothing affects rounding.
    const EXTRA_BITS: i32 = 33;
    if b == 0.0 {
        return Err(MathError::DivisionByZero(LARGEST.copysign(a)));
    }
    if a == 0.0 {
        return Ok(0.0);
    }
    let (a, b) = (Real::of(a), Real::of(b));
    let quotient = (u128::from(a.mantissa) << EXTRA_BITS) / u128::from(b.mantissa);
    rounded(a.negative != b.negative, quotient as u64, a.exponent - b.exponent + WHOLE_EXPONENT - EXTRA_BITS)
}
