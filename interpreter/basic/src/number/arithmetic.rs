//! `+ - * /` in hardware doubles, rounded to 32 bits, with guards for the few operands where that
//! could differ from the integer model.
//!
//! Exact ties are common (every other sum of like-sized numbers is one), so no guard branches on a
//! tie: each is either rarely true or follows the kind of data, and the processor predicts it.

use super::real::{self, GUARD_BITS, SPARE_BITS};
use super::{MathError, MathResult};

const SPARE: u64 = (1 << SPARE_BITS) - 1;
/// Half of a real's last place, in an `f64`'s bits.
const HALF: u64 = 1 << (SPARE_BITS - 1);
/// The most that the model's truncation can add to a difference, which may have lost one leading bit.
const TRUNCATION: u64 = 2 << (SPARE_BITS - GUARD_BITS);

/// Rounds to 32 bits by Veltkamp's splitting, which is quicker than a trip to the integer registers,
/// and turns -0.0 into 0. Ties go away from zero because the value is first grown by a bit or two,
/// so the two doubles just below a tie are rounded wrongly: callers must rule them out.
#[inline(always)]
pub(super) fn shorten(value: f64) -> f64 {
    let coarse = value * (SPARE + 2) as f64;
    (value * (1.0 + f64::EPSILON) - coarse) + coarse
}

/// Whether the result of an operation on reals is zero or from 2^-63 up to 2^65, far from the limits.
#[inline(always)]
fn is_moderate(value: f64) -> bool {
    ((value.to_bits() >> 52) + 64) & 0x380 == 0
}

/// Whether it has at most 21 significant bits, as counters do and fractions hardly ever.
#[inline(always)]
fn is_short(value: f64) -> bool {
    value.to_bits() as u32 == 0
}

/// Whether it is one of the `count` doubles that start `below` under a tie. `count` is a power of two.
#[inline(always)]
fn is_near_tie(value: f64, below: u64, count: u64) -> bool {
    (value.to_bits() + HALF + below) & SPARE < count
}

#[inline(always)]
fn rounded_sum(a: f64, b: f64) -> Option<f64> {
    let sum = a + b;
    if is_near_tie(sum, TRUNCATION, TRUNCATION) {
        return None;
    }
    let exponents_within_16 = ((a.to_bits().wrapping_sub(b.to_bits()) >> 52) + 16) & 0x7E0 == 0;
    if !exponents_within_16 {
        std::hint::cold_path();
        // The double may have been rounded onto a tie, or have slipped under a power of two by an
        // operand so small that the model ignores it.
        let mantissa_is_all_ones = !sum.to_bits() << 12 >> (12 + SPARE_BITS) == 0;
        if is_near_tie(sum, 0, 1) || mantissa_is_all_ones {
            return None;
        }
    }
    Some(shorten(sum))
}

#[inline(always)]
fn rounded_product(a: f64, b: f64) -> Option<f64> {
    // These are bits 13 to 21 of the mantissas' exact product, all ones when it is just below a tie.
    let middle_bits = a.to_bits().wrapping_mul(b.to_bits()) >> 55;
    (middle_bits != 0x1FF).then(|| shorten(a * b))
}

#[inline(always)]
fn rounded_quotient(a: f64, b: f64) -> Option<f64> {
    // An exact quotient is never a tie, so a double that is one may have come from either side.
    (!is_near_tie(a / b, 3, 4)).then(|| shorten(a / b))
}

/// `a + b`, or `None` when [`add`] must decide.
#[inline(always)]
pub(crate) fn try_add(a: f64, b: f64) -> Option<f64> {
    match a + b {
        sum if !is_moderate(sum) => None,
        sum if is_short(sum) => Some(sum),
        _ => rounded_sum(a, b),
    }
}

/// `a * b`, or `None` when [`multiply`] must decide.
#[inline(always)]
pub(crate) fn try_multiply(a: f64, b: f64) -> Option<f64> {
    match a * b {
        product if !is_moderate(product) => None,
        // Adding 0 turns -0.0 into 0.
        product if is_short(product) => Some(product + 0.0),
        _ => rounded_product(a, b),
    }
}

/// `a / b`, or `None` when [`divide`] must decide.
#[inline(always)]
pub(crate) fn try_divide(a: f64, b: f64) -> Option<f64> {
    if b != 0.0 && is_moderate(a / b) { rounded_quotient(a, b) } else { None }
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

/// [`add`] where the result is known to be in range.
#[inline(always)]
pub(super) fn sum(a: f64, b: f64) -> f64 {
    rounded_sum(a, b).unwrap_or_else(|| saturated(real::add(a, b)))
}

/// [`multiply`] where the result is known to be in range.
#[inline(always)]
pub(super) fn product(a: f64, b: f64) -> f64 {
    rounded_product(a, b).unwrap_or_else(|| saturated(real::multiply(a, b)))
}

/// [`divide`] where the result is known to be in range.
#[inline(always)]
pub(super) fn quotient(a: f64, b: f64) -> f64 {
    rounded_quotient(a, b).unwrap_or_else(|| saturated(real::divide(a, b)))
}

/// The value to go on with where the ROM does not look for an overflow.
#[inline(always)]
pub(super) fn saturated(result: MathResult) -> f64 {
    match result {
        Ok(value) | Err(MathError::Overflow(value) | MathError::DivisionByZero(value)) => value,
        Err(MathError::ImproperArgument) => 0.0,
    }
}
