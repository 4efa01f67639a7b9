//! Powers of ten: scaling, ROUND, and the nine digits from which every number is printed.

use super::arithmetic::{divide, multiply, saturated};
use super::real::{BIAS, Real};
use super::whole::{ALL_WHOLE, nearest, nearest_integer};
use super::{MathError, MathResult};

/// Each is a real, so 1E13 is the last: 1E14 needs 33 bits.
const POWERS_OF_TEN: [f64; 14] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13];

/// `value * 10^power`, in the ROM's steps, each of them rounded.
pub(crate) fn scale(mut value: f64, power: i32) -> MathResult {
    let mut remaining = power.unsigned_abs() as usize;
    while remaining > 0 {
        let step = remaining.min(POWERS_OF_TEN.len() - 1);
        let factor = POWERS_OF_TEN[step];
        value = if power > 0 { multiply(value, factor) } else { divide(value, factor) }?;
        remaining -= step;
    }
    Ok(value)
}

/// ROUND. A number that has no digits to lose at that place is returned as it is.
pub(crate) fn round(value: f64, places: i16) -> MathResult {
    if !(-39..=39).contains(&places) {
        return Err(MathError::ImproperArgument);
    }
    let places = i32::from(places);
    Ok(match scale(value, places) {
        Ok(scaled) if scaled.abs() < ALL_WHOLE => saturated(scale(nearest(scaled), -places)),
        _ => value,
    })
}

/// A magnitude as `digits * 10^exponent`.
#[derive(Clone, Copy)]
pub(crate) struct Decimal {
    pub digits: u32,
    pub exponent: i32,
}

impl Decimal {
    /// Nine digits, or none for zero.
    pub fn of(value: f64) -> Self {
        if value == 0.0 {
            return Self { digits: 0, exponent: 0 };
        }
        // 77/256 is the ROM's log10(2).
        let mut exponent = ((Real::of(value).exponent - BIAS) * 77).div_euclid(256) - 9;
        let mut scaled = saturated(scale(value.abs(), -exponent));
        while scaled >= 999_999_999.5 {
            scaled = saturated(divide(scaled, 10.0));
            exponent += 1;
        }
        Self { digits: nearest_integer(scaled) as u32, exponent }
    }

    /// How many digits there are.
    pub fn length(self) -> i32 {
        self.digits.checked_ilog10().map_or(0, |log| log as i32 + 1)
    }

    /// How many digits stand before the point; minus the zeros after it for a small number.
    pub fn whole_digits(self) -> i32 {
        self.length() + self.exponent
    }

    /// Rounds half up to a multiple of `10^exponent`, if it has digits below that.
    pub fn rounded_to(self, exponent: i32) -> Self {
        let Ok(dropped @ 1..) = u32::try_from(exponent - self.exponent) else { return self };
        let digits = 10_u32.checked_pow(dropped).map_or(0, |unit| (self.digits + unit / 2) / unit);
        Self { digits, exponent }
    }

    /// Rounds half up to at most `count` digits, which is at least 1.
    pub fn with_length(self, count: i32) -> Self {
        let rounded = self.rounded_to(self.whole_digits() - count);
        // 999 may have become 1000.
        rounded.rounded_to(rounded.whole_digits() - count)
    }

    pub fn without_trailing_zeros(mut self) -> Self {
        while self.digits != 0 && self.digits.is_multiple_of(10) {
            self = Self { digits: self.digits / 10, exponent: self.exponent + 1 };
        }
        self
    }

    /// Appends the digits that are worth `10^(high - 1)` down to `10^low`, with zeros where it has none.
    pub fn write_digits(self, text: &mut Vec<u8>, high: i32, low: i32) {
        let start = text.len();
        text.resize(start + (high - low).max(0) as usize, b'0');
        let mut digits = self.digits;
        for _ in self.exponent..low {
            digits /= 10;
        }
        for column in text[start..].iter_mut().rev().skip((self.exponent - low).max(0) as usize) {
            *column += (digits % 10) as u8;
            digits /= 10;
        }
    }
}

/// Appends `E+nn` or `E-nn`.
pub(super) fn write_exponent(text: &mut Vec<u8>, exponent: i32) {
    let size = exponent.unsigned_abs() as u8;
    text.extend([b'E', if exponent < 0 { b'-' } else { b'+' }, b'0' + size / 10, b'0' + size % 10]);
}
