//! A program in its stored form: a chain of lines, each a length, a number, tokens and a zero, closed by a
//! length of zero. Every operation is safe on any bytes, and takes time in proportion to the program's size.

mod hidden;
mod lines;
mod renumber;
mod words;

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

pub(crate) use hidden::executed_lines;
pub use lines::Line;
pub(crate) use lines::lines;
pub use renumber::{Renumbering, UndefinedLine};

use crate::error::ErrorCode;
use crate::syntax::scan::PROGRAM_START;
use crate::syntax::token::{Token, code};

const END_MARKER: [u8; 2] = [0, 0];

/// The stored lines, exactly as they lie in a CPC's memory and in a tokenised file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    bytes: Vec<u8>,
}

impl Default for Program {
    fn default() -> Self {
        Self { bytes: END_MARKER.to_vec() }
    }
}

impl Program {
    /// Takes the contents of a tokenised file or of memory, and undoes what running on a CPC does to them.
    ///
    /// Bytes after the end marker are kept, since programs hide machine code there. So is all that lies
    /// beyond a break in the chain, which only gains an end.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut program = Self { bytes: bytes.to_vec() };
        for (token, range) in lines(bytes).flat_map(Line::located_tokens) {
            let stored = &mut program.bytes[range];
            match (token, &mut *stored) {
                (Token::Variable { suffix, .. }, [kind, low, high, ..]) => {
                    (*low, *high) = (0, 0);
                    if suffix.is_none() {
                        *kind = code::PLAIN_VARIABLE;
                    }
                }
                (_, [kind @ code::LINE_ADDRESS, low, high]) => {
                    if let Some(number) = number_of_line_after(u16::from_le_bytes([*low, *high]), bytes) {
                        (*kind, [*low, *high]) = (code::LINE_NUMBER, number);
                    }
                }
                _ => {}
            }
        }
        let end = program.end();
        if end == bytes.len() {
            program.bytes.extend(END_MARKER);
        } else if program.is_broken() && !bytes.ends_with(&[code::END_OF_LINE, 0, 0]) {
            program.bytes.extend([code::END_OF_LINE, 0, 0]);
        }
        program
    }

    /// Builds a program from each line's number and tokens, in the order given.
    pub(crate) fn from_lines<'a>(lines: impl IntoIterator<Item = (u16, &'a [u8])>) -> Self {
        let stored = lines.into_iter().flat_map(|(number, tokens)| lines::stored(number, tokens));
        Self { bytes: stored.chain(END_MARKER).collect() }
    }

    /// The stored form, end marker included.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The lines, in stored order, as far as the chain is sound.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        lines(&self.bytes)
    }

    /// Whether the chain of lines fails to reach an end marker.
    pub fn is_broken(&self) -> bool {
        !self.bytes[self.end()..].starts_with(&END_MARKER)
    }

    /// How many bytes follow the last sound line and its end marker.
    pub fn hidden_bytes(&self) -> usize {
        (self.bytes.len() - self.end()).saturating_sub(END_MARKER.len())
    }

    /// The lines that LIST shows for a range: from the first that is not below it, until one is above it.
    pub(crate) fn range(&self, numbers: RangeInclusive<u16>) -> impl Iterator<Item = Line<'_>> {
        let (first, last) = numbers.into_inner();
        self.lines().skip_while(move |line| line.number < first).take_while(move |line| line.number <= last)
    }

    /// The line with this number.
    pub(crate) fn line(&self, number: u16) -> Option<Line<'_>> {
        self.range(number..=number).next()
    }

    /// Enters a line as the prompt does: it replaces any line of that number, and a blank one deletes it.
    pub(crate) fn enter(&mut self, number: u16, tokens: &[u8]) -> Result<(), ErrorCode> {
        let span = self.span(number..=number);
        if !tokens.iter().all(|&byte| byte == b' ') {
            self.bytes.splice(span, lines::stored(number, tokens));
        } else if self.bytes.drain(span).len() == 0 {
            return Err(ErrorCode::LineDoesNotExist);
        }
        Ok(())
    }

    /// Deletes whatever lines lie in the range.
    pub(crate) fn delete(&mut self, numbers: RangeInclusive<u16>) {
        self.bytes.drain(self.span(numbers));
    }

    /// Adds the lines of `other`, which replace those with the same numbers.
    pub(crate) fn merge(&mut self, other: &Self) {
        let merged: BTreeMap<_, _> =
            self.lines().chain(other.lines()).map(|line| (line.number, line.tokens)).collect();
        *self = Self::from_lines(merged);
    }

    /// The offset after the last sound line.
    fn end(&self) -> usize {
        self.lines().last().map_or(0, |line| line.end)
    }

    /// The bytes of the lines in a range. With no such lines, it is empty and lies where they would go.
    fn span(&self, numbers: RangeInclusive<u16>) -> Range<usize> {
        let start =
            self.range(*numbers.start()..=u16::MAX).next().map_or_else(|| self.end(), |line| line.start);
        start..self.range(numbers).last().map_or(start, |line| line.end)
    }
}

/// A line's address is that of the zero before it, three bytes short of its number.
fn number_of_line_after(address: u16, bytes: &[u8]) -> Option<[u8; 2]> {
    let offset = (usize::from(address) + 3).checked_sub(PROGRAM_START.into())?;
    bytes.get(offset..)?.first_chunk().copied()
}

#[cfg(test)]
mod tests;
