//! Reading one item of DATA, of a line typed at INPUT, or of a file.

use std::ops::Range;

use crate::error::ErrorCode;
use crate::fault::Fallible;
use crate::number::{self, ReadFailure};
use crate::{Interpreter, cost};

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n')
}

/// The first place from `start` on that is not blank.
pub(super) fn skip_blanks(text: &[u8], start: usize) -> usize {
    start + text.iter().skip(start).take_while(|&&byte| is_blank(byte)).count()
}

pub(crate) fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| !is_blank(byte) && byte != b'\r').map_or(0, |last| last + 1)]
}

/// A string item at `start`, and where the text goes on. Unquoted, it ends at a comma or at `stop`.
pub(super) fn text_item(text: &[u8], start: usize, stop: u8) -> (Range<usize>, usize) {
    let start = skip_blanks(text, start).min(text.len());
    let quoted = text.get(start) == Some(&b'"');
    let start = start + usize::from(quoted);
    let ends = |byte| byte == 0 || if quoted { byte == b'"' } else { byte == b',' || byte == stop };
    let end = start + text[start..].iter().take_while(|&&byte| !ends(byte)).count();
    if quoted && text.get(end) == Some(&b'"') {
        (start..end, skip_blanks(text, end + 1))
    } else {
        (start..start + trim_end(&text[start..end]).len(), end)
    }
}

/// A number at `start`, and where the text goes on.
pub(crate) struct NumberItem {
    outcome: Result<(f64, usize), ReadFailure>,
    cost: u32,
}

pub(crate) fn number_item(basic: &Interpreter, text: &[u8], start: usize) -> NumberItem {
    let start = skip_blanks(text, start).min(text.len());
    let reading = number::read(&text[start..]);
    let cost = reading.as_ref().ok().filter(|_| basic.cache.style.counted).map_or(0, |reading| {
        cost::text_to_number(&text[start..][..reading.length], reading.value, reading.integer)
    });
    NumberItem {
        outcome: reading.map(|reading| (reading.value, skip_blanks(text, start + reading.length))),
        cost,
    }
}

impl NumberItem {
    /// Gives nothing for a malformed number. One that is too large says so first.
    pub(crate) fn accept(self, basic: &mut Interpreter) -> Fallible<Option<(f64, usize)>> {
        basic.charge(self.cost);
        if self.outcome.as_ref().is_err_and(|failure| failure.overflow) {
            basic.warn(ErrorCode::Overflow)?;
        }
        Ok(self.outcome.ok())
    }

    pub(crate) fn require(self, basic: &mut Interpreter) -> Fallible<(f64, usize)> {
        self.accept(basic)?.ok_or_else(|| ErrorCode::TypeMismatch.into())
    }
}
