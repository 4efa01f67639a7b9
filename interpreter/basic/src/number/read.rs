//! Text to number: the one reader behind literals, VAL, READ and INPUT.

use super::decimal::scale;
use super::real::{WHOLE_EXPONENT, rounded};

/// Later digits only move the decimal exponent.
const SIGNIFICANT_DIGITS: u32 = 12;
/// The ROM holds the decimal exponent in a signed byte.
const LARGEST_EXPONENT: i64 = 127;

/// How a number was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Radix {
    Binary = 2,
    Decimal = 10,
    Hex = 16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reading {
    pub value: f64,
    /// Whether the number fits 16 bits and has no point or exponent.
    pub integer: bool,
    pub radix: Radix,
    /// The bytes used, without any blanks after the number.
    pub length: usize,
}

/// A sign, point or `&` with no digit after it, or a number that is too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ReadFailure {
    /// The CPC gives its Overflow warning (or error, under ON ERROR GOTO) before it treats this as a failure.
    pub overflow: bool,
    /// The bytes used, which the tokeniser stores as they are.
    pub length: usize,
}

/// Reads the number at the start of `text`. Text that cannot begin one reads as 0, with length 0.
pub(crate) fn read(text: &[u8]) -> Result<Reading, ReadFailure> {
    let reader = Reader { text, position: 0 };
    match reader.peek() {
        Some((b'0'..=b'9' | b'.', position)) => Reader { text, position }.decimal(false),
        Some((sign @ (b'+' | b'-'), at)) => Reader { text, position: at + 1 }.decimal(sign == b'-'),
        Some((b'&', at)) => Reader { text, position: at + 1 }.based(),
        _ => Ok(reader.reading(0.0, true, Radix::Decimal)),
    }
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n')
}

/// The significant digits of a decimal number, and how far they must be scaled.
#[derive(Default)]
struct Digits {
    value: u64,
    exponent: i64,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a [u8],
    position: usize,
}

impl Reader<'_> {
    /// The next byte that is not a blank, and where it is.
    #[inline]
    fn peek(&self) -> Option<(u8, usize)> {
        (self.position..self.text.len())
            .map(|position| (self.text[position], position))
            .find(|&(byte, _)| !is_blank(byte))
    }

    /// Moves past blanks and the byte after them, if that is wanted; otherwise stays.
    #[inline]
    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let (byte, position) = self.peek().filter(|&(byte, _)| wanted(byte))?;
        self.position = position + 1;
        Some(byte)
    }

    fn reading(&self, value: f64, integer: bool, radix: Radix) -> Reading {
        Reading { value, integer, radix, length: self.position }
    }

    fn failure(&self, overflow: bool) -> ReadFailure {
        ReadFailure { overflow, length: self.position }
    }

    /// Blanks, then digits with no blanks between them. Saturates.
    fn unbroken_digits(&mut self, radix: Radix) -> Option<u32> {
        self.position = self.peek().map_or(self.text.len(), |(_, position)| position);
        let mut value = None;
        while let Some(digit) =
            self.text.get(self.position).and_then(|&byte| char::from(byte).to_digit(radix as u32))
        {
            value = Some(value.unwrap_or(0_u32).saturating_mul(radix as u32).saturating_add(digit));
            self.position += 1;
        }
        value
    }

    /// What follows an `&`.
    fn based(mut self) -> Result<Reading, ReadFailure> {
        let radix = match self.take(|byte| b"XxHh".contains(&byte)) {
            Some(b'X' | b'x') => Radix::Binary,
            _ => Radix::Hex,
        };
        let value = self.unbroken_digits(radix).ok_or(self.failure(false))?;
        let word = u16::try_from(value).map_err(|_| self.failure(true))?;
        Ok(self.reading(word.cast_signed().into(), true, radix))
    }

    /// Adds a run of digits, which blanks do not end, and returns how many there were.
    #[inline(always)]
    fn gather(&mut self, digits: &mut Digits) -> i64 {
        let mut count = 0;
        for (position, &digit) in self.text.iter().enumerate().skip(self.position) {
            match digit {
                b'0'..=b'9' => self.position = position + 1,
                _ if is_blank(digit) => continue,
                _ => break,
            }
            if digits.value < 10_u64.pow(SIGNIFICANT_DIGITS - 1) {
                digits.value = digits.value * 10 + u64::from(digit - b'0');
            } else {
                digits.exponent += 1;
            }
            count += 1;
        }
        count
    }

    /// An `E` belongs to the number only if digits follow it, so `1ELSE` works.
    #[inline(always)]
    fn exponent(&mut self) -> Option<i64> {
        let mut ahead = *self;
        ahead.take(|byte| matches!(byte, b'E' | b'e'))?;
        let sign = ahead.take(|byte| matches!(byte, b'+' | b'-'));
        let size = match ahead.unbroken_digits(Radix::Decimal)? {
            size @ ..100 => size.into(),
            _ => LARGEST_EXPONENT,
        };
        *self = ahead;
        Some(if sign == Some(b'-') { -size } else { size })
    }

    fn decimal(mut self, negative: bool) -> Result<Reading, ReadFailure> {
        let mut digits = Digits::default();
        let whole_digits = self.gather(&mut digits);
        let places = self.take(|byte| byte == b'.').map(|_| self.gather(&mut digits));
        if whole_digits + places.unwrap_or(0) == 0 {
            return Err(self.failure(false));
        }
        let exponent = self.exponent();
        let signed = if negative { -digits.value.cast_signed() } else { digits.value.cast_signed() };
        if let (None, None, Ok(integer)) = (places, exponent, i16::try_from(signed)) {
            return Ok(self.reading(integer.into(), true, Radix::Decimal));
        }
        let power = digits.exponent - places.unwrap_or(0) + exponent.unwrap_or(0);
        rounded(negative, digits.value, WHOLE_EXPONENT)
            .and_then(|value| scale(value, power.clamp(-LARGEST_EXPONENT, LARGEST_EXPONENT) as i32))
            .map(|value| self.reading(value, false, Radix::Decimal))
            .map_err(|_| self.failure(true))
    }
}
