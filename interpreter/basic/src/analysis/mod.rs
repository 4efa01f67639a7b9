//! One analysis of a user's text, for editors: its words, its lines and its mistakes, all placed in that text.
//!
//! Any text can be read, including one with a half-typed line. Every range is a range of byte offsets.

mod diagnostics;
mod lexemes;

use std::collections::BTreeMap;
use std::ops::Range;

pub use diagnostics::{Edit, Fix, SourceFinding};
pub use lexemes::{Lexeme, LexemeKind};

use crate::listing::{self, TolerantListing};

/// A line as the user wrote it. A wrapped line covers several rows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SourceLine {
    /// The line's number in the program, unless it could be given none.
    pub number: Option<u16>,
    /// From the start of the number to the end of the line's last row.
    pub range: Range<usize>,
    /// Its words and signs in order, without the spaces.
    pub lexemes: Vec<Lexeme>,
}

/// A text that has been read as a listing.
pub struct Source {
    read: TolerantListing,
    lines: Vec<SourceLine>,
    /// For each line number, the index of the line that the program keeps, which is the last.
    by_number: BTreeMap<u16, usize>,
}

impl Source {
    /// Reads the text as `locobas run` does, but carries on past whatever would refuse it.
    pub fn read(text: &str) -> Self {
        let read = listing::read_tolerantly(text);
        let lines: Vec<_> = read
            .lines
            .iter()
            .map(|line| SourceLine {
                number: Some(line.number).filter(|&number| number != 0),
                range: line.label.start..line.end,
                lexemes: lexemes::of(line),
            })
            .collect();
        let numbered = lines.iter().enumerate().filter_map(|(index, line)| Some((line.number?, index)));
        Self { by_number: numbered.collect(), read, lines }
    }

    /// The lines, in the order of the text.
    pub fn lines(&self) -> &[SourceLine] {
        &self.lines
    }

    /// The line that a jump to this number reaches.
    pub fn line(&self, number: u16) -> Option<&SourceLine> {
        Some(&self.lines[*self.by_number.get(&number)?])
    }

    /// Every line number, in ascending order.
    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = u16> {
        self.by_number.keys().copied()
    }

    /// How many rows would stop the text from loading.
    pub fn refused_rows(&self) -> usize {
        self.read.refusals.len()
    }
}
