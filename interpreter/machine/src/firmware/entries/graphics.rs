//! The graphics pack's entries.

use super::{Entry, entry, missing};

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBBBA, 0x15A8, "GRA INITIALISE", 0, |cx| cx.with(|m, _| m.graphics.initialise(m.screen.mode))),
    entry(0xBBBD, 0x15D7, "GRA RESET", 0, |cx| cx.with(|m, _| m.graphics.reset_style())),
    entry(0xBBC0, 0x15FE, "GRA MOVE ABSOLUTE", 0, missing),
    entry(0xBBC3, 0x15FB, "GRA MOVE RELATIVE", 0, missing),
    entry(0xBBC6, 0x1606, "GRA ASK CURSOR", 0, missing),
    entry(0xBBC9, 0x160E, "GRA SET ORIGIN", 0, missing),
    entry(0xBBCC, 0x161C, "GRA GET ORIGIN", 0, missing),
    entry(0xBBCF, 0x16A5, "GRA WIN WIDTH", 0, missing),
    entry(0xBBD2, 0x16EA, "GRA WIN HEIGHT", 0, missing),
    entry(0xBBD5, 0x1717, "GRA GET W WIDTH", 0, missing),
    entry(0xBBD8, 0x172D, "GRA GET W HEIGHT", 0, missing),
    entry(0xBBDB, 0x1736, "GRA CLEAR WINDOW", 0, |cx| cx.with(|m, _| m.clear_graphics())),
    entry(0xBBDE, 0x1767, "GRA SET PEN", 0, |cx| cx.with(|m, r| m.set_graphics_pen(r.a))),
    entry(0xBBE1, 0x1775, "GRA GET PEN", 0, missing),
    entry(0xBBE4, 0x176E, "GRA SET PAPER", 0, |cx| cx.with(|m, r| m.set_graphics_paper(r.a))),
    entry(0xBBE7, 0x177A, "GRA GET PAPER", 0, missing),
    entry(0xBBEA, 0x1783, "GRA PLOT ABSOLUTE", 0, missing),
    entry(0xBBED, 0x1780, "GRA PLOT RELATIVE", 0, missing),
    entry(0xBBF0, 0x1797, "GRA TEST ABSOLUTE", 0, missing),
    entry(0xBBF3, 0x1794, "GRA TEST RELATIVE", 0, missing),
    entry(0xBBF6, 0x17A9, "GRA LINE ABSOLUTE", 0, missing),
    entry(0xBBF9, 0x17A6, "GRA LINE RELATIVE", 0, missing),
    entry(0xBBFC, 0x1940, "GRA WR CHAR", 0, |cx| cx.with(|m, r| m.draw_glyph(r.a))),
    entry(0xBD43, 0x15EC, "GRA DEFAULT", 0, |cx| cx.with(|m, _| m.default_graphics())),
    entry(0xBD46, 0x19D5, "GRA SET BACK", 0, |cx| cx.with(|m, r| m.set_graphics_transparent(r.a != 0))),
    entry(0xBD49, 0x17B0, "GRA SET FIRST", 0, |cx| cx.with(|m, r| m.set_first_point(r.a != 0))),
    entry(0xBD4C, 0x17AC, "GRA SET LINE MASK", 0, |cx| cx.with(|m, r| m.set_mask(r.a))),
    entry(0xBD4F, 0x162A, "GRA FROM USER", 0, missing),
    entry(0xBD52, 0x19D9, "GRA FILL", 0, |cx| cx.with(|m, r| m.fill(r.a))),
    entry(0xBDDC, 0x1786, "GRA PLOT", 0, missing),
    entry(0xBDDF, 0x179A, "GRA TEST", 0, missing),
    entry(0xBDE2, 0x17B4, "GRA LINE", 0, missing),
];
