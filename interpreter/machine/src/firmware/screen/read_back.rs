//! Reading the screen as text, the way a person would: by the shapes of its colours.

use std::collections::HashMap;

use super::LINES;
use crate::firmware::font::{self, Glyph};
use crate::{Machine, Picture, charset};

impl Machine {
    /// The 25 rows of the screen, without trailing spaces. A cell of one colour is a space, a glyph
    /// in any two colours is its character, and anything else is U+FFFD.
    pub fn screen_text(&self) -> Vec<String> {
        // Later entries win: ASCII over graphics over control codes, and user glyphs over the font.
        let codes = || (0..32).chain((32..=u8::MAX).rev());
        let built_in = codes().map(|code| (font::glyph(code), code));
        let shapes = built_in.chain(codes().map(|code| (self.glyph(code), code))).collect();
        let mode = self.shown_mode();
        let reader = Reader {
            picture: self.screenshot(),
            pixel_width: mode.pixel_width(),
            background: self.steady_colours()[0],
            shapes,
        };
        let read_row = |row| (0..mode.columns().into()).map(|column| reader.cell(column, row)).collect();
        (0..LINES / 8).map(read_row).map(|row: String| row.trim_end_matches(' ').to_owned()).collect()
    }
}

struct Reader {
    picture: Picture,
    pixel_width: usize,
    background: u8,
    shapes: HashMap<Glyph, u8>,
}

impl Reader {
    fn cell(&self, column: usize, row: usize) -> char {
        let pixels: [[u8; 8]; 8] = std::array::from_fn(|y| {
            std::array::from_fn(|x| self.picture.line(row * 8 + y)[(column * 8 + x) * self.pixel_width])
        });
        let mut colours = pixels.as_flattened().to_vec();
        colours.sort_unstable();
        colours.dedup();
        let shape = |pen| pixels.map(|line| line.iter().fold(0, |bits, &at| bits << 1 | u8::from(at == pen)));
        let code = match colours.len() {
            1 => Some(b' '),
            // Some glyphs are each other's inverse. Prefer ASCII, then the one written on ink 0.
            2 => (colours.iter())
                .filter_map(|&pen| Some((*self.shapes.get(&shape(pen))?, pen)))
                .min_by_key(|&(code, pen)| (!code.is_ascii_graphic(), pen == self.background))
                .map(|(code, _)| code),
            _ => None,
        };
        code.map_or(char::REPLACEMENT_CHARACTER, charset::to_unicode)
    }
}
