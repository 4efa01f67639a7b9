//! Stepping from one byte of the screen to its neighbours. Each step wraps round within the screen.

use super::{BLOCK, LINE_BYTES};

/// The bits of an address that say where it is in its 2 KB block, and which of the eight blocks that is.
const PLACE: u16 = BLOCK as u16 - 1;
const LINE: u16 = 7 * BLOCK as u16;

fn along(address: u16, bytes: i16) -> u16 {
    address & !PLACE | address.wrapping_add_signed(bytes) & PLACE
}

pub(crate) fn next_byte(address: u16) -> u16 {
    along(address, 1)
}

pub(crate) fn previous_byte(address: u16) -> u16 {
    along(address, -1)
}

pub(crate) fn next_line(address: u16) -> u16 {
    if address & LINE == LINE { along(address & !LINE, LINE_BYTES as i16) } else { address + BLOCK as u16 }
}

pub(crate) fn previous_line(address: u16) -> u16 {
    if address & LINE == 0 { along(address | LINE, -(LINE_BYTES as i16)) } else { address - BLOCK as u16 }
}
