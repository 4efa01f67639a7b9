//! The cost of passing over tokens without obeying them. A CPC has no index, so it does that a lot.

use std::ops::Range;

use super::{SPACE, name};
use crate::syntax::keywords::Keyword;
use crate::syntax::scan::{LINE_STEP, Tokens};
use crate::syntax::token::{Token, token_at};
use crate::syntax::tree::Position;

const KEYWORD: u32 = 61;
const VARIABLE: u32 = 41;
const NUMBER: u32 = 46;
const TEXT: u32 = 38;
const REMARK: u32 = 41;
const SEPARATOR: u32 = 48;
const NEW_LINE: u32 = 26;
const FORGET_BINDING: u32 = 44;

/// Why the tokens are being passed over.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Walk {
    /// A false IF is looking for its ELSE.
    Branch,
    /// BASIC is looking for the end of a statement or a line, or for the next DATA.
    Skip,
    /// A FOR is looking for its NEXT, and looks up the names of the NEXTs on the way.
    ToNext,
    ToWend,
    /// CLEAR or ERASE is forgetting where each name was found.
    Unbind,
}

impl Walk {
    fn per_token(self) -> u32 {
        match self {
            Self::Branch => 1,
            Self::Skip => 1,
            Self::ToNext | Self::ToWend => 7,
            Self::Unbind => 12,
        }
    }

    fn per_statement(self) -> u32 {
        match self {
            Self::Branch => 37,
            Self::Skip => 41,
            Self::ToNext | Self::ToWend => 53,
            Self::Unbind => 48,
        }
    }

    pub(crate) fn over(self, code: Tokens<'_>, span: Range<Position>) -> u32 {
        let (mut at, mut cost, mut in_next) = (span.start, 0, false);
        while at < span.end {
            let (token, next) = code.token(at);
            cost += SPACE * u32::from(code.skip_spaces(at) - at) + self.per_token();
            cost += match token {
                Token::Colon => SEPARATOR + self.per_statement(),
                Token::EndOfLine => SEPARATOR + self.per_statement() + NEW_LINE,
                Token::Keyword(Keyword::Then | Keyword::Else) if self.sees_branches() => {
                    KEYWORD + self.per_statement()
                }
                Token::Keyword(Keyword::Rem) | Token::Apostrophe => REMARK + remark(next - at),
                Token::Variable { name: letters, .. } if in_next => 2 * name(letters.len()),
                Token::Variable { name, .. } | Token::Bar(name) => {
                    let forget = if self == Self::Unbind { FORGET_BINDING } else { 0 };
                    VARIABLE + 8 * name.len() as u32 + forget
                }
                Token::Integer(_) | Token::Real(_) | Token::LineNumber(_) => NUMBER,
                Token::Text(text) => TEXT + 12 * text.len() as u32,
                _ => KEYWORD,
            };
            in_next = match token {
                Token::Keyword(Keyword::Next) => self == Self::ToNext,
                Token::Colon | Token::EndOfLine => false,
                _ => in_next,
            };
            at = if token == Token::EndOfLine { code.skip_spaces(at) + LINE_STEP } else { next };
        }
        cost
    }

    fn sees_branches(self) -> bool {
        matches!(self, Self::ToNext | Self::ToWend)
    }

    /// Obeying a REM or an ELSE, which stands at the start of the span.
    pub(crate) fn rest_of_line(code: Tokens<'_>, span: Range<Position>) -> u32 {
        match code.token(span.start) {
            (Token::Keyword(Keyword::Else), next) => SEPARATOR + Self::Skip.over(code, next..span.end),
            _ => remark(span.end - span.start),
        }
    }

    /// The spaces between the tokens of a statement that is obeyed.
    pub(crate) fn spaces(code: Tokens<'_>, span: Range<Position>) -> u32 {
        let (mut at, mut cost) = (usize::from(span.start), 0);
        while at < usize::from(span.end).min(code.0.len()) {
            let (token, next) = token_at(code.0, at);
            match token {
                Token::Character(b' ') => cost += SPACE,
                Token::Keyword(Keyword::Rem | Keyword::Data | Keyword::Else) | Token::Apostrophe => break,
                _ => {}
            }
            at = next;
        }
        cost
    }
}

fn remark(bytes: u16) -> u32 {
    10 * u32::from(bytes)
}
