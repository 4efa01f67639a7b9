//! Functions of numbers, other than those that are instructions.

use crate::builtin::Arguments;
use crate::fault::Fallible;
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

pub(super) fn fix(_: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(number::fix(arguments.number(0)))
}

pub(super) fn sgn(_: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok((arguments.number(0).total_cmp(&0.0) as i8).into())
}

pub(super) fn round(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    basic.checked(number::round(arguments.number(0), arguments.integer(1)))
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
