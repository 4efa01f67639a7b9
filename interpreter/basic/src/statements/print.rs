//! The items of PRINT and WRITE.

use super::output::SHOW_GLYPH;
use crate::Interpreter;
use crate::basic_error::Fallible;
use crate::builtin::Argument;
use crate::builtin::Arguments;
use crate::number;
use crate::run::Flow;

/// How many places a string takes, up to its first control code.
fn visible_length(mut text: &[u8]) -> u8 {
    let mut length: u8 = 0;
    while let [b' '..=255, rest @ ..] | [SHOW_GLYPH, _, rest @ ..] = text {
        (text, length) = (rest, length + 1);
    }
    length
}

/// Anything fits at the start of a line.
fn fits(basic: &mut Interpreter, length: u8) -> bool {
    let used = basic.column() - 1;
    basic
        .line_width()
        .is_none_or(|width| used == 0 || used.checked_add(length).is_some_and(|end| end <= width))
}

pub(crate) fn value(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let text = match arguments.get(0) {
        Argument::Number(value) => {
            let mut text = number::print_text(value);
            text.push(b' ');
            text
        }
        _ => basic.bytes(arguments.text(0)),
    };
    if !fits(basic, visible_length(&text)) {
        basic.new_line()?;
    }
    basic.print_text(&text)?;
    Ok(Flow::Next)
}

/// Moves to the next zone if all of that zone fits on the line.
pub(crate) fn comma(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    let zone = basic.output.zone;
    let gap = zone - (basic.column() - 1) % zone;
    if fits(basic, gap.wrapping_add(zone)) {
        basic.print_spaces(gap)?
    } else {
        basic.new_line()?
    }
    Ok(Flow::Next)
}

/// The argument of SPC or TAB, wrapped to the width of the line.
fn wrapped(basic: &mut Interpreter, count: i16) -> u8 {
    let count = count.max(0);
    basic.line_width().map_or(count, |width| count % i16::from(width)) as u8
}

pub(crate) fn spaces(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let count = wrapped(basic, arguments.integer(0));
    basic.print_spaces(count)?;
    Ok(Flow::Next)
}

pub(crate) fn tab(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let before = wrapped(basic, arguments.integer(0).wrapping_sub(1));
    match before.checked_sub(basic.column() - 1) {
        Some(gap) => basic.print_spaces(gap)?,
        None => {
            basic.new_line()?;
            basic.print_spaces(before)?;
        }
    }
    Ok(Flow::Next)
}

pub(crate) fn end_line(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.new_line()?;
    Ok(Flow::Next)
}

pub(crate) fn write_value(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let text = match arguments.get(0) {
        Argument::Number(value) => number::full_text(value),
        _ => [b"\"", arguments.text(0).bytes(&basic.machine.ram), b"\""].concat(),
    };
    basic.print_text(&text)?;
    Ok(Flow::Next)
}

pub(crate) fn write_comma(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.print_text(b",")?;
    Ok(Flow::Next)
}
