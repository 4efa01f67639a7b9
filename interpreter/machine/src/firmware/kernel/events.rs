//! Events, and the lists of those that the interrupt kicks.
//!
//! An event block is a link (2 bytes), a count, a class, a routine (2 bytes) and its ROM. In the fast
//! ticker and flyback lists another link comes before it. In the ticker list a link, a count and a
//! reload value do. A link whose high byte is 0 ends a list.

use super::restarts::call_far_address;
use crate::Machine;
use crate::firmware::entries::{Context, Entry, Next, entry, routine};

pub(super) const FRAME_FLYBACK_LIST: u16 = 0xB8B9;
pub(super) const FAST_TICKER_LIST: u16 = 0xB8BB;
const TICKER_LIST: u16 = 0xB8BD;
/// The synchronous events that are waiting, highest priority first.
pub(crate) const SYNCHRONOUS_LIST: u16 = 0xB8C0;
/// The class of the synchronous event that is running. Only a higher one may start.
const PRIORITY: u16 = 0xB8C2;

/// The block of the screen pack's own flyback event, which sends the inks.
const INK_EVENT: u16 = 0xB7F9;

const COUNT: u16 = 2;
const CLASS: u16 = 3;
const ROUTINE: u16 = 4;
const BLOCK_SIZE: u16 = 7;

const ASYNCHRONOUS: u8 = 0x80;
const EXPRESS: u8 = 0x40;
const NEAR: u8 = 0x01;
/// In the priority: above every event that is not express.
const DISABLED: u8 = 0x20;
/// Any negative count disarms an event.
const DISARMED: u8 = 0xC0;
/// A list that is longer than this has been overwritten, and may be a loop.
const LONGEST_LIST: usize = 128;

const DO_SYNC: u16 = 0x0219;
/// Runs the asynchronous event at HL once for each of its kicks.
pub(super) const RUN_EVENT: u16 = 0x0209;
const AFTER_EVENT: u16 = 0x0211;
/// Runs every synchronous event that may start, as BASIC does between statements.
pub(crate) const RUN_SYNCHRONOUS_EVENTS: u16 = 0x0260;
const AFTER_SYNCHRONOUS_EVENT: u16 = 0x0270;

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBCD7, 0x0163, "KL NEW FRAME FLY", 210, |cx| new_timed_event(cx, FRAME_FLYBACK_LIST)),
    entry(0xBCDA, 0x016A, "KL ADD FRAME FLY", 160, |cx| add(cx, FRAME_FLYBACK_LIST)),
    entry(0xBCDD, 0x0170, "KL DEL FRAME FLY", 160, delete_frame_flyback),
    entry(0xBCE0, 0x0176, "KL NEW FAST TICKER", 190, |cx| new_timed_event(cx, FAST_TICKER_LIST)),
    entry(0xBCE3, 0x017D, "KL ADD FAST TICKER", 140, |cx| add(cx, FAST_TICKER_LIST)),
    entry(0xBCE6, 0x0183, "KL DEL FAST TICKER", 140, |cx| delete(cx, FAST_TICKER_LIST)),
    entry(0xBCE9, 0x01B3, "KL ADD TICKER", 165, add_ticker),
    entry(0xBCEC, 0x01C5, "KL DEL TICKER", 155, delete_ticker),
    entry(0xBCEF, 0x01D2, "KL INIT EVENT", 115, init_event),
    entry(0xBCF2, 0x01E2, "KL EVENT", 150, event),
    entry(0xBCF5, 0x0227, "KL SYNC RESET", 95, |cx| cx.with(|m, _| m.ram.write(SYNCHRONOUS_LIST, &[0; 3]))),
    entry(0xBCF8, 0x0284, "KL DEL SYNCHRONOUS", 155, |cx| { disarm(cx); delete(cx, SYNCHRONOUS_LIST) }),
    entry(0xBCFB, 0x0255, "KL NEXT SYNC", 120, next_synchronous),
    entry(0xBCFE, DO_SYNC, "KL DO SYNC", 110, call_routine),
    entry(0xBD01, 0x0276, "KL DONE SYNC", 105, done_synchronous),
    entry(0xBD04, 0x0294, "KL EVENT DISABLE", 95, |cx| cx.with(|m, _| m.ram[PRIORITY] |= DISABLED)),
    entry(0xBD07, 0x029A, "KL EVENT ENABLE", 95, |cx| cx.with(|m, _| m.ram[PRIORITY] &= !DISABLED)),
    entry(0xBD0A, 0x028D, "KL DISARM EVENT", 100, disarm),
    routine(0xB921, "KL POLL SYNCHRONOUS", 10, |cx| cx.with(|m, r| r.set_carry(m.has_synchronous_event()))),
    routine(RUN_EVENT, "an asynchronous event", 30, run_event),
    routine(AFTER_EVENT, "an asynchronous event's return", 10, after_event),
    routine(RUN_SYNCHRONOUS_EVENTS, "BASIC's synchronous events", 120, run_synchronous),
    routine(AFTER_SYNCHRONOUS_EVENT, "a synchronous event's return", 105, after_synchronous),
];

