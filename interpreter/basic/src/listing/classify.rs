//! Classifies a piece of text by its first and last tokens, as evidence of how a listing was wrapped.
//! Nothing is parsed.

use crate::syntax::keywords::{Keyword, Operator};
use crate::syntax::token::{Item, Token, items};
use crate::syntax::tokenise::tokenise;

/// So many characters hold a name and what follows it, and cannot overflow the token buffer.
const START_LENGTH: usize = 60;

/// How a piece of text begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StartsWith {
    Nothing,
    Comment,
    /// A statement's keyword, or a `|COMMAND`.
    Command,
    Assignment,
    /// What cannot begin a statement but can continue one: a sign, a string, a function, `THEN`...
    Continuation,
    /// Words or numbers.
    Prose,
}

impl StartsWith {
    pub(super) fn of(text: &str) -> Self {
        let plain = |character: char| u8::try_from(character).ok().filter(u8::is_ascii).unwrap_or(b' ');
        let start: Vec<_> = text.trim_start().chars().take(START_LENGTH).map(plain).collect();
        Self::of_tokens(&tokenise(&start).unwrap_or_default().tokens)
    }

    pub(super) fn of_tokens(tokens: &[u8]) -> Self {
        match tokens_without_spaces(tokens).take(2).collect::<Vec<_>>()[..] {
            [] => Self::Nothing,
            [Token::Colon, Token::Apostrophe] | [Token::Keyword(Keyword::Rem), ..] => Self::Comment,
            [Token::Keyword(keyword), ..] if begins_statement(keyword) => Self::Command,
            [Token::Bar([_, ..]), ..] => Self::Command,
            [Token::Variable { .. }, Token::Operator(Operator::Equal) | Token::Character(b'(' | b'[')] => {
                Self::Assignment
            }
            [Token::Variable { .. } | Token::Integer(_) | Token::Real(_), ..] => Self::Prose,
            _ => Self::Continuation,
        }
    }

    pub(super) fn is_statement(self) -> bool {
        matches!(self, Self::Comment | Self::Command | Self::Assignment)
    }
}

/// What the end of a line of code leaves room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EndsWith {
    Complete,
    /// After a colon.
    Statement,
    /// After `THEN` or `ELSE`.
    Branch,
    /// After a semicolon, or a keyword such as `PRINT` whose arguments may be left out.
    OptionalValue,
    /// After an operator, a comma or a keyword that needs arguments.
    Value,
}

impl EndsWith {
    pub(super) fn of(line: &[u8]) -> Self {
        use Keyword::*;
        let tokens = tokenise(line).unwrap_or_default().tokens;
        match tokens_without_spaces(&tokens).last() {
            Some(Token::Colon) => Self::Statement,
            Some(Token::Keyword(Then | Else)) => Self::Branch,
            Some(Token::Keyword(Data)) if !line.trim_ascii_end().ends_with(b",") => Self::Complete,
            Some(Token::Character(b';') | Token::Keyword(Print | Write)) => Self::OptionalValue,
            Some(Token::Keyword(keyword)) if may_end_statement(keyword) => Self::Complete,
            Some(Token::Keyword(_) | Token::Operator(_) | Token::Character(b',' | b'(' | b'#')) => {
                Self::Value
            }
            _ => Self::Complete,
        }
    }
}

/// Whether the two are the halves of one keyword.
pub(super) fn splits_keyword(line: &[u8], rest: &str) -> bool {
    let head = line.rsplit(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default();
    let tail =
        rest.as_bytes().split(|&byte| !byte.is_ascii_alphabetic() && byte != b'$').next().unwrap_or_default();
    let word = [head, tail].concat();
    let is_word = |keyword: &Keyword| keyword.spelling().as_bytes().eq_ignore_ascii_case(&word);
    !head.is_empty() && !tail.is_empty() && Keyword::ALL.iter().any(is_word)
}

/// The tokens of a line, without its spaces.
pub(super) fn tokens_without_spaces(tokens: &[u8]) -> impl Iterator<Item = Token<'_>> {
    items(tokens).filter_map(|(item, _)| match item {
        Item::Token(token) if token != Token::Character(b' ') => Some(token),
        _ => None,
    })
}

fn begins_statement(keyword: Keyword) -> bool {
    use Keyword::*;
    !keyword.is_function()
        && !matches!(keyword, Else | Erl | Fn | Spc | Step | Swap | Tab | Then | To | Using)
}

#[rustfmt::skip]
fn may_end_statement(keyword: Keyword) -> bool {
    use Keyword::*;
    matches!(keyword,
        Cat | Clear | Clg | Closein | Closeout | Cls | Cont | Defint | Defreal | Defstr | Deg | Derr | Di | Ei | End
        | Eof | Erl | Err | Frame | Himem | InkeyString | Input | List | New | Next | OnErrorGoto0 | Pi | Rad
        | Randomize | Rem | Restore | Resume | Return | Rnd | Run | Stop | Tag | Tagoff | Time | Troff | Tron | Wend
        | Xpos | Ypos)
}
