//! The screen pack's entries. Its cells and pixels count from the screen's corner, whatever the windows.

use super::{Context, Entry, Next, entry};
use crate::Machine;
use crate::firmware::indirections::{SCR_MODE_CLEAR, SCR_READ};
use crate::firmware::screen::{
    BORDER, InkMode, LINES, Palette, Roll, next_byte, next_line, previous_byte, previous_line,
};
use crate::firmware::text::Window;
use crate::firmware::{Registers, cost};

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBBFF, 0x0ABF, "SCR INITIALISE", 0, |cx| cx.with(|m, _| m.initialise_screen())),
    entry(0xBC02, 0x0AD0, "SCR RESET", 280, |cx| cx.with(|m, _| m.reset_screen())),
    entry(0xBC05, 0x0B37, "SCR SET OFFSET", 165, set_offset),
    entry(0xBC08, 0x0B3C, "SCR SET BASE", 165, |cx| cx.with(|m, r| m.show_page(r.a))),
    entry(0xBC0B, 0x0B56, "SCR GET LOCATION", 105, get_location),
    entry(0xBC0E, 0x0AE9, "SCR SET MODE", 0, |cx| cx.with(|m, r| m.set_mode(r.a))),
    entry(0xBC11, 0x0B0C, "SCR GET MODE", 90, get_mode),
    entry(0xBC14, 0x0B17, "SCR CLEAR", 0, |cx| cx.with(|m, _| m.wipe_screen())),
    entry(0xBC17, 0x0B5D, "SCR CHAR LIMITS", 105, |cx| cx.with(|m, r| (r.b, r.c) = (m.screen.mode.columns() - 1, 24))),
    entry(0xBC1A, 0x0B6A, "SCR CHAR POSITION", 195, char_position),
    entry(0xBC1D, 0x0BAF, "SCR DOT POSITION", 225, dot_position),
    entry(0xBC20, 0x0C05, "SCR NEXT BYTE", 85, |cx| cx.with(|_, r| r.set_hl(next_byte(r.hl())))),
    entry(0xBC23, 0x0C11, "SCR PREV BYTE", 90, |cx| cx.with(|_, r| r.set_hl(previous_byte(r.hl())))),
    entry(0xBC26, 0x0C1F, "SCR NEXT LINE", 100, |cx| cx.with(|_, r| r.set_hl(next_line(r.hl())))),
    entry(0xBC29, 0x0C39, "SCR PREV LINE", 100, |cx| cx.with(|_, r| r.set_hl(previous_line(r.hl())))),
    entry(0xBC2C, 0x0C8E, "SCR INK ENCODE", 260, |cx| cx.with(|m, r| r.a = m.screen.mode.encode(r.a))),
    entry(0xBC2F, 0x0CA7, "SCR INK DECODE", 280, |cx| cx.with(|m, r| r.a = m.screen.mode.decode(r.a, 0))),
    entry(0xBC32, 0x0CF2, "SCR SET INK", 5, |cx| cx.with(|m, r| m.set_ink(r.a, r.b, r.c))),
    entry(0xBC35, 0x0D1A, "SCR GET INK", 630, |cx| cx.with(|m, r| [r.b, r.c] = m.screen.palette.get(usize::from(r.a & 15)))),
    entry(0xBC38, 0x0CF7, "SCR SET BORDER", 0, |cx| cx.with(|m, r| m.set_border(r.b, r.c))),
    entry(0xBC3B, 0x0D1F, "SCR GET BORDER", 165, |cx| cx.with(|m, r| [r.b, r.c] = m.screen.palette.get(BORDER))),
    entry(0xBC3E, 0x0CEA, "SCR SET FLASHING", 85, |cx| cx.with(|m, r| m.set_flashing(r.h, r.l))),
    entry(0xBC41, 0x0CEE, "SCR GET FLASHING", 90, |cx| cx.with(|m, r| [r.h, r.l] = m.screen.palette.lengths())),
    entry(0xBC44, 0x0DB9, "SCR FILL BOX", 0, fill_box),
    entry(0xBC47, 0x0DBD, "SCR FLOOD BOX", 0, |cx| cx.with(|m, r| m.flood(r.hl(), count(r.d), count(r.e), r.c))),
    entry(0xBC4A, 0x0DE5, "SCR CHAR INVERT", 0, |cx| cx.with(|m, r| m.exchange_inks(r.cell(), r.b, r.c))),
    entry(0xBC4D, 0x0E00, "SCR HW ROLL", 0, |cx| cx.with(|m, r| m.roll_screen(direction(r), r.a))),
    entry(0xBC50, 0x0E44, "SCR SW ROLL", 0, software_roll),
    entry(0xBC53, 0x0EF9, "SCR UNPACK", 1045, unpack),
    entry(0xBC56, 0x0F2A, "SCR REPACK", 1805, repack),
    entry(0xBC59, 0x0C55, "SCR ACCESS", 0, |cx| cx.with(|m, r| m.set_ink_mode(r.a))),
    entry(0xBC5C, 0x0C74, "SCR PIXELS", 105, |cx| write_pixels(cx, InkMode::Replace)),
    entry(0xBC5F, 0x0F93, "SCR HORIZONTAL", 400, horizontal),
    entry(0xBC62, 0x0F9B, "SCR VERTICAL", 220, vertical),
    entry(0xBD55, 0x0B45, "SCR SET POSITION", 115, set_position),
    entry(0xBDE5, 0x0C8A, "SCR READ", 0, read_pixel),
    entry(0xBDE8, 0x0C71, "SCR WRITE", 0, |cx| write_pixels(cx, cx.machine.graphics.ink_mode)),
    entry(0xBDEB, 0x0B17, "SCR MODE CLEAR", 0, |cx| cx.with(|m, _| m.wipe_screen())),
];

