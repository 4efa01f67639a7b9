//! Stored tokens to a tree, one statement at a time.

mod expression;
mod statement;

use pest::Parser;

use super::outline::Outline;
use super::token::Token;
use super::tree::{Missing, Name, Parsed, Position, Statement};
use grammar::{Grammar, Rule};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/grammar.pest"]
    pub(super) struct Grammar;
}

type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// Parses as much as makes sense of the statement that starts at `start` in `code`.
pub(crate) fn parse(code: &[u8], start: Position) -> Statement {
    let outline = Outline::of(code, start);
    let reader = Reader { outline: &outline };
    let at = outline.token(0).1;
    match Grammar::parse(Rule::statement, &outline.text).ok().and_then(|mut pairs| pairs.next()) {
        Some(pair) => Statement { at, end: reader.end(&pair), kind: reader.statement(pair) },
        // The grammar accepts everything, so only running out of stack leads here.
        None => Statement { at, end: at, kind: Err(Missing { at, wanted: "fewer brackets" }) },
    }
}

/// A name as it is stored, in plain capitals.
pub(crate) fn capitals(stored: &[u8]) -> String {
    stored.iter().map(|byte| char::from(byte & 0x7F).to_ascii_uppercase()).collect()
}

/// The children of a pair, taken in order.
struct Parts<'a> {
    pairs: pest::iterators::Pairs<'a, Rule>,
    /// The position that follows the last of them.
    end: Position,
}

impl<'a> Parts<'a> {
    /// The next child, if it is of this rule.
    fn take(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.pairs.peek().filter(|pair| pair.as_rule() == rule).and_then(|_| self.pairs.next())
    }
}

/// Turns the grammar's pairs into the tree, fetching names and values from the tokens.
#[derive(Clone, Copy)]
struct Reader<'a> {
    outline: &'a Outline<'a>,
}

impl<'a> Reader<'a> {
    fn token(self, pair: &Pair<'_>) -> Token<'a> {
        self.outline.token(pair.as_span().start()).0
    }

    fn at(self, pair: &Pair<'_>) -> Position {
        self.outline.token(pair.as_span().start()).1
    }

    fn end(self, pair: &Pair<'_>) -> Position {
        self.outline.token(pair.as_span().end()).1
    }

    fn parts(self, pair: Pair<'a>) -> Parts<'a> {
        Parts { end: self.end(&pair), pairs: pair.into_inner() }
    }

    /// The next child, which the grammar marks as `missing` if it is not `wanted`.
    fn need(self, parts: &mut Parts<'a>, wanted: &'static str) -> Parsed<Pair<'a>> {
        match parts.pairs.next() {
            Some(pair) => self.present(pair, wanted),
            None => Err(Missing { at: parts.end, wanted }),
        }
    }

    fn present(self, pair: Pair<'a>, wanted: &'static str) -> Parsed<Pair<'a>> {
        if pair.as_rule() == Rule::missing { Err(Missing { at: self.at(&pair), wanted }) } else { Ok(pair) }
    }

    /// Fails if the next child marks something as missing.
    fn complete(self, parts: &mut Parts<'a>, wanted: &'static str) -> Parsed<()> {
        parts.take(Rule::missing).map_or(Ok(()), |pair| Err(Missing { at: self.at(&pair), wanted }))
    }

    fn name(self, pair: &Pair<'a>) -> Parsed<Name> {
        let at = self.at(pair);
        match self.token(pair) {
            Token::Variable { name, suffix } if pair.as_rule() == Rule::name => {
                Ok(Name { at, letters: capitals(name), suffix })
            }
            _ => Err(Missing { at, wanted: "a name" }),
        }
    }
}
