//! BASIC's calls of the firmware, which obey a program's patches.
//!
//! A CPC's BASIC calls the jumpblock for all that it does. Here it calls the packs directly, unless
//! the entry or an indirection behind it has been patched. Then it runs the entry as machine code.

mod entries;
mod files;

use locobas_machine::editor::Edited;
use locobas_machine::firmware::{Exit, Registers};
use locobas_machine::{Machine, Micros, Point};

pub(crate) use entries::*;
pub(crate) use files::{Header, PatchedFiles};

use super::machine_code::Purpose;
use crate::Interpreter;
use crate::compile::Site;

/// A patch that has not returned after so much work, or that waits for a key, is left running. The
/// statement goes on without its result, and the patch is finished before the next instruction.
const LONGEST_PATCH: Micros = 5_000_000;

/// Where BASIC puts a block of bytes that an entry takes the address of.
const BLOCK: u16 = 0xAD99;
const LONGEST_BLOCK: usize = 16;
/// The same for a line, a file's name or a key's string, which are longer.
const LINE_BUFFER: u16 = 0xAC8A;

/// The registers that an entry takes its arguments in.
#[derive(Clone, Copy, Default)]
pub(crate) struct Inputs(Registers);

impl Inputs {
    pub(crate) fn none() -> Self {
        Self::default()
    }

    pub(crate) fn a(value: u8) -> Self {
        let mut registers = Registers::default();
        registers.a = value;
        Self(registers)
    }

    /// An entry that takes a switch tests A for zero.
    pub(crate) fn switch(is_on: bool) -> Self {
        Self::a(if is_on { 0xFF } else { 0 })
    }

    pub(crate) fn point(point: Point) -> Self {
        Self::none().de(point.x.cast_unsigned()).hl(point.y.cast_unsigned())
    }

    pub(crate) fn b_c(mut self, b: u8, c: u8) -> Self {
        (self.0.b, self.0.c) = (b, c);
        self
    }

    pub(crate) fn bc(mut self, value: u16) -> Self {
        self.0.set_bc(value);
        self
    }

    pub(crate) fn de(mut self, value: u16) -> Self {
        self.0.set_de(value);
        self
    }

    pub(crate) fn hl(mut self, value: u16) -> Self {
        self.0.set_hl(value);
        self
    }

    pub(crate) fn d_e(self, d: u8, e: u8) -> Self {
        self.de(u16::from_be_bytes([d, e]))
    }

    pub(crate) fn h_l(self, h: u8, l: u8) -> Self {
        self.hl(u16::from_be_bytes([h, l]))
    }
}

impl Interpreter {
    /// Whether the jumpblock's `entry` may now lead to machine code.
    #[inline]
    pub(crate) fn is_patched(&self, entry: u16) -> bool {
        // The text, graphics and screen packs and the printer are what have indirections.
        let has_indirections = matches!(entry, 0xBB4E..=0xBC62 | MC_PRINT_CHAR | 0xBD43..=0xBD55)
            && !matches!(entry, TXT_GET_WINDOW | TXT_GET_CURSOR | TXT_VALIDATE | GRA_ASK_CURSOR);
        self.machine_code.has_patches
            && (self.machine.is_patched(entry) || has_indirections && self.machine.has_detours())
    }

    /// Calls an entry that gives no result. `direct` does the same as the entry that a CPC starts with.
    #[inline]
    pub(crate) fn firmware(&mut self, entry: u16, inputs: Inputs, direct: impl FnOnce(&mut Machine)) {
        if self.is_patched(entry) {
            self.run_patch(entry, inputs);
        } else {
            direct(&mut self.machine);
        }
    }

    /// The registers that a patched entry returns. `None` means that the caller should ask the pack itself.
    #[inline]
    pub(crate) fn ask_patch(&mut self, entry: u16, inputs: Inputs) -> Option<Registers> {
        if self.is_patched(entry) { self.run_patch(entry, inputs) } else { None }
    }

    /// The same, for an entry that takes the address of `block` in HL.
    pub(crate) fn ask_patch_with_block(
        &mut self,
        entry: u16,
        inputs: Inputs,
        block: &[u8],
    ) -> Option<Registers> {
        let address = if block.len() > LONGEST_BLOCK { LINE_BUFFER } else { BLOCK };
        self.is_patched(entry).then(|| self.machine.ram.write(address, block))?;
        self.run_patch(entry, inputs.hl(address))
    }

    /// Calls an entry that takes a block and gives no result.
    pub(crate) fn firmware_with_block(
        &mut self,
        entry: u16,
        inputs: Inputs,
        block: &[u8],
        direct: impl FnOnce(&mut Machine),
    ) {
        if self.is_patched(entry) {
            self.ask_patch_with_block(entry, inputs, block);
        } else {
            direct(&mut self.machine);
        }
    }

