//! BASIC's memory as machine code sees it.
//!
//! Usually the gate turns each access to a variable into one to its slot. Code that writes over a
//! variable's name is using that memory for something else. The variables are then copied into RAM,
//! where the code has them to itself, and copied back if it ever returns.

use std::ops::Range;

use locobas_machine::disc::Disc;
use locobas_machine::firmware::{Bus, Registers};
use locobas_machine::{Micros, Ram};

use super::Memory;
use super::gate::{HIMEM_POINTER, POINTERS, PROGRAM_END_POINTER};
use crate::functions::maths_pack::Calculation;
use crate::number::{Angle, Random};
use crate::syntax::scan::PROGRAM_START;

/// What one call of machine code has done to BASIC's memory so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Damage {
    pub(crate) program_changed: bool,
    pub(crate) variables_in_ram: bool,
}

impl Damage {
    /// All of memory is the code's from the start.
    pub(crate) const TOTAL: Self = Self { program_changed: true, variables_in_ram: true };
}

pub(crate) struct BasicBus<'a> {
    pub(crate) memory: &'a mut Memory,
    pub(crate) damage: &'a mut Damage,
    pub(crate) disc: &'a mut dyn Disc,
    pub(crate) random: &'a mut Random,
    pub(crate) angle: &'a mut Angle,
}

impl Bus for BasicBus<'_> {
    fn gated(&self) -> Range<u16> {
        match *self.damage {
            Damage { variables_in_ram: true, .. } => 0..0,
            Damage { program_changed: true, .. } => self.memory.program_end..self.memory.free_start(),
            _ => PROGRAM_START..self.memory.free_start(),
        }
    }

    fn read(&mut self, address: u16, ram: &Ram) -> u8 {
        if address < self.memory.program_end { ram[address] } else { self.memory.peek(address, ram) }
    }

    fn write(&mut self, address: u16, byte: u8, ram: &mut Ram) {
        self.damage.program_changed |= address < self.memory.program_end && ram[address] != byte;
        self.memory.poke(address, byte, ram);
        if self.read(address, ram) != byte {
            self.memory.copy_variables_to_ram(ram);
            *self.damage = Damage::TOTAL;
            ram[address] = byte;
        }
    }

    fn disc(&mut self) -> &mut dyn Disc {
        self.disc
    }

    fn calculate(&mut self, entry: u16, regs: &mut Registers, reals: &mut [[u8; 5]; 2]) -> Option<Micros> {
        Calculation { regs, reals, random: self.random, angle: self.angle }.run(entry)
    }
}

impl Memory {
    /// Does something to the variables' own RAM, whichever bank is switched in.
    fn unbanked(&mut self, ram: &mut Ram, action: impl Fn(&mut Self, &mut Ram, u16)) {
        let configuration = ram.configuration();
        ram.configure(0);
        (self.program_end..self.free_start()).for_each(|address| action(self, ram, address));
        ram.configure(configuration);
    }

    fn copy_variables_to_ram(&mut self, ram: &mut Ram) {
        self.unbanked(ram, |memory, ram, address| ram[address] = memory.peek(address, ram));
    }

    pub(crate) fn copy_variables_from_ram(&mut self, ram: &mut Ram) {
        self.unbanked(ram, |memory, ram, address| memory.poke(address, ram[address], ram));
    }

    /// Puts BASIC's pointers where machine code expects them.
    pub(crate) fn write_pointers(&self, ram: &mut Ram) {
        for (address, pointer) in POINTERS {
            ram.write(address, &pointer(self).to_le_bytes());
        }
    }

    /// Obeys code that has lowered HIMEM, as a relocating loader does, or has moved the end of the
    /// program. Says whether it did the latter, which loses the variables.
    pub(crate) fn read_pointers(&mut self, ram: &mut Ram) -> bool {
        let (himem, program_end) = (ram.word(HIMEM_POINTER), ram.word(PROGRAM_END_POINTER));
        if himem < self.himem() {
            // A value that leaves the program no room is not meant as HIMEM.
            _ = self.set_himem(himem, None, ram);
        }
        let has_moved =
            program_end != self.program_end && (PROGRAM_START + 2..self.himem()).contains(&program_end);
        if has_moved {
            self.clear();
            self.program_end = program_end;
        }
        has_moved
    }
}
