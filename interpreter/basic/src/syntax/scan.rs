//! Searches of the stored text for what pairs with a statement: its ELSE, NEXT or WEND, or DATA.
//!
//! They look at tokens alone, as the CPC's do, so what they pass over need not make sense.

use std::ops::Range;

use super::keywords::Keyword;
use super::parse::parse;
use super::token::{Token, token_at};
use super::tree::{Position, Reference, StatementKind};

/// The address of the first line's header. Below it lies the buffer of the direct command.
pub(crate) const PROGRAM_START: Position = 0x170;

/// The zero that precedes the first line, as the end of a line precedes each other.
pub(crate) const BEFORE_PROGRAM: Position = PROGRAM_START - 1;

/// The bytes between two lines' tokens: a zero, a length and a number.
pub(crate) const LINE_STEP: Position = 5;

/// The start of RAM, up to the end of the program.
#[derive(Clone, Copy)]
pub(crate) struct Tokens<'a>(pub(crate) &'a [u8]);

/// What a search found, and the text that it passed on the way, which is what it costs a CPC.
pub(crate) struct Found<T> {
    pub(crate) value: T,
    pub(crate) passed: Range<Position>,
}

/// One of the loops that a NEXT closes. `NEXT j,i` has two.
pub(crate) struct Next {
    /// Where the name stands, or would. This identifies the loop.
    pub(crate) key: Position,
    pub(crate) counter: Option<Reference>,
}

impl<'a> Tokens<'a> {
    pub(crate) fn skip_spaces(self, at: Position) -> Position {
        let rest = self.0.get(usize::from(at)..).unwrap_or_default();
        at + rest.iter().take_while(|&&byte| byte == b' ').count() as Position
    }

    /// The first token at or after `at` that is not a space, and the position after it. A remark is
    /// one token.
    pub(crate) fn token(self, at: Position) -> (Token<'a>, Position) {
        let (token, mut next) = token_at(self.0, self.skip_spaces(at).into());
        if matches!(token, Token::Apostrophe | Token::Keyword(Keyword::Rem)) {
            next += self.0[next..].iter().take_while(|&&byte| byte != 0).count();
        }
        (token, next as Position)
    }

    pub(crate) fn ends_statement(self, at: Position) -> bool {
        matches!(self.token(at).0, Token::Colon | Token::EndOfLine)
    }

    /// The first token of the line that follows the zero at `line_end`, if the program goes on.
    pub(crate) fn next_line(self, line_end: Position) -> Option<Position> {
        let header = self.0.get(usize::from(line_end) + 1..)?.first_chunk::<4>()?;
        (line_end >= BEFORE_PROGRAM && header[..2] != [0, 0]).then(|| line_end + LINE_STEP)
    }

    /// The first statement at or after `at`, passing over colons and the ends of lines.
    pub(crate) fn statement_from(self, mut at: Position) -> Option<Position> {
        loop {
            at = match self.token(at) {
                (Token::Colon, next) => next,
                (Token::EndOfLine, _) => self.next_line(self.skip_spaces(at))?,
                _ => return Some(at),
            };
        }
    }

    /// The first token from `at` that is `wanted`, or else the end of the line.
    fn find(self, mut at: Position, mut wanted: impl FnMut(Token<'a>) -> bool) -> Found<Position> {
        let from = at;
        loop {
            let (token, next) = self.token(at);
            if token == Token::EndOfLine || wanted(token) {
                return Found { value: self.skip_spaces(at), passed: from..at };
            }
            at = next;
        }
    }

    pub(crate) fn end_of_statement(self, at: Position) -> Found<Position> {
        self.find(at, |token| token == Token::Colon)
    }

    pub(crate) fn end_of_line(self, at: Position) -> Found<Position> {
        self.find(at, |_| false)
    }

    /// Where a false IF goes on, given what follows its THEN: after its ELSE, or at the end of the line.
    pub(crate) fn otherwise(self, then: Position) -> Found<Position> {
        let mut depth = 1;
        let mut found = self.find(then, |token| {
            match token {
                Token::Keyword(Keyword::If) => depth += 1,
                Token::Keyword(Keyword::Else) => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        found.value += Position::from(depth == 0);
        found
    }

    /// Offers `inspect` each statement after the one at `at`, those after THEN and ELSE included.
    pub(crate) fn search<T>(
        self,
        mut at: Position,
        mut inspect: impl FnMut(Position) -> Option<T>,
    ) -> Found<Option<T>> {
        let from = at;
        loop {
            let boundary = self.find(at, |token| {
                matches!(token, Token::Colon | Token::Keyword(Keyword::Then | Keyword::Else))
            });
            at = match self.token(boundary.value) {
                (Token::EndOfLine, _) => match self.next_line(boundary.value) {
                    Some(start) => start,
                    None => return Found { value: None, passed: from..boundary.value },
                },
                (_, next) => next,
            };
            if let Some(value) = inspect(at) {
                return Found { value: Some(value), passed: from..at };
            }
        }
    }

    /// The NEXT that pairs with the FOR at `at`. Its counter joins `counters`, after those of inner loops.
    pub(crate) fn matching_next(self, at: Position, counters: &mut Vec<Reference>) -> Found<Option<Next>> {
        let mut depth = 1;
        self.search(at, |statement| {
            match self.token(statement).0 {
                Token::Keyword(Keyword::For) => depth += 1,
                Token::Keyword(Keyword::Next) => {
                    for next in self.next_items(statement) {
                        counters.extend(next.counter.clone());
                        depth -= 1;
                        if depth == 0 {
                            return Some(next);
                        }
                    }
                }
                _ => {}
            }
            None
        })
    }

    /// The loops that the NEXT at `at` closes, in order.
    pub(crate) fn next_items(self, at: Position) -> Vec<Next> {
        let statement = parse(self.0, at);
        match statement.kind {
            Ok(StatementKind::Next(counters)) if !counters.is_empty() => counters
                .into_iter()
                .map(|counter| Next {
                    key: counter.as_ref().map_or_else(|missing| missing.at, |counter| counter.name.at),
                    counter: counter.ok(),
                })
                .collect(),
            _ => vec![Next { key: statement.end, counter: None }],
        }
    }

    /// What follows the WEND that pairs with the WHILE at `at`.
    pub(crate) fn matching_wend(self, at: Position) -> Found<Option<Position>> {
        let mut depth = 1;
        self.search(at, |statement| {
            let (token, next) = self.token(statement);
            match token {
                Token::Keyword(Keyword::While) => depth += 1,
                Token::Keyword(Keyword::Wend) => depth -= 1,
                _ => {}
            }
            (depth == 0).then(|| self.skip_spaces(next))
        })
    }

    /// The first DATA token after the statement that holds `at`. One after THEN does not count.
    pub(crate) fn next_data(self, mut at: Position) -> Found<Option<Position>> {
        let from = at;
        loop {
            let end = self.end_of_statement(at);
            match self.statement_from(end.value) {
                Some(start) if self.token(start).0 != Token::Keyword(Keyword::Data) => at = start,
                start => {
                    let value = start.map(|start| self.skip_spaces(start));
                    return Found { value, passed: from..value.unwrap_or(end.value) };
                }
            }
        }
    }
}
