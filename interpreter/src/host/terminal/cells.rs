//! The CPC's screen as rows of a terminal: characters where the pixels spell them, blocks elsewhere.
//!
//! A terminal's cell is half as wide as a cell of mode 1. Text reads best at one column a character, but
//! pictures keep their shape only at 80 columns. So there are two layouts, and in the wide one each
//! phrase is drawn together at the place where it starts.

use std::ops::Range;

use locobas_machine::{Machine, Picture, charset, glyph};
use locobas_workbench::debugger::Cell;

use super::labels::{self, Label};

/// The columns of the wide layout.
pub(super) const WIDE: usize = 80;

/// The rows of the screen.
pub(super) const ROWS: usize = Picture::LINES / 8;

/// The block characters, by the sum of their lit quarters: 1 top left, 2 top right, 4 bottom left, 8 bottom right.
const QUADRANTS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// A program that has redefined so many of the 52 letters has a font of its own. With fewer, they are sprites.
const LETTERS_IN_A_FONT: usize = 20;

/// A picture, and the text that was read from it.
pub(super) struct Screen {
    /// The picture's colours, line by line, with the labels rubbed out.
    pixels: Vec<u8>,
    /// For each cell, the character to show, or `None` where blocks do better.
    text: Vec<Vec<Option<char>>>,
    labels: Vec<Label>,
    columns: usize,
    /// The commonest colour.
    background: u8,
}

impl Screen {
    pub(super) fn new(picture: &Picture, machine: &Machine) -> Self {
        let (columns, sprites) = (20 << machine.mode().min(2), sprites(machine));
        let is_legible = |character| is_legible(character) && !sprites.contains(&character);
        let row = |row: &String| {
            let characters: Vec<_> = row.chars().chain(std::iter::repeat(' ')).take(columns).collect();
            let beside_graphics = |at: usize| {
                let is_other = |it: &&char| **it != '_';
                let ends = [characters[..at].iter().rfind(is_other), characters[at..].iter().find(is_other)];
                ends.into_iter().flatten().any(|&it| !is_legible(it))
            };
            // A line that is drawn along the foot of a cell reads as underscores.
            let is_text =
                |at: usize| is_legible(characters[at]) && !(characters[at] == '_' && beside_graphics(at));
            (0..columns).map(|at| is_text(at).then_some(characters[at])).collect()
        };
        let sample = (0..Picture::LINES).step_by(5).flat_map(|y| picture.line(y).iter().step_by(7));
        let mut screen = Self {
            pixels: (0..Picture::LINES).map(|y| picture.line(y)).collect::<Vec<_>>().concat(),
            text: machine.screen_text().iter().map(row).collect(),
            labels: Vec::new(),
            columns,
            background: commonest(sample.copied()).unwrap_or(0),
        };
        if screen.has_graphics() {
            screen.lift_labels(picture);
        }
        screen
    }

    /// Takes the text that is off the grid out of the pixels, to be shown as characters.
    fn lift_labels(&mut self, picture: &Picture) {
        let cell_width = Picture::WIDTH / self.columns;
        self.labels = labels::find(picture, cell_width / 8, |column, row| self.text[row][column].is_none());
        for Label { x, y, text, paper, .. } in &self.labels {
            let width = text.len() * cell_width;
            for line in *y..y + 8 {
                self.pixels[line * Picture::WIDTH + x..][..width].fill(*paper);
                self.text[line / 8][x / cell_width..(x + width).div_ceil(cell_width)].fill(None);
            }
        }
    }

    pub(super) fn background(&self) -> u8 {
        self.background
    }

    pub(super) fn has_graphics(&self) -> bool {
        self.text.iter().flatten().any(Option::is_none)
    }

