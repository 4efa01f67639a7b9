//! What BASIC's own work costs a real CPC, in microseconds. The firmware's part is the machine's to charge.
//!
//! Most of a statement's cost is known when it is compiled. The functions that take values give the rest.

use crate::compile::Series;
use crate::syntax::keywords::{Keyword, Operator};
use crate::syntax::token::Type;

pub(crate) const LINE: u32 = 40;
pub(crate) const STATEMENT: u32 = 110;
pub(crate) const READ_VARIABLE: u32 = 80;
pub(crate) const BRACKETS: u32 = 200;
pub(crate) const NEGATE: u32 = 250;
pub(crate) const TO_INTEGER: u32 = 330;
pub(crate) const TO_REAL: u32 = 210;
pub(crate) const ADDRESS: u32 = 400;
pub(crate) const ARGUMENT: u32 = 190;
pub(crate) const STREAM: u32 = 350;
pub(crate) const TEST: u32 = 170;
pub(crate) const ON: u32 = 450;
pub(crate) const USER_CALL: u32 = 650;
pub(crate) const PARAMETER: u32 = 700;
pub(crate) const OVERWRITE: u32 = 700;
pub(crate) const BAR_COMMAND: u32 = 1500;
pub(crate) const PRINT_ITEM: u32 = 350;
pub(crate) const NEXT_INTEGER: u32 = 330;
pub(crate) const NEXT_REAL: u32 = 940;
pub(crate) const EVENT: u32 = 600;

pub(crate) fn constant(real: bool) -> u32 {
    if real { 140 } else { 90 }
}

pub(crate) fn literal_text(length: usize) -> u32 {
    200 + 15 * length as u32
}

/// Stepping over a name that has been looked up before.
pub(crate) fn name(length: usize) -> u32 {
    130 + 9 * length as u32
}

/// Looking a name up.
pub(crate) fn search(length: usize) -> u32 {
    400 + 35 * length as u32
}

pub(crate) fn element(dimensions: usize) -> u32 {
    60 + 540 * dimensions as u32
}

pub(crate) fn assignment(of_type: Type) -> u32 {
    match of_type {
        Type::Integer => 215,
        Type::Real => 250,
        Type::String => 400,
    }
}

pub(crate) fn operator(operator: Operator, real: bool) -> u32 {
    match (operator, real) {
        (Operator::Plus | Operator::Minus, false) => 410,
        (Operator::Multiply, false) => 530,
        (Operator::Mod | Operator::IntegerDivide, _) => 860,
        (Operator::And | Operator::Or | Operator::Xor, _) => 430,
        (Operator::Plus | Operator::Minus | Operator::Multiply | Operator::Divide | Operator::Power, _) => {
            390
        }
        (_, false) => 480,
        (_, true) => 600,
    }
}

pub(crate) fn text_operator(operator: Operator) -> u32 {
    if operator == Operator::Plus { 500 } else { 420 }
}

/// Passing over the tokens of a branch that is not taken.
pub(crate) fn skip(tokens: u32) -> u32 {
    55 * tokens
}

/// Searching through tokens for a NEXT, a WEND or DATA.
pub(crate) fn search_text(tokens: u32) -> u32 {
    65 * tokens
}

/// Passing over a remark, DATA or a definition.
pub(crate) fn pass_over(tokens: u32, bytes: u16) -> u32 {
    50 * tokens + 9 * u32::from(bytes)
}

/// Forgetting where each mention's variable is, in a program of this many bytes.
pub(crate) fn unbind(bytes: u16) -> u32 {
    35 * u32::from(bytes)
}

pub(crate) fn add(a: f64, b: f64) -> u32 {
    if a == 0.0 || b == 0.0 { 100 } else { 380 }
}

pub(crate) fn multiply(a: f64, b: f64) -> u32 {
    match (a == 0.0 || b == 0.0, b.fract() == 0.0) {
        (true, _) => 100,
        (_, true) => 550,
        _ => 1510,
    }
}

pub(crate) fn divide(a: f64, _divisor: f64) -> u32 {
    if a == 0.0 { 100 } else { 1590 }
}

pub(crate) fn power(_base: f64, exponent: f64) -> u32 {
    if exponent.fract() == 0.0 && exponent.abs() < 39.0 { 2600 } else { 27_000 }
}

pub(crate) fn series(function: Series, value: f64) -> u32 {
    match function {
        _ if value == 0.0 => 100,
        Series::Sin | Series::Cos => 14_200,
        Series::Tan => 29_800,
        Series::Atn => 21_300,
        Series::Sqr => 26_000,
        Series::Exp => 12_700,
        Series::Log | Series::Log10 => 12_300,
    }
}

pub(crate) fn number_to_text(value: f64) -> u32 {
    if value.fract() == 0.0 && value.abs() < 32768.0 { 1200 } else { 5300 }
}

pub(crate) fn text_to_number(length: usize, integer: bool) -> u32 {
    300 + 330 * length as u32 + if integer { 0 } else { 1300 }
}

/// Copying or clearing so many bytes.
pub(crate) fn bytes(count: u32) -> u32 {
    7 * count
}

/// A keyword's own work, apart from its arguments.
pub(crate) fn keyword(keyword: Keyword) -> u32 {
    match keyword {
        Keyword::Goto => 50,
        Keyword::Gosub => 150,
        Keyword::Return => 120,
        Keyword::For => 1400,
        Keyword::While => 600,
        Keyword::Wend => 330,
        Keyword::Print | Keyword::Input | Keyword::Read => 600,
        Keyword::Locate | Keyword::Pen | Keyword::Paper | Keyword::Cls => 490,
        Keyword::Sound => 2200,
        Keyword::Round => 3100,
        Keyword::Int | Keyword::Fix => 740,
        Keyword::Rnd => 1280,
        Keyword::Time | Keyword::Mid | Keyword::Left | Keyword::Right | Keyword::Max | Keyword::Min => 520,
        Keyword::Poke => 20,
        _ => 220,
    }
}
