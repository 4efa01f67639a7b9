//! The graphics pack's entries. A point is passed as x in DE and y in HL.

use super::{Context, Entry, Next, entry};
use crate::firmware::cost;
use crate::firmware::indirections::{GRA_LINE, GRA_PLOT, GRA_TEST, SCR_READ};
use crate::{Machine, Point};

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBBBA, 0x15A8, "GRA INITIALISE", 860, |cx| cx.with(|m, _| m.initialise_graphics())),
    entry(0xBBBD, 0x15D7, "GRA RESET", 210, |cx| cx.with(|m, _| m.reset_graphics())),
    entry(0xBBC0, 0x15FE, "GRA MOVE ABSOLUTE", 5, |cx| cx.with(|m, r| m.move_to(r.point()))),
    entry(0xBBC3, 0x15FB, "GRA MOVE RELATIVE", 45, |cx| relative(cx).with(|m, r| m.move_to(r.point()))),
    entry(0xBBC6, 0x1606, "GRA ASK CURSOR", 100, |cx| cx.with(|m, r| r.set_point(m.graphics_cursor()))),
    entry(0xBBC9, 0x160E, "GRA SET ORIGIN", 35, |cx| cx.with(|m, r| m.set_origin(r.point()))),
    entry(0xBBCC, 0x161C, "GRA GET ORIGIN", 90, |cx| cx.with(|m, r| r.set_point(m.graphics.origin))),
    entry(0xBBCF, 0x16A5, "GRA WIN WIDTH", 0, set_width),
    entry(0xBBD2, 0x16EA, "GRA WIN HEIGHT", 0, set_height),
    entry(0xBBD5, 0x1717, "GRA GET W WIDTH", 135, |cx| get_edges(cx, 0)),
    entry(0xBBD8, 0x172D, "GRA GET W HEIGHT", 115, |cx| get_edges(cx, 2)),
    entry(0xBBDB, 0x1736, "GRA CLEAR WINDOW", 0, |cx| cx.with(|m, _| m.clear_graphics())),
    entry(0xBBDE, 0x1767, "GRA SET PEN", 0, |cx| cx.with(|m, r| m.set_graphics_pen(r.a))),
    entry(0xBBE1, 0x1775, "GRA GET PEN", 290, |cx| cx.with(|m, r| r.a = m.screen.mode.decode(m.graphics.pen, 0))),
    entry(0xBBE4, 0x176E, "GRA SET PAPER", 0, |cx| cx.with(|m, r| m.set_graphics_paper(r.a))),
    entry(0xBBE7, 0x177A, "GRA GET PAPER", 280, |cx| cx.with(|m, r| r.a = m.screen.mode.decode(m.graphics.paper, 0))),
    entry(0xBBEA, 0x1783, "GRA PLOT ABSOLUTE", 0, |cx| cx.through(GRA_PLOT, plot)),
    entry(0xBBED, 0x1780, "GRA PLOT RELATIVE", 0, |cx| relative(cx).through(GRA_PLOT, plot)),
    entry(0xBBF0, 0x1797, "GRA TEST ABSOLUTE", 65, |cx| cx.through(GRA_TEST, test)),
    entry(0xBBF3, 0x1794, "GRA TEST RELATIVE", 115, |cx| relative(cx).through(GRA_TEST, test)),
    entry(0xBBF6, 0x17A9, "GRA LINE ABSOLUTE", 235, |cx| cx.through(GRA_LINE, line)),
    entry(0xBBF9, 0x17A6, "GRA LINE RELATIVE", 280, |cx| relative(cx).through(GRA_LINE, line)),
    entry(0xBBFC, 0x1940, "GRA WR CHAR", 0, |cx| cx.with(|m, r| m.draw_glyph(r.a))),
    entry(0xBD43, 0x15EC, "GRA DEFAULT", 145, |cx| cx.with(|m, _| m.default_graphics())),
    entry(0xBD46, 0x19D5, "GRA SET BACK", 100, |cx| cx.with(|m, r| m.set_graphics_transparent(r.a != 0))),
    entry(0xBD49, 0x17B0, "GRA SET FIRST", 100, |cx| cx.with(|m, r| m.set_first_point(r.a != 0))),
    entry(0xBD4C, 0x17AC, "GRA SET LINE MASK", 90, |cx| cx.with(|m, r| m.set_mask(r.a))),
    entry(0xBD4F, 0x162A, "GRA FROM USER", 180, from_user),
    entry(0xBD52, 0x19D9, "GRA FILL", 0, fill),
    entry(0xBDDC, 0x1786, "GRA PLOT", 0, plot),
    entry(0xBDDF, 0x179A, "GRA TEST", 0, test),
    entry(0xBDE2, 0x17B4, "GRA LINE", 0, line),
];

impl Machine {
    /// Resets the origin, the window, the inks and the style of lines.
    pub(crate) fn initialise_graphics(&mut self) {
        self.graphics.initialise(self.screen.mode);
        self.reset_graphics();
    }

    fn reset_graphics(&mut self) {
        self.graphics.reset_style();
        self.restore_entries(GRA_PLOT..=GRA_LINE);
    }
}

/// Turns a step from the graphics cursor into the point that it reaches.
fn relative<'a, 'b>(cx: &'a mut Context<'b>) -> &'a mut Context<'b> {
    cx.regs.set_point(cx.machine.graphics_cursor().moved(cx.regs.point()));
    cx
}

fn plot(cx: &mut Context<'_>) -> Next {
    cx.with(|machine, regs| machine.plot_in(regs.point(), cost::BARE_PLOT))
}

fn line(cx: &mut Context<'_>) -> Next {
    cx.with(|machine, regs| machine.draw_to(regs.point()))
}

fn test(cx: &mut Context<'_>) -> Next {
    let mode = cx.machine.screen.mode;
    let Some((address, pixel)) = cx.machine.visit_to_test(cx.regs.point()) else {
        return cx.with(|machine, regs| regs.a = mode.decode(machine.graphics.paper, 0));
    };
    cx.regs.set_hl(address);
    cx.regs.c = mode.pixel_bits(pixel);
    cx.through(SCR_READ, super::screen::read_pixel)
}

fn set_width(cx: &mut Context<'_>) -> Next {
    let (Point { x: left, y: right }, [_, _, top, bottom]) = (cx.regs.point(), cx.machine.graphics_window());
    cx.with(|machine, _| machine.set_graphics_window(left, right, top, bottom))
}

fn set_height(cx: &mut Context<'_>) -> Next {
    let (Point { x: top, y: bottom }, [left, right, _, _]) = (cx.regs.point(), cx.machine.graphics_window());
    cx.with(|machine, _| machine.set_graphics_window(left, right, top, bottom))
}

/// Gives two of the window's edges, from its left, right, top and bottom, in DE and HL.
fn get_edges(cx: &mut Context<'_>, first: usize) -> Next {
    let edges = cx.machine.graphics_window();
    cx.with(|_, regs| regs.set_point(Point { x: edges[first], y: edges[first + 1] }))
}

fn from_user(cx: &mut Context<'_>) -> Next {
    let [x, y] = cx.machine.pixel_at(cx.regs.point()).map(|pixels| pixels as i16);
    cx.with(|_, regs| regs.set_point(Point { x, y }))
}

/// The caller's buffer is not needed, so the carry always says that the whole area was filled.
fn fill(cx: &mut Context<'_>) -> Next {
    cx.machine.fill(cx.regs.a);
    cx.with(|_, regs| regs.set_carry(true))
}