fn is_block(link: u16) -> bool {
    link >= 0x100
}

impl Machine {
    /// Whether a synchronous event is waiting that outranks whatever is running.
    #[doc(hidden)]
    #[inline]
    pub fn has_synchronous_event(&self) -> bool {
        let first = self.ram.word(SYNCHRONOUS_LIST);
        is_block(first) && self.ram[first.wrapping_add(CLASS)] > self.ram[PRIORITY]
    }

    /// Whether the interrupt has any event to kick or to run.
    pub(super) fn has_timed_events(&self) -> bool {
        [FRAME_FLYBACK_LIST, FAST_TICKER_LIST, TICKER_LIST]
            .into_iter()
            .any(|list| is_block(self.ram.word(list)))
            || !self.kernel.express_events.is_empty()
            || !self.kernel.normal_events.is_empty()
    }

    pub(super) fn forget_events(&mut self) {
        self.ram.write(FRAME_FLYBACK_LIST, &[0; 6]);
        self.ram.write(SYNCHRONOUS_LIST, &[0; 3]);
        self.kernel.express_events.clear();
        self.kernel.normal_events.clear();
        self.kernel.is_running_events = false;
        self.set_ink_event(true);
    }
}

impl Context<'_> {
    /// Kicks the events that the sound manager and the break key have set off.
    pub(crate) fn kick_pack_events(&mut self) {
        if self.machine.has_pack_events_armed() {
            let blocks: Vec<u16> = self.machine.take_pack_events().collect();
            blocks.into_iter().for_each(|block| kick_for_later(self, block));
        }
    }
}

/// Calls `visit` with each block of a list.
fn walk(cx: &mut Context<'_>, list: u16, mut visit: impl FnMut(&mut Context<'_>, u16)) {
    let mut block = list;
    for _ in 0..LONGEST_LIST {
        block = cx.read_word(block);
        if !is_block(block) {
            break;
        }
        visit(cx, block);
    }
}

/// The address of the first link in a list that leads to a block that is `wanted`, or else of the last link.
fn find_link(cx: &mut Context<'_>, list: u16, wanted: impl Fn(&mut Context<'_>, u16) -> bool) -> u16 {
    let mut link = list;
    for _ in 0..LONGEST_LIST {
        let block = cx.read_word(link);
        if !is_block(block) || wanted(cx, block) {
            break;
        }
        link = block;
    }
    link
}

fn add(cx: &mut Context<'_>, list: u16) -> Next {
    let block = cx.regs.hl();
    let link = find_link(cx, list, |_, other| other == block);
    if cx.read_word(link) != block {
        cx.write_word(link, block);
        cx.write(block.wrapping_add(1), 0);
    }
    Next::Return
}

/// Sets the carry if the block was in the list.
fn delete(cx: &mut Context<'_>, list: u16) -> Next {
    let block = cx.regs.hl();
    let link = find_link(cx, list, |_, other| other == block);
    let is_found = cx.read_word(link) == block;
    if is_found {
        let next = cx.read_word(block);
        cx.write_word(link, next);
    }
    cx.regs.set_carry(is_found);
    Next::Return
}

fn delete_frame_flyback(cx: &mut Context<'_>) -> Next {
    if cx.regs.hl() == INK_EVENT {
        cx.machine.set_ink_event(false);
    }
    delete(cx, FRAME_FLYBACK_LIST)
}

fn initialise(cx: &mut Context<'_>, block: u16) {
    cx.write_bytes(block.wrapping_add(COUNT), &[0, cx.regs.b, cx.regs.e, cx.regs.d, cx.regs.c]);
}

fn init_event(cx: &mut Context<'_>) -> Next {
    initialise(cx, cx.regs.hl());
    cx.regs.set_hl(cx.regs.hl().wrapping_add(BLOCK_SIZE));
    Next::Return
}

fn new_timed_event(cx: &mut Context<'_>, list: u16) -> Next {
    initialise(cx, cx.regs.hl().wrapping_add(2));
    add(cx, list)
}

fn add_ticker(cx: &mut Context<'_>) -> Next {
    cx.write_bytes(cx.regs.hl().wrapping_add(2), &[cx.regs.e, cx.regs.d, cx.regs.c, cx.regs.b]);
    add(cx, TICKER_LIST)
}

fn delete_ticker(cx: &mut Context<'_>) -> Next {
    let left = cx.read_word(cx.regs.hl().wrapping_add(2));
    cx.regs.set_de(left);
    delete(cx, TICKER_LIST)
}

fn disarm(cx: &mut Context<'_>) -> Next {
    cx.write(cx.regs.hl().wrapping_add(COUNT), DISARMED);
    Next::Return
}

pub(super) fn kick_list(cx: &mut Context<'_>, list: u16) {
    walk(cx, list, |cx, block| kick_for_later(cx, block.wrapping_add(2)));
}