    pub(super) fn rows(&self, wide: bool) -> Vec<Vec<Cell>> {
        let stretch = if wide { WIDE / self.columns } else { 1 };
        let mut rows: Vec<_> = (0..ROWS).map(|row| self.row(row, stretch)).collect();
        let width = Picture::WIDTH / self.columns / stretch;
        for &Label { x, y, ref text, pen, paper } in &self.labels {
            // A label keeps its middle, though each of its characters takes only one column.
            let first = (x + text.len() * (stretch - 1) * width / 2 + width / 2) / width;
            for (cell, character) in rows[(y + 4) / 8].iter_mut().skip(first).zip(text.chars()) {
                *cell = Cell { character, pen, paper };
            }
        }
        rows
    }

    /// A row in which each of the CPC's cells takes `stretch` columns.
    fn row(&self, row: usize, stretch: usize) -> Vec<Cell> {
        let text = &self.text[row];
        let width = Picture::WIDTH / self.columns / stretch;
        let mut cells = Vec::with_capacity(self.columns * stretch);
        while let column = cells.len() / stretch
            && column < self.columns
        {
            if text[column].is_none() {
                let start = cells.len();
                cells
                    .extend((start..start + stretch).map(|at| self.block(row, at * width..(at + 1) * width)));
                continue;
            }
            let span = column..column + phrase_length(&text[column..]);
            cells.extend(span.clone().map(|at| self.character(row, at)));
            cells.resize(span.end * stretch, Cell::blank(self.character(row, span.end - 1).paper));
        }
        cells
    }

    fn character(&self, row: usize, column: usize) -> Cell {
        let width = Picture::WIDTH / self.columns;
        let (lines, right) = (row * 8..row * 8 + 8, (column + 1) * width);
        // Glyphs leave most of their last column clear.
        let paper = commonest(self.pixels(right - 1..right, lines.clone())).unwrap_or(self.background);
        let character = self.text[row][column].filter(|&character| character != ' ');
        let pen = character.and_then(|_| self.pixels(right - width..right, lines).find(|&pen| pen != paper));
        character.zip(pen).map_or(Cell::blank(paper), |(character, pen)| Cell { character, pen, paper })
    }

    /// Any pixel lights its quarter, so that thin lines stay unbroken.
    fn block(&self, row: usize, xs: Range<usize>) -> Cell {
        let (top, half) = (row * 8, xs.len() / 2);
        let all = || self.pixels(xs.clone(), top..top + 8);
        let paper = all().find(|&colour| colour == self.background).or_else(|| commonest(all())).unwrap_or(0);
        let Some(pen) = commonest(all().filter(|&colour| colour != paper)) else { return Cell::blank(paper) };
        let lit = |quarter: &usize| {
            let (x, y) = (xs.start + quarter % 2 * half, top + quarter / 2 * 4);
            self.pixels(x..x + half, y..y + 4).any(|colour| colour != paper)
        };
        Cell {
            character: QUADRANTS[(0..4).filter(lit).map(|quarter| 1 << quarter).sum::<usize>()],
            pen,
            paper,
        }
    }

    fn pixels(&self, xs: Range<usize>, lines: Range<usize>) -> impl Iterator<Item = u8> {
        lines.flat_map(move |y| &self.pixels[y * Picture::WIDTH..][xs.clone()]).copied()
    }
}

/// The characters whose glyphs the program has redefined as pictures. The terminal's own would misrepresent them.
fn sprites(machine: &Machine) -> Vec<char> {
    let Some(table) = machine.glyph_table() else { return Vec::new() };
    let defined =
        |code: u8, row: u16| machine.ram[table.address.wrapping_add(8 * u16::from(code - table.first) + row)];
    let is_redefined = |&code: &u8| (0..8).map(|row| defined(code, row)).ne(glyph(code));
    let codes: Vec<u8> = (table.first..=u8::MAX).filter(is_redefined).filter(|&code| code != b' ').collect();
    let is_font = codes.iter().filter(|code| code.is_ascii_alphabetic()).count() >= LETTERS_IN_A_FONT;
    codes.into_iter().filter(|code| !(is_font && code.is_ascii_graphic())).map(charset::to_unicode).collect()
}

/// Whether a terminal's font can be trusted with a character, and it is not itself a piece of a picture.
fn is_legible(character: char) -> bool {
    character < '\u{2400}' || ('■'..='♪').contains(&character)
}

