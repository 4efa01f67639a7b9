//! Reading one item of DATA, of a line typed at INPUT, or of a file.

use std::ops::Range;

use crate::basic_error::Fallible;
use crate::error::ErrorCode;
use crate::number::{self, ReadFailure};
use crate::syntax::token::trim_end;
use crate::{Interpreter, cost};

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n')
}

/// The first place from `start` on that is not blank.
pub(super) fn skip_blanks(text: &[u8], start: usize) -> usize {
    start + text.iter().skip(start).take_while(|&&byte| is_blank(byte)).count()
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
    pub(crate) outcome: Result<(f64, usize), ReadFailure>,
    pub(crate) cost: u32,
}

pub(crate) fn number_item(basic: &Interpreter, text: &[u8], start: usize) -> NumberItem {
    NumberItem::read(text, start, basic.cache.style.counted)
}

impl NumberItem {
    /// The cost is worked out only if time is being `counted`.
    #[inline]
    pub(crate) fn read(text: &[u8], start: usize, counted: bool) -> Self {
        let start = skip_blanks(text, start).min(text.len());
        let reading = number::read(&text[start..]);
        let cost = reading.as_ref().ok().filter(|_| counted).map_or(0, |reading| {
            cost::text_to_number(&text[start..][..reading.length], reading.value, reading.integer)
        });
        Self {
            outcome: reading.map(|reading| (reading.value, skip_blanks(text, start + reading.length))),
            cost,
        }
    }

    /// A CPC prints `Overflow` for a number that is too large, before it rejects the number.
    pub(crate) fn warning(&self) -> Option<ErrorCode> {
        self.outcome.as_ref().is_err_and(|failure| failure.overflow).then_some(ErrorCode::Overflow)
    }

    /// Gives nothing for a malformed number.
    pub(crate) fn accept(self, basic: &mut Interpreter) -> Fallible<Option<(f64, usize)>> {
        basic.charge(self.cost);
        if let Some(code) = self.warning() {
            basic.warn(code)?;
        }
        Ok(self.outcome.ok())
    }

    pub(crate) fn require(self, basic: &mut Interpreter) -> Fallible<(f64, usize)> {
        self.accept(basic)?.ok_or_else(|| ErrorCode::TypeMismatch.into())
    }
}
