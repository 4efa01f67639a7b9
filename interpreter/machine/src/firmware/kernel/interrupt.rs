//! The firmware's handler for the 300 Hz interrupt, and its clock.
//!
//! While BASIC runs and no program has asked to hear of interrupts, none is taken. The ticks and
//! the flashing of inks are then worked out from the time, when something looks at them.

use super::events::{self, RUN_EVENT};
use crate::firmware::entries::{Context, Entry, Next, entry, routine};
use crate::firmware::indirections::KM_SCAN_KEYS;
use crate::hardware::crtc::INTERRUPT_DELAY;
use crate::hardware::gate_array::LOWER_ROM_OFF;
use crate::hardware::rom::{RESTARTS, TRAP};
use crate::{FRAME, Machine, Micros, TICK};

pub(super) const HANDLER: u16 = 0xB941;
/// The processor waits here, taking interrupts, for as long as a slow routine takes on a CPC.
pub(crate) const BUSY: u16 = 0xB978;
const NEXT_EXPRESS_EVENT: u16 = 0x010A;
const NEXT_NORMAL_EVENT: u16 = 0x011D;

const VECTOR: usize = 0x38;
const SAVED_STACK: u16 = 0xB832;
/// Four bytes of ticks. Normal events have their stack just below.
const TIME: u16 = 0xB8B4;
/// The interrupts until the next scan of the keyboard.
pub(super) const SCAN_COUNTER: u16 = 0xB8BF;
/// This is not 0 while the event that sends the inks is off the flyback list. That list does not really hold the event,
/// so that it is empty until a program adds its own.
const INKS_STOPPED: u16 = 0xB831;
const TICKS_PER_SCAN: u8 = 6;

// Programs split the screen from an event, so each of these times must fall on the right side of it.
/// What the handler takes before any event, and after the last.
const BEFORE_EVENTS: u16 = 70;
const AFTER_EVENTS: u16 = 45;
/// In flyback the handler kicks its own event for the inks before the express events, and runs it after them.
const KICKING_INKS: u16 = 90;
const SENDING_INKS: u16 = 190;
/// The keys are scanned between the express events and the normal ones.
const SCANNING: u16 = 720;
/// What each of a program's events adds before it starts.
const KICKING: Micros = 55;
/// What it takes to turn to the normal events, unless the event for the inks has done that already.
const STARTING_NORMAL_EVENTS: Micros = 100;

/// Interrupts that fell while BASIC was busy are served late, unless they are older than this.
const LONGEST_BACKLOG: Micros = 20_000_000;

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    routine(HANDLER, "INTERRUPT ENTRY", 0, interrupt),
    routine(NEXT_EXPRESS_EVENT, "the interrupt's express events", 0, next_express_event),
    routine(NEXT_NORMAL_EVENT, "the interrupt's normal events", 30, next_normal_event),
    routine(BUSY, "a firmware routine at work", 0, busy),
    routine(0xB92A, "KL SCAN NEEDED", 9, |cx| cx.with(|m, _| m.ram[SCAN_COUNTER] = 1)),
    entry(0xBD0D, 0x0099, "KL TIME PLEASE", 100, time_please),
    entry(0xBD10, 0x00A3, "KL TIME SET", 105, |cx| cx.with(|m, r| m.set_counter(u32::from(r.de()) << 16 | u32::from(r.hl())))),
    entry(0xBD19, 0x07B4, "MC WAIT FLYBACK", 60, wait_flyback),
];

impl Machine {
    /// TIME: the interrupts that the firmware has counted.
    #[doc(hidden)]
    pub fn ticks(&self) -> u32 {
        let uncounted = if self.cpu.call.is_some() { 0 } else { self.ticks_until(self.clock.now()) };
        self.counter().wrapping_add(uncounted)
    }

    fn counter(&self) -> u32 {
        u32::from(self.ram.word(TIME + 2)) << 16 | u32::from(self.ram.word(TIME))
    }

    fn set_counter(&mut self, ticks: u32) {
        self.ram.write(TIME, &ticks.to_le_bytes());
    }

    fn ticks_until(&self, time: Micros) -> u32 {
        (time / TICK).saturating_sub(self.kernel.counted_until / TICK) as u32
    }

    /// Notes that the counter in RAM has every interrupt so far.
    pub(crate) fn note_ticks_counted(&mut self) {
        self.kernel.counted_until = self.cpu.time.saturating_sub(INTERRUPT_DELAY);
    }

