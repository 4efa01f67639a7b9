//! Arithmetic and conversions. The Z80 shifts and multiplies a bit at a time, so the bits decide the cost.

use crate::number::to_bytes;

const TO_REAL: u32 = 130;
const ZERO_TO_REAL: u32 = 120;
const TO_INTEGER: u32 = 189;
const ZERO_TO_INTEGER: u32 = 115;
const NEGATIVE: u32 = 11;
const FLOOR: u32 = 299;
const ZERO_FLOOR: u32 = 222;
const FLOOR_TO_REAL: u32 = 88;

/// An operation that a zero operand cuts short.
const TRIVIAL: u32 = 75;
const ADD: u32 = 216;
const OPPOSITE_SIGNS: u32 = 22;
const MULTIPLY: u32 = 387;
const DIVIDE: u32 = 1077;
const SAME_EXPONENT: u32 = 26;
const SAME_VALUE: u32 = 30;
const INTEGER_MULTIPLY_BIT: u32 = 13;
const INTEGER_DIVIDE_BIT: u32 = 36;

/// The 32 bits of a real's mantissa.
fn mantissa(value: f64) -> u32 {
    let [a, b, c, d, _] = to_bytes(value);
    u32::from_le_bytes([a, b, c, d | 0x80])
}

/// How many bits stand before the point; minus the zeros after it for a small number.
pub(super) fn exponent(value: f64) -> i32 {
    (value.abs().to_bits() >> 52) as i32 - 1022
}

/// How many bits a whole number has.
pub(super) fn bits(value: f64) -> u32 {
    exponent(value).max(0).cast_unsigned()
}

/// Whether a CPC can hold it as an integer. What was expected to be one is otherwise a real already.
pub(super) fn is_integer(value: f64) -> bool {
    f64::from(value as i16) == value
}

/// Moving a mantissa along, by whole bytes as far as possible.
fn shift(places: i32) -> u32 {
    let places = places.clamp(0, 33).cast_unsigned();
    16 * (places / 8) + 14 * (places % 8)
}

fn sign(value: f64) -> u32 {
    if value < 0.0 { NEGATIVE } else { 0 }
}

pub(crate) fn to_real(value: f64) -> u32 {
    match value {
        0.0 => ZERO_TO_REAL,
        _ if is_integer(value) => TO_REAL + sign(value) + 7 * ((16 - bits(value)) % 8),
        _ => 0,
    }
}

pub(super) fn to_integer(value: f64) -> u32 {
    if value == 0.0 { ZERO_TO_INTEGER } else { TO_INTEGER + sign(value) + shift(32 - exponent(value)) }
}

/// INT and FIX, which give an integer if the result fits one.
pub(super) fn floor(value: f64) -> u32 {
    match exponent(value) {
        _ if value == 0.0 => ZERO_FLOOR,
        33.. => TRIVIAL,
        size @ 16.. => FLOOR + FLOOR_TO_REAL + 2 * shift(32 - size),
        size => FLOOR + 2 * sign(value) + shift(32 - size),
    }
}

/// The smaller operand is shifted into line, and what is left of a difference is shifted back.
pub(crate) fn add(a: f64, b: f64) -> u32 {
    let gap = (exponent(a) - exponent(b)).abs();
    if a == 0.0 || b == 0.0 || gap > 32 {
        return TRIVIAL;
    }
    if (a < 0.0) == (b < 0.0) || a == -b {
        return ADD + shift(gap);
    }
    let lost = exponent(a).max(exponent(b)) - exponent(a + b);
    ADD + OPPOSITE_SIGNS + shift(gap) + shift(lost) * 8 / 7
}

/// Each byte of the multiplier that is not zero takes eight shifts, and each bit that is set an addition.
pub(super) fn multiply(multiplier: f64, other: f64) -> u32 {
    if multiplier == 0.0 || other == 0.0 {
        return TRIVIAL;
    }
    let mantissa = mantissa(multiplier);
    let bytes = mantissa.to_le_bytes()[..3].iter().filter(|&&byte| byte != 0).count() as u32;
    MULTIPLY + 138 * bytes + 27 * mantissa.count_ones()
}

/// Each bit that is set in the quotient takes a subtraction.
pub(super) fn divide(a: f64, b: f64) -> u32 {
    if a == 0.0 || b == 0.0 {
        return TRIVIAL;
    }
    // The larger the divisor's mantissa, the more often a carry spares the comparison before that.
    let spared = (mantissa(b) >> 28) - 8;
    DIVIDE + (24 - spared) * mantissa(a / b).count_ones()
}

pub(crate) fn compare(a: f64, b: f64) -> u32 {
    match a != 0.0 && exponent(a) == exponent(b) {
        true if a == b => SAME_EXPONENT + SAME_VALUE,
        true => SAME_EXPONENT,
        false => 0,
    }
}

/// The loop goes over the bits of the right operand, or of the left if the right does not fit a byte.
pub(super) fn multiply_integers(a: f64, b: f64) -> u32 {
    let multiplier = if b.abs() < 256.0 { b } else { a };
    let looped = if a == 0.0 || multiplier.abs() < 3.0 { 0 } else { 3 + bits(multiplier) / 2 };
    sign(a) + sign(b) + INTEGER_MULTIPLY_BIT * looped
}

/// The loop goes over the bits of the quotient.
pub(super) fn divide_integers(a: f64, b: f64) -> u32 {
    let steps = if b == 0.0 { 0 } else { bits(a / b) };
    let byte_step = if steps > 8 { 8 * 12 } else { 0 };
    sign(a) + sign(b) + INTEGER_DIVIDE_BIT * steps - byte_step
}
