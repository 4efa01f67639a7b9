//! What a routine's function works with.

use super::{Entry, Next};
use crate::Machine;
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

#[allow(dead_code, reason = "not every way into memory has a user in every pack")]
impl Context<'_> {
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
