//! The firmware's maths entries, served with the arithmetic that BASIC itself uses.
//!
//! A routine works on the real at HL, and on the one at DE if it takes two. Its result replaces the
//! first. The carry is set unless it fails.

use locobas_machine::Micros;
use locobas_machine::firmware::Registers;

use crate::cost;
use crate::number::{self, Angle, MathError, MathResult, Random};
use crate::syntax::keywords::{Keyword, Operator};

const SIGN: u8 = 0x80;
/// What a conversion or a copy takes, which hardly depends on the number.
const CONVERSION: u32 = 120;

/// One call of a maths entry.
pub(crate) struct Calculation<'a> {
    pub(crate) regs: &'a mut Registers,
    /// The bytes at HL and at DE.
    pub(crate) reals: &'a mut [[u8; 5]; 2],
    pub(crate) random: &'a mut Random,
    pub(crate) angle: &'a mut Angle,
}

impl Calculation<'_> {
    /// Does the work of the entry at a jumpblock address, and gives the time that it takes.
    pub(crate) fn run(mut self, entry: u16) -> Option<Micros> {
        let ([x, y], angle) = (self.reals.map(number::from_bytes), *self.angle);
        let operator = |operator, a, b| cost::real_operation(operator, a, b);
        let function = |keyword| cost::function(keyword, x, 0.0, angle);
        let (result, cost) = match entry {
            0xBD79 => {
                (number::scale(x, self.regs.a.cast_signed().into()), operator(Operator::Multiply, 10.0, x))
            }
            0xBD7C => (number::add(x, y), operator(Operator::Plus, x, y)),
            0xBD7F => (Ok(self.random.next()), 1000),
            0xBD82 => (number::subtract(y, x), operator(Operator::Minus, y, x)),
            0xBD85 => (number::multiply(x, y), operator(Operator::Multiply, x, y)),
            0xBD88 => (number::divide(x, y), operator(Operator::Divide, x, y)),
            0xBD8B => (Ok(self.random.last()), CONVERSION),
            0xBD91 => (Ok(number::negate(x)), 0),
            0xBD9A => (Ok(number::PI), CONVERSION),
            0xBD9D => (number::sqr(x), function(Keyword::Sqr)),
            0xBDA0 => (number::power(x, y), operator(Operator::Power, x, y)),
            0xBDA3 => (number::log(x), function(Keyword::Log)),
            0xBDA6 => (number::log10(x), function(Keyword::Log10)),
            0xBDA9 => (number::exp(x), function(Keyword::Exp)),
            0xBDAC => (number::sin(x, angle), function(Keyword::Sin)),
            0xBDAF => (number::cos(x, angle), function(Keyword::Cos)),
            0xBDB2 => (number::tan(x, angle), function(Keyword::Tan)),
            0xBDB5 => (number::atn(x, angle), function(Keyword::Atn)),
            _ => return self.convert(entry, x, y).then_some(CONVERSION.into()),
        };
        self.store(result);
        Some(cost.into())
    }

    /// The entries that move, convert or compare numbers, or that change a setting.
    fn convert(&mut self, entry: u16, x: f64, y: f64) -> bool {
        let [a, b, c, d, _] = self.reals[0];
        let whole = f64::from(u32::from_le_bytes([a, b, c, d]));
        match entry {
            0xBD61 => {
                self.reals[0] = self.reals[1];
                self.regs.set_carry(true);
            }
            0xBD64 => {
                self.reals[1] = number::to_bytes(self.signed(self.regs.hl().into()));
                self.regs.set_hl(self.regs.de());
            }
            0xBD67 => self.store(Ok(self.signed(whole))),
            0xBD6A => self.report_integer(x),
            0xBD6D => self.report_binary(x, number::fix(x.abs() + 0.5)),
            0xBD70 => self.report_binary(x, number::fix(x).abs()),
            0xBD73 => self.report_binary(x, number::int(x).abs()),
            0xBD76 => self.report_decimal(x),
            0xBD8E => self.report_order(x, y),
            0xBD94 => self.report_order(x, 0.0),
            0xBD97 => *self.angle = if self.regs.a == 0 { Angle::Radians } else { Angle::Degrees },
            // C is a fifth byte, below the other four.
            0xBDB8 => self.store(Ok(self.signed(whole * 256.0 + f64::from(self.regs.c)))),
            0xBDBB => *self.random = Random::default(),
            0xBDBE => self.random.seed(x),
            _ => return false,
        }
        true
    }

    /// The real nearest to a magnitude, with the sign that is in bit 7 of A.
    fn signed(&self, magnitude: f64) -> f64 {
        let real = number::nearest_real(magnitude).unwrap_or_default();
        if self.regs.a & SIGN == 0 { real } else { number::negate(real) }
    }

    /// After a failure, the zero flag means a division by zero and the sign flag an overflow.
    fn store(&mut self, result: MathResult) {
        if let Ok(value) | Err(MathError::Overflow(value) | MathError::DivisionByZero(value)) = result {
            self.reals[0] = number::to_bytes(value);
        }
        self.regs.f = if matches!(result, Err(MathError::Overflow(_))) { SIGN } else { 0 };
        self.regs.set_carry(result.is_ok());
        self.regs.set_zero(matches!(result, Err(MathError::DivisionByZero(_))));
    }

    /// A is &FF, 0 or 1, with the flags of a comparison.
    fn report_order(&mut self, x: f64, y: f64) {
        self.regs.a = (i8::from(x > y) - i8::from(x < y)).cast_unsigned();
        self.regs.f = self.regs.a & SIGN;
        self.regs.set_carry(x < y);
        self.regs.set_zero(x == y);
    }

    /// HL gets the rounded magnitude. The sign is in bit 7 of A, and in the sign flag.
    fn report_integer(&mut self, x: f64) {
        let magnitude = number::fix(x.abs() + 0.5);
        self.regs.a = if x == 0.0 { 0 } else { self.reals[0][3] };
        self.regs.f = self.regs.a & SIGN;
        self.regs.set_carry(magnitude <= u16::MAX.into());
        if self.regs.carry() {
            self.regs.set_hl(magnitude as u16);
        }
    }

    /// Replaces the real with a magnitude of four bytes. B gets the sign, and C the bytes that count.
    fn report_binary(&mut self, x: f64, magnitude: f64) {
        self.regs.set_carry(magnitude <= u32::MAX.into());
        if self.regs.carry() {
            let magnitude = magnitude as u32;
            self.reals[0][..4].copy_from_slice(&magnitude.to_le_bytes());
            self.regs.b = if x < 0.0 { SIGN } else { 0 };
            self.regs.c = magnitude.checked_ilog2().map_or(1, |bit| bit as u8 / 8 + 1);
        }
    }

    /// The magnitude is the number's digits, and E the power of ten that they are worth. HL points at
    /// their highest byte, and B is the sign as a comparison gives it.
    fn report_decimal(&mut self, x: f64) {
        let number::Decimal { digits, exponent } = number::Decimal::of(x);
        self.report_order(x, 0.0);
        self.report_binary(x, digits.into());
        (self.regs.b, self.regs.e) = (self.regs.a, exponent as u8);
        self.regs.set_hl(self.regs.hl().wrapping_add((self.regs.c - 1).into()));
    }
}
