//! Functions that make or read strings, other than those that are instructions.

use crate::builtin::{Argument, Arguments, Operand};
use crate::error::ErrorCode;
use crate::fault::{Fallible, Fault};
use crate::memory::Text;
use crate::number::{self, NumberField};
use crate::run::{Tools, within};
use crate::statements::items::number_item;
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
        _ => {
            Err(Fault::new(ErrorCode::ImproperArgument, "the template must be one field, such as \"##.##\""))
        }
    }
}

pub(super) fn val(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(number_item(basic, arguments.text(0).bytes(&basic.machine.ram), 0).require(basic)?.0)
}

pub(super) fn quick_val(Tools { texts, .. }: &mut Tools<'_>, operands: &[Operand]) -> Option<f64> {
    let [Operand::Text(text)] = operands else { return None };
    let value = number::read(texts.peek(text.slot, 0).bytes(texts.ram)).ok()?.value;
    texts.take(text.slot);
    Some(value)
}

/// Places count from 1.
fn place_of(wanted: &[u8], text: &[u8], start: usize) -> Option<usize> {
    // Strings are short, and a call of `memcmp` would cost more than comparing them.
    let is_at = |rest: &[u8]| wanted.len() <= rest.len() && wanted.iter().zip(rest).all(|(a, b)| a == b);
    (start..=text.len()).find(|place| is_at(&text[place - 1..]))
}

pub(super) fn quick_instr(tools: &mut Tools<'_>, operands: &[Operand]) -> Option<f64> {
    let (start, text, wanted) = match *operands {
        [Operand::Text(text), Operand::Text(wanted)] => (1, text, wanted),
        [Operand::Number(start), Operand::Text(text), Operand::Text(wanted)] => {
            (number::to_index(*tools.cell(start), 256).filter(|&start| start > 0)?, text, wanted)
        }
        _ => return None,
    };
    let [wanted, text] = [wanted, text].map(|operand| tools.texts.take(operand.slot));
    let ram = &*tools.texts.ram;
    Some((place_of(wanted.bytes(ram), text.bytes(ram), start.into()).unwrap_or(0) as u8).into())
}

pub(super) fn instr(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    let (start, texts) = match arguments.0[..] {
        [Argument::Text(text), Argument::Text(wanted)] => (1, [text, wanted]),
        [Argument::Number(start), Argument::Text(text), Argument::Text(wanted)] => {
            (within(start, 1, 255)? as usize, [text, wanted])
        }
        _ => {
            return Err(Fault::new(
                ErrorCode::SyntaxError,
                "INSTR takes two strings, after a start if wanted",
            ));
        }
    };
    let [text, wanted] = texts.map(|text| text.bytes(&basic.machine.ram));
    let found = place_of(wanted, text, start);
    let passed = found.unwrap_or(text.len()).saturating_sub(start);
    basic.charge(cost::INSTR_PLACE * passed as u32);
    Ok(found.unwrap_or(0) as f64)
}
