//! The indirections and the control code table, through which a program can replace parts of the firmware.
//!
//! A pack cannot call machine code in the middle of its work. When it comes to an indirection that
//! has been patched, it notes the call and carries on. The calls are made, in order, before the
//! routine returns to its caller.

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::Registers;
use super::entries::{Context, INDIRECTIONS, Next};
use super::text::{CONTROL_TABLE, ORIGINAL_CONTROL_TABLE, Stream};
use crate::Machine;
use crate::hardware::gate_array::{LOWER_ROM_OFF, ROMS_OFF};

pub(crate) const TXT_DRAW_CURSOR: u16 = 0xBDCD;
pub(crate) const TXT_UNDRAW_CURSOR: u16 = 0xBDD0;
pub(crate) const TXT_WRITE_CHAR: u16 = 0xBDD3;
pub(crate) const TXT_UNWRITE: u16 = 0xBDD6;
pub(crate) const TXT_OUT_ACTION: u16 = 0xBDD9;
pub(crate) const GRA_PLOT: u16 = 0xBDDC;
pub(crate) const GRA_TEST: u16 = 0xBDDF;
pub(crate) const GRA_LINE: u16 = 0xBDE2;
pub(crate) const SCR_READ: u16 = 0xBDE5;
pub(crate) const SCR_WRITE: u16 = 0xBDE8;
pub(crate) const SCR_MODE_CLEAR: u16 = 0xBDEB;
pub(crate) const KM_TEST_BREAK: u16 = 0xBDEE;
pub(crate) const MC_WAIT_PRINTER: u16 = 0xBDF1;
pub(crate) const KM_SCAN_KEYS: u16 = 0xBDF4;

/// The ROM address to which each noted call returns.
pub(crate) const NEXT_DEFERRED_CALL: u16 = 0x1405;
/// The ROM address of the routine through which the disc system's noted characters go.
pub(crate) const PRINT_FOR_DISC: u16 = 0x1407;
const TXT_OUTPUT: u16 = 0xBB5A;

/// Routines whose calls never returned are forgotten beyond this depth.
const DEEPEST: usize = 32;

#[derive(Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
struct DeferredCall {
    address: u16,
    regs: Registers,
    /// A cursor routine must see the stream as it was when the call was noted.
    stream: Option<Stream>,
}

/// A routine that has done its own work, and has calls left to make.
#[derive(Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
struct Unfinished {
    calls: VecDeque<DeferredCall>,
    /// What the routine returns to its caller.
    regs: Registers,
    /// The stream as it really is, while a cursor routine sees an earlier one.
    stream: Option<Stream>,
}

#[derive(Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct DeferredCalls {
    /// The calls noted so far, while a routine runs that is able to make them.
    noted: Option<VecDeque<DeferredCall>>,
    /// The innermost routine is last.
    unfinished: VecDeque<Unfinished>,
}

impl Machine {
    /// Whether a program has changed the control code table, or an indirection of the screen or the
    /// printer. BASIC must then reach those packs through the processor.
    #[doc(hidden)]
    pub fn has_detours(&self) -> bool {
        static ORIGINAL: LazyLock<Vec<u8>> =
            LazyLock::new(|| INDIRECTIONS.step_by(3).flat_map(super::entries::original_jump).collect());
        let differs = |start: u16, end: u16| {
            let original =
                &ORIGINAL[usize::from(start - TXT_DRAW_CURSOR)..usize::from(end - TXT_DRAW_CURSOR)];
            !self.ram.bytes()[start.into()..].starts_with(original)
        };
        differs(TXT_DRAW_CURSOR, KM_TEST_BREAK)
            || differs(MC_WAIT_PRINTER, KM_SCAN_KEYS)
            || !self.ram.bytes()[CONTROL_TABLE.into()..].starts_with(ORIGINAL_CONTROL_TABLE.as_flattened())
    }