impl Machine {
    /// Restores the inks, the ink mode and the pack's indirections.
    pub(crate) fn reset_screen(&mut self) {
        self.screen.palette = Palette::default();
        self.set_ink_mode(0);
        self.restore_entries(SCR_READ..=SCR_MODE_CLEAR);
    }

    /// On a CPC the windows keep the old mode's size. Here they are reset, to stay on the screen.
    pub(crate) fn initialise_screen(&mut self) {
        self.reset_screen();
        self.screen.draw_at(0xC0);
        if self.mode() == 1 {
            self.show_mode(1);
            self.wipe_screen();
        } else {
            self.set_mode(1);
        }
    }

    fn wipe_screen(&mut self) {
        self.clock.charge(cost::CLEAR_SCREEN);
        self.clear_screen();
    }

    fn show_page(&mut self, page: u8) {
        self.screen.draw_at(page);
        self.show_screen();
    }

    /// The address of the top left of the cell in column H and row L.
    fn cell_address(&self, regs: &Registers) -> u16 {
        self.screen.address(8 * usize::from(regs.l), usize::from(regs.h) * self.screen.mode.pixel_width())
    }

    /// The address of a pixel that is counted from the bottom left, and its bits in that byte.
    fn dot(&self, x: u16, y: u16) -> (u16, u8) {
        let (address, pixel) = self.screen.locate(x.into(), (LINES as u16 - 1).wrapping_sub(y).into());
        (address, self.screen.mode.pixel_bits(pixel))
    }
}

/// The firmware counts down in eight bits, so 0 is 256.
fn count(number: u8) -> usize {
    usize::from(number.wrapping_sub(1)) + 1
}

fn direction(regs: &Registers) -> Roll {
    if regs.b == 0 { Roll::Down } else { Roll::Up }
}

fn set_offset(cx: &mut Context<'_>) -> Next {
    cx.machine.screen.draw_from(cx.regs.hl());
    cx.with(|machine, _| machine.show_screen())
}

fn set_position(cx: &mut Context<'_>) -> Next {
    cx.machine.screen.draw_at(cx.regs.a);
    cx.machine.screen.draw_from(cx.regs.hl());
    get_location(cx)
}

fn get_location(cx: &mut Context<'_>) -> Next {
    let (page, offset) = cx.machine.screen.location();
    cx.regs.a = page;
    cx.with(|_, regs| regs.set_hl(offset))
}

/// The flags are those of comparing the mode with 1.
fn get_mode(cx: &mut Context<'_>) -> Next {
    cx.regs.a = cx.machine.mode();
    cx.with(|_, regs| regs.set_outcome(regs.a == 0, regs.a == 1))
}

