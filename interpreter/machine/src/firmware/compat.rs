//! Calling the firmware without a processor, as the first release did.

use super::entries::{Context, Entry, Next};
use super::{PlainBus, Registers};
use crate::Machine;
use crate::disc::MemoryDisc;

/// The first and last entry of each jumpblock. Entries are three bytes apart.
const JUMPBLOCKS: [(u16, u16); 3] = [(0xB900, 0xB921), (0xBB00, 0xBD5B), (0xBDCD, 0xBDF4)];

/// Listings also call into the middle of entries, whose bytes on a 6128 do a little arithmetic and
/// run on into the next entry. These are those addresses, each with the entry that it reaches.
const MID_ENTRIES: [(u16, u16); 4] =
    [(0xBC00, 0xBC02), (0xBC06, SET_BASE), (0xBC07, SET_BASE), (0xBD23, 0xBD25)];

/// Entries that only hand control to machine code: MC BOOT PROGRAM and MC START PROGRAM.
const LAUNCHERS: [u16; 2] = [0xBD13, 0xBD16];

const BREAK_EVENT: u16 = 0xBB4B;
const SET_BASE: u16 = 0xBC08;
const WAIT_FLYBACK: u16 = 0xBD19;

/// What is left for the caller of [`Machine::call`] to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    /// Nothing.
    Done,
    /// Wait for the next frame, then carry on.
    WaitForFrame,
    /// Wait for a key, then make the same call again.
    WaitForKey,
    /// Start afresh; see [`Machine::reset`].
    Reset,
    /// Attend to the keyboard's request for a break.
    Break,
    /// Run the Z80 code at the address.
    MachineCode,
}

/// Whether a CALL to `address` works without a Z80.
pub fn is_served(address: u16) -> bool {
    let is_entry = |&(first, last): &(u16, u16)| {
        (first..=last).contains(&address) && (address - first).is_multiple_of(3)
    };
    address == 0
        || MID_ENTRIES.iter().any(|&(middle, _)| middle == address)
        || JUMPBLOCKS.iter().any(is_entry) && !LAUNCHERS.contains(&address)
}

impl Machine {
    /// CALL, with `count` arguments of which `last` is the last. They reach the routine as A and DE.
    pub fn call(&mut self, address: u16, count: u8, last: u16) -> Call {
        match address {
            _ if !is_served(address) => return Call::MachineCode,
            0 => return Call::Reset,
            BREAK_EVENT if self.keyboard.request_break() => return Call::Break,
            WAIT_FLYBACK => return Call::WaitForFrame,
            _ => {}
        }
        let mut regs =
            Registers { a: count, b: 32u8.wrapping_sub(count), c: 0xFF, sp: 0xBFF8, ..Registers::default() };
        regs.set_de(last);
        let reached = MID_ENTRIES.iter().find(|&&(middle, _)| middle == address).map(|&(_, entry)| entry);
        if reached == Some(SET_BASE) {
            regs.a = regs.e;
        }
        let Some(entry) = Entry::at(reached.unwrap_or(address)) else { return Call::Done };
        self.clock.charge(entry.cost);
        let mut context = Context { machine: self, bus: &mut PlainBus(MemoryDisc::default()), regs, entry };
        if context.serve() == Next::WaitForKey { Call::WaitForKey } else { Call::Done }
    }

    /// The earlier name of [`send_to_printer`](Self::send_to_printer).
    pub fn print_on_paper(&mut self, text: &[u8]) {
        self.send_to_printer(text);
    }
}
