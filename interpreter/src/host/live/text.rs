//! Text for menus and notices, as coloured cells.

use locobas_workbench::debugger::Cell;
use locobas_workbench::text::escape;

/// A pen and a paper, as the CPC numbers its colours.
pub(super) type Style = (u8, u8);

pub(super) const PLAIN: Style = (26, 0);
pub(super) const DIM: Style = (13, 0);
pub(super) const HEADING: Style = (24, 0);
pub(super) const KEY: Style = (20, 0);
pub(super) const SELECTED: Style = (0, 24);
pub(super) const FAULT: Style = (26, 6);

/// Control characters are spelt out, so that no file name can drive a terminal.
pub(super) fn cells(text: &str, (pen, paper): Style) -> Vec<Cell> {
    escape(text).chars().map(|character| Cell { character, pen, paper }).collect()
}

/// The text, cut or padded to a width.
pub(super) fn fitted(text: &str, style: Style, width: usize) -> Vec<Cell> {
    let mut row = cells(text, style);
    row.resize(width, Cell::blank(style.1));
    row
}

/// Breaks text into lines of at most `width` characters, between words where it can.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for word in text.split_whitespace().map(|word| word.chars().collect::<Vec<_>>()) {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= width => line.extend([' '].into_iter().chain(word)),
            _ => lines.extend(word.chunks(width.max(1)).map(<[char]>::to_vec)),
        }
    }
    lines.into_iter().map(String::from_iter).collect()
}
