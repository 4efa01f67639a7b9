//! Between numbers and decimal digits: printing, reading and ROUND.

use super::arithmetic::{bits, divide, exponent, floor, is_integer, multiply, to_real};
use crate::number::nearest_real;

const REAL_TO_DIGITS: u32 = 1885;
const ZERO_TO_DIGITS: u32 = 44;
const INSERT_POINT: u32 = 86;
const DROP_DIGIT: u32 = 21;
const DOUBLE_BIT: u32 = 3;
const DOUBLE_DIGIT_PAIR: u32 = 19;

const READ: u32 = 268;
const READ_DIGIT: u32 = 144;
const READ_REAL: u32 = 496;
const READ_BASED_DIGIT: u32 = 161;

const ROUND_PLACES: u32 = 164;

/// Multiplying by ten to a power, or dividing if that is negative, 13 powers at most in a step.
/// Gives the cost and the result.
fn scale(mut value: f64, power: i32) -> (u32, f64) {
    let (mut cost, mut remaining) = (0, power.abs());
    while remaining > 0 {
        let factor = 10_f64.powi(remaining.min(13));
        cost += if power > 0 { multiply(factor, value) } else { divide(value, factor) };
        value = nearest_real(if power > 0 { value * factor } else { value / factor }).unwrap_or(0.0);
        remaining -= 13;
    }
    (cost, value)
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
    let (scaling, scaled) = scale(value.abs(), power);
    let (correction, scaled) = scale(scaled, if scaled >= 999_999_999.5 { -1 } else { 0 });
    let digits = scaled.round() as u64;
    let zeros = (1..9).take_while(|&count| digits.is_multiple_of(10_u64.pow(count))).count() as u32;
    let places = if value.fract() == 0.0 { 0 } else { INSERT_POINT };
    REAL_TO_DIGITS + places + scaling + correction + DROP_DIGIT * zeros
}

/// Reading `value` from `text`, as VAL, READ and INPUT do.
pub(crate) fn text_to_number(text: &[u8], value: f64, integer: bool) -> u32 {
    let length = text.iter().filter(|byte| byte.is_ascii_alphanumeric()).count() as u32;
    match text {
        [] => 0,
        [b'&', ..] => READ_BASED_DIGIT * length,
        _ if integer => READ + READ_DIGIT * length,
        _ => {
            let fraction = text.iter().skip_while(|&&byte| byte != b'.').skip(1);
            let places = fraction.take_while(|byte| byte.is_ascii_digit()).count().min(30) as i32;
            READ + READ_DIGIT * length + READ_REAL + scale((value * 10_f64.powi(places)).round(), -places).0
        }
    }
}

pub(super) fn round(value: f64, places: i32) -> u32 {
    if places == 0 {
        return floor(value);
    }
    let (scaling, scaled) = scale(value, places);
    let whole = scaled.round();
    ROUND_PLACES + scaling + floor(scaled) + to_real(whole) + scale(whole, -places).0
}
