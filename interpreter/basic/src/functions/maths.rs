//! Functions of numbers, other than those that are instructions.

use crate::basic_error::Fallible;
use crate::builtin::{Arguments, PureCall};
use crate::memory::integer;
use crate::{Interpreter, number};

fn fold(call: &PureCall<'_>, choose: fn(f64, f64) -> f64) -> Fallible<f64> {
    Ok((0..call.count()).filter_map(|index| call.number(index)).reduce(choose).unwrap_or_default())
}

pub(super) fn max(call: &mut PureCall<'_>) -> Fallible<f64> {
    fold(call, f64::max)
}

pub(super) fn min(call: &mut PureCall<'_>) -> Fallible<f64> {
    fold(call, f64::min)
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

pub(super) fn unt(call: &mut PureCall<'_>) -> Fallible<f64> {
    Ok((call.number(0).unwrap_or_default() as u16).cast_signed().into())
}

pub(super) fn pi(_: &mut PureCall<'_>) -> Fallible<f64> {
    Ok(number::PI)
}

/// An argument of 0 repeats the last number, and a negative one is a seed.
pub(super) fn rnd(call: &mut PureCall<'_>) -> Fallible<f64> {
    match call.number(0) {
        Some(0.0) => return Ok(call.random.last()),
        Some(seed @ ..0.0) => call.random.seed(seed),
        _ => {}
    }
    Ok(call.random.next())
}