/// How many cells, from the first, are drawn together. A phrase is words with single spaces between them.
fn phrase_length(text: &[Option<char>]) -> usize {
    let is_mark =
        |at: usize| text.get(at).copied().flatten().is_some_and(|c| c.is_ascii_graphic() || c == '£');
    let continues = |&at: &usize| is_mark(at) || at > 0 && text[at] == Some(' ') && is_mark(at + 1);
    let length = (0..text.len()).take_while(continues).count();
    let has_letters = text[..length].iter().flatten().any(|it| it.is_alphabetic());
    // Numbers with no words among them are likely to be the columns of a table.
    let length = if has_letters { length } else { (0..length).take_while(|&at| is_mark(at)).count() };
    // A wall of one letter is scenery, and must stay where the program put it.
    let is_word = |pair: &[Option<char>]| {
        pair.iter().all(|c| c.is_some_and(char::is_alphanumeric))
            && (pair[0] != pair[1] || !has_letters && length <= 4)
    };
    if text[..length].windows(2).any(is_word) { length } else { 1 }
}

fn commonest(colours: impl Iterator<Item = u8>) -> Option<u8> {
    let mut counts = [0_u32; 32];
    colours.for_each(|colour| counts[usize::from(colour)] += 1);
    (0..)
        .zip(counts)
        .filter(|&(_, count)| count > 0)
        .max_by_key(|&(_, count)| count)
        .map(|(colour, _)| colour)
}

#[cfg(test)]
mod tests {
    use locobas_machine::{GlyphTable, Point};

    use super::*;

    fn first_row(text: &[u8], wide: bool) -> Vec<Cell> {
        let mut machine = Machine::default();
        machine.print(text);
        rows(&machine, wide).remove(0)
    }

    fn rows(machine: &Machine, wide: bool) -> Vec<Vec<Cell>> {
        Screen::new(&machine.picture(), machine).rows(wide)
    }

    fn characters(row: &[Cell]) -> String {
        row.iter().map(|cell| cell.character).collect::<String>().trim_end().to_owned()
    }

    #[test]
    fn every_ascii_character_keeps_its_pen_and_paper() {
        for code in b'!'..=b'~' {
            let expected = Cell { character: code.into(), pen: 6, paper: 20 };
            assert_eq!(first_row(&[15, 3, 14, 2, code], false)[0], expected);
        }
    }

    #[test]
    fn the_wide_layout_draws_phrases_together_and_spreads_scenery() {
        assert_eq!(characters(&first_row(b" I WIN  ###\x83", true)), "  I WIN         # # # ▀▀");
        assert_eq!(characters(&first_row(b" I WIN  ###\x83", false)), " I WIN  ###▀");
        assert_eq!(characters(&first_row(b"9 10 11", true)), "9   10    11");
    }

    #[test]
    fn a_redefined_glyph_is_drawn_unless_it_belongs_to_a_whole_font() {
        let mut machine = Machine::default();
        machine.set_glyph_table(Some(GlyphTable { first: 32, address: 0x8000 }));
        machine.define_glyph(b'A', [0xC0, 0xC0, 0xC0, 0, 0, 3, 3, 3]);
        machine.print(b"ABC");
        assert_eq!(characters(&rows(&machine, true)[0]), "▘▗BC");

        for letter in b'A'..=b'Z' {
            machine.define_glyph(letter, glyph(letter).map(|row| row | 1));
        }
        machine.print(b"\x0CABC");
        assert_eq!(characters(&rows(&machine, true)[0]), "ABC");
    }

    #[test]
    fn text_at_the_graphics_cursor_is_read_wherever_it_stands() {
        for (mode, x, y) in [(0, 36, 393), (1, 38, 395), (2, 41, 397)] {
            let mut machine = Machine::default();
            machine.print(&[4, mode]);
            machine.move_to(Point { x, y });
            machine.set_tag(true);
            machine.print(b"15.5");
            let all: String = rows(&machine, true).iter().map(|row| characters(row)).collect();
            assert_eq!(all.trim_start(), "15.5", "mode {mode}");
        }
    }
}
