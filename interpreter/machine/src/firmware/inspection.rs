//! What a debugger can see of the processor.

use super::Registers;
use super::entries::Entry;
use crate::Machine;
use crate::hardware::rom::{self, RESTARTS};

/// All the registers that a program can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Processor {
    /// The main set.
    pub main: Registers,
    /// Only its A, F, B, C, D, E, H and L mean anything.
    pub alternate: Registers,
    /// The high byte of the table of interrupt vectors.
    pub i: u8,
    /// Whether EI is in force.
    pub takes_interrupts: bool,
    /// From 0 to 2.
    pub interrupt_mode: u8,
}

/// The name of the firmware entry at this address of a jumpblock.
pub fn entry_name(address: u16) -> Option<&'static str> {
    Entry::at(address).map(|entry| entry.name)
}

#[doc(hidden)]
impl Machine {
    pub fn processor(&self) -> Processor {
        let cpu = &self.cpu;
        Processor {
            main: cpu.registers,
            alternate: cpu.alternate,
            i: cpu.i,
            takes_interrupts: cpu.iff1,
            interrupt_mode: cpu.interrupt_mode,
        }
    }

    /// The byte that the processor reads at `address`, if a ROM is switched in there.
    pub fn rom_byte(&self, address: u16) -> Option<u8> {
        let byte = || rom::byte(self.rom_at(address), address).unwrap_or_else(|| rom::filler(address));
        self.video.gate_array.is_rom(address).then(byte)
    }

    /// The name of the firmware routine that the processor is in, if it is in one.
    pub fn current_routine(&self) -> Option<&'static str> {
        self.routine_at(self.cpu.registers.pc).map(|entry| entry.name)
    }

    /// Whether the processor's next step is to run an instruction of the program's own, and not to
    /// take an interrupt, to wait, or to pass through the firmware.
    pub fn is_at_program_instruction(&self) -> bool {
        let (cpu, pc) = (&self.cpu, self.cpu.registers.pc);
        let is_interrupt_due = self.video.is_interrupting() || self.video.next_interrupt() <= cpu.time;
        let is_restart = RESTARTS.get(usize::from(pc)..).is_some_and(|rest| {
            self.video.gate_array.is_rom(pc)
                || self.ram.bytes()[pc.into()..].starts_with(&rest[..rest.len().min(3)])
        });
        let is_firmware = self.is_trap(pc)
            || is_restart && pc < rom::RESTARTS_END
            || Entry::at(pc).is_some() && !self.is_patched(pc);
        !(cpu.is_halted || is_firmware || is_interrupt_due && cpu.iff1 && !cpu.defers_interrupt)
    }

    /// How long the call in progress has lasted, by the processor's time.
    pub fn call_time(&self) -> Option<crate::Micros> {
        self.cpu.call.map(|call| self.cpu.time - call.began)
    }
}
