//! The stored form of a line, read one token at a time. Any bytes at all can be read.

use std::ops::Range;

use super::keywords::{Keyword, Operator, Trait};
use crate::number;

/// The size of the CPC's token buffer. A line that fills it is too long.
pub(crate) const BUFFER_SIZE: usize = 300;

/// The first bytes of the tokens that are not keywords or operators.
pub(crate) mod code {
    pub(crate) const END_OF_LINE: u8 = 0x00;
    pub(crate) const COLON: u8 = 0x01;
    pub(crate) const INTEGER_VARIABLE: u8 = 0x02;
    pub(crate) const STRING_VARIABLE: u8 = 0x03;
    pub(crate) const REAL_VARIABLE: u8 = 0x04;
    /// A name with no suffix. A CPC turns it into &0B or &0C on finding an integer or a string.
    pub(crate) const PLAIN_VARIABLE: u8 = 0x0D;
    /// The number 0. The ten codes after it are 1 to 10.
    pub(crate) const ZERO: u8 = 0x0E;
    pub(crate) const TEN: u8 = 0x18;
    pub(crate) const BYTE: u8 = 0x19;
    pub(crate) const DECIMAL: u8 = 0x1A;
    pub(crate) const BINARY: u8 = 0x1B;
    pub(crate) const HEX: u8 = 0x1C;
    /// What a CPC turns a line number into once it has jumped there.
    pub(crate) const LINE_ADDRESS: u8 = 0x1D;
    pub(crate) const LINE_NUMBER: u8 = 0x1E;
    pub(crate) const REAL: u8 = 0x1F;
    pub(crate) const APOSTROPHE: u8 = 0xC0;
    pub(crate) const FUNCTION: u8 = 0xFF;
}

/// The type of a variable or a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) enum Type {
    Integer,
    Real,
    String,
}

impl Type {
    /// The sign at the end of a name that gives it this type.
    pub(crate) fn suffix(self) -> char {
        match self {
            Self::Integer => '%',
            Self::Real => '!',
            Self::String => '$',
        }
    }
}

