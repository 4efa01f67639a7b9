//! `+ - * /` in hardware doubles, rounded to 32 bits, with guards for the few operands where that
//! could differ from the integer model.
//!
//! Exact ties are common (every other sum of like-sized numbers is one), so no guard branches on a
//! tie: each is either rarely true or follows the kind of data, and the processor predicts it.

use super::real::{self, GUARD_BITS, SPARE_BITS};
use super::{MathFault, MathResult};

const SPARE: u64 = (1 << SPARE_BITS) - 1;
/// Half of a real's last place, in an `f64`'s bits.
const HALF: u64 = 1 << (SPARE_BITS - 1);
/// The most that the model's truncation can add to a difference, which may have lost one leading bit.
const TRUNCATION: u64 = 2 << (SPARE_BITS - GUARD_BITS);

/// Rounds to 32 bits, ties away from zero. A carry runs on into the exponent.
#[inline(always)]
pub(super) fn shorten(value: f64) -> f64 {
    f64::from_bits((value.to_bits() + HALF) & !SPARE)
}

/// Whether the result of an operation on reals is zero or from 2^-63 up to 2^65, far from the limits.
#[inline(always)]
fn is_moderate(bits: u64) -> bool {
    ((bits >> 52) + 64) & 0x380 == 0
}

/// Whether it has at most 21 significant bits, as counters do and fractions hardly ever.
#[inline(always)]
fn is_short(bits: u64) -> bool {
    bits as u32 == 0
}

/// `a + b`, or `None` when [`add`] must decide.
#[inline(always)]
pub(crate) fn try_add(a: f64, b: f64) -> Option<f64> {
    let sum = a + b;
    let bits = sum.to_bits();
    if !is_moderate(bits) {
        return None;
    }
    if is_short(bits) {
        return Some(sum);
    }
    let just_below_tie = (bits + HALF + TRUNCATION) & SPARE < TRUNCATION;
    if just_below_tie {
        return None;
    }
    let exponents_within_16 = ((a.to_bits().wrapping_sub(b.to_bits()) >> 52) + 16) & 0x7E0 == 0;
    if !exponents_within_16 {
        std::hint::cold_path();
        // The double may have been rounded onto a tie, or have slipped under a power of two by an
        // operand so small that the model ignores it.
        let mantissa_is_all_ones = !bits << 12 >> (12 + SPARE_BITS) == 0;
        if bits & SPARE == HALF || mantissa_is_all_ones {
            return None;
        }
    }
    Some(shorten(sum))
}

/// `a * b`, or `None` when [`multiply`] must decide.
#[inline(always)]
pub(crate) fn try_multiply(a: f64, b: f64) -> Option<f64> {
    let product = a * b;
    let bits = product.to_bits();
    if !is_moderate(bits) {
        return None;
    }
    if is_short(bits) {
        return Some(without_negative_zero(product));
    }
    // These are bits 11 to 21 of the mantissas' exact product. The double can have been rounded up
    // onto a tie only if they are all ones.
    let middle_bits = a.to_bits().wrapping_mul(b.to_bits()) >> 53;
    (middle_bits != 0x7FF).then(|| shorten(product))
}

/// `a / b`, or `None` when [`divide`] must decide.
#[inline(always)]
pub(crate) fn try_divide(a: f64, b: f64) -> Option<f64> {
    let quotient = without_negative_zero(a / b);
    let bits = quotient.to_bits();
    // An exact quotient is never a tie, so a double that is one has been rounded onto it.
    (b.to_bits() != 0 && is_moderate(bits) && bits & SPARE != HALF).then(|| shorten(quotient))
}

#[inline(always)]
fn without_negative_zero(value: f64) -> f64 {
    value + 0.0
}

/// `-value`, but never -0.0.
#[inline(always)]
pub(crate) fn negate(value: f64) -> f64 {
    0.0 - value
}

#[inline]
pub(crate) fn add(a: f64, b: f64) -> MathResult {
    try_add(a, b).map_or_else(|| real::add(a, b), Ok)
}

#[inline]
pub(crate) fn subtract(a: f64, b: f64) -> MathResult {
    add(a, -b)
}

#[inline]
pub(crate) fn multiply(a: f64, b: f64) -> MathResult {
    try_multiply(a, b).map_or_else(|| real::multiply(a, b), Ok)
}

#[inline]
pub(crate) fn divide(a: f64, b: f64) -> MathResult {
    try_divide(a, b).map_or_else(|| real::divide(a, b), Ok)
}

/// The value to go on with where the ROM does not look for an overflow.
#[inline(always)]
pub(super) fn saturated(result: MathResult) -> f64 {
    match result {
        Ok(value) | Err(MathFault::Overflow(value) | MathFault::DivisionByZero(value)) => value,
        Err(MathFault::ImproperArgument) => 0.0,
    }
}
