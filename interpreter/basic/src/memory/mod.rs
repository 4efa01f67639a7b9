//! BASIC's use of memory: the program, then variables, then arrays, and strings growing down from HIMEM.
//!
//! Every variable takes up its true room, so `@` and FRE are a CPC's. Its value lives in a [`Slots`]
//! entry instead of RAM, and [`gate`] keeps up the appearance. The text of strings is really in RAM.

mod arrays;
mod bus;
mod garbage;
mod gate;
mod slots;
mod strings;
mod top;
mod variables;
mod workspace;

use locobas_machine::Ram;

pub(crate) use arrays::{ArrayId, Arrays};
pub(crate) use bus::{BasicBus, Damage};
pub(crate) use garbage::Collection;
pub(crate) use slots::{Cells, SCRATCH, Slot, Slots};
pub(crate) use strings::{STACK, Strings, Text};
pub(crate) use variables::{Identity, Variables};
pub(crate) use workspace::Workspace;

use crate::basic_error::{BasicError, Fallible};
use crate::error::ErrorCode;
use crate::number;
use crate::syntax::scan::{PROGRAM_START, Tokens};
use crate::syntax::token::Type;

/// Where a value of some type can be stored: a variable or an array element.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) slot: Slot,
    pub(crate) of_type: Type,
}

/// The bytes that a value takes in RAM.
pub(crate) const fn size_of_value(of_type: Type) -> u16 {
    match of_type {
        Type::Integer => 2,
        Type::String => 3,
        Type::Real => 5,
    }
}

/// Rounds to a 16-bit integer, as assignment and most arguments do.
#[inline]
pub(crate) fn integer(value: f64) -> Fallible<i16> {
    number::to_integer(value).ok_or_else(|| too_large(value, "an integer, which runs from -32768 to 32767"))
}

/// Rounds to an integer between two bounds.
pub(crate) fn within(value: f64, low: i16, high: i16) -> Fallible<i16> {
    let rounded = integer(value)?;
    if (low..=high).contains(&rounded) {
        return Ok(rounded);
    }
    let hint = format!("this must be from {low} to {high}, and it is {}", shown(value));
    Err(BasicError::new(ErrorCode::ImproperArgument, hint))
}

/// Rounds to an unsigned 16-bit number.
pub(crate) fn address(value: f64) -> Fallible<u16> {
    number::to_address(value).ok_or_else(|| too_large(value, "16 bits"))
}

#[cold]
pub(crate) fn too_large(value: f64, for_what: &str) -> BasicError {
    BasicError::new(ErrorCode::Overflow, format!("{} is too large for {for_what}", shown(value)))
}

/// A number as a hint shows it.
pub(crate) fn shown(value: f64) -> String {
    String::from_utf8_lossy(&number::print_text(value)).trim().to_owned()
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Memory {
    pub(crate) slots: Slots,
    pub(crate) variables: Variables,
    pub(crate) arrays: Arrays,
    pub(crate) strings: Strings,
    /// The address after the program's end marker, where the variables start.
    program_end: u16,
    top: top::Top,
    poked: gate::Poked,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            slots: Slots::default(),
            variables: Variables::default(),
            arrays: Arrays::default(),
            strings: Strings::below(top::HIGHEST),
            program_end: PROGRAM_START + 2,
            top: top::Top::default(),
            poked: gate::Poked::default(),
        }
    }
}

impl Memory {
    pub(crate) fn tokens<'a>(&self, ram: &'a Ram) -> Tokens<'a> {
        Tokens(&ram.bytes()[..self.program_end.into()])
    }

    pub(crate) fn program_end(&self) -> u16 {
        self.program_end
    }

    fn arrays_start(&self) -> u16 {
        self.program_end + self.variables.bytes()
    }

    /// The first address after the arrays.
    #[inline]
    fn free_start(&self) -> u16 {
        self.arrays_start() + self.arrays.bytes()
    }

    /// What FRE reports.
    #[inline]
    pub(crate) fn free(&self) -> u16 {
        self.strings.free_end.saturating_sub(self.free_start())
    }

    /// The memory between the arrays and the strings.
    pub(crate) fn free_range(&self) -> std::ops::Range<u16> {
        self.free_start()..self.free_start() + self.free()
    }

    /// Makes sure that `bytes` more fit below the strings.
    fn make_room(&mut self, bytes: usize, ram: &mut Ram) -> Fallible<()> {
        if usize::from(self.free()) < bytes {
            self.collect_garbage(ram);
        }
        if usize::from(self.free()) < bytes {
            let hint = format!("this needs {bytes} bytes, and {} are free", self.free());
            return Err(BasicError::new(ErrorCode::MemoryFull, hint));
        }
        Ok(())
    }

    /// Replaces the stored lines, keeping the variables. On failure the old lines stay.
    pub(crate) fn replace_program(&mut self, lines: &[u8], ram: &mut Ram) -> Fallible<()> {
        self.move_literals_to_heap(ram)?;
        let old_length = usize::from(self.program_end - PROGRAM_START);
        self.make_room(lines.len().saturating_sub(old_length), ram)?;
        ram.bytes_mut()[PROGRAM_START.into()..][..old_length].fill(0);
        ram[PROGRAM_START - 1] = 0;
        ram.write(PROGRAM_START, lines);
        self.program_end = PROGRAM_START + lines.len() as u16;
        Ok(())
    }

    /// Forgets every variable, array, function and string.
    pub(crate) fn clear(&mut self) {
        self.variables = Variables::default();
        self.arrays = Arrays::default();
        self.strings = Strings::below(self.himem());
        self.poked = gate::Poked::default();
    }

    /// Assigns a number, rounding it for an integer.
    pub(crate) fn store_number(&mut self, place: Place, value: f64) -> Fallible<()> {
        self.slots[place.slot] = if place.of_type == Type::Integer { integer(value)?.into() } else { value };
        Ok(())
    }
}