/// One item of a stored line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    EndOfLine,
    /// A typed colon, or the hidden one before `ELSE` and `'`.
    Colon,
    /// The name is as stored: in the case typed, with bit 7 set on its last character.
    Variable {
        name: &'a [u8],
        suffix: Option<Type>,
    },
    Integer(i16),
    Real(f64),
    LineNumber(u16),
    /// What stands between quotes, or between a quote and the end of the line.
    Text(&'a [u8]),
    /// The name of a `|COMMAND`, stored like a variable's. It is empty after a bare bar.
    Bar(&'a [u8]),
    Keyword(Keyword),
    Operator(Operator),
    Apostrophe,
    Character(u8),
    /// A byte that means nothing, or a token cut short.
    Unknown,
}

/// The token that starts at `position`, and the position after it, which is greater unless the bytes have
/// run out. Spaces are tokens too. What follows `REM`, `'`, `DATA` and `DEFINT` is plain text, which is the
/// caller's to read.
pub(crate) fn token_at(bytes: &[u8], position: usize) -> (Token<'_>, usize) {
    let Some((&first, rest)) = bytes.get(position..).and_then(<[u8]>::split_first) else {
        return (Token::EndOfLine, position);
    };
    let (token, operand_length) = read(first, rest).unwrap_or((Token::Unknown, rest.len()));
    (token, position + 1 + operand_length)
}

/// The token and how much of `rest` it takes, or `None` if `rest` is too short for it.
fn read(first: u8, rest: &[u8]) -> Option<(Token<'_>, usize)> {
    let word = || rest.first_chunk().copied().map(u16::from_le_bytes);
    Some(match first {
        code::END_OF_LINE => (Token::EndOfLine, 0),
        code::COLON => (Token::Colon, 0),
        code::INTEGER_VARIABLE..=code::PLAIN_VARIABLE => variable(first, rest.get(2..)?),
        code::ZERO..=code::TEN => (Token::Integer((first - code::ZERO).into()), 0),
        code::BYTE => (Token::Integer((*rest.first()?).into()), 1),
        code::DECIMAL | code::BINARY | code::HEX => (Token::Integer(word()?.cast_signed()), 2),
        code::LINE_ADDRESS => word().map(|_| (Token::Unknown, 2))?,
        code::LINE_NUMBER => (Token::LineNumber(word()?), 2),
        code::REAL => (Token::Real(number::from_bytes(*rest.first_chunk()?)), 5),
        b'"' => {
            let length = rest.iter().take_while(|&&byte| byte != b'"' && byte != code::END_OF_LINE).count();
            (Token::Text(&rest[..length]), length + usize::from(rest.get(length) == Some(&b'"')))
        }
        b'|' => match rest.split_first()? {
            (0, name) => {
                stored_name(name).map_or((Token::Unknown, 1), |name| (Token::Bar(name), 1 + name.len()))
            }
            _ => (Token::Bar(&[]), 1),
        },
        b' '..=0x7F => (Token::Character(first), 0),
        code::APOSTROPHE => (Token::Apostrophe, 0),
        code::FUNCTION => {
            let function = Keyword::from_token(*rest.first()?).filter(|keyword| keyword.is_function());
            (function.map_or(Token::Unknown, Token::Keyword), 1)
        }
        _ => {
            let operator = || Operator::from_token(first).map_or(Token::Unknown, Token::Operator);
            (Keyword::from_token(first).map_or_else(operator, Token::Keyword), 0)
        }
    })
}

fn variable(first: u8, after_offset: &[u8]) -> (Token<'_>, usize) {
    let suffix = match first {
        code::INTEGER_VARIABLE => Some(Type::Integer),
        code::STRING_VARIABLE => Some(Type::String),
        code::REAL_VARIABLE => Some(Type::Real),
        _ => None,
    };
    stored_name(after_offset)
        .map_or((Token::Unknown, 2), |name| (Token::Variable { name, suffix }, 2 + name.len()))
}

/// Up to and including the first byte with bit 7 set, unless the line ends before one. Damaged text
/// is searched no further than a line could be long, or reading all of it would take quadratic time.
fn stored_name(bytes: &[u8]) -> Option<&[u8]> {
    let last = bytes.iter().take(BUFFER_SIZE).position(|&byte| byte >= 0x80 || byte == code::END_OF_LINE)?;
    (bytes[last] != code::END_OF_LINE).then(|| &bytes[..=last])
}

/// A stretch of a stored line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Item<'a> {
    Token(Token<'a>),
    /// The text after `REM` or `'`.
    Comment(&'a [u8]),
    /// The text after `DATA`, `DEFINT`, `DEFREAL` or `DEFSTR`, quotes included.
    Verbatim(&'a [u8]),
}

/// Every item of a line and the bytes that it covers, up to the end of the line.
pub(crate) fn items(bytes: &[u8]) -> impl Iterator<Item = (Item<'_>, Range<usize>)> {
    let mut position = 0;
    let mut previous = Token::EndOfLine;
    std::iter::from_fn(move || {
        let start = position;
        let rest = &bytes[start..];
        let (item, length) = match std::mem::replace(&mut previous, Token::EndOfLine) {
            Token::Apostrophe | Token::Keyword(Keyword::Rem) => {
                let length = rest.iter().take_while(|&&byte| byte != code::END_OF_LINE).count();
                (Item::Comment(&rest[..length]), length)
            }
            Token::Keyword(keyword) if keyword.has(Trait::Verbatim) => {
                let length = verbatim_length(rest);
                (Item::Verbatim(&rest[..length]), length)
            }
            _ => match token_at(rest, 0) {
                (Token::EndOfLine, _) => return None,
                (token, length) => {
                    previous = token;
                    (Item::Token(token), length)
                }
            },
        };
        position += length;
        Some((item, start..position))
    })
}

fn verbatim_length(bytes: &[u8]) -> usize {
    let mut quoted = false;
    let belongs = |&&byte: &&u8| {
        quoted ^= byte == b'"';
        (b' '..0x80).contains(&byte) || (quoted && byte != code::END_OF_LINE)
    };
    bytes.iter().take_while(belongs).count()
}

/// The text without the blanks at its end, which an unquoted item and an unclosed string both lose.
pub(crate) fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|byte| !b" \t\n\r".contains(byte)).map_or(0, |last| last + 1)]
}
