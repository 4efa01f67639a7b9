//! The numeric field of PRINT USING and DEC$, such as `**$#,###.##-` or `+#.##^^^^`.

use super::MathError;
use super::decimal::{Decimal, write_exponent};

/// The most characters in a field, not counting `^^^^` or a sign at its end, and the most digits it shows.
const WIDEST: usize = 20;
const POUND: u8 = 0xA3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct NumberField {
    /// The columns before the point, with those of `+`, `**`, `$$` and commas.
    width: usize,
    /// The digits after the point, if there is one.
    places: Option<usize>,
    /// What stands for the sign of a number that is not negative.
    plus: Option<u8>,
    sign_follows: bool,
    currency: Option<u8>,
    asterisks: bool,
    commas: bool,
    exponent: bool,
}

/// A number split for printing: `whole` digits of `decimal` stand before the point.
struct Layout {
    decimal: Decimal,
    whole: i32,
    places: Option<usize>,
    exponent: Option<i32>,
    /// False when the field had to be changed to show the number.
    fits: bool,
}

impl NumberField {
    /// The field at the very start of `template`, if one begins there, and its length.
    /// A field that is too wide is an Improper argument, even with no number left to print.
    pub(crate) fn parse(template: &[u8]) -> Result<Option<(Self, usize)>, MathError> {
        let mut field = Self::default();
        let mut rest = template;
        if let [b'+', after @ ..] = rest {
            (field.plus, rest) = (Some(b'+'), after);
        }
        (field.asterisks, field.currency, rest) = match rest {
            [b'#', ..] | [b'.', b'#', ..] => (false, None, rest),
            [b'*', b'*', symbol @ (b'$' | POUND), after @ ..] => (true, Some(*symbol), after),
            [b'*', b'*', after @ ..] => (true, None, after),
            [b'$', b'$', after @ ..] | [POUND, POUND, after @ ..] => (false, Some(rest[0]), after),
            _ => return Ok(None),
        };
        while let [column @ (b'#' | b','), after @ ..] = rest {
            field.commas |= *column == b',';
            rest = after;
        }
        field.width = template.len() - rest.len();
        if let [b'.', after @ ..] = rest {
            let places = after.iter().take_while(|&&column| column == b'#').count();
            (field.places, rest) = (Some(places), &after[places..]);
        }
        if template.len() - rest.len() > WIDEST {
            return Err(MathError::ImproperArgument);
        }
        if let Some(after) = rest.strip_prefix(b"^^^^") {
            (field.exponent, rest) = (true, after);
        }
        if let (None, [sign @ (b'+' | b'-'), after @ ..]) = (field.plus, rest) {
            field.plus = Some(if *sign == b'+' { b'+' } else { b' ' });
            (field.sign_follows, rest) = (true, after);
        }
        Ok(Some((field, template.len() - rest.len())))
    }

    /// The number in this field. One that does not fit is written in full after a `%`.
    pub(crate) fn format(&self, value: f64) -> Vec<u8> {
        let decimal = Decimal::of(value);
        let layout = if self.exponent || decimal.whole_digits() > WIDEST as i32 {
            self.scientific(decimal)
        } else {
            self.fixed(decimal)
        };
        let negative = value < 0.0 && layout.decimal.digits != 0;
        let sign = if negative { Some(b'-') } else { self.plus };
        let (leading_sign, trailing_sign) = if self.sign_follows { (None, sign) } else { (sign, None) };

        let mut front: Vec<u8> = leading_sign.into_iter().chain(self.currency).collect();
        // The ROM forgets a leading `+` when it looks for room for this zero.
        if layout.whole == 0 && self.width > self.reserved(negative || layout.exponent.is_some()) {
            front.push(b'0');
        }
        for place in (0..layout.whole).rev() {
            layout.decimal.write_digits(&mut front, place + 1, place);
            if self.commas && place > 0 && place % 3 == 0 {
                front.push(b',');
            }
        }

        let mut text = Vec::new();
        if !layout.fits || front.len() > self.width {
            text.push(b'%');
        }
        let padding = if self.asterisks { b'*' } else { b' ' };
        text.extend(std::iter::repeat_n(padding, self.width.saturating_sub(front.len())));
        text.extend(front);
        if let Some(places) = layout.places {
            text.push(b'.');
            layout.decimal.write_digits(&mut text, 0, -(places as i32).min(WIDEST as i32 - layout.whole));
        }
        if let Some(exponent) = layout.exponent {
            write_exponent(&mut text, exponent);
        }
        text.extend(trailing_sign);
        text
    }

    /// The columns before the point that digits cannot use.
    fn reserved(&self, with_sign: bool) -> usize {
        usize::from(self.currency.is_some()) + usize::from(with_sign && !self.sign_follows)
    }

    fn fixed(&self, decimal: Decimal) -> Layout {
        let decimal = decimal.rounded_to(-(self.places.unwrap_or(0) as i32));
        Layout {
            decimal,
            whole: decimal.whole_digits().max(0),
            places: self.places,
            exponent: None,
            fits: true,
        }
    }

    /// Fills the columns before the point with digits, always leaving one for a sign.
    fn scientific(&self, decimal: Decimal) -> Layout {
        let room = self.width.checked_sub(self.reserved(true));
        let (columns, places, shows_a_digit) = match (room.unwrap_or(0), self.places) {
            (0, None) => (1, None, false),
            (0, Some(0)) => (0, Some(1), false),
            (columns, places) => (columns, places, true),
        };
        let fits = self.exponent && room.is_some() && shows_a_digit;
        if decimal.digits == 0 {
            return Layout { decimal, whole: 0, places, exponent: Some(0), fits };
        }
        let whole = (if self.commas { columns - columns / 4 } else { columns }) as i32;
        let decimal = decimal.with_length(whole + places.unwrap_or(0) as i32);
        let exponent = decimal.whole_digits() - whole;
        let decimal = Decimal { exponent: decimal.exponent - exponent, ..decimal };
        Layout { decimal, whole, places, exponent: Some(exponent), fits }
    }
}
