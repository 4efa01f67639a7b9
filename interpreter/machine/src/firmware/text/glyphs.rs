//! Glyphs: defining them, writing them into cells, and recognising them there.

use super::{Cell, Window};
use crate::firmware::cost;
use crate::firmware::font::{self, Glyph};
use crate::firmware::indirections::TXT_WRITE_CHAR;
use crate::firmware::screen::InkMode;
use crate::{Machine, Micros};

const SOLID_BLOCK: u8 = 143;

/// The glyphs that a program may redefine. They lie in memory, eight bytes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct GlyphTable {
    /// The first character in the table, which runs to 255.
    pub first: u8,
    /// Where that character's top row is.
    pub address: u16,
}

impl Machine {
    /// The table of user glyphs, if there is one.
    pub fn glyph_table(&self) -> Option<GlyphTable> {
        self.text.glyph_table
    }

    /// SYMBOL AFTER: sets up a table, filled from the built-in font, or does away with it.
    pub fn set_glyph_table(&mut self, table: Option<GlyphTable>) {
        self.text.glyph_table = table;
        for code in 0..=u8::MAX {
            self.define_glyph(code, font::glyph(code));
        }
    }

    /// SYMBOL. False, and no change, if the character is not in the table.
    pub fn define_glyph(&mut self, code: u8, rows: [u8; 8]) -> bool {
        let Some(address) = self.glyph_address(code) else { return false };
        self.clock.charge(cost::DEFINE_GLYPH);
        self.ram.write(address, &rows);
        true
    }

    /// COPYCHR$: the character whose glyph is in the cell at the cursor.
    pub fn copy_character(&mut self) -> Option<u8> {
        self.at_cursor(Self::recognise)
    }

    pub(crate) fn glyph(&self, code: u8) -> Glyph {
        match self.glyph_address(code) {
            Some(address) => std::array::from_fn(|row| self.ram[address.wrapping_add(row as u16)]),
            None => font::glyph(code),
        }
    }

    /// Writes a glyph at the cursor and moves on, even if `code` is a control code.
    pub(crate) fn write_glyph(&mut self, code: u8) {
        if !self.text.stream().output_on {
            return self.clock.charge(cost::HIDDEN_CHARACTER);
        }
        self.at_cursor(|machine, cell| {
            machine.text.stream_mut().cursor = cell.moved(1, 0);
            let place = [cell.column, cell.row].map(i8::cast_unsigned);
            if !machine.defer(TXT_WRITE_CHAR, |regs| (regs.a, [regs.h, regs.l]) = (code, place)) {
                machine.paint(cell, code);
            }
        });
    }

    /// Looks for anything on the stream's paper, then for its pen on anything.
    pub(crate) fn recognise(&mut self, cell: Cell) -> Option<u8> {
        let (pen, paper) = (self.text.stream().pen, self.text.stream().paper);
        self.find_glyph(self.shape_in(cell, paper).map(|row| !row))
            .filter(|&code| code != SOLID_BLOCK)
            .or_else(|| self.find_glyph(self.shape_in(cell, pen)))
    }

    /// The pixels of a cell that have an encoded ink.
    pub(crate) fn shape_in(&self, cell: Cell, ink: u8) -> Glyph {
        let [left, top] = [cell.column, cell.row].map(|place| 8 * usize::from(place.cast_unsigned()));
        let has_ink = |x, line| {
            let (address, pixel) = self.screen.locate(x, line);
            (self.ram[address] ^ ink) & self.screen.mode.pixel_bits(pixel) == 0
        };
        std::array::from_fn(|y| (left..left + 8).fold(0, |bits, x| bits << 1 | u8::from(has_ink(x, top + y))))
    }

    /// Makes `table` the table of user glyphs, and fills it with the glyphs that are in use now.
    pub(crate) fn move_glyph_table(&mut self, table: Option<GlyphTable>) {
        if let Some(GlyphTable { first, address }) = table {
            let glyphs: Vec<Glyph> = (first..=u8::MAX).map(|code| self.glyph(code)).collect();
            self.clock.charge(glyphs.len() as Micros * cost::DEFINE_GLYPH);
            self.ram.write(address, glyphs.as_flattened());
        }
        self.text.glyph_table = table;
    }

    /// Where a user glyph is.
    pub(crate) fn glyph_address(&self, code: u8) -> Option<u16> {
        let table = self.text.glyph_table?;
        Some(table.address.wrapping_add(8 * u16::from(code.checked_sub(table.first)?)))
    }

    /// Writes a character's glyph into a cell, in the stream's pen and paper.
    pub(crate) fn paint(&mut self, cell: Cell, code: u8) {
        let (mode, stream, glyph) = (self.screen.mode, self.text.stream(), self.glyph(code));
        self.clock.charge(if stream.transparent { cost::OVERPRINT } else { cost::CHARACTER }[mode.index()]);
        let (pen, paper) = (stream.pen, stream.paper);
        let area = Window::of(cell).area(mode);
        for (line, row) in area.lines.zip(glyph) {
            for (n, byte) in area.bytes.clone().enumerate() {
                let byte = &mut self.ram[self.screen.address(line, byte)];
                if !stream.transparent {
                    *byte = paper;
                }
                InkMode::Replace.apply(byte, pen, mode.spread(row, n));
            }
        }
    }

    fn find_glyph(&mut self, shape: Glyph) -> Option<u8> {
        let found = (0..=u8::MAX).find(|&code| self.glyph(code) == shape);
        let compared = Micros::from(found.unwrap_or(u8::MAX)) + 1;
        self.clock.charge(cost::READ_CELL[self.screen.mode.index()] + compared * cost::COMPARE_GLYPH);
        found
    }
}
