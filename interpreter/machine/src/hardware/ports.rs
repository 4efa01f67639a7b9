//! INP and OUT. A device answers when its own bit of the port's address is low.
//!
//! Frame flyback, the video controller and the gate array's mode and colours are modelled. Memory
//! banks and everything else are not: they read as 255, and writing to them does nothing.

use crate::firmware::screen::{BORDER, Mode};
use crate::{FRAME, Machine, Micros};

/// Flyback lasts for eight scan lines.
const FLYBACK: Micros = 8 * 64;

/// The fixed bits beside flyback: an Amstrad, at 50 Hz, with its printer ready.
const STATUS: u8 = 0x1E;

/// What earlier writes have selected for later ones.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Ports {
    palette_entry: usize,
    video_register: usize,
}

impl Machine {
    /// INP. Bit 0 of &F500 is set for the first 512 µs of each frame.
    pub fn input(&self, port: u16) -> u8 {
        match port & 0x0B00 {
            0x0100 => STATUS | u8::from(self.clock.now() % FRAME < FLYBACK),
            _ => 0xFF,
        }
    }

    /// OUT.
    pub fn output(&mut self, port: u16, value: u8) {
        if port & 0xC000 == 0x4000 {
            self.write_gate_array(value);
        }
        match port & 0x4300 {
            0x0000 => self.ports.video_register = usize::from(value & 31),
            0x0100 => self.screen.display.registers[self.ports.video_register] = value,
            _ => {}
        }
    }

    /// Changes how the screen is shown, and leaves the firmware drawing as before.
    pub(crate) fn show_mode(&mut self, number: u8) {
        self.screen.display.mode = Mode::from_number(number).unwrap_or(self.screen.display.mode);
    }

    /// A mode sent here has no lasting effect: the firmware's next interrupt restores its own.
    fn write_gate_array(&mut self, value: u8) {
        match value >> 6 {
            0 => self.ports.palette_entry = usize::from(value & 31).min(BORDER),
            1 => self.screen.palette.force(self.ports.palette_entry, value, self.clock.now()),
            _ => {}
        }
    }
}
