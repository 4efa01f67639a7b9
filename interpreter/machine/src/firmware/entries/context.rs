//! What a routine's function works with.

use super::{Entry, Next};
use crate::Machine;
use crate::Point;
use crate::firmware::font::{self, Glyph};
use crate::firmware::text::Cell;
use crate::firmware::work_area::Pack;
use crate::firmware::{Bus, Registers};

/// The machine, the registers and memory, for the length of one routine.
pub(crate) struct Context<'a> {
    pub(crate) machine: &'a mut Machine,
    pub(crate) bus: &'a mut dyn Bus,
    /// The caller's registers. Those that the function leaves alone are preserved.
    pub(crate) regs: Registers,
    /// The row that is being served.
    pub(crate) entry: &'static Entry,
}

impl Context<'_> {
    /// Runs the row's function, with its pack's variables in RAM kept in step and its indirections obeyed.
    pub(crate) fn serve(&mut self) -> Next {
        let Entry { routine, handler, .. } = *self.entry;
        // The ROM keeps each pack's routines together.
        let (packs, has_indirections): (&[Pack], bool) = match routine {
            0x07E0..0x0863 => (&[], true),
            // Stepping from one address of the screen to the next needs no variables.
            0x0C05..0x0C55 => (&[], false),
            0x0ABF..0x1B5C => (&[Pack::Display], true),
            0x1B5C..0x1FE9 => (&[Pack::Keys], false),
            0x1FE9..0x24BC => (&[Pack::Sound], false),
            0x24BC..0x2C02 => (&[Pack::Files], true),
            0x2C02 => (&[Pack::Keys, Pack::Display], true),
            // These are the disc ROM's commands.
            0xC009..0xC033 => (&[], true),
            _ => (&[], false),
        };
        packs.iter().for_each(|&pack| self.machine.sync_pack(pack));
        let next = if has_indirections { self.with_indirections(handler) } else { handler(self) };
        packs.iter().for_each(|&pack| self.machine.sync_pack(pack));
        next
    }

    /// Does something that needs only the machine and the registers, and returns to the caller.
    pub(crate) fn with(&mut self, action: impl FnOnce(&mut Machine, &mut Registers)) -> Next {
        action(self.machine, &mut self.regs);
        Next::Return
    }

    /// A byte of RAM, BASIC's variables included, whatever ROM lies over it.
    pub(crate) fn read(&mut self, address: u16) -> u8 {
        if self.bus.gated().contains(&address) {
            self.bus.read(address, &self.machine.ram)
        } else {
            self.machine.ram[address]
        }
    }

    pub(crate) fn write(&mut self, address: u16, byte: u8) {
        if self.bus.gated().contains(&address) {
            self.bus.write(address, byte, &mut self.machine.ram);
        } else {
            self.machine.ram[address] = byte;
        }
    }

    pub(crate) fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    pub(crate) fn write_word(&mut self, address: u16, word: u16) {
        self.write_bytes(address, &word.to_le_bytes());
    }

    pub(crate) fn read_bytes(&mut self, address: u16, length: u16) -> Vec<u8> {
        (0..length).map(|offset| self.read(address.wrapping_add(offset))).collect()
    }

    /// The glyph at an address, which may be in the lower ROM's font.
    pub(crate) fn read_glyph(&mut self, address: u16) -> Glyph {
        std::array::from_fn(|row| match address.wrapping_add(row as u16) {
            address @ font::ROM_ADDRESS..0x4000 => font::glyph((address / 8) as u8)[usize::from(address % 8)],
            address => self.read(address),
        })
    }

    pub(crate) fn write_bytes(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.write(address.wrapping_add(offset as u16), byte);
        }
    }

    /// Pushes a word on the Z80's stack.
    pub(crate) fn push(&mut self, word: u16) {
        self.regs.sp = self.regs.sp.wrapping_sub(2);
        self.write_word(self.regs.sp, word);
    }

    pub(crate) fn pop(&mut self) -> u16 {
        let word = self.read_word(self.regs.sp);
        self.regs.sp = self.regs.sp.wrapping_add(2);
        word
    }
}

/// The ways in which the packs pass values.
impl Registers {
    pub(crate) fn set_outcome(&mut self, carry: bool, zero: bool) {
        self.set_carry(carry);
        self.set_zero(zero);
    }

    /// Puts a result in A and sets the carry, or clears the carry if there is none.
    pub(crate) fn report(&mut self, result: Option<u8>) {
        self.a = result.unwrap_or(self.a);
        self.set_outcome(result.is_some(), false);
    }

    /// The cell in column H and row L.
    pub(crate) fn cell(&self) -> Cell {
        Cell { column: self.h.cast_signed(), row: self.l.cast_signed() }
    }

    /// The point with x in DE and y in HL.
    pub(crate) fn point(&self) -> Point {
        Point { x: self.de().cast_signed(), y: self.hl().cast_signed() }
    }

    pub(crate) fn set_point(&mut self, point: Point) {
        self.set_de(point.x.cast_unsigned());
        self.set_hl(point.y.cast_unsigned());
    }
}
