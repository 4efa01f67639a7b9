//! What the kernel asks of all the packs together.

use super::keys::BREAK_EVENT_BLOCK;
use crate::Machine;
use crate::firmware::keyboard::BreakEvent;

#[allow(dead_code, reason = "only the processor asks")]
impl Machine {
    /// Puts every pack as it is at power-on, for MC START PROGRAM. Files then go to the tape.
    pub(crate) fn initialise_packs(&mut self) {
        let now = self.clock.now();
        self.initialise_keyboard();
        self.keyboard.set_break_armed(false);
        self.sound.reset(now);
        for number in 1..=15 {
            self.sound.define_volume_envelope(now, number, &[]);
            self.sound.define_tone_envelope(now, number, false, &[]);
        }
        self.initialise_screen();
        self.initialise_text();
        self.initialise_graphics();
        self.initialise_cassette();
        self.files.select_tape(true, true);
        self.reset_printer();
        (self.deferred, self.line_editor) = Default::default();
        self.install_work_area();
    }

    /// What MC BOOT PROGRAM resets before it calls the loader.
    pub(crate) fn reset_packs(&mut self) {
        self.sync_work_area();
        self.sound.reset(self.clock.now());
        self.reset_keyboard();
        self.keyboard.set_break_armed(false);
        self.reset_text();
        self.reset_screen();
        self.sync_work_area();
    }

    /// Whether SOUND ARM EVENT or KM ARM BREAK has left an event that may yet be due.
    pub(crate) fn has_pack_events_armed(&self) -> bool {
        self.keyboard.break_event != BreakEvent::None || self.sound.has_armed_blocks()
    }

    /// The event blocks that the kernel must now kick.
    pub(crate) fn take_pack_events(&mut self) -> impl Iterator<Item = u16> + use<> {
        let is_break = self.keyboard.break_event == BreakEvent::Due;
        if is_break {
            self.keyboard.break_event = BreakEvent::None;
        }
        self.sound.take_due_blocks(self.clock.now()).chain(is_break.then_some(BREAK_EVENT_BLOCK))
    }
}
