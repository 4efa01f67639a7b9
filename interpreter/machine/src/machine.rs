//! The whole machine. Its operations are in the modules of the devices that they drive.

use crate::disc::Files;
use crate::firmware::cost;
use crate::firmware::editor::LineEditor;
use crate::firmware::entries::{INDIRECTIONS, MAIN_JUMPBLOCK};
use crate::firmware::graphics::Graphics;
use crate::firmware::indirections::DeferredCalls;
use crate::firmware::keyboard::Keyboard;
use crate::firmware::screen::Screen;
use crate::firmware::sound::Sound;
use crate::firmware::text::Text;
use crate::firmware::transcript::Transcript;
use crate::firmware::work_area::WorkArea;
use crate::hardware::picture::Display;
use crate::hardware::ports::Ports;
use crate::{Clock, Ram};

/// A CPC 6128. The default is one just switched on: mode 1, with a clear screen.
///
/// Each operation charges the clock with what the firmware would spend on it. None blocks.
#[derive(Clone, PartialEq)]
pub struct Machine {
    /// Memory, the screen's included.
    pub ram: Ram,
    /// Machine time.
    pub clock: Clock,
    /// The keys and joysticks.
    pub keyboard: Keyboard,
    /// The sound queues and the chip that they drive.
    pub sound: Sound,
    /// The files that are open on the disc.
    pub files: Files,
    pub(crate) screen: Screen,
    pub(crate) text: Text,
    pub(crate) graphics: Graphics,
    pub(crate) display: Display,
    pub(crate) ports: Ports,
    pub(crate) transcript: Transcript,
    pub(crate) printer: Transcript,
    pub(crate) work_area: WorkArea,
    pub(crate) deferred: DeferredCalls,
    /// The line that machine code is having edited.
    pub(crate) line_editor: Option<LineEditor>,
}

impl Default for Machine {
    fn default() -> Self {
        let mut machine = Self {
            ram: Ram::default(),
            clock: Clock::default(),
            keyboard: Keyboard::default(),
            sound: Sound::default(),
            files: Files::default(),
            screen: Screen::default(),
            text: Text::default(),
            graphics: Graphics::default(),
            display: Display::default(),
            ports: Ports::default(),
            transcript: Transcript::default(),
            printer: Transcript::default(),
            work_area: WorkArea::default(),
            deferred: DeferredCalls::default(),
            line_editor: None,
        };
        machine.install_firmware();
        machine
    }
}

impl Machine {
    /// Returns to the state at power-on. What belongs to the host stays: the clock, the scripted
    /// keys, and output that it has yet to collect.
    pub fn reset(&mut self) {
        self.ram.bytes_mut().fill(0);
        self.keyboard.restart();
        self.sound.reset(self.clock.now());
        self.files.restart();
        (self.deferred, self.line_editor) = Default::default();
        (self.screen, self.text, self.graphics, self.display, self.ports) = Default::default();
        self.install_firmware();
    }

    /// Writes what the firmware keeps in RAM.
    fn install_firmware(&mut self) {
        self.restore_entries(MAIN_JUMPBLOCK);
        self.restore_entries(INDIRECTIONS);
        self.reset_text();
        self.reset_printer();
        self.install_work_area();
        self.install_disc_variables();
    }

    pub(crate) fn ring_bell(&mut self) {
        self.clock.charge(cost::BELL);
        self.sound.bell(self.clock.now());
    }
}
