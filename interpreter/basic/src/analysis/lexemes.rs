//! The words and signs of a line, as the CPC's tokeniser divides them.

use std::ops::Range;

use crate::listing::WrittenLine;
use crate::syntax::keywords::{Keyword, Trait};
use crate::syntax::parse::capitals;
use crate::syntax::token::{Token, Type, token_at};
use crate::syntax::tokenise::{Piece, pieces};

/// One word or sign of the user's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lexeme {
    /// Where it stands in the text.
    pub range: Range<usize>,
    /// What it is.
    pub kind: LexemeKind,
    /// Where it stands in its line's stored tokens.
    pub(super) stored: Range<usize>,
}

/// What a [`Lexeme`] is. A keyword or an operator comes with its spelling in [`WORDS`](crate::WORDS).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LexemeKind {
    /// The number that a line starts with.
    Label(u16),
    /// A line number after GOTO or the like.
    LineReference(u16),
    /// A keyword that is not a function.
    Keyword(&'static str),
    /// A built-in function.
    Function(&'static str),
    /// An operator, which may be a word such as AND.
    Operator(&'static str),
    /// A variable, an array or the name after FN.
    Name {
        /// The name in capitals, without its suffix.
        letters: String,
        /// The `%`, `!` or `$` at its end.
        suffix: Option<char>,
    },
    /// A `|COMMAND`, with its name in capitals.
    Command(String),
    /// A number.
    Number,
    /// A string, with its quotes.
    Text,
    /// What follows REM, or an apostrophe and what follows it.
    Comment,
    /// What follows DATA, DEFINT, DEFREAL or DEFSTR.
    Verbatim,
    /// Any other character, such as a colon or a bracket.
    Punctuation(char),
}

pub(super) fn of(line: &WrittenLine) -> Vec<Lexeme> {
    let mut lexemes = Vec::new();
    if !line.label.is_empty() && line.number != 0 {
        lexemes.push(Lexeme {
            range: line.label.clone(),
            kind: LexemeKind::Label(line.number),
            stored: 0..0,
        });
    }
    let mut add = |text: Range<usize>, stored, kind| {
        if !text.is_empty() {
            let range = line.origins[text.start].start..line.origins[text.end - 1].end;
            lexemes.push(Lexeme { range, kind, stored });
        }
    };
    let (tokens, pieces) = pieces(&line.text);
    for Piece { text, word_end, stored } in pieces {
        // ELSE and the apostrophe are stored after a colon that was not typed.
        let hidden_colon = stored.len() > 1 && token_at(&tokens, stored.start).0 == Token::Colon;
        let (token, after) = token_at(&tokens[..stored.end], stored.start + usize::from(hidden_colon));
        match token {
            Token::Keyword(keyword) if keyword == Keyword::Rem || keyword.has(Trait::Verbatim) => {
                let rest = if keyword == Keyword::Rem { LexemeKind::Comment } else { LexemeKind::Verbatim };
                add(text.start..word_end, stored.start..after, LexemeKind::Keyword(keyword.spelling()));
                add(word_end..text.end, after..stored.end, rest);
            }
            Token::Character(b' ') | Token::EndOfLine => {}
            token => add(text, stored, kind(token)),
        }
    }
    lexemes
}

fn kind(token: Token<'_>) -> LexemeKind {
    match token {
        Token::Keyword(keyword) if keyword.gives_value() => LexemeKind::Function(keyword.spelling()),
        Token::Keyword(keyword) => LexemeKind::Keyword(keyword.spelling()),
        Token::Operator(operator) => LexemeKind::Operator(operator.spelling()),
        Token::Variable { name, suffix } => {
            LexemeKind::Name { letters: capitals(name), suffix: suffix.map(Type::suffix) }
        }
        Token::Bar(name) => LexemeKind::Command(capitals(name)),
        Token::Integer(_) | Token::Real(_) | Token::Character(b'0'..=b'9' | b'&' | b'.') => {
            LexemeKind::Number
        }
        Token::LineNumber(number) => LexemeKind::LineReference(number),
        Token::Text(_) => LexemeKind::Text,
        Token::Apostrophe => LexemeKind::Comment,
        Token::Colon => LexemeKind::Punctuation(':'),
        Token::Character(byte) => LexemeKind::Punctuation(byte.into()),
        Token::Unknown | Token::EndOfLine => LexemeKind::Punctuation('?'),
    }
}
