//! The part of an operation's cost that depends on its operands. Only counted code has meters.

use locobas_machine::Ram;

use super::arithmetic::{self, is_integer, to_integer, to_real};
use super::storage::{COPY, DUPLICATE, new_text};
use super::syntax::{ON_LINE_LEFT, ON_LINE_PASSED};
use super::{digits, series};
use crate::memory::{Memory, STACK, Slot};
use crate::number::Angle;
use crate::syntax::keywords::{Keyword, Operator};

const OVERFLOW: u32 = 25;
/// ABS, SGN, MAX and the like call the firmware for a real, and not for an integer.
const INSPECT_REAL: u32 = 88;
const COMPARE_REALS: u32 = 184;
const CHARACTER_COMPARED: u32 = 19;

/// What is about to be done with up to two operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meter {
    ToReal,
    ToInteger,
    Integer(Operator),
    Real(Operator),
    /// A function whose first argument is a real.
    RealFunction(Keyword),
    IntegerDigits,
    RealDigits,
    /// ON with a selector and so many lines.
    On {
        gosub: bool,
    },
    /// A variable that may not exist yet, and the cost of searching for it in vain.
    Unset,
    CompareText,
    /// A string is to be assigned, which copies it unless it is part of the program.
    Duplicate,
    /// A function, or else a join, has just left a new string on the stack.
    NewText(Option<Keyword>),
}

impl Meter {
    pub(crate) fn read(self, a: Slot, b: Slot, memory: &mut Memory, ram: &mut Ram, angle: Angle) -> u32 {
        let (x, y) = (memory.slots[a], memory.slots[b]);
        match self {
            Self::ToReal => to_real(x),
            Self::ToInteger => to_integer(x),
            Self::Integer(operator) => integer_operation(operator, x, y),
            Self::Real(operator) => real_operation(operator, x, y),
            Self::RealFunction(keyword) => function(keyword, x, y, angle),
            Self::IntegerDigits => digits::integer_to_text(x),
            Self::RealDigits => digits::real_to_text(x),
            Self::On { .. } if x == 0.0 || x > y => ON_LINE_PASSED * y as u32,
            Self::On { gosub } => {
                let call = if gosub { Keyword::Gosub.cost() } else { 0 };
                ON_LINE_PASSED * (x - 1.0) as u32 + ON_LINE_LEFT * (y - x) as u32 + call
            }
            Self::Unset if memory.variables.exists(a) => 0,
            Self::Unset => y as u32,
            Self::CompareText => {
                let texts = memory.workspace(ram);
                let [left, right] =
                    [texts.peek(a, (b == STACK).into()), texts.peek(b, 0)].map(|text| text.bytes(texts.ram));
                CHARACTER_COMPARED * left.iter().zip(right).take_while(|(a, b)| a == b).count() as u32
            }
            Self::Duplicate => match memory.workspace(ram).peek(a, 0) {
                text if text.length == 0 || text.address < memory.program_end() => 0,
                text => DUPLICATE + new_text(text.length, COPY),
            },
            Self::NewText(maker) => new_text(memory.workspace(ram).peek(STACK, 0).length, byte_rate(maker)),
        }
    }
}

/// What does not fit an integer is done again in reals.
fn integer_operation(operator: Operator, a: f64, b: f64) -> u32 {
    let (cost, result) = match operator {
        Operator::Plus => (0, a + b),
        Operator::Minus => (0, a - b),
        Operator::Multiply => (arithmetic::multiply_integers(a, b), a * b),
        Operator::Mod | Operator::IntegerDivide => return arithmetic::divide_integers(a, b),
        _ => return 0,
    };
    if [a, b, result].into_iter().all(is_integer) {
        return cost;
    }
    OVERFLOW + to_real(a) + to_real(b) + real_operation(operator, a, b)
}

pub(crate) fn real_operation(operator: Operator, a: f64, b: f64) -> u32 {
    match operator {
        Operator::Plus => arithmetic::add(a, b),
        Operator::Minus => arithmetic::add(a, -b),
        Operator::Multiply => arithmetic::multiply(a, b),
        Operator::Divide => arithmetic::divide(a, b),
        Operator::Power => series::power(a, b),
        _ => arithmetic::compare(a, b),
    }
}

pub(crate) fn function(keyword: Keyword, x: f64, y: f64, angle: Angle) -> u32 {
    match keyword {
        Keyword::Sin => series::sine(x, angle, 0.0),
        Keyword::Cos => series::sine(x, angle, 0.5),
        Keyword::Tan => series::tangent(x, angle),
        Keyword::Atn => series::arctangent(x, angle),
        Keyword::Log | Keyword::Log10 => series::logarithm(x),
        Keyword::Exp => series::exponential(x),
        Keyword::Sqr => series::power(x, 0.5),
        Keyword::Int | Keyword::Fix => arithmetic::floor(x),
        Keyword::Round => digits::round(x, y as i32),
        Keyword::Abs if x < 0.0 => 2 * INSPECT_REAL,
        Keyword::Max | Keyword::Min => COMPARE_REALS,
        Keyword::Abs | Keyword::Sgn | Keyword::Rnd => INSPECT_REAL,
        _ => 0,
    }
}

/// What a string function spends on each byte of its result.
fn byte_rate(maker: Option<Keyword>) -> u32 {
    match maker {
        Some(Keyword::Upper | Keyword::Lower) => 44,
        Some(Keyword::String | Keyword::Space) => 10,
        Some(Keyword::Hex) => 70,
        Some(Keyword::Bin) => 51,
        Some(Keyword::Str) => 26,
        Some(Keyword::Dec) => 19,
        _ => COPY,
    }
}