    /// Does a pack's work, and says whether it has noted any calls. Those must then [begin](Self::begin_noted_calls).
    #[doc(hidden)]
    pub fn noting_calls<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        self.start_noting();
        let outcome = action(self);
        (outcome, self.stop_noting(self.cpu.registers))
    }

    fn start_noting(&mut self) {
        self.deferred.noted = (self.has_detours() || self.is_patched(TXT_OUTPUT)).then(VecDeque::new);
    }

    /// Says whether there are calls to make, before the routine returns `regs`.
    fn stop_noting(&mut self, regs: Registers) -> bool {
        let Some(calls) = self.deferred.noted.take().filter(|calls| !calls.is_empty()) else { return false };
        let unfinished = &mut self.deferred.unfinished;
        if unfinished.len() == DEEPEST {
            unfinished.pop_front();
        }
        unfinished.push_back(Unfinished { calls, regs, stream: None });
        true
    }

    pub(crate) fn has_noted_calls(&self) -> bool {
        self.deferred.noted.as_ref().is_some_and(|calls| !calls.is_empty())
    }

    #[inline]
    pub(crate) fn can_defer(&self) -> bool {
        self.deferred.noted.is_some()
    }

    /// Notes a call to an indirection, if it is patched. False means that the pack must do the work itself.
    #[inline]
    pub(crate) fn defer(&mut self, indirection: u16, arguments: impl FnOnce(&mut Registers)) -> bool {
        let is_deferred = self.can_defer() && self.is_patched(indirection);
        if is_deferred {
            self.defer_call(indirection, arguments);
        }
        is_deferred
    }

    /// The same for one of the two cursor indirections.
    #[inline]
    pub(crate) fn defer_cursor(&mut self, indirection: u16) -> bool {
        let is_deferred = self.defer(indirection, |_| {});
        if is_deferred && let Some(call) = self.deferred.noted.as_mut().and_then(VecDeque::back_mut) {
            call.stream = Some(*self.text.stream());
        }
        is_deferred
    }

    pub(crate) fn defer_call(&mut self, address: u16, arguments: impl FnOnce(&mut Registers)) {
        let mut regs = Registers::default();
        arguments(&mut regs);
        if let Some(noted) = &mut self.deferred.noted {
            noted.push_back(DeferredCall { address, regs, stream: None });
        }
    }
}

impl Context<'_> {
    /// Runs a routine, and then starts on the calls that it has noted.
    pub(crate) fn with_indirections(&mut self, routine: fn(&mut Context<'_>) -> Next) -> Next {
        self.machine.start_noting();
        let next = routine(self);
        if !self.machine.stop_noting(self.regs) || matches!(next, Next::Stop(_)) {
            return next;
        }
        if next == Next::WaitForKey {
            self.push(self.entry.routine);
        }
        // The calls return to the lower ROM, which the disc ROM runs without.
        let state = self.machine.rom_state();
        if state & LOWER_ROM_OFF != 0 {
            self.enter_rom_state(state & ROMS_OFF & !LOWER_ROM_OFF);
        }
        next_deferred_call(self)
    }

    /// Goes to an indirection if it is patched, and otherwise straight to the routine behind it.
    pub(crate) fn through(&mut self, indirection: u16, routine: fn(&mut Context<'_>) -> Next) -> Next {
        if self.machine.can_defer() && self.machine.is_patched(indirection) {
            Next::Jump(indirection)
        } else {
            routine(self)
        }
    }
}

/// The disc system calls the jumpblock, with the lower ROM off, so its messages obey a patch there.
pub(crate) fn print_for_disc(cx: &mut Context<'_>) -> Next {
    cx.enter_rom_state(LOWER_ROM_OFF);
    Next::Jump(TXT_OUTPUT)
}

/// Makes the innermost unfinished routine's next call, or returns from that routine.
pub(crate) fn next_deferred_call(cx: &mut Context<'_>) -> Next {
    let Machine { deferred, text, .. } = &mut *cx.machine;
    let Some(routine) = deferred.unfinished.back_mut() else {
        return Next::Stop("was returned to, but it had not been called".into());
    };
    if let Some(stream) = routine.stream.take() {
        *text.stream_mut() = stream;
    }
    let Registers { ix, iy, sp, pc, .. } = cx.regs;
    let Some(call) = routine.calls.pop_front() else {
        cx.regs = Registers { ix, iy, sp, pc, ..routine.regs };
        deferred.unfinished.pop_back();
        return Next::Return;
    };
    routine.stream = call.stream.map(|earlier| std::mem::replace(text.stream_mut(), earlier));
    cx.regs = Registers { ix, iy, sp, pc, ..call.regs };
    Next::Call { address: call.address, then: NEXT_DEFERRED_CALL }
}
