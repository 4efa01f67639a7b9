//! The whole machine. Its operations are in the modules of the devices that they drive.

use crate::disc::Files;
use crate::firmware::bank_manager::BankManager;
use crate::firmware::cost;
use crate::firmware::editor::LineEditor;
use crate::firmware::graphics::Graphics;
use crate::firmware::indirections::DeferredCalls;
use crate::firmware::kernel::Kernel;
use crate::firmware::keyboard::Keyboard;
use crate::firmware::screen::Screen;
use crate::firmware::sound::Sound;
use crate::firmware::text::Text;
use crate::firmware::transcript::Transcript;
use crate::firmware::work_area::WorkArea;
use crate::hardware::cpu::Cpu;
use crate::hardware::ppi::Ppi;
use crate::hardware::video::Video;
use crate::{Clock, Ram};

/// A CPC 6128. The default is one just switched on: mode 1, with a clear screen.
///
/// Each operation charges the clock with what the firmware would spend on it. None blocks.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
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
    pub(crate) kernel: Kernel,
    pub(crate) cpu: Cpu,
    pub(crate) video: Video,
    pub(crate) ppi: Ppi,
    pub(crate) printer_strobe: bool,
    pub(crate) transcript: Transcript,
    pub(crate) printer: Transcript,
    pub(crate) bank_manager: BankManager,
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
            kernel: Kernel::default(),
            cpu: Cpu::default(),
            video: Video::default(),
            ppi: Ppi::default(),
            printer_strobe: false,
            transcript: Transcript::default(),
            printer: Transcript::default(),
            bank_manager: BankManager::default(),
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
        self.ram = Ram::default();
        self.keyboard.restart();
        self.sound.reset(self.clock.now());
        self.files.restart();
        (self.bank_manager, self.deferred, self.line_editor) = Default::default();
        (self.screen, self.text, self.graphics, self.cpu, self.video, self.ppi) = Default::default();
        self.cpu.time = self.clock.now();
        self.video.advance(self.cpu.time, &self.ram);
        self.video.forget_interrupt();
        self.install_firmware();
    }

    /// Writes what the firmware keeps in RAM.
    fn install_firmware(&mut self) {
        self.show_mode(self.mode());
        self.install_kernel_for_basic();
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
