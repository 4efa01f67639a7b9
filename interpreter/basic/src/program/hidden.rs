//! Lines that are hidden by a false length.
//!
//! LIST and GOTO find each line by the length of the one before it, but execution simply reads on through the
//! tokens. So a length that covers the next lines too, or that leads nowhere, hides lines that still run.

use super::lines::{HEADER_SIZE, Line, line_at};
use super::{END_MARKER, Program};
use crate::syntax::keywords::Keyword;
use crate::syntax::scan::PROGRAM_START;
use crate::syntax::token::{BUFFER_SIZE, Token, code, items};

/// Walks the lines as execution meets them, hidden ones included. Each ends where its tokens do.
pub(crate) fn executed_lines(bytes: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let (mut start, mut covered_until) = (0, 0);
    std::iter::from_fn(move || {
        let stated = line_at(bytes, start).filter(|_| start >= covered_until);
        let line = match stated.filter(|line| bytes[line.end - 1] == code::END_OF_LINE) {
            // A remark may hold machine code with zeros in it, and that is one line.
            Some(stated) if !is_whole_lines(&bytes[..stated.end], start) => stated,
            Some(stated) => {
                covered_until = stated.end;
                by_tokens(bytes, start)?
            }
            None => by_tokens(bytes, start).or(stated)?,
        };
        start = line.end;
        Some(line)
    })
}

/// The line whose header is at `start`, whatever length that gives, unless the length is the end marker.
fn by_tokens(bytes: &[u8], start: usize) -> Option<Line<'_>> {
    let (header, rest) = bytes.get(start..)?.split_first_chunk::<HEADER_SIZE>()?;
    if header.starts_with(&END_MARKER) {
        return None;
    }
    let length = items(rest).last().map_or(0, |(_, range)| range.end);
    let (number, end) = (u16::from_le_bytes([header[2], header[3]]), start + HEADER_SIZE + length + 1);
    (rest.get(length) == Some(&code::END_OF_LINE)).then(|| Line {
        number,
        tokens: &rest[..length],
        start,
        end,
    })
}

/// Whether the bytes from `start` are nothing but whole lines.
fn is_whole_lines(bytes: &[u8], start: usize) -> bool {
    let lines = std::iter::successors(by_tokens(bytes, start), |line| by_tokens(bytes, line.end));
    lines.last().is_some_and(|line| line.end == bytes.len())
}

impl Program {
    /// The program with each line's true length, so that LIST shows all of it. The result is `None` if the
    /// lengths are true already, or if the bytes are not a program even when they are read by their tokens.
    #[doc(hidden)]
    pub fn with_true_lengths(&self) -> Option<Self> {
        let (mut mended, mut end) = (self.clone(), 0);
        for line in executed_lines(&self.bytes) {
            let length = u16::try_from(line.end - line.start).ok()?;
            mended.bytes[line.start..line.start + 2].copy_from_slice(&length.to_le_bytes());
            end = line.end;
        }
        let reaches_end = self.bytes[end..].starts_with(&END_MARKER);
        (mended != *self && reaches_end && (!self.is_broken() || mended.could_be_typed())).then_some(mended)
    }

    /// Whether a line CALLs an address in the bytes that follow it. Such a program needs no end marker, since
    /// its machine code takes over.
    #[doc(hidden)]
    pub fn calls_its_own_tail(&self) -> bool {
        let addresses =
            |from: usize| usize::from(PROGRAM_START) + from..usize::from(PROGRAM_START) + self.bytes.len();
        executed_lines(&self.bytes).any(|line| {
            let tokens = line.located_tokens().filter(|(token, _)| *token != Token::Character(b' '));
            Vec::from_iter(tokens).windows(2).any(|pair| match pair {
                [(Token::Keyword(Keyword::Call), _), (Token::Integer(address), place)] => {
                    addresses(place.end).contains(&address.cast_unsigned().into())
                }
                _ => false,
            })
        })
    }

    /// Any bytes with zeros among them can be read as lines, but they will not be short and in order. A line that
    /// has been given the number 0 or 65535, which is another way to protect it, is never out of order.
    fn could_be_typed(&self) -> bool {
        let numbers = self.lines().map(|line| line.number).filter(|number| (1..u16::MAX).contains(number));
        numbers.is_sorted() && self.lines().all(|line| line.tokens.len() <= BUFFER_SIZE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::listing::{Listing, Loss};

    const TEXT: &str = "10 PRINT 256\n20 REM x\n30 GOTO 10\n";

    #[test]
    fn any_false_length_hides_nothing_from_execution_or_from_text() {
        let program = Listing::read(TEXT.as_bytes()).unwrap().program;
        assert_eq!(program.with_true_lengths(), None);
        let true_length = program.lines().next().unwrap().end as u16;
        for length in (1..60).chain([0xFF00 + true_length, u16::MAX]).filter(|&length| length != true_length)
        {
            let hiding = Program::from_bytes(&[&length.to_le_bytes(), &program.bytes()[2..]].concat());
            // A length that ends on a zero inside a line cannot be told from a line that holds machine code.
            let ends_a_line = program.lines().any(|line| line.end == usize::from(length));
            if program.bytes().get(usize::from(length) - 1) == Some(&0) && !ends_a_line {
                continue;
            }
            assert_eq!(hiding.with_true_lengths().as_ref(), Some(&program), "{length}");
            assert_eq!(
                (hiding.to_text().as_str(), hiding.losses_as_text()),
                (TEXT, vec![Loss::FalseLengths])
            );
        }
    }

    #[test]
    fn junk_is_not_a_program_with_false_lengths() {
        let junk = Program::from_bytes(b"\x11\x77\x67\xC7\x98\0\x22\x66\x8A\x28\x8A\0\0\0");
        assert!(junk.is_broken() && junk.with_true_lengths().is_none());
    }

    #[test]
    fn a_remark_that_holds_zeros_is_one_line() {
        let program = Program::from_lines([(10, &b"\xC5\x21\0\0\0\x3E\xC9"[..]), (20, b"\x98")]);
        assert_eq!(Vec::from_iter(executed_lines(program.bytes()).map(|line| line.number)), [10, 20]);
    }
}
