//! From reals to whole numbers: INT, FIX and the conversions to 16 bits.
//!
//! `f64::floor` and `f64::round` are library calls on baseline x86-64, so these add a constant so
//! large that the hardware must round the fraction away.

use super::arithmetic::negate;

/// 1.5 * 2^52: near it, doubles are the whole numbers.
const ROUNDER: f64 = (3_u64 << 51) as f64;
/// 2^32: from here on, every real is whole.
pub(super) const ALL_WHOLE: f64 = (1_u64 << 32) as f64;
/// Moves a tie away from zero, by too little to carry any other real across one.
const TIE_BREAKER: f64 = 1.0 + 1.0 / (1_u64 << 40) as f64;

/// The nearest whole number, halves away from zero. Meaningful below 2^51.
#[inline(always)]
pub(super) fn nearest(value: f64) -> f64 {
    (value * TIE_BREAKER + ROUNDER) - ROUNDER
}

/// [`nearest`] as an integer. From 2^51 on it is some other integer at least that large.
#[inline(always)]
pub(super) fn nearest_integer(value: f64) -> i64 {
    (value * TIE_BREAKER + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}

/// INT: rounds down.
#[inline]
pub(crate) fn int(value: f64) -> f64 {
    if value.abs() >= ALL_WHOLE {
        std::hint::cold_path();
        return value;
    }
    let near = (value + ROUNDER) - ROUNDER;
    near - if near > value { 1.0 } else { 0.0 }
}

/// FIX: rounds towards zero.
#[inline]
pub(crate) fn fix(value: f64) -> f64 {
    if value < 0.0 { negate(int(-value)) } else { int(value) }
}

/// CINT: the nearest integer, halves away from zero. `None` is an Overflow error.
#[inline(always)]
pub(crate) fn to_integer(value: f64) -> Option<i16> {
    nearest_integer(value).try_into().ok()
}

/// The nearest integer, if it is from 0 to just under `size`.
#[inline(always)]
pub(crate) fn to_index(value: f64, size: u16) -> Option<u16> {
    let whole = nearest_integer(value).cast_unsigned();
    (whole < size.into()).then_some(whole as u16)
}

/// UNT: like [`to_integer`], but 32768 to 65535 are accepted too.
#[inline(always)]
pub(crate) fn to_address(value: f64) -> Option<u16> {
    let whole = nearest_integer(value);
    (-0x8000..=0xFFFF).contains(&whole).then_some(whole as u16)
}
