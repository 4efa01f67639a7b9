//! One stored line, and the walk along a chain of them.

use std::ops::Range;

use crate::syntax::list::list;
use crate::syntax::token::{Item, Token, code, items};

/// A line's length and its number, two bytes each.
pub(super) const HEADER_SIZE: usize = 4;

/// The most that a CPC's LIST and EDIT show of a line.
const BUFFER_SIZE: usize = 255;

/// A line of a stored program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<'a> {
    /// The line number.
    pub number: u16,
    /// What lies between the header and the final zero.
    pub(crate) tokens: &'a [u8],
    /// The offset of the header in the program.
    pub(crate) start: usize,
    /// The offset of the next line's header.
    pub(crate) end: usize,
}

impl<'a> Line<'a> {
    /// The whole line as text in the CPC's character set, number included.
    pub fn text(&self) -> Vec<u8> {
        self.numbered(list(self.tokens))
    }

    /// Puts the line's number before the text of its tokens.
    pub(crate) fn numbered(&self, text: Vec<u8>) -> Vec<u8> {
        [format!("{} ", self.number).into_bytes(), text].concat()
    }

    /// The text as LIST and EDIT give it, cut off where a CPC's buffer ends.
    pub(crate) fn shown(&self) -> Vec<u8> {
        let mut text = self.text();
        text.truncate(BUFFER_SIZE);
        text
    }

    /// The offset of the first token in the program.
    pub(crate) fn tokens_start(&self) -> usize {
        self.start + HEADER_SIZE
    }

    /// The line's tokens, with the bytes that each covers in the whole program.
    pub(super) fn located_tokens(self) -> impl Iterator<Item = (Token<'a>, Range<usize>)> {
        let base = self.tokens_start();
        items(self.tokens).filter_map(move |(item, range)| match item {
            Item::Token(token) => Some((token, base + range.start..base + range.end)),
            _ => None,
        })
    }
}

/// Walks the lines of bytes that start with a line's header, such as memory from &170. The walk ends at the end
/// marker, or at a length that is too small for a line or runs off the end.
pub(crate) fn lines(bytes: &[u8]) -> impl Iterator<Item = Line<'_>> {
    std::iter::successors(line_at(bytes, 0), |line| line_at(bytes, line.end))
}

pub(super) fn line_at(bytes: &[u8], start: usize) -> Option<Line<'_>> {
    let [length_low, length_high, number_low, number_high] = *bytes.get(start..)?.first_chunk()?;
    let end = start + usize::from(u16::from_le_bytes([length_low, length_high]));
    let (_, tokens) = bytes.get(start + HEADER_SIZE..end)?.split_last()?;
    Some(Line { number: u16::from_le_bytes([number_low, number_high]), tokens, start, end })
}

/// A line's stored form.
pub(super) fn stored(number: u16, tokens: &[u8]) -> Vec<u8> {
    let length = (HEADER_SIZE + tokens.len() + 1) as u16;
    [&length.to_le_bytes()[..], &number.to_le_bytes(), tokens, &[code::END_OF_LINE]].concat()
}
