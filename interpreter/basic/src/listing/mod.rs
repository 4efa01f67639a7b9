//! Programs as text, however the text was saved: pasted from a web page, captured from a printer, or written
//! by a CPC. Where a file could mean two things it is refused, and the message names the line of the file.

mod assemble;
mod characters;
mod classify;
mod converters;
mod report;
mod rows;
mod source_map;
mod wrapping;
mod write;

pub use report::{Cause, Refusal, Remark, Warning};
pub(crate) use source_map::{TolerantListing, WrittenLine};
pub use write::Loss;

use locobas_machine::{charset, encoding};

use self::classify::{StartsWith, tokens_without_spaces};
use crate::error::ErrorCode;
use crate::program::{Line, Program};
use crate::syntax::keywords::Operator;
use crate::syntax::token::Token;

/// The longest line that a CPC can read from a file.
const INPUT_BUFFER: usize = 255;

/// A program that was read from text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// The lines, in order of number.
    pub program: Program,
    /// What was changed or left out, in the file's order.
    pub warnings: Vec<Warning>,
}

impl Listing {
    /// Reads the bytes of a text file. A blank file is an empty program.
    ///
    /// # Errors
    /// If the file is not a listing, or has a line that cannot be stored or placed.
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        assemble::assemble(&rows::split(&converters::undo(encoding::decode_listing(bytes))))
    }

    /// One line of text in CPC characters, exactly as [`read`](Self::read) would store it. Pasted lines and
    /// direct commands come through here.
    #[doc(hidden)]
    pub fn encode_line(text: &str) -> Vec<u8> {
        // No line of BASIC is longer, and the syntax is looked at again for each curly quote.
        let (start, rest) = text.split_at(text.floor_char_boundary(rows::LONGEST_ROW));
        let mut line = Vec::new();
        characters::append(&mut line, start);
        line.extend(charset::encode(rest));
        line
    }

    /// Whether the text was more probably data, such as a table of scores or a file of settings, which can be
    /// read as a listing only because a line of nonsense loads.
    #[doc(hidden)]
    pub fn looks_like_data(&self) -> bool {
        // The name of a setting may happen to be a keyword, as in `mode=2`.
        let start = |line: Line| match tokens_without_spaces(line.tokens).nth(1) {
            Some(Token::Operator(Operator::Equal)) => StartsWith::Assignment,
            _ => StartsWith::of_tokens(line.tokens),
        };
        let starts: Vec<_> = self.program.lines().map(start).collect();
        if self.was_numbered() {
            return !starts.contains(&StartsWith::Command);
        }
        3 * starts.iter().filter(|start| start.is_statement()).count() < starts.len()
    }

    /// Reads text for LOAD, MERGE, CHAIN or RUN. As on a CPC, text with no line numbers is no program there.
    pub(crate) fn load(bytes: &[u8]) -> Result<Self, ErrorCode> {
        let refused_row = match Self::read(bytes) {
            Ok(listing) if !listing.was_numbered() => return Ok(listing),
            Ok(listing) => listing.warnings[0].row,
            Err(Refusal { cause: Cause::LineTooLong, .. }) => return Err(ErrorCode::LineTooLong),
            Err(refusal) => refusal.row,
        };
        // A CPC fills its buffer with a line before it looks for the line's number.
        let text = encoding::decode_listing(bytes);
        let is_too_long = |row: &rows::Row| row.number <= refused_row && row.width() > INPUT_BUFFER;
        let is_too_long = rows::split(&text).iter().any(is_too_long);
        Err(if is_too_long { ErrorCode::LineTooLong } else { ErrorCode::DirectCommandFound })
    }

    /// Whether the lines had no numbers, and were given some.
    fn was_numbered(&self) -> bool {
        self.warnings.iter().any(|warning| warning.remark == Remark::Numbered)
    }
}

/// Reads an editor's text, noting what would refuse it and carrying on.
pub(crate) fn read_tolerantly(text: &str) -> TolerantListing {
    // Whatever follows a Ctrl-Z is not part of the listing.
    let decoded = encoding::decode_listing(text.as_bytes());
    let text = if text.starts_with(&decoded) { &text[..decoded.len()] } else { text };
    assemble::assemble_tolerantly(text, &rows::split(text))
}

#[cfg(test)]
mod tests;