/// Counts each ticker down, and kicks those that reach 0. One that is at 0 already is idle.
pub(super) fn count_tickers(cx: &mut Context<'_>) {
    walk(cx, TICKER_LIST, |cx, block| {
        let left = match cx.read_word(block.wrapping_add(2)) {
            0 => return,
            1 => {
                kick_for_later(cx, block.wrapping_add(6));
                cx.read_word(block.wrapping_add(4))
            }
            left => left - 1,
        };
        cx.write_word(block.wrapping_add(2), left);
    });
}

/// Counts a kick. Gives the class of an asynchronous event that was idle, which the caller must have run.
fn kick(cx: &mut Context<'_>, block: u16) -> Option<u8> {
    let (count, class) = (cx.read(block.wrapping_add(COUNT)), cx.read(block.wrapping_add(CLASS)));
    if count < 127 {
        cx.write(block.wrapping_add(COUNT), count + 1);
    }
    if count == 0 && class & ASYNCHRONOUS == 0 {
        queue_synchronous(cx, block);
    }
    (count == 0 && class & ASYNCHRONOUS != 0).then_some(class)
}

/// Kicks an event, and leaves it for the interrupt to run if it is asynchronous.
fn kick_for_later(cx: &mut Context<'_>, block: u16) {
    let Some(class) = kick(cx, block) else { return };
    let queue = if class & EXPRESS != 0 {
        cx.write(block.wrapping_add(COUNT), 0);
        &mut cx.machine.kernel.express_events
    } else {
        &mut cx.machine.kernel.normal_events
    };
    if queue.len() < LONGEST_LIST {
        queue.push_back(block);
    }
}

fn event(cx: &mut Context<'_>) -> Next {
    if kick(cx, cx.regs.hl()).is_some() { run_event(cx) } else { Next::Return }
}

fn run_event(cx: &mut Context<'_>) -> Next {
    let block = cx.regs.hl();
    cx.machine.cpu.enable_interrupts(true);
    if cx.read(block.wrapping_add(COUNT)).cast_signed() <= 0 {
        return Next::Return;
    }
    cx.push(block);
    cx.push(AFTER_EVENT);
    call_routine(cx)
}

/// Takes a kick off an event's count, and says whether more are left.
fn count_down(cx: &mut Context<'_>, block: u16) -> bool {
    let count = cx.read(block.wrapping_add(COUNT)).cast_signed();
    if count > 0 {
        cx.write(block.wrapping_add(COUNT), count.cast_unsigned() - 1);
    }
    count > 1
}

fn after_event(cx: &mut Context<'_>) -> Next {
    let block = cx.pop();
    cx.regs.set_hl(block);
    if count_down(cx, block) { run_event(cx) } else { Next::Return }
}

/// Goes to the routine of the event at HL. It finds the end of its own address at DE, or its start at HL if it is far.
fn call_routine(cx: &mut Context<'_>) -> Next {
    let (class, pointer) = (cx.read(cx.regs.hl().wrapping_add(CLASS)), cx.regs.hl().wrapping_add(ROUTINE));
    if class & NEAR == 0 {
        cx.regs.set_hl(pointer);
        return call_far_address(cx, pointer);
    }
    let address = cx.read_word(pointer);
    cx.regs.set_de(pointer.wrapping_add(1));
    cx.regs.set_hl(address);
    Next::Jump(address)
}

fn queue_synchronous(cx: &mut Context<'_>, block: u16) {
    let class = cx.read(block.wrapping_add(CLASS));
    let link = find_link(cx, SYNCHRONOUS_LIST, |cx, other| cx.read(other.wrapping_add(CLASS)) < class);
    let next = cx.read_word(link);
    cx.write_word(block, next);
    cx.write_word(link, block);
}

/// Gives the event in HL and the priority that it replaces in A.
fn next_synchronous(cx: &mut Context<'_>) -> Next {
    let is_waiting = cx.machine.has_synchronous_event();
    cx.regs.set_carry(is_waiting);
    if is_waiting {
        let block = cx.read_word(SYNCHRONOUS_LIST);
        let (next, class) = (cx.read_word(block), cx.read(block.wrapping_add(CLASS)));
        cx.write_word(SYNCHRONOUS_LIST, next);
        cx.regs.a = std::mem::replace(&mut cx.machine.ram[PRIORITY], class);
        cx.regs.set_hl(block);
    }
    Next::Return
}

fn done_synchronous(cx: &mut Context<'_>) -> Next {
    cx.machine.ram[PRIORITY] = cx.regs.a;
    if count_down(cx, cx.regs.hl()) {
        queue_synchronous(cx, cx.regs.hl());
    }
    Next::Return
}

fn run_synchronous(cx: &mut Context<'_>) -> Next {
    next_synchronous(cx);
    if !cx.regs.carry() {
        return Next::Return;
    }
    cx.push(cx.regs.af());
    cx.push(cx.regs.hl());
    Next::Call { address: DO_SYNC, then: AFTER_SYNCHRONOUS_EVENT }
}

fn after_synchronous(cx: &mut Context<'_>) -> Next {
    let (block, af) = (cx.pop(), cx.pop());
    cx.regs.set_hl(block);
    cx.regs.set_af(af);
    done_synchronous(cx);
    Next::Jump(RUN_SYNCHRONOUS_EVENTS)
}
