//! Where each line of a listing stands in the user's own text.

use std::ops::Range;

use super::Listing;
use super::report::Refusal;

/// A line as it was written, whether or not the program could keep it. Ranges are byte offsets in the text.
#[derive(Clone, Debug, Default)]
pub(crate) struct WrittenLine {
    /// The row of the file on which it starts, from 1.
    pub(crate) row: usize,
    /// This is 0 if the line has no valid number.
    pub(crate) number: u16,
    /// The digits of the number. The range is empty if there are none.
    pub(crate) label: Range<usize>,
    /// Where its last row ends.
    pub(crate) end: usize,
    /// What follows the number, in CPC characters.
    pub(crate) text: Vec<u8>,
    /// For each byte of `text`, the character that it came from.
    pub(crate) origins: Vec<Range<usize>>,
}

/// All that could be read of a text, with everything that would have refused it.
#[derive(Default)]
pub(crate) struct TolerantListing {
    pub(crate) listing: Listing,
    pub(crate) refusals: Vec<Refusal>,
    /// In the order of the text.
    pub(crate) lines: Vec<WrittenLine>,
    /// The number and the range of each row that is not blank.
    pub(crate) rows: Vec<(usize, Range<usize>)>,
}

/// Where `part`, which must be a slice of `whole`, stands in it.
pub(super) fn range_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}
