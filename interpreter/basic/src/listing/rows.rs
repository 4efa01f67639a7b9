//! Splits text into the lines of a file. They are called rows here, to tell them from BASIC's lines.

use locobas_machine::charset::{self, is_invisible};

use crate::syntax::tokenise::tokenise;

/// No line of BASIC has this many characters, so nothing need look further ahead.
pub(super) const LONGEST_ROW: usize = 2000;

/// A line of the file that is not blank.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a> {
    /// The row's number, counted from 1 as in an editor.
    pub(super) number: usize,
    pub(super) text: &'a str,
    /// How many blank rows lie just above.
    pub(super) gap: usize,
}

impl<'a> Row<'a> {
    pub(super) fn width(&self) -> usize {
        self.text.chars().count()
    }

    pub(super) fn unindented(&self) -> &'a str {
        self.text.trim_start_matches(is_blank)
    }

    /// The digits that the row starts with, if any, and what follows them.
    pub(super) fn numbered(&self) -> Option<(&'a str, &'a str)> {
        let text = self.unindented();
        let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
        (rest.len() < text.len()).then(|| text.split_at(text.len() - rest.len()))
    }

    pub(super) fn line_number(&self) -> Option<u16> {
        self.numbered()?.0.parse().ok().filter(|&number| number != 0)
    }
}

/// Any line ending ends a row, except that one of a kind unusual for the file may be a control code in a string.
pub(super) fn split(text: &str) -> Vec<Row<'_>> {
    let usual = usual_ending(text);
    let mut rows = Vec::new();
    let (mut start, mut position, mut quoted, mut number, mut gap) = (0, 0, false, 0, 0);
    while start < text.len() {
        let rest = &text[position..];
        let is_control_code = |ending| {
            quoted && ending != usual && ending != "\r\n" && closes_string(&rest.as_bytes()[1..], usual)
        };
        match ending_of(rest) {
            Some(ending) if ending.is_empty() || !is_control_code(ending) => {
                number += 1;
                let row = Row { number, text: &text[start..position], gap };
                gap = if row.unindented().is_empty() { gap + 1 } else { 0 };
                rows.extend((gap == 0).then_some(row));
                position += ending.len();
                (start, quoted) = (position, false);
            }
            _ => {
                quoted ^= rest.starts_with('"');
                position = text.ceil_char_boundary(position + 1);
            }
        }
    }
    strip_padding(&mut rows);
    rows
}

/// The line ending that `text` starts with. The end of the text is an empty one.
fn ending_of(text: &str) -> Option<&'static str> {
    match text.as_bytes() {
        [] => Some(""),
        [b'\r', b'\n', ..] => Some("\r\n"),
        [b'\n', b'\r', b'\n', ..] => Some("\n"),
        [b'\n', b'\r', ..] => Some("\n\r"),
        [b'\n', ..] => Some("\n"),
        [b'\r', ..] => Some("\r"),
        [0xE2, ..] => ["\u{2028}", "\u{2029}"].into_iter().find(|ending| text.starts_with(ending)),
        _ => None,
    }
}

/// The first line ending that is outside quotes.
fn usual_ending(text: &str) -> &'static str {
    let outside = text.split('"').step_by(2);
    outside.filter_map(|code| ending_of(&code[code.find(['\r', '\n'])?..])).next().unwrap_or("\n")
}

/// Whether a string that is open at the start of `bytes` is closed when the line ending comes.
fn closes_string(bytes: &[u8], ending: &str) -> bool {
    let row =
        (0..bytes.len().min(LONGEST_ROW)).take_while(|&index| !bytes[index..].starts_with(ending.as_bytes()));
    row.filter(|&index| bytes[index] == b'"').count() % 2 == 1
}

/// A CPC keeps spaces at the end of a line, and so do we, unless every row has them or they would not fit.
fn strip_padding(rows: &mut [Row]) {
    let all_are_padded = rows.len() > 1 && rows.iter().all(|row| row.text.ends_with(is_blank));
    let overflows = |row: &Row| {
        let text = row.numbered().map_or(row.text, |(_, rest)| rest.strip_prefix(is_blank).unwrap_or(rest));
        row.width() > LONGEST_ROW || tokenise(&charset::encode(text)).is_err()
    };
    for row in rows {
        if all_are_padded || (row.text.ends_with(is_blank) && overflows(row)) {
            row.text = row.text.trim_end_matches(is_blank);
        }
    }
}

pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}
