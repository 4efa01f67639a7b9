//! Programs as text, however the text was saved: pasted from a web page, captured from a printer, or written
//! by a CPC. Where a file could mean two things it is refused, and the message names the line of the file.

mod assemble;
mod characters;
mod classify;
mod converters;
mod report;
mod rows;
mod wrapping;
mod write;

pub use report::{Cause, Refusal, Remark, Warning};
pub use write::Loss;

use locobas_machine::{charset, encoding};

use crate::error::ErrorCode;
use crate::program::Program;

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

    /// Reads text for LOAD, MERGE, CHAIN or RUN. As on a CPC, text with no line numbers is no program there.
    pub(crate) fn load(text: &[u8]) -> Result<Self, ErrorCode> {
        match Self::read(text) {
            Ok(listing) if listing.warnings.iter().all(|warning| warning.remark != Remark::Numbered) => {
                Ok(listing)
            }
            Err(Refusal { cause: Cause::LineTooLong, .. }) => Err(ErrorCode::LineTooLong),
            _ => Err(ErrorCode::DirectCommandFound),
        }
    }
}

#[cfg(test)]
mod tests;
