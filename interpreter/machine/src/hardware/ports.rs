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
            0x0100 => STATUS | u8::from(self.is_in_flyback()),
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
            0x0100 => self.display.registers[self.ports.video_register] = value,
            _ => {}
        }
    }

    /// Changes how the screen is shown, and leaves the firmware drawing as before.
    pub(crate) fn show_mode(&mut self, number: u8) {
        self.display.mode = Mode::from_number(number).unwrap_or(self.display.mode);
    }

    /// Shows the 16 KB at `base`, starting `offset` bytes in, and leaves the firmware drawing as before.
    pub(crate) fn show_memory(&mut self, base: usize, offset: usize) {
        self.display.start_at(base, offset);
    }

    /// Gives an ink or the border one of the gate array's own colours, until the firmware next sends its inks.
    pub(crate) fn send_colour(&mut self, pen: usize, hardware_colour: u8) {
        self.screen.palette.force(pen, hardware_colour, self.clock.now());
    }

    /// Writes one of the sound chip's registers, behind the sound manager's back.
    #[allow(dead_code, reason = "only machine code can choose a register")]
    pub(crate) fn write_sound_register(&mut self, register: u8, value: u8) {
        self.sound.chip_at(self.clock.now()).set_register(register, value);
    }

    /// Whether the monitor's beam is on its way back to the top.
    pub(crate) fn is_in_flyback(&self) -> bool {
        self.clock.now() % FRAME < FLYBACK
    }

    /// When the next flyback begins.
    #[allow(dead_code, reason = "only machine code waits for the beam itself")]
    pub(crate) fn next_flyback(&self) -> Micros {
        self.clock.next_frame()
    }

    /// A mode sent here has no lasting effect: the firmware's next interrupt restores its own.
    fn write_gate_array(&mut self, value: u8) {
        match value >> 6 {
            0 => self.ports.palette_entry = usize::from(value & 31).min(BORDER),
            1 => self.send_colour(self.ports.palette_entry, value),
            _ => {}
        }
    }
}
