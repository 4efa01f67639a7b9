//! IN and OUT. A device answers when its own bit of the port's address is low, so one write can reach several.
//!
//! The disc controller and the tape's signal are not modelled. Any port with no device reads as 255.

use super::gate_array::{MODE_BITS, ROMS_OFF};
use super::ppi::SoundFunction;
use crate::{Machine, Micros};

const GATE_ARRAY: u16 = 0x8000;
const CRTC: u16 = 0x4000;
const UPPER_ROM: u16 = 0x2000;
const PRINTER: u16 = 0x1000;
const PPI: u16 = 0x0800;

/// The fixed bits beside flyback in the PPI's port B: an Amstrad, at 50 Hz, with its printer ready.
const STATUS: u8 = 0x1E;
/// The sound chip's own port, which the keyboard is wired to.
const KEYBOARD_REGISTER: u8 = 14;
const PRINTER_STROBE: u8 = 0x80;

/// Whether `port` is one of the disc controller's two, and is meant for no other device.
pub(super) fn is_disc_controller(port: u16) -> bool {
    port & 0xFD80 == 0xF900
}

/// Which of a device's four ports `port` is.
fn function(port: u16) -> u16 {
    port >> 8 & 3
}

impl Machine {
    /// INP. Bit 0 of &F500 is set for the first 1,024 µs of each frame.
    pub fn input(&self, port: u16) -> u8 {
        self.port_value(port, || self.video.will_be_in_flyback(self.clock.now()))
    }

    /// The same as [`input`](Self::input), but quicker when it is called again and again.
    #[doc(hidden)]
    pub fn poll_port(&mut self, port: u16) -> u8 {
        self.catch_up();
        self.input(port)
    }

    /// OUT. A mode or a ROM chosen here does not last, since the firmware's next interrupt restores its own.
    pub fn output(&mut self, port: u16, value: u8) {
        self.catch_up();
        let configuration = self.video.gate_array.configuration;
        self.write_port(self.clock.now(), port, value);
        self.video.gate_array.configuration = configuration;
    }

    /// The processor's IN. The beam is up to date.
    pub(super) fn read_port(&mut self, port: u16) -> u8 {
        if port & PPI == 0 && function(port) == 0 && self.is_keyboard_selected() {
            return self.keyboard.matrix_row(self.ppi.keyboard_row());
        }
        self.port_value(port, || self.video.is_in_flyback())
    }

    fn port_value(&self, port: u16, is_in_flyback: impl FnOnce() -> bool) -> u8 {
        match function(port) {
            0 if port & PPI == 0 => self.sound_data(),
            1 if port & PPI == 0 => STATUS | u8::from(is_in_flyback()),
            2 if port & PPI == 0 => self.ppi.port_c,
            2 if port & CRTC == 0 => self.video.read_status(),
            3 if port & CRTC == 0 => self.video.read_register(),
            _ => 0xFF,
        }
    }

    fn is_keyboard_selected(&self) -> bool {
        self.ppi.sound_function() == SoundFunction::Read && self.ppi.sound_register == KEYBOARD_REGISTER
    }

    fn sound_data(&self) -> u8 {
        match self.ppi.sound_function() {
            _ if self.is_keyboard_selected() => self.keyboard.held_in_row(self.ppi.keyboard_row()),
            SoundFunction::Read => self.sound.chip().register(self.ppi.sound_register).unwrap_or(0xFF),
            _ if self.ppi.is_a_input => 0xFF,
            _ => self.ppi.port_a,
        }
    }

    /// A write at `time`. The beam is up to date.
    pub(super) fn write_port(&mut self, time: Micros, port: u16, value: u8) {
        if port & GATE_ARRAY == 0 && value >> 6 == 3 {
            self.ram.configure(value);
        } else if port & (GATE_ARRAY | CRTC) == CRTC {
            self.video.write_gate_array(value);
        }
        match function(port) {
            0 if port & CRTC == 0 => self.video.select_register(value),
            1 if port & CRTC == 0 => self.video.write_register(value),
            _ => {}
        }
        if port & UPPER_ROM == 0 {
            self.video.gate_array.upper_rom = value;
        }
        if port & PRINTER == 0 {
            self.write_printer(value);
        }
        if port & PPI == 0 {
            self.write_ppi(time, function(port), value);
        }
    }

    /// The printer takes seven bits as the strobe rises.
    fn write_printer(&mut self, value: u8) {
        let is_strobing = value & PRINTER_STROBE != 0;
        if !std::mem::replace(&mut self.printer_strobe, is_strobing) && is_strobing {
            self.printer.record(value & !PRINTER_STROBE);
        }
    }

    fn write_ppi(&mut self, time: Micros, function: u16, value: u8) {
        match function {
            0 => self.ppi.port_a = value,
            1 => return,
            2 => self.ppi.port_c = value,
            _ => self.ppi.write_control(value),
        }
        match self.ppi.sound_function() {
            SoundFunction::Select => self.ppi.sound_register = self.ppi.port_a,
            SoundFunction::Write => {
                self.sound.chip_at(time).set_register(self.ppi.sound_register, self.ppi.port_a)
            }
            SoundFunction::Read => _ = self.sound.chip_at(time),
            SoundFunction::Inactive => {}
        }
    }
}

/// What the firmware does with the hardware.
impl Machine {
    /// Changes how the screen is shown, and leaves the firmware drawing as before. There is no mode 3 here.
    pub(crate) fn show_mode(&mut self, number: u8) {
        let mode = number & MODE_BITS;
        if mode < 3 {
            self.cpu.alternate.c = self.cpu.alternate.c & !MODE_BITS | mode;
            self.video.configure(self.video.gate_array.configuration & ROMS_OFF | mode);
        }
    }

    /// Shows the 16 KB at `base`, starting `offset` bytes in, and leaves the firmware drawing as before.
    pub(crate) fn show_memory(&mut self, base: usize, offset: usize) {
        self.video.start_at(base, offset);
    }

    /// Gives an ink or the border one of the gate array's own colours, until the firmware next sends its inks.
    pub(crate) fn send_colour(&mut self, pen: usize, hardware_colour: u8) {
        self.video.set_hardware_colour(pen, hardware_colour);
    }

    /// Sends the firmware's inks, if they have changed or flashed by `time`.
    pub(crate) fn send_inks_if_due(&mut self, time: Micros) {
        if self.screen.palette.is_due(time) && self.has_ink_event() {
            self.screen.palette.note_sent(time);
            self.video.set_colours(self.screen.palette.colours_at(time), self.screen.palette.first_colours());
        }
    }

    /// Writes one of the sound chip's registers, behind the sound manager's back.
    pub(crate) fn write_sound_register(&mut self, register: u8, value: u8) {
        self.ppi.sound_register = register;
        self.sound.chip_at(self.clock.now()).set_register(register, value);
    }
}
