//! Numbers as text with no template: PRINT, STR$, WRITE, LIST, HEX$ and BIN$.

use super::decimal::{Decimal, write_exponent};
use super::whole::nearest_integer;

/// The most digits that a number shows, and the most places after the point without an exponent.
const ALL_DIGITS: i32 = 9;
/// PRINT keeps only these in front of an exponent.
const PRINT_DIGITS: i32 = 6;
const LONGEST: usize = "-1.23456789E+10".len();

/// The text that STR$ gives: a space or a minus sign, then the number. PRINT adds a space after it.
pub(crate) fn print_text(value: f64) -> Vec<u8> {
    let mut text = Vec::with_capacity(LONGEST);
    text.push(if value < 0.0 { b'-' } else { b' ' });
    write_magnitude(&mut text, value.abs(), PRINT_DIGITS);
    text
}

/// The text that WRITE and LIST give: no leading space, and all nine digits in front of an exponent.
pub(crate) fn full_text(value: f64) -> Vec<u8> {
    let mut text = Vec::with_capacity(LONGEST);
    if value < 0.0 {
        text.push(b'-');
    }
    write_magnitude(&mut text, value.abs(), ALL_DIGITS);
    text
}

fn write_magnitude(text: &mut Vec<u8>, magnitude: f64, digits_with_exponent: i32) {
    // Scaling a whole number to nine digits is exact, so it can be skipped.
    let whole = nearest_integer(magnitude);
    if magnitude < 1e9 && whole as f64 == magnitude {
        return write_in_base::<10>(text, whole as u32, 1);
    }
    let decimal = Decimal::of(magnitude).without_trailing_zeros();
    if decimal.whole_digits() <= ALL_DIGITS && decimal.exponent >= -ALL_DIGITS {
        write_with_point(text, decimal);
    } else {
        let decimal = decimal.with_length(digits_with_exponent);
        write_with_point(text, Decimal { exponent: 1 - decimal.length(), ..decimal });
        write_exponent(text, decimal.whole_digits() - 1);
    }
}

fn write_with_point(text: &mut Vec<u8>, decimal: Decimal) {
    decimal.write_digits(text, decimal.whole_digits().max(1), 0);
    if decimal.exponent < 0 {
        text.push(b'.');
        decimal.write_digits(text, 0, decimal.exponent);
    }
}

fn write_in_base<const BASE: u32>(text: &mut Vec<u8>, mut value: u32, width: usize) {
    let length = value.checked_ilog(BASE).map_or(0, |log| log as usize + 1).max(width);
    let start = text.len();
    text.resize(start + length, 0);
    for column in text[start..].iter_mut().rev() {
        *column = b"0123456789ABCDEF"[(value % BASE) as usize];
        value /= BASE;
    }
}

fn based_text<const BASE: u32>(value: u16, width: u8) -> Vec<u8> {
    let mut text = Vec::with_capacity(16);
    write_in_base::<BASE>(&mut text, value.into(), width.max(1).into());
    text
}

/// HEX$: zeros pad it to `width`, and it is never cut. BASIC allows widths up to 16.
pub(crate) fn hex_text(value: u16, width: u8) -> Vec<u8> {
    based_text::<16>(value, width)
}

/// BIN$, with the same widths as [`hex_text`].
pub(crate) fn binary_text(value: u16, width: u8) -> Vec<u8> {
    based_text::<2>(value, width)
}
