//! Functions that make or read strings, other than those that are instructions.

use crate::basic_error::{BasicError, Fallible};
use crate::builtin::{Arguments, PureCall};
use crate::error::ErrorCode;
use crate::memory::{Text, within};
use crate::number::{self, NumberField};
use crate::statements::items::NumberItem;
use crate::{Interpreter, cost};

impl Interpreter {
    /// A copy of a string argument, which stays good when other strings are made.
    pub(crate) fn bytes(&self, text: Text) -> Vec<u8> {
        text.bytes(&self.machine.ram).to_vec()
    }
}

pub(super) fn upper(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Vec<u8>> {
    Ok(arguments.text(0).bytes(&basic.machine.ram).to_ascii_uppercase())
}

pub(super) fn lower(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Vec<u8>> {
    Ok(arguments.text(0).bytes(&basic.machine.ram).to_ascii_lowercase())
}

pub(super) fn space(_: &mut Interpreter, arguments: &Arguments) -> Fallible<Vec<u8>> {
    Ok(vec![b' '; arguments.byte(0).into()])
}

pub(super) fn string(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Vec<u8>> {
    let character = match arguments.optional(1) {
        Some(code) => within(code, 0, 255)? as u8,
        None => basic.first_character(arguments.text(1))?,
    };
    Ok(vec![character; arguments.byte(0).into()])
}

pub(super) fn str(_: &mut Interpreter, arguments: &Arguments) -> Fallible<Vec<u8>> {
    Ok(number::print_text(arguments.number(0)))
}

pub(super) fn hex(_: &mut Interpreter, arguments: &Arguments) -> Fallible<Vec<u8>> {
    Ok(number::hex_text(arguments.word(0), arguments.byte(1)))
}

pub(super) fn bin(_: &mut Interpreter, arguments: &Arguments) -> Fallible<Vec<u8>> {
    Ok(number::binary_text(arguments.word(0), arguments.byte(1)))
}

pub(super) fn dec(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Vec<u8>> {
    let template = arguments.text(1).bytes(&basic.machine.ram);
    match NumberField::parse(template) {
        Ok(Some((field, length))) if length == template.len() => Ok(field.format(arguments.number(0))),
        _ => Err(BasicError::new(
            ErrorCode::ImproperArgument,
            "the template must be one field, such as \"##.##\"",
        )),
    }
}

pub(super) fn val(call: &mut PureCall<'_>) -> Fallible<f64> {
    let item = NumberItem::read(call.text(0).unwrap_or_default(), 0, call.cost.is_some());
    call.cost = Some(item.cost);
    call.warning = item.warning();
    Ok(item.outcome.map_err(|_| ErrorCode::TypeMismatch)?.0)
}

/// Places count from 1.
fn place_of(wanted: &[u8], text: &[u8], start: usize) -> Option<usize> {
    // Strings are short, and a call of `memcmp` would cost more than comparing them.
    let is_at = |rest: &[u8]| wanted.len() <= rest.len() && wanted.iter().zip(rest).all(|(a, b)| a == b);
    (start..=text.len()).find(|place| is_at(&text[place - 1..]))
}

pub(super) fn instr(call: &mut PureCall<'_>) -> Fallible<f64> {
    let first = usize::from(call.number(0).is_some());
    let (Some(text), Some(wanted), None) = (call.text(first), call.text(first + 1), call.text(first + 2))
    else {
        return Err(BasicError::new(
            ErrorCode::SyntaxError,
            "INSTR takes two strings, after a start if wanted",
        ));
    };
    let start = call.number(0).map_or(Ok(1), |start| within(start, 1, 255))? as usize;
    let found = place_of(wanted, text, start);
    let passed = found.unwrap_or(text.len()).saturating_sub(start);
    call.cost = Some(cost::INSTR_PLACE * passed as u32);
    Ok((found.unwrap_or(0) as u8).into())
}