    /// Sound and timers are driven by the firmware's handler, so they stand still while it does not run.
    #[inline]
    pub(crate) fn count_lost_ticks(&mut self) {
        let accounted = self.kernel.accounted_until.get_or_insert(self.cpu.time);
        // One interrupt stays pending, and is only late.
        while *accounted + 2 * TICK <= self.cpu.time {
            *accounted += TICK;
            self.kernel.lost_ticks += 1;
            self.sound.lose_tick();
        }
    }

    /// The time for which the firmware has had no interrupts, in whole frames, since this was last asked.
    #[doc(hidden)]
    pub fn take_lost_time(&mut self) -> Micros {
        let frames = self.kernel.lost_ticks / Micros::from(TICKS_PER_SCAN);
        self.kernel.lost_ticks %= Micros::from(TICKS_PER_SCAN);
        frames * FRAME
    }

    /// Whether a program has asked to hear of interrupts, so that they must really be taken under BASIC.
    #[doc(hidden)]
    pub fn needs_interrupts(&self) -> bool {
        self.ram.bytes()[VECTOR..][..3] != RESTARTS[VECTOR..][..3]
            || self.ram.word(HANDLER) != u16::from_le_bytes(TRAP)
            || self.cpu.interrupt_mode == 2
            || self.has_timed_events()
            || self.has_pack_events_armed()
            || self.is_patched(KM_SCAN_KEYS)
    }

    /// When the next interrupt must be served under BASIC, if any must. This may be in the past.
    #[doc(hidden)]
    pub fn next_interrupt(&self) -> Option<Micros> {
        let due = || if self.video.is_interrupting() { self.cpu.time } else { self.video.next_interrupt() };
        self.needs_interrupts().then(due)
    }

    /// Whether the firmware's handler is running, or would be. Without it, inks stay as they are.
    pub(crate) fn is_firmware_interrupting(&self) -> bool {
        self.cpu.call.is_none() || self.cpu.time < self.kernel.last_interrupt + 2 * FRAME
    }

    pub(crate) fn has_ink_event(&self) -> bool {
        self.ram[INKS_STOPPED] == 0
    }

    /// Programs that set the colours themselves remove the event. Clearing the screen puts it back.
    pub(crate) fn set_ink_event(&mut self, is_on: bool) {
        self.ram[INKS_STOPPED] = u8::from(!is_on);
    }

    /// Under BASIC, brings the beam, the inks and the counter in RAM up to the present, or up to the
    /// first interrupt that has yet to be served.
    #[doc(hidden)]
    pub fn catch_up(&mut self) {
        if self.cpu.call.is_some() {
            return;
        }
        let now = self.clock.now();
        let due = self.next_interrupt().filter(|&due| due + LONGEST_BACKLOG > now);
        let time = due.map_or(now, |due| due.min(now)).max(self.cpu.time);
        self.send_inks_if_due(time);
        self.video.advance(time, &self.ram);
        (self.cpu.time, self.kernel.last_interrupt) = (time, time);
        if due.is_none() {
            self.video.forget_interrupt();
            self.kernel.accounted_until = None;
            let counted = time.saturating_sub(INTERRUPT_DELAY);
            self.set_counter(self.counter().wrapping_add(self.ticks_until(counted)));
            self.kernel.counted_until = self.kernel.counted_until.max(counted);
            // The scan is in the interrupt after flyback's.
            self.ram[SCAN_COUNTER] = TICKS_PER_SCAN - ((counted / TICK + 5) % 6) as u8;
        }
    }
}

