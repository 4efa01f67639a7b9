//! The warnings and errors of reading a text listing.

use thiserror::Error;

/// Something that was changed or left out so that a listing could load.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {row}: {remark}")]
#[non_exhaustive]
pub struct Warning {
    /// The line of the file, from 1.
    pub row: usize,
    /// The number of the BASIC line concerned.
    pub line: Option<u16>,
    /// What happened.
    pub remark: Remark,
}

/// The kinds of [`Warning`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Remark {
    /// A line replaced an earlier one.
    #[error(
        "the number {number} is repeated, so this line replaces the one on line {earlier_row} of the file"
    )]
    Repeated {
        /// The BASIC line number.
        number: u16,
        /// The line of the file that was lost.
        earlier_row: usize,
    },
    /// A line number stood alone.
    #[error("nothing follows the number {0}, so the program has no such line")]
    Empty(u16),
    /// A title, a note or a prompt was left out.
    #[error("this text has no line number, and was left out")]
    Skipped,
    /// A wrapped line was put together again.
    #[error("this looks like the rest of BASIC line {0}, and was joined to it")]
    Joined(u16),
    /// The file had no line numbers.
    #[error("the file has no line numbers, so its lines were given some")]
    Numbered,
    /// Characters that the CPC lacks were replaced.
    #[error("the CPC has no {original:?}, so {replacement:?} was stored")]
    Transliterated {
        /// The first such character in the line.
        original: char,
        /// What took its place.
        replacement: String,
    },
    /// A character could not be stored where it stood.
    #[error("{0:?} was dropped: a CPC keeps it only between quotes or in a comment")]
    Dropped(char),
    /// A zero byte stood in a line.
    #[error("a zero byte was dropped, since it would end the line; write CHR$(0)")]
    ZeroByte,
    /// A literal was out of range.
    #[error("a number is too large for the CPC, and will be a syntax error if it is reached")]
    Overflow,
}

/// Why a file could not be read as a listing.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {row}: {cause}")]
#[non_exhaustive]
pub struct Refusal {
    /// The line of the file, from 1.
    pub row: usize,
    /// What is wrong there.
    pub cause: Cause,
}

/// The kinds of [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Cause {
    /// Nothing in the file looks like a program.
    #[error("this is not a BASIC listing: no line has a line number and a statement")]
    NotAListing,
    /// The line number is not one that a CPC takes.
    #[error("the line number is outside 1-65535")]
    BadLineNumber,
    /// The line does not fit the CPC's buffer.
    #[error("the line is too long to store: a CPC holds 299 bytes of tokens, so split it in two")]
    LineTooLong,
    /// Text among numbered lines has no number, and is not clearly part of the line above.
    #[error("this line has no line number: give it one, or join it to the line above")]
    Unnumbered,
    /// A file with no line numbers refers to one.
    #[error("this line refers to a line number, but the file's lines have none")]
    ReferenceWithoutNumbers,
}

impl Cause {
    pub(super) fn at(self, row: usize) -> Refusal {
        Refusal { row, cause: self }
    }
}