    /// Lets a pack work, and then calls the patched indirections that it came to. Says whether there were any.
    pub(super) fn with_indirections<T>(&mut self, action: impl FnOnce(&mut Machine) -> T) -> (T, bool) {
        if !self.machine_code.has_patches || self.machine.is_in_machine_code() {
            return (action(&mut self.machine), false);
        }
        let (outcome, has_calls) = self.machine.noting_calls(action);
        if has_calls {
            self.begin_machine_code(Purpose::Patch, self.site_of_patch(), Machine::begin_noted_calls);
            self.finish_patch();
        }
        (outcome, has_calls)
    }

    /// Starts a patched line editor on `text`. It may take any time, so it is left running.
    pub(super) fn begin_patched_editor(&mut self, text: &[u8]) {
        self.machine.ram.write(LINE_BUFFER, &[text, &[0]].concat());
        self.begin_patch(TEXT_INPUT, Inputs::none().hl(LINE_BUFFER));
    }

    /// What that editor has returned.
    pub(super) fn patched_line(&self) -> Edited {
        let buffer = &self.machine.ram.bytes()[LINE_BUFFER.into()..][..u8::MAX.into()];
        let line = buffer.iter().copied().take_while(|&byte| byte != 0).collect();
        if self.machine.registers().carry() { Edited::Line(line) } else { Edited::Escaped }
    }

    /// The cursor's column and row on the selected stream.
    #[inline]
    pub(crate) fn position(&mut self) -> (u8, u8) {
        if !self.is_patched(TXT_GET_CURSOR) && !self.is_patched(TXT_VALIDATE) {
            return self.machine.position();
        }
        let cursor = self.run_patch(TXT_GET_CURSOR, Inputs::none());
        let valid = cursor.and_then(|it| self.run_patch(TXT_VALIDATE, Inputs::none().hl(it.hl())));
        valid.map_or_else(|| self.machine.position(), |it| (it.h.max(1), it.l.max(1)))
    }

    /// Prints what the disc system has to say, which it does through TXT OUTPUT.
    pub(crate) fn print_disc_text(&mut self, text: &[u8]) {
        for index in 0..text.len() {
            self.print_to_screen(self.machine.disc_character(&text[index..]));
        }
    }

    pub(crate) fn hold_sound(&mut self) {
        self.firmware(SOUND_HOLD, Inputs::none(), |machine| machine.sound.hold(machine.clock.now()));
    }

    pub(crate) fn resume_sound(&mut self) {
        self.firmware(SOUND_CONTINUE, Inputs::none(), |machine| machine.sound.resume(machine.clock.now()));
    }

    /// Prints on the selected stream of the screen.
    #[inline]
    pub(crate) fn print_to_screen(&mut self, text: &[u8]) {
        if !self.machine_code.has_patches {
            return self.machine.print(text);
        }
        for &byte in text {
            self.firmware(TXT_OUTPUT, Inputs::a(byte), |machine| machine.print(&[byte]));
        }
    }

    pub(crate) fn send_to_printer(&mut self, text: &[u8]) {
        for &byte in text {
            self.firmware(MC_PRINT_CHAR, Inputs::a(byte), |machine| machine.send_to_printer(&[byte]));
        }
    }

    /// Calls `entry`, patched or not. `None` means that the call has been left running.
    #[cold]
    pub(crate) fn run_patch(&mut self, entry: u16, inputs: Inputs) -> Option<Registers> {
        if self.begin_patch(entry, inputs) { self.finish_patch() } else { None }
    }

    /// Starts a call of `entry`. False means that it has been queued behind one that has yet to return.
    fn begin_patch(&mut self, entry: u16, Inputs(registers): Inputs) -> bool {
        if self.machine.is_in_machine_code() {
            self.machine_code.queued.push_back((entry, registers));
            return false;
        }
        let site = self.site_of_patch();
        self.begin_machine_code(Purpose::Patch, site, |machine| machine.begin_entry(entry, registers));
        true
    }

    /// The prompt calls the firmware too, and has no statement.
    fn site_of_patch(&self) -> Option<Site> {
        self.cache.sites.get(self.next.index().wrapping_sub(1)).map(|_| self.site())
    }

    fn finish_patch(&mut self) -> Option<Registers> {
        let limit = self.machine.clock.work() + LONGEST_PATCH;
        let deadline = self.now() + LONGEST_PATCH;
        while self.machine.clock.work() < limit && self.now() < deadline {
            match self.with_bus(|machine, bus| machine.run_code(bus, deadline)) {
                Exit::Returned => {
                    self.end_machine_code();
                    return Some(self.machine.registers());
                }
                Exit::Paused => {}
                Exit::Sleeping(until) => self.machine.clock.advance_to(until),
                // Each of these comes again when the call is continued, at a point where BASIC can act on it.
                Exit::WantsKey | Exit::Reset | Exit::Stopped(_) => break,
            }
        }
        None
    }
}