/// B gets the width of a cell in bytes.
fn char_position(cx: &mut Context<'_>) -> Next {
    cx.regs.b = cx.machine.screen.mode.pixel_width() as u8;
    cx.with(|machine, regs| regs.set_hl(machine.cell_address(regs)))
}

/// C gets the pixel's bits, and B one less than the pixels in a byte.
fn dot_position(cx: &mut Context<'_>) -> Next {
    let (address, bits) = cx.machine.dot(cx.regs.de(), cx.regs.hl());
    (cx.regs.b, cx.regs.c) = (cx.machine.screen.mode.pixels_per_byte() as u8 - 1, bits);
    cx.with(|_, regs| regs.set_hl(address))
}

/// H and D are the left and right columns, L and E the top and bottom rows, and A an encoded ink.
fn fill_box(cx: &mut Context<'_>) -> Next {
    cx.with(|machine, regs| {
        let size = |first, last: u8, unit| count(last.wrapping_sub(first).wrapping_add(1).wrapping_mul(unit));
        let width = size(regs.h, regs.d, machine.screen.mode.pixel_width() as u8);
        machine.flood(machine.cell_address(regs), width, size(regs.l, regs.e, 8), regs.a);
    })
}

/// The box and the ink are as for [`fill_box`].
fn software_roll(cx: &mut Context<'_>) -> Next {
    cx.with(|machine, regs| {
        let [left, right, top, bottom] = [regs.h, regs.d, regs.l, regs.e].map(u8::cast_signed);
        machine.roll_area(
            &Window { left, right, top, bottom }.area(machine.screen.mode),
            direction(regs),
            regs.a,
        );
    })
}

/// Spreads the glyph at HL into the bits that it would set on the screen, at DE.
fn unpack(cx: &mut Context<'_>) -> Next {
    let (glyph, mode) = (cx.read_glyph(cx.regs.hl()), cx.machine.screen.mode);
    let bytes: Vec<u8> =
        glyph.iter().flat_map(|&row| (0..mode.pixel_width()).map(move |n| mode.spread(row, n))).collect();
    cx.write_bytes(cx.regs.de(), &bytes);
    Next::Return
}

/// Gathers the pixels of the cell at H, L that have the encoded ink A into a glyph at DE.
fn repack(cx: &mut Context<'_>) -> Next {
    let glyph = cx.machine.shape_in(cx.regs.cell(), cx.regs.a);
    cx.write_bytes(cx.regs.de(), &glyph);
    Next::Return
}

/// Puts the encoded ink B into the bits C of the byte at HL.
fn write_pixels(cx: &mut Context<'_>, ink_mode: InkMode) -> Next {
    let mut byte = cx.read(cx.regs.hl());
    ink_mode.apply(&mut byte, cx.regs.b, cx.regs.c);
    cx.write(cx.regs.hl(), byte);
    Next::Return
}

/// Gives the ink of the pixel that has the bits C in the byte at HL.
pub(super) fn read_pixel(cx: &mut Context<'_>) -> Next {
    let byte = cx.read(cx.regs.hl());
    cx.with(|machine, regs| regs.a = machine.screen.mode.decode(byte, regs.c.leading_zeros() as usize % 8))
}

/// Draws from x = DE to x = BC at y = HL, in the encoded ink A.
fn horizontal(cx: &mut Context<'_>) -> Next {
    let (y, pixel_cost) = (cx.regs.hl(), cost::HORIZONTAL_PIXEL[cx.machine.screen.mode.index()]);
    draw(cx, (cx.regs.de()..=cx.regs.bc()).map(|x| (x, y)), pixel_cost)
}

/// Draws from y = HL to y = BC at x = DE, in the encoded ink A.
fn vertical(cx: &mut Context<'_>) -> Next {
    let x = cx.regs.de();
    draw(cx, (cx.regs.hl()..=cx.regs.bc()).map(|y| (x, y)), cost::VERTICAL_PIXEL)
}

fn draw(cx: &mut Context<'_>, pixels: impl Iterator<Item = (u16, u16)>, pixel_cost: crate::Micros) -> Next {
    for (x, y) in pixels {
        let (address, bits) = cx.machine.dot(x, y);
        cx.machine.clock.charge(pixel_cost);
        cx.machine.write_bits(address, cx.regs.a, bits);
    }
    Next::Return
}
