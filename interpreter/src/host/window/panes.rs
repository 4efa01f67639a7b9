//! The debugger's grid in pixels, in the CPC's own font.

use locobas_machine::{Picture, charset, glyph};
use locobas_workbench::debugger::{Area, Grid, Viewport};

use super::canvas::{Canvas, colours};

/// A character of mode 2, with air to its left and above and below it.
const CELL: (usize, usize) = (9, 20);

/// The screen and a little border: at twice, one and a half times, once and half its usual size.
const SCREENS: &[(usize, usize)] = &[(146, 42), (110, 32), (73, 21), (38, 11)];

/// The size that shows the screen at its usual size, with room for the panes.
pub(super) const DEBUGGER_SIZE: (usize, usize) = (136 * CELL.0, 35 * CELL.1);

impl Canvas {
    /// A window twice as large as the debugger needs is likely to be on a dense display, so all is doubled.
    fn cell(&self) -> (usize, usize) {
        let scale = (self.width / DEBUGGER_SIZE.0).min(self.height / DEBUGGER_SIZE.1).max(1);
        (CELL.0 * scale, CELL.1 * scale)
    }

    pub(super) fn viewport(&self) -> Viewport {
        let (width, height) = self.cell();
        Viewport { size: (self.width / width, self.height / height), screens: SCREENS }
    }

    /// `grid` was made for the canvas's [`viewport`](Self::viewport).
    pub(super) fn draw_panes(&mut self, grid: &Grid, picture: &Picture) {
        let ((width, height), colours) = (self.cell(), colours());
        self.pixels.fill(0);
        for (row, cells) in grid.rows.iter().enumerate() {
            for (column, cell) in
                cells.iter().enumerate().filter(|(_, it)| it.character != ' ' || it.paper != 0)
            {
                let shape = spaced(cell.character);
                for y in 0..height {
                    let line = &mut self.pixels[(row * height + y) * self.width + column * width..][..width];
                    for (x, pixel) in line.iter_mut().enumerate() {
                        let is_lit = shape[y * shape.len() / height] << (x * CELL.0 / width) & 0x100 != 0;
                        *pixel = colours[usize::from(if is_lit { cell.pen } else { cell.paper })];
                    }
                }
            }
        }
        let Area { left, top, width: columns, height: rows } = grid.screen;
        let mut monitor = Self::new(columns * width, rows * height);
        monitor.draw_monitor(picture);
        for (y, line) in monitor.pixels.chunks(monitor.width.max(1)).enumerate() {
            self.pixels[(top * height + y) * self.width + left * width..][..line.len()].copy_from_slice(line);
        }
    }
}

/// A character's rows, nine bits wide. Only a rule reaches the next cell.
fn spaced(character: char) -> [u16; 10] {
    let mut rows = [0; 10];
    for (row, bits) in rows[1..].iter_mut().zip(glyph(code_of(character))) {
        *row = if character == '─' && bits != 0 { 0x1FF } else { bits.into() };
    }
    rows
}

/// The grid uses the arrows that a terminal's font is sure to have.
fn code_of(character: char) -> u8 {
    let arrow = (0xF0..=0xF3).zip("↑↓←→".chars()).find(|&(_, arrow)| arrow == character);
    arrow.map(|(code, _)| code).or_else(|| charset::from_unicode(character)).unwrap_or(b'?')
}
