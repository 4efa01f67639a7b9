//! Functions of numbers, other than those that are instructions.

use crate::builtin::{Arguments, Operand};
use crate::fault::Fallible;
use crate::memory::integer;
use crate::run::Tools;
use crate::{Interpreter, number};

fn fold(arguments: &Arguments, choose: fn(f64, f64) -> f64) -> Fallible<f64> {
    Ok((1..arguments.0.len()).map(|index| arguments.number(index)).fold(arguments.number(0), choose))
}

pub(super) fn max(_: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    fold(arguments, f64::max)
}

pub(super) fn min(_: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    fold(arguments, f64::min)
}

/// An integer must stay one, so it can overflow.
pub(super) fn round(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    let value = arguments.number(0);
    let rounded = basic.checked(number::round(value, arguments.integer(2)))?;
    if arguments.switch(1) == Some(false) && integer(value).is_ok() {
        integer(rounded)?;
    }
    Ok(rounded)
}

pub(super) fn unt(_: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(arguments.word(0).cast_signed().into())
}

pub(super) fn pi(_: &mut Interpreter, _: &Arguments) -> Fallible<f64> {
    Ok(number::PI)
}

/// 0 repeats the last number, and a negative argument is a seed.
pub(super) fn rnd(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    match arguments.optional(0) {
        Some(0.0) => return Ok(basic.random.last()),
        Some(seed @ ..0.0) => basic.random.seed(seed),
        _ => {}
    }
    Ok(basic.random.next())
}

pub(super) fn quick_rnd(tools: &mut Tools<'_>, operands: &[Operand]) -> Option<f64> {
    match *operands {
        [Operand::Number(argument)] if *tools.cell(argument) <= 0.0 => None,
        _ => Some(tools.random.next()),
    }
}
