//! Commands that work on the program. Each ends at the prompt, even if a program gives it.

use std::ops::RangeInclusive;

use crate::Interpreter;
use crate::basic_error::BasicError;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::error::ErrorCode;
use crate::program::Renumbering;
use crate::run::Flow;
use crate::run::{Ending, Waiting};

/// The range whose ends are the arguments from `index` on.
pub(super) fn lines(arguments: &Arguments, index: usize) -> Fallible<RangeInclusive<u16>> {
    let range = arguments.word(index)..=arguments.word(index + 1);
    if range.is_empty() {
        return Err(BasicError::new(ErrorCode::ImproperArgument, "the lower line number comes first"));
    }
    Ok(range)
}

fn line_number(arguments: &Arguments, index: usize, default: u16) -> u16 {
    arguments.optional(index).map_or(default, |number| number as u16)
}

pub(super) fn list(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let lines = basic.program().range(lines(arguments, 0)?).map(|line| line.shown()).collect();
    Ok(Flow::Wait(Waiting::Listing(lines)))
}

pub(super) fn delete(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let mut program = basic.program();
    program.delete(lines(arguments, 0)?);
    basic.replace_program(&program)?;
    basic.note_edit();
    Ok(Flow::Finish(Ending::Ready))
}

pub(super) fn renum(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let usual = Renumbering::default();
    let plan = Renumbering {
        new: line_number(arguments, 0, usual.new),
        old: line_number(arguments, 1, usual.old),
        step: line_number(arguments, 2, usual.step),
    };
    let mut program = basic.program();
    let undefined = program.renumber(plan)?;
    // No token changes its length, so every position still holds, and CONT still works.
    basic.overwrite_program(&program);
    basic.note_edit();
    for reference in undefined {
        basic.announce(&format!("Undefined line {}", reference.target), Some(reference.line));
    }
    Ok(Flow::Finish(Ending::Ready))
}

pub(super) fn new(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.new_program();
    basic.edit_state.settle();
    Ok(Flow::Finish(Ending::Ready))
}

pub(super) fn edit(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.edit(arguments.word(0))
}

pub(super) fn auto(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    Ok(basic.auto(line_number(arguments, 0, 10), line_number(arguments, 1, 10)))
}
