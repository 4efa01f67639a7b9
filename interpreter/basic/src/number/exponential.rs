//! LOG, LOG10, EXP, `^` and SQR, by the firmware's algorithms. Every rounding is the firmware's too,
//! so `SQR(25)` is not quite 5.

use super::arithmetic::{divide, multiply, negate, product, quotient, shorten, sum};
use super::real::{LARGEST, SMALLEST, from_bytes};
use super::series::steep;
use super::whole::{ALL_WHOLE, nearest, nearest_integer};
use super::{MathError, MathResult};

// The firmware's constants are reals, a little different from the doubles in `std::f64::consts`.
pub(crate) const ROOT_HALF: f64 = 0.7071067811921239;
pub(super) const LN_2: f64 = 0.6931471806019545;
pub(super) const LOG10_2: f64 = 0.3010299956658855;
pub(crate) const LOG2_E: f64 = 1.4426950407214463;
/// EXP overflows from here on.
pub(super) const EXP_LIMIT: f64 = from_bytes([0xC7, 0x33, 0x0F, 0x30, 0x87]);
/// EXP is 0 below this.
pub(super) const EXP_FLOOR: f64 = from_bytes([0xF8, 0x17, 0x72, 0xB1, 0x87]);
/// EXP is 1 for a magnitude below this.
pub(super) const EXP_NEGLIGIBLE: f64 = 1.0 / (1_u64 << 31) as f64;

pub(super) const LOG: [f64; 4] =
    [0.4342597513459623, 0.5765843421686441, 0.9618007622193545, 2.8853900730609894];
pub(super) const EXP_EVEN: [f64; 3] = [6.862580596589396e-05, 0.025736674724612385, 0.5];
pub(super) const EXP_ODD: [f64; 2] = [0.00198163838012988, 0.17328679515048862];

/// Whole powers below this are worked out by multiplying.
pub(crate) const MULTIPLIED_POWERS: u64 = 39;

/// LOG. For `x <= 0` the CPC warns of an overflow and goes on with `x`.
#[inline]
pub(crate) fn log(x: f64) -> MathResult {
    Ok(product(log2(x)?, LN_2))
}

/// LOG10.
pub(crate) fn log10(x: f64) -> MathResult {
    Ok(product(log2(x)?, LOG10_2))
}

#[inline(always)]
fn log2(x: f64) -> MathResult {
    if x <= 0.0 {
        return Err(MathError::Overflow(x));
    }
    // x = m * 2^n, with m from the root of 1/2 up to the root of 2.
    let n = (x.to_bits().cast_signed() - ROOT_HALF.to_bits().cast_signed()) >> 52;
    let m = f64::from_bits((x.to_bits().cast_signed() - (n << 52)).cast_unsigned());
    let t = quotient(m - 1.0, shorten(m + 1.0));
    Ok(sum(product(steep(&LOG, t), t), n as f64))
}

/// EXP.
pub(crate) fn exp(x: f64) -> MathResult {
    if x.abs() < EXP_NEGLIGIBLE {
        return Ok(1.0);
    }
    if x >= EXP_LIMIT {
        return Err(MathError::Overflow(LARGEST));
    }
    if x < EXP_FLOOR {
        return Ok(0.0);
    }
    let y = product(x, LOG2_E);
    let fraction = y - nearest(y);
    let (odd, even) = (product(steep(&EXP_ODD, fraction), fraction), steep(&EXP_EVEN, fraction));
    let half = sum(quotient(odd, sum(even, -odd)), 0.5);
    let result = half * f64::from_bits(((nearest_integer(y) + 1 + 1023) << 52).cast_unsigned());
    if !(SMALLEST..=LARGEST).contains(&result) {
        // The firmware adds to the exponent byte without a check, and at either end it becomes 0.
        std::hint::cold_path();
        return Ok(0.0);
    }
    Ok(result)
}

/// SQR, which is `x ^ 0.5`.
pub(crate) fn sqr(x: f64) -> MathResult {
    if x > 0.0 { exp(log(x)? * 0.5) } else { power(x, 0.5) }
}

/// `base ^ exponent`.
pub(crate) fn power(base: f64, exponent: f64) -> MathResult {
    if exponent == 0.0 {
        return Ok(1.0);
    }
    if base == 0.0 {
        return if exponent > 0.0 { Ok(0.0) } else { Err(MathError::DivisionByZero(LARGEST)) };
    }
    let count = nearest_integer(exponent).unsigned_abs();
    let is_whole = exponent.abs() < ALL_WHOLE && nearest(exponent) == exponent;
    if base < 0.0 && !is_whole {
        return Err(MathError::ImproperArgument);
    }
    let negative = base < 0.0 && count % 2 == 1;
    let magnitude = if is_whole && count < MULTIPLIED_POWERS {
        match (multiplied(base.abs(), count), exponent > 0.0) {
            (Ok(result), true) => result,
            (Ok(result), false) => divide(1.0, result)?,
            (Err(_), true) => return Err(MathError::Overflow(if negative { -LARGEST } else { LARGEST })),
            (Err(_), false) => 0.0,
        }
    } else {
        exp(multiply(log(base.abs())?, exponent)?)?
    };
    Ok(if negative { negate(magnitude) } else { magnitude })
}

/// Squares and multiplies, from the top bit of `count` down.
#[inline(always)]
fn multiplied(base: f64, count: u64) -> MathResult {
    (0..count.ilog2()).rev().try_fold(base, |result, bit| {
        let square = multiply(result, result)?;
        if count >> bit & 1 == 1 { multiply(square, base) } else { Ok(square) }
    })
}
