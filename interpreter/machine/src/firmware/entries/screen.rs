//! The screen pack's entries.

use super::{Entry, entry, missing};
use crate::Machine;
use crate::firmware::cost;
use crate::firmware::screen::{Palette, Roll};

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBBFF, 0x0ABF, "SCR INITIALISE", 0, |cx| cx.with(|m, _| m.initialise_screen())),
    entry(0xBC02, 0x0AD0, "SCR RESET", 0, |cx| cx.with(|m, _| m.reset_screen())),
    entry(0xBC05, 0x0B37, "SCR SET OFFSET", 0, missing),
    entry(0xBC08, 0x0B3C, "SCR SET BASE", 0, |cx| cx.with(|m, r| m.show_page(r.a))),
    entry(0xBC0B, 0x0B56, "SCR GET LOCATION", 0, missing),
    entry(0xBC0E, 0x0AE9, "SCR SET MODE", 0, |cx| cx.with(|m, r| m.set_mode(r.a))),
    entry(0xBC11, 0x0B0C, "SCR GET MODE", 0, missing),
    entry(0xBC14, 0x0B17, "SCR CLEAR", 0, |cx| cx.with(|m, _| m.wipe_screen())),
    entry(0xBC17, 0x0B5D, "SCR CHAR LIMITS", 0, missing),
    entry(0xBC1A, 0x0B6A, "SCR CHAR POSITION", 0, missing),
    entry(0xBC1D, 0x0BAF, "SCR DOT POSITION", 0, missing),
    entry(0xBC20, 0x0C05, "SCR NEXT BYTE", 0, missing),
    entry(0xBC23, 0x0C11, "SCR PREV BYTE", 0, missing),
    entry(0xBC26, 0x0C1F, "SCR NEXT LINE", 0, missing),
    entry(0xBC29, 0x0C39, "SCR PREV LINE", 0, missing),
    entry(0xBC2C, 0x0C8E, "SCR INK ENCODE", 0, missing),
    entry(0xBC2F, 0x0CA7, "SCR INK DECODE", 0, missing),
    entry(0xBC32, 0x0CF2, "SCR SET INK", 0, missing),
    entry(0xBC35, 0x0D1A, "SCR GET INK", 0, missing),
    entry(0xBC38, 0x0CF7, "SCR SET BORDER", 0, missing),
    entry(0xBC3B, 0x0D1F, "SCR GET BORDER", 0, missing),
    entry(0xBC3E, 0x0CEA, "SCR SET FLASHING", 0, missing),
    entry(0xBC41, 0x0CEE, "SCR GET FLASHING", 0, missing),
    entry(0xBC44, 0x0DB9, "SCR FILL BOX", 0, missing),
    entry(0xBC47, 0x0DBD, "SCR FLOOD BOX", 0, missing),
    entry(0xBC4A, 0x0DE5, "SCR CHAR INVERT", 0, missing),
    entry(0xBC4D, 0x0E00, "SCR HW ROLL", 0, |cx| cx.with(|m, _| m.roll_screen(Roll::Up, 0))),
    entry(0xBC50, 0x0E44, "SCR SW ROLL", 0, missing),
    entry(0xBC53, 0x0EF9, "SCR UNPACK", 0, missing),
    entry(0xBC56, 0x0F2A, "SCR REPACK", 0, missing),
    entry(0xBC59, 0x0C55, "SCR ACCESS", 0, |cx| cx.with(|m, r| m.set_ink_mode(r.a))),
    entry(0xBC5C, 0x0C74, "SCR PIXELS", 0, missing),
    entry(0xBC5F, 0x0F93, "SCR HORIZONTAL", 0, missing),
    entry(0xBC62, 0x0F9B, "SCR VERTICAL", 0, missing),
    entry(0xBD55, 0x0B45, "SCR SET POSITION", 0, missing),
    entry(0xBDE5, 0x0C8A, "SCR READ", 0, missing),
    entry(0xBDE8, 0x0C71, "SCR WRITE", 0, missing),
    entry(0xBDEB, 0x0B17, "SCR MODE CLEAR", 0, |cx| cx.with(|m, _| m.wipe_screen())),
];

impl Machine {
    fn reset_screen(&mut self) {
        self.screen.palette = Palette::default();
        self.set_ink_mode(0);
    }

    /// On a CPC the windows keep the old mode's size. Here they are reset, to stay on the screen.
    fn initialise_screen(&mut self) {
        self.reset_screen();
        self.screen.draw_at(0xC0);
        if self.mode() == 1 { self.wipe_screen() } else { self.set_mode(1) }
    }

    fn wipe_screen(&mut self) {
        self.clock.charge(cost::CLEAR_SCREEN);
        self.clear_screen();
    }

    fn show_page(&mut self, page: u8) {
        self.screen.draw_at(page);
        self.show_screen();
    }
}
