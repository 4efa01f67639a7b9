//! BASIC's calls of the firmware, which obey a program's patches.
//!
//! A CPC's BASIC calls the jumpblock for all that it does. Here it calls the packs directly, unless
//! the entry or an indirection behind it has been patched. Then it runs the entry as machine code.

use locobas_machine::firmware::{Exit, Registers};
use locobas_machine::{Machine, Micros, Point};

use super::machine_code::Purpose;
use crate::Interpreter;

/// A patch that has not returned after so much work, or that waits for a key, is left running. The
/// statement goes on without its result, and the patch is finished before the next instruction.
const LONGEST_PATCH: Micros = 2_000_000;

/// Where BASIC puts a block of bytes that an entry takes the address of.
const BLOCK: u16 = 0xAD99;

pub(crate) const KM_READ_CHAR: u16 = 0xBB09;
pub(crate) const KM_TEST_KEY: u16 = 0xBB1E;
pub(crate) const KM_GET_JOYSTICK: u16 = 0xBB24;
pub(crate) const KM_SET_DELAY: u16 = 0xBB3F;
pub(crate) const TXT_OUTPUT: u16 = 0xBB5A;
pub(crate) const TXT_RD_CHAR: u16 = 0xBB60;
pub(crate) const TXT_SET_GRAPHIC: u16 = 0xBB63;
pub(crate) const TXT_WIN_ENABLE: u16 = 0xBB66;
pub(crate) const TXT_CLEAR_WINDOW: u16 = 0xBB6C;
pub(crate) const TXT_SET_CURSOR: u16 = 0xBB75;
pub(crate) const TXT_CUR_ENABLE: u16 = 0xBB7B;
pub(crate) const TXT_CUR_DISABLE: u16 = 0xBB7E;
pub(crate) const TXT_CUR_ON: u16 = 0xBB81;
pub(crate) const TXT_CUR_OFF: u16 = 0xBB84;
pub(crate) const TXT_SET_PEN: u16 = 0xBB90;
pub(crate) const TXT_SET_PAPER: u16 = 0xBB96;
pub(crate) const TXT_SET_BACK: u16 = 0xBB9F;
pub(crate) const TXT_SET_MATRIX: u16 = 0xBBA8;
pub(crate) const TXT_STR_SELECT: u16 = 0xBBB4;
pub(crate) const TXT_SWAP_STREAMS: u16 = 0xBBB7;
pub(crate) const GRA_MOVE_ABSOLUTE: u16 = 0xBBC0;
pub(crate) const GRA_MOVE_RELATIVE: u16 = 0xBBC3;
pub(crate) const GRA_SET_ORIGIN: u16 = 0xBBC9;
pub(crate) const GRA_CLEAR_WINDOW: u16 = 0xBBDB;
pub(crate) const GRA_SET_PEN: u16 = 0xBBDE;
pub(crate) const GRA_SET_PAPER: u16 = 0xBBE4;
pub(crate) const GRA_PLOT_ABSOLUTE: u16 = 0xBBEA;
pub(crate) const GRA_PLOT_RELATIVE: u16 = 0xBBED;
pub(crate) const GRA_TEST_ABSOLUTE: u16 = 0xBBF0;
pub(crate) const GRA_TEST_RELATIVE: u16 = 0xBBF3;
pub(crate) const GRA_LINE_ABSOLUTE: u16 = 0xBBF6;
pub(crate) const GRA_LINE_RELATIVE: u16 = 0xBBF9;
pub(crate) const SCR_SET_MODE: u16 = 0xBC0E;
pub(crate) const SCR_SET_INK: u16 = 0xBC32;
pub(crate) const SCR_SET_BORDER: u16 = 0xBC38;
pub(crate) const SCR_SET_FLASHING: u16 = 0xBC3E;
pub(crate) const SCR_ACCESS: u16 = 0xBC59;
pub(crate) const SOUND_QUEUE: u16 = 0xBCAA;
pub(crate) const SOUND_CHECK: u16 = 0xBCAD;
pub(crate) const SOUND_RELEASE: u16 = 0xBCB3;
pub(crate) const KL_TIME_PLEASE: u16 = 0xBD0D;
pub(crate) const MC_WAIT_FLYBACK: u16 = 0xBD19;
pub(crate) const MC_PRINT_CHAR: u16 = 0xBD2B;
pub(crate) const KM_FLUSH: u16 = 0xBD3D;
pub(crate) const GRA_SET_BACK: u16 = 0xBD46;
pub(crate) const GRA_SET_FIRST: u16 = 0xBD49;
pub(crate) const GRA_SET_LINE_MASK: u16 = 0xBD4C;
pub(crate) const GRA_FILL: u16 = 0xBD52;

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
        let has_indirections = matches!(entry, 0xBB4E..=0xBC62 | MC_PRINT_CHAR | 0xBD43..=0xBD55);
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
        self.is_patched(entry).then(|| self.machine.ram.write(BLOCK, block))?;
        self.run_patch(entry, inputs.hl(BLOCK))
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

    #[cold]
    fn run_patch(&mut self, entry: u16, Inputs(registers): Inputs) -> Option<Registers> {
        if self.machine.is_in_machine_code() {
            self.machine_code.queued.push_back((entry, registers));
            return None;
        }
        let site = self.cache.sites.get(self.next.index().wrapping_sub(1)).map(|_| self.site());
        self.begin_machine_code(Purpose::Patch, site, |machine| machine.begin_entry(entry, registers));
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
