//! A statement's tokens reduced to one symbol each, which is what the grammar reads.

use super::keywords::{Keyword, Operator, Trait};
use super::token::{Token, token_at};
use super::tree::Position;

/// No line that a CPC accepts has more tokens. The limit bounds the nesting in a damaged one.
const MOST_TOKENS: usize = 300;

struct Entry<'a> {
    /// Where the token's symbol starts in the outline.
    offset: usize,
    at: Position,
    token: Token<'a>,
}

pub(super) struct Outline<'a> {
    pub(super) text: String,
    /// The last entry is the token that follows the outline.
    entries: Vec<Entry<'a>>,
}

impl<'a> Outline<'a> {
    /// Outlines from `start` to the end of the statement, or to where the rest is read apart.
    pub(super) fn of(code: &'a [u8], start: Position) -> Self {
        let mut outline = Self { text: String::new(), entries: Vec::new() };
        let mut at = usize::from(start);
        let mut last = false;
        loop {
            let (token, next) = token_at(code, at);
            if token != Token::Character(b' ') {
                let position = Position::try_from(at).unwrap_or(Position::MAX);
                outline.entries.push(Entry { offset: outline.text.len(), at: position, token });
                let ended = matches!(token, Token::Colon | Token::EndOfLine);
                if last || ended || outline.entries.len() > MOST_TOKENS {
                    return outline;
                }
                outline.push_symbol(token);
                last = matches!(
                    token,
                    Token::Apostrophe | Token::Keyword(Keyword::Then | Keyword::Rem | Keyword::Data)
                );
            }
            at = next;
        }
    }

    /// The token whose symbol starts at `offset`, and where it is stored.
    pub(super) fn token(&self, offset: usize) -> (Token<'a>, Position) {
        let entry = &self.entries[self.entries.partition_point(|entry| entry.offset < offset)];
        (entry.token, entry.at)
    }

    fn push_symbol(&mut self, token: Token<'_>) {
        let symbol = match token {
            Token::Variable { .. } => 'v',
            Token::Integer(_) | Token::Real(_) => 'n',
            Token::LineNumber(_) => 'l',
            Token::Text(_) => 's',
            Token::Bar(_) => '|',
            Token::Apostrophe => '\'',
            Token::Keyword(Keyword::Rnd) => return self.push_word(Keyword::Rnd.spelling()),
            Token::Keyword(keyword) if keyword.has(Trait::NoBrackets) => 'g',
            Token::Keyword(keyword) if keyword.is_function() => 'f',
            Token::Keyword(keyword) => return self.push_word(keyword.spelling()),
            Token::Operator(operator) => match operator {
                Operator::Plus => '+',
                Operator::Minus => '-',
                Operator::Multiply | Operator::Divide => '*',
                Operator::Power => '^',
                Operator::IntegerDivide => '\\',
                Operator::Equal => '=',
                Operator::And | Operator::Mod | Operator::Or | Operator::Xor | Operator::Not => {
                    return self.push_word(operator.spelling());
                }
                _ => '~',
            },
            Token::Character(byte) if b"()[],;#@-".contains(&byte) => char::from(byte),
            Token::Character(byte) if byte.is_ascii_alphabetic() => 'a',
            _ => '?',
        };
        self.text.push(symbol);
    }

    fn push_word(&mut self, spelling: &str) {
        self.text.extend(["<", spelling, ">"]);
    }
}
