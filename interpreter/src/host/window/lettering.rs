//! The debugger, the menu and notices in pixels, in the CPC's own font.

use locobas_machine::{Frame, charset, glyph};
use locobas_workbench::debugger::{Area, Cell, Grid, Viewport};

use super::canvas::{Canvas, colours};

/// The size of a cell in pixels. It holds a character of mode 2, with a gap to its left, above it and below it.
const CELL: (usize, usize) = (9, 20);

/// The cells that the screen takes with a little border, at twice, one and a half times, once and half its usual size.
const SCREENS: &[(usize, usize)] = &[(146, 42), (110, 32), (73, 21), (38, 11)];

/// The size that shows the screen at its usual size, with room for the panes.
pub(super) const DEBUGGER_SIZE: (usize, usize) = (136 * CELL.0, 35 * CELL.1);

/// The columns and rows that the menu needs.
const MENU_CELLS: (usize, usize) = (80, 26);

impl Canvas {
    /// The size of a cell, made as many times larger as still leaves room for something of `size` in pixels.
    fn cell_for(&self, size: (usize, usize)) -> (usize, usize) {
        let scale = (self.width / size.0).min(self.height / size.1).max(1);
        (CELL.0 * scale, CELL.1 * scale)
    }

    fn text_cell(&self) -> (usize, usize) {
        self.cell_for((MENU_CELLS.0 * CELL.0, MENU_CELLS.1 * CELL.1))
    }

    pub(super) fn viewport(&self) -> Viewport {
        let (width, height) = self.cell_for(DEBUGGER_SIZE);
        Viewport { size: (self.width / width, self.height / height), screens: SCREENS }
    }

    pub(super) fn text_size(&self) -> (usize, usize) {
        let (width, height) = self.text_cell();
        (self.width / width, self.height / height)
    }

    /// `grid` was made for the canvas's [`viewport`](Self::viewport).
    pub(super) fn draw_debugger(&mut self, grid: &Grid, frame: &Frame) {
        let (width, height) = self.cell_for(DEBUGGER_SIZE);
        self.draw_rows(&grid.rows, 0, (width, height));
        let Area { left, top, width: columns, height: rows } = grid.screen;
        let mut monitor = Self::new(columns * width, rows * height);
        monitor.draw_monitor(frame);
        for (y, line) in monitor.pixels.chunks(monitor.width.max(1)).enumerate() {
            self.pixels[(top * height + y) * self.width + left * width..][..line.len()].copy_from_slice(line);
        }
    }

    /// `rows` were made for the canvas's [`text_size`](Self::text_size).
    pub(super) fn draw_menu(&mut self, rows: &[Vec<Cell>]) {
        self.draw_rows(rows, 0, self.text_cell());
    }

    /// Draws as many of the rows as fit, at the foot of the canvas.
    pub(super) fn draw_notice(&mut self, rows: &[Vec<Cell>]) {
        let (cell, rows) = (self.text_cell(), &rows[..rows.len().min(self.text_size().1)]);
        self.draw_rows(rows, self.height - rows.len() * cell.1, cell);
    }

    /// Clears the canvas from line `top` down, and draws the rows there.
    fn draw_rows(&mut self, rows: &[Vec<Cell>], top: usize, (width, height): (usize, usize)) {
        let colours = colours();
        self.pixels[top * self.width..].fill(0);
        for (row, cells) in rows.iter().enumerate() {
            for (column, cell) in
                cells.iter().enumerate().filter(|(_, it)| it.character != ' ' || it.paper != 0)
            {
                let shape = spaced(cell.character);
                for y in 0..height {
                    let line =
                        &mut self.pixels[(top + row * height + y) * self.width + column * width..][..width];
                    for (x, pixel) in line.iter_mut().enumerate() {
                        let is_lit = shape[y * shape.len() / height] << (x * CELL.0 / width) & 0x100 != 0;
                        *pixel = colours[usize::from(if is_lit { cell.pen } else { cell.paper })];
                    }
                }
            }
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
    let nearest = || charset::encode(&character.to_string()).first().copied();
    arrow.map(|(code, _)| code).or_else(nearest).unwrap_or(b' ')
}
