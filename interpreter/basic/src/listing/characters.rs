//! A line of text to CPC characters. [`charset::push`] maps each character; this module adds the two rules that
//! depend on BASIC's syntax, which concern curly quotes and printed operators.

use std::ops::Range;

use locobas_machine::charset::{self, is_curly_quote};

use super::report::Remark;
use crate::syntax::tokenise::{Context, tokenise};

/// Adds `text` to the line so far, and returns the first change that deserves a warning.
pub(super) fn append(line: &mut Vec<u8>, text: &str) -> Option<Remark> {
    append_traced(line, text, |_, _| {})
}

/// As [`append`]. After each character, `trace` is given its range in `text` and the line's new length.
pub(super) fn append_traced(
    line: &mut Vec<u8>,
    text: &str,
    mut trace: impl FnMut(Range<usize>, usize),
) -> Option<Remark> {
    // Curly quotes inside a string are its text only if the straight ones pair up without them.
    let straight_quotes_pair = text.matches('"').count() % 2 == usize::from(context(line) == Context::Quotes);
    let mut opened_by_curly = false;
    let mut first_remark = None;
    for (offset, character) in text.char_indices() {
        let start = line.len();
        let is_faithful = match character {
            '\0' | '␀' => {
                first_remark.get_or_insert(Remark::ZeroByte);
                true
            }
            // SAVE with ,A writes a carriage return after a line feed, and LOAD takes it off again.
            '\r' if line.ends_with(b"\n") => true,
            _ if is_curly_quote(character) => {
                let in_string = context(line) == Context::Quotes;
                let is_text = in_string && straight_quotes_pair && !opened_by_curly;
                opened_by_curly = !in_string;
                line.push(if is_text { b'\'' } else { b'"' });
                !is_text
            }
            _ => {
                opened_by_curly &= character != '"';
                let in_code = operator(character).filter(|_| context(line) == Context::Code);
                charset::push(line, in_code.unwrap_or(character))
            }
        };
        trace(offset..offset + character.len_utf8(), line.len());
        if !is_faithful && first_remark.is_none() {
            let replacement = charset::decode(&line[start..]);
            first_remark = Some(Remark::Transliterated { original: character, replacement });
        }
    }
    first_remark
}

/// What the next character of the line would be part of.
pub(super) fn context(line: &[u8]) -> Context {
    tokenise(line).map_or(Context::Code, |line| line.ends_in)
}

/// The operator that a printed listing means by a sign. In a string, the sign means itself.
fn operator(character: char) -> Option<char> {
    match character {
        '×' => Some('*'),
        '÷' => Some('/'),
        '¦' => Some('|'),
        _ => None,
    }
}
