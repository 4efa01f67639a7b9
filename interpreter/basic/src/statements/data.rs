//! READ and RESTORE.

use super::items::{number_item, text_item};
use crate::Interpreter;
use crate::basic_error::BasicError;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::compile::Operand;
use crate::cost::{self, Walk};
use crate::error::ErrorCode;
use crate::memory::{Cells, Text};
use crate::run::{Flow, pointed_at};
use crate::syntax::scan::BEFORE_PROGRAM;
use crate::syntax::token::Type;
use crate::syntax::token::code::{COLON, END_OF_LINE};
use crate::syntax::tree::Position;

/// Each position is the comma before an item, or else somewhere before the next DATA.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Pointer {
    /// Where the next READ starts. This moves only when a whole READ has succeeded.
    settled: Position,
    reading: Position,
    /// Where the latest READ that failed had got to. A CPC remembers that line, and blames it for a bad item until
    /// the search for DATA enters another line. The first of the pair is where that READ started.
    overrun: Option<(Position, Position)>,
}

impl Default for Pointer {
    fn default() -> Self {
        Self { settled: BEFORE_PROGRAM, reading: BEFORE_PROGRAM, overrun: None }
    }
}

#[derive(Clone, Copy)]
struct Item {
    of_type: Type,
    /// The value as a slot holds it.
    value: f64,
    end: Position,
}

/// The items that have been read at full speed, by where the pointer stood before each.
#[derive(Clone, Default)]
pub(crate) struct KnownItems(Vec<Option<Item>>);

impl KnownItems {
    fn get(&self, before: Position) -> Option<Item> {
        *self.0.get(usize::from(before))?
    }

    fn insert(&mut self, before: Position, item: Item) {
        self.0.resize(self.0.len().max(usize::from(before) + 1), None);
        self.0[usize::from(before)] = Some(item);
    }
}

pub(super) fn restore(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.data.settled = arguments.optional(0).map_or(BEFORE_PROGRAM, |line| line as Position);
    basic.data.overrun = None;
    Ok(Flow::Next)
}

impl Pointer {
    fn before_item(&self, is_first: bool) -> Position {
        if is_first { self.settled } else { self.reading }
    }

    fn pass_item(&mut self, end: Position, is_last: bool) {
        self.reading = end;
        if is_last {
            self.settled = end;
        }
    }
}

/// The search for DATA has run through the last line of the program.
fn exhausted(basic: &mut Interpreter, end: Position) -> ErrorCode {
    basic.data.overrun = Some((basic.data.settled, end));
    ErrorCode::DataExhausted
}

/// Fails if there is nothing left to read. The argument says whether this is a READ's first variable.
pub(crate) fn expect_item(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let before = basic.data.before_item(arguments.number(0) != 0.0);
    if basic.machine.ram[before] != b',' {
        let found = basic.tokens().next_data(before);
        let searched = found.passed.end;
        found.value.ok_or_else(|| exhausted(basic, searched))?;
    }
    Ok(Flow::Next)
}

/// One variable of a READ. The other arguments say whether it is the first, and the last.
pub(crate) fn read(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let place = arguments.place(0);
    let pointer = basic.data.before_item(arguments.number(1) != 0.0);
    let mut before = pointer;
    if basic.machine.ram[before] != b',' {
        let found = basic.tokens().next_data(before);
        let searched = found.passed.end;
        if basic.cache.style.counted {
            basic.charge(Walk::Skip.over(basic.tokens(), found.passed));
        }
        before = found.value.ok_or_else(|| exhausted(basic, searched))?;
    }
    let start = usize::from(before) + 1;
    let end = if place.of_type == Type::String {
        let (item, end) = text_item(basic.tokens().0, start, COLON);
        basic.charge(cost::READ_TEXT + cost::READ_TEXT_BYTE * item.len() as u32);
        basic.memory.slots[place.slot] = Text::at(item.start as u16, item.len() as u8).to_slot();
        end
    } else {
        let (value, end) = number_item(basic, basic.tokens().0, start).require(basic)?;
        basic.charge(cost::READ_NUMBER + if place.of_type == Type::Real { cost::to_real(value) } else { 0 });
        basic.memory.store_number(place, value)?;
        end
    } as Position;
    if !matches!(basic.machine.ram[end], END_OF_LINE | COLON | b',') {
        let hint = "READ could not take this as part of the item; is a number wanted, or a comma missing?";
        let overrun = basic.data.overrun;
        let blamed = match overrun {
            Some((start, reached)) if basic.is_same_line(start, end) => reached,
            _ => end,
        };
        basic.data.overrun = Some((basic.data.settled, blamed));
        return Err(BasicError::new(ErrorCode::SyntaxError, hint).at(blamed));
    }
    basic.data.pass_item(end, arguments.number(2) != 0.0);
    if !basic.cache.style.counted {
        let item = Item { of_type: place.of_type, value: basic.memory.slots[place.slot], end };
        basic.known_items.insert(pointer, item);
    }
    Ok(Flow::Next)
}

impl KnownItems {
    /// Does [`expect_item`] for the fast loop, or gives `None` if the item has not been read before.
    #[inline]
    pub(crate) fn expect(&self, pointer: &Pointer, cells: &Cells, operands: &[Operand]) -> Option<()> {
        let &[Operand::Number(first)] = operands else { return None };
        self.get(pointer.before_item(cells[usize::from(first)] != 0.0)).map(drop)
    }

    /// Does [`read`] for the fast loop, or gives `None` if the item has not been read as this type before.
    #[inline]
    pub(crate) fn read(&self, pointer: &mut Pointer, cells: &mut Cells, operands: &[Operand]) -> Option<()> {
        let &[target, Operand::Number(first), Operand::Number(last)] = operands else { return None };
        let (slot, of_type) = match target {
            Operand::Variable(place) => (place.slot, place.of_type),
            Operand::Element(found) => (pointed_at(cells[usize::from(found.slot)]), found.of_type),
            _ => return None,
        };
        let [is_first, is_last] = [first, last].map(|flag| cells[usize::from(flag)] != 0.0);
        let item = self.get(pointer.before_item(is_first)).filter(|item| item.of_type == of_type)?;
        cells[usize::from(slot)] = item.value;
        pointer.pass_item(item.end, is_last);
        Some(())
    }
}
