//! The machine pack's entries.

use super::{Entry, entry, missing};
use crate::Machine;
use crate::firmware::screen::BORDER;

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBD19, 0x07B4, "MC WAIT FLYBACK", 0, missing),
    entry(0xBD1C, 0x0776, "MC SET MODE", 0, |cx| cx.with(|m, r| m.show_mode(r.a))),
    entry(0xBD1F, 0x07C0, "MC SCREEN OFFSET", 0, missing),
    entry(0xBD22, 0x0786, "MC CLEAR INKS", 0, |cx| cx.with(|m, r| m.force_inks(r.de(), |entry| entry.min(1)))),
    entry(0xBD25, 0x078C, "MC SET INKS", 0, |cx| cx.with(|m, r| m.force_inks(r.de(), |entry| entry))),
    entry(0xBD28, 0x07E0, "MC RESET PRINTER", 0, missing),
    entry(0xBD2B, 0x081B, "MC PRINT CHAR", 0, |cx| cx.with(|m, r| m.send_to_printer(&[r.a]))),
    entry(0xBD2E, 0x0858, "MC BUSY PRINTER", 0, missing),
    entry(0xBD31, 0x0844, "MC SEND PRINTER", 0, |cx| cx.with(|m, r| m.send_to_printer(&[r.a]))),
    entry(0xBD34, 0x0863, "MC SOUND REGISTER", 0, missing),
    entry(0xBD58, 0x080C, "MC PRINT TRANSLATION", 0, missing),
    entry(0xBDF1, 0x0835, "MC WAIT PRINTER", 0, missing),
];

impl Machine {
    /// `table` holds hardware colours, the border's first. `place` picks one for each of the 17.
    fn force_inks(&mut self, table: u16, place: fn(u16) -> u16) {
        for (number, pen) in (0..).zip([BORDER].into_iter().chain(0..BORDER)) {
            self.send_colour(pen, self.ram[table.wrapping_add(place(number))]);
        }
    }
}
