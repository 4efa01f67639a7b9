//! Syntax colouring, which follows the CPC's own tokeniser: `GOTO30` is coloured as the variable that it is.

use std::ops::Range;

use locobas_basic::analysis::{LexemeKind, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// A line's own number, or a reference to one.
    LineNumber,
    Keyword,
    Function,
    Operator,
    Variable,
    Number,
    Text,
    Comment,
    /// A `|COMMAND`.
    Command,
    /// What follows DATA or DEFINT.
    Data,
    Punctuation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coloured {
    pub range: Range<usize>,
    pub kind: Colour,
}

/// The words and signs of a text, in order. Nothing is checked, so this is quick enough for every key press.
pub fn colours(text: &str) -> Vec<Coloured> {
    let source = Source::read(text);
    let lexemes = source.lines().iter().flat_map(|line| &line.lexemes);
    let mut all: Vec<_> =
        lexemes.map(|it| Coloured { range: it.range.clone(), kind: colour(&it.kind) }).collect();
    all.sort_by_key(|it| it.range.start);
    // One character, such as an ellipsis, can become several signs.
    all.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    all
}

fn colour(kind: &LexemeKind) -> Colour {
    match kind {
        LexemeKind::Label(_) | LexemeKind::LineReference(_) => Colour::LineNumber,
        LexemeKind::Keyword("REM") | LexemeKind::Comment => Colour::Comment,
        LexemeKind::Keyword(_) => Colour::Keyword,
        LexemeKind::Operator(word) if word.starts_with(char::is_alphabetic) => Colour::Keyword,
        LexemeKind::Operator(_) => Colour::Operator,
        LexemeKind::Function(_) => Colour::Function,
        LexemeKind::Name { .. } => Colour::Variable,
        LexemeKind::Command(_) => Colour::Command,
        LexemeKind::Number => Colour::Number,
        LexemeKind::Text => Colour::Text,
        LexemeKind::Verbatim => Colour::Data,
        _ => Colour::Punctuation,
    }
}
