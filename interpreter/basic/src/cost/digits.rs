//! Between numbers and decimal digits: printing, reading and ROUND.

use super::arithmetic::{bits, divide, exponent, floor, is_integer, multiply, to_real};

const REAL_TO_DIGITS: u32 = 1911;
const ZERO_TO_DIGITS: u32 = 38;
const INSERT_POINT: u32 = 44;
const DROP_DIGIT: u32 = 20;
const DOUBLE_BIT: u32 = 6;
const DOUBLE_DIGIT_PAIR: u32 = 18;

const READ: u32 = 427;
const READ_CHARACTER: u32 = 139;
const READ_NOTHING: u32 = 80;
const READ_REAL: u32 = 385;
const READ_BASED_CHARACTER: u32 = 162;

const ROUND_PLACES: u32 = 97;

/// Multiplying by ten to a power, or dividing if that is negative, 13 powers at most in a step.
fn scale(mut value: f64, power: i32) -> u32 {
    let (mut cost, mut remaining) = (0, power.abs());
    while remaining > 0 {
        let factor = 10_f64.powi(remaining.min(13));
        cost += if power > 0 { multiply(factor, value) } else { divide(value, factor) };
        value = if power > 0 { value * factor } else { value / factor };
        remaining -= 13;
    }
    cost
}

/// The digits are doubled once for each bit.
pub(super) fn integer_to_text(value: f64) -> u32 {
    if !is_integer(value) {
        return real_to_text(value);
    }
    let pairs: u32 = (0..bits(value)).map(|bit| 1 + bit / 7).sum();
    DOUBLE_BIT * bits(value) + DOUBLE_DIGIT_PAIR * pairs
}

/// A real is first scaled to nine digits, by a guess from its exponent that may be one too many.
pub(super) fn real_to_text(value: f64) -> u32 {
    if value == 0.0 {
        return ZERO_TO_DIGITS;
    }
    let power = 9 - (exponent(value) * 77).div_euclid(256);
    let scaled = value.abs() * 10_f64.powi(power);
    let correction = if scaled >= 999_999_999.5 { divide(scaled, 10.0) } else { 0 };
    let digits = scaled.round() as u64;
    let zeros = (1..9).take_while(|&count| digits.is_multiple_of(10_u64.pow(count))).count() as u32;
    let places = if value.fract() == 0.0 { 0 } else { INSERT_POINT };
    REAL_TO_DIGITS + places + scale(value, power) + correction + DROP_DIGIT * zeros
}

/// Reading `value` from `text`, as VAL, READ and INPUT do.
pub(crate) fn text_to_number(text: &[u8], value: f64, integer: bool) -> u32 {
    let length = text.len() as u32;
    match text {
        [] => READ_NOTHING,
        [b'&', ..] => READ_BASED_CHARACTER * length,
        _ if integer => READ + READ_CHARACTER * length,
        _ => {
            let fraction = text.iter().skip_while(|&&byte| byte != b'.').skip(1);
            let places = fraction.take_while(|byte| byte.is_ascii_digit()).count().min(30) as i32;
            READ + READ_CHARACTER * length + READ_REAL + scale(value * 10_f64.powi(places), -places)
        }
    }
}

pub(super) fn round(value: f64, places: i32) -> u32 {
    if places == 0 {
        return floor(value);
    }
    let scaled = value * 10_f64.powi(places);
    let whole = scaled.round();
    ROUND_PLACES + scale(value, places) + floor(scaled) + to_real(whole) + scale(whole, -places)
}
