//! READ and RESTORE.

use super::items::{number_item, text_item};
use crate::Interpreter;
use crate::builtin::Arguments;
use crate::cost::{self, Walk};
use crate::error::ErrorCode;
use crate::fault::Fallible;
use crate::fault::Fault;
use crate::memory::Text;
use crate::run::Flow;
use crate::syntax::scan::BEFORE_PROGRAM;
use crate::syntax::token::Type;
use crate::syntax::token::code::{COLON, END_OF_LINE};
use crate::syntax::tree::Position;

/// Each position is the comma before an item, or else somewhere before the next DATA.
#[derive(Clone)]
pub(crate) struct Pointer {
    /// It moves only when a whole READ has succeeded.
    settled: Position,
    reading: Position,
}

impl Default for Pointer {
    fn default() -> Self {
        Self { settled: BEFORE_PROGRAM, reading: BEFORE_PROGRAM }
    }
}

pub(super) fn restore(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.data.settled = arguments.optional(0).map_or(BEFORE_PROGRAM, |line| line as Position);
    Ok(Flow::Next)
}

impl Pointer {
    fn before_item(&self, is_first: bool) -> Position {
        if is_first { self.settled } else { self.reading }
    }
}

/// Fails if there is nothing left to read. The argument says whether this is a READ's first variable.
pub(crate) fn expect_item(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let before = basic.data.before_item(arguments.number(0) != 0.0);
    if basic.machine.ram[before] != b',' {
        basic.code().next_data(before).value.ok_or(ErrorCode::DataExhausted)?;
    }
    Ok(Flow::Next)
}

/// One variable of a READ. The other arguments say whether it is the first, and the last.
pub(crate) fn read(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let place = arguments.place(0);
    let mut before = basic.data.before_item(arguments.number(1) != 0.0);
    if basic.machine.ram[before] != b',' {
        let found = basic.code().next_data(before);
        if basic.cache.style.counted {
            basic.charge(Walk::Skip.over(basic.code(), found.passed));
        }
        before = found.value.ok_or(ErrorCode::DataExhausted)?;
    }
    let start = usize::from(before) + 1;
    let end = if place.of_type == Type::String {
        let (item, end) = text_item(basic.code().0, start, COLON);
        basic.charge(cost::READ_TEXT + cost::READ_TEXT_BYTE * item.len() as u32);
        basic.memory.slots[place.slot] = Text::at(item.start as u16, item.len() as u8).to_slot();
        end
    } else {
        let (value, end) = number_item(basic, basic.code().0, start).require(basic)?;
        basic.charge(cost::READ_NUMBER + if place.of_type == Type::Real { cost::to_real(value) } else { 0 });
        basic.memory.store_number(place, value)?;
        end
    } as Position;
    if !matches!(basic.machine.ram[end], END_OF_LINE | COLON | b',') {
        let hint = "READ could not take this as part of the item; is a number wanted, or a comma missing?";
        return Err(Fault::new(ErrorCode::SyntaxError, hint).at(end));
    }
    basic.data.reading = end;
    if arguments.number(2) != 0.0 {
        basic.data.settled = end;
    }
    Ok(Flow::Next)
}