fn interrupt(cx: &mut Context<'_>) -> Next {
    let machine = &mut *cx.machine;
    machine.cpu.enable_interrupts(false);
    machine.set_rom_state(machine.rom_state());
    machine.set_counter(machine.counter().wrapping_add(1));
    machine.kernel.last_interrupt = machine.cpu.time;
    machine.kernel.accounted_until = Some(machine.cpu.time);
    let is_flyback = machine.video.is_in_flyback();
    machine.ram[SCAN_COUNTER] = machine.ram[SCAN_COUNTER].wrapping_sub(1);
    let is_scan = machine.ram[SCAN_COUNTER] == 0;
    if is_flyback {
        machine.send_inks_if_due(machine.cpu.time);
        events::kick_list(cx, events::FRAME_FLYBACK_LIST);
    }
    events::kick_list(cx, events::FAST_TICKER_LIST);
    if is_scan {
        cx.machine.ram[SCAN_COUNTER] = TICKS_PER_SCAN;
        cx.machine.scan_keys();
        events::count_tickers(cx);
    }
    cx.kick_pack_events();
    cx.machine.pass_time((BEFORE_EVENTS + u16::from(is_flyback) * KICKING_INKS).into());

    let rest = AFTER_EVENTS + u16::from(is_flyback) * SENDING_INKS + u16::from(is_scan) * SCANNING;
    let scans_for_itself = is_scan && cx.machine.is_patched(KM_SCAN_KEYS);
    if !scans_for_itself && cx.machine.kernel.express_events.is_empty() && !has_normal_events(cx) {
        return finish(cx, rest);
    }
    let (regs, state) = (cx.regs, cx.machine.rom_state());
    for word in [regs.af(), regs.bc(), regs.de(), regs.hl(), rest << 4 | u16::from(state & 15)] {
        cx.push(word);
    }
    cx.machine.set_rom_state(state & !LOWER_ROM_OFF);
    if scans_for_itself {
        Next::Call { address: KM_SCAN_KEYS, then: NEXT_EXPRESS_EVENT }
    } else {
        next_express_event(cx)
    }
}

fn has_normal_events(cx: &Context<'_>) -> bool {
    !cx.machine.kernel.is_running_events && !cx.machine.kernel.normal_events.is_empty()
}

fn finish(cx: &mut Context<'_>, cost: u16) -> Next {
    cx.machine.pass_time(cost.into());
    cx.machine.cpu.enable_interrupts(true);
    Next::Return
}

/// Express events run with interrupts off, on the stack of the code that was interrupted.
fn next_express_event(cx: &mut Context<'_>) -> Next {
    cx.machine.cpu.enable_interrupts(false);
    if let Some(block) = cx.machine.kernel.express_events.pop_front() {
        cx.machine.clock.charge(KICKING);
        cx.regs.set_de(block.wrapping_add(6));
        return Next::Call { address: cx.read_word(block.wrapping_add(4)), then: NEXT_EXPRESS_EVENT };
    }
    let rest_and_state = cx.pop();
    if has_normal_events(cx) {
        cx.machine.pass_time((rest_and_state >> 4).saturating_sub(AFTER_EVENTS).into());
        cx.push(AFTER_EVENTS << 4 | rest_and_state & 15);
        cx.machine.clock.charge(if cx.machine.video.is_in_flyback() { 0 } else { STARTING_NORMAL_EVENTS });
        cx.machine.kernel.is_running_events = true;
        cx.write_word(SAVED_STACK, cx.regs.sp);
        cx.regs.sp = TIME;
        return Next::Jump(NEXT_NORMAL_EVENT);
    }
    cx.machine.set_rom_state(rest_and_state as u8);
    let [hl, de, bc, af] = [(); 4].map(|()| cx.pop());
    cx.regs.set_hl(hl);
    cx.regs.set_de(de);
    cx.regs.set_bc(bc);
    cx.regs.set_af(af);
    finish(cx, rest_and_state >> 4)
}

fn next_normal_event(cx: &mut Context<'_>) -> Next {
    if let Some(block) = cx.machine.kernel.normal_events.pop_front() {
        cx.machine.clock.charge(KICKING);
        cx.regs.set_hl(block);
        return Next::Call { address: RUN_EVENT, then: NEXT_NORMAL_EVENT };
    }
    cx.machine.kernel.is_running_events = false;
    cx.regs.sp = cx.read_word(SAVED_STACK);
    next_express_event(cx)
}

fn busy(cx: &mut Context<'_>) -> Next {
    let until = cx.machine.cpu.busy_until.max(cx.machine.clock.now());
    if cx.machine.cpu.time < until { Next::WaitUntil(until) } else { Next::Return }
}

fn time_please(cx: &mut Context<'_>) -> Next {
    let ticks = cx.machine.counter();
    cx.regs.set_de((ticks >> 16) as u16);
    cx.regs.set_hl(ticks as u16);
    Next::Return
}

fn wait_flyback(cx: &mut Context<'_>) -> Next {
    cx.machine.keep_pace();
    let video = &cx.machine.video;
    if video.is_in_flyback() { Next::Return } else { Next::WaitUntil(video.next_flyback()) }
}
