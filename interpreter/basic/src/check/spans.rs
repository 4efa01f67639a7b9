//! Where each statement lies in the stored text, and which IF governs it. Tokens alone decide, as on a CPC.

use crate::syntax::keywords::Keyword;
use crate::syntax::parse::parse;
use crate::syntax::scan::{BEFORE_PROGRAM, Tokens};
use crate::syntax::token::Token;
use crate::syntax::tree::Position;

#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) at: Position,
    /// The start of the next statement or the end of the line, whether or not this one makes sense so far.
    pub(super) end: Position,
    pub(super) line_end: Position,
    /// The index of the innermost IF in whose THEN branch it stands.
    pub(super) condition: Option<usize>,
    /// For an IF, the index of its ELSE.
    pub(super) otherwise: Option<usize>,
    /// It is an ELSE with no IF, or follows one in its line, and so never runs.
    pub(super) passed_over: bool,
}

impl Span {
    /// Its tokens and their positions, without the spaces.
    pub(super) fn tokens(self, code: Tokens<'_>) -> Vec<(Token<'_>, Position)> {
        let (mut tokens, mut at) = (Vec::new(), self.at);
        while at < self.end {
            let (token, next) = code.token(at);
            if matches!(token, Token::Colon | Token::EndOfLine) {
                break;
            }
            tokens.push((token, at));
            at = code.skip_spaces(next);
        }
        tokens
    }
}

/// Every statement that is not empty, in order.
pub(super) fn spans(code: Tokens<'_>) -> Vec<Span> {
    let starts = starts(code);
    let mut spans: Vec<Span> = Vec::with_capacity(starts.len());
    let (mut line_end, mut open, mut passed_over) = (0, Vec::<usize>::new(), false);
    for (index, &at) in starts.iter().enumerate() {
        if at > line_end {
            (line_end, open, passed_over) = (code.end_of_line(at).value, Vec::new(), false);
        }
        let token = code.token(at).0;
        if token == Token::Keyword(Keyword::Else) {
            match open.pop() {
                Some(condition) => spans[condition].otherwise = Some(index),
                None => passed_over = true,
            }
        }
        let end = starts.get(index + 1).map_or(line_end, |&next| next.min(line_end));
        spans.push(Span { at, end, line_end, condition: open.last().copied(), otherwise: None, passed_over });
        if token == Token::Keyword(Keyword::If) {
            open.push(index);
        }
    }
    spans
}

fn starts(code: Tokens<'_>) -> Vec<Position> {
    let mut starts = Vec::new();
    code.search(BEFORE_PROGRAM, |at| {
        if !code.ends_statement(at) {
            starts.push(code.skip_spaces(at));
        }
        // With THEN left out, nothing else marks where the branch begins.
        if code.token(at).0 == Token::Keyword(Keyword::If) {
            let end = parse(code.0, at).end;
            starts.extend((code.token(end).0 == Token::Keyword(Keyword::Goto)).then_some(end));
        }
        None::<()>
    });
    starts
}
