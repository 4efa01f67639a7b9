//! A string may run to the end of its line with no closing quote. Often that is meant, but not if it swallows code.

use super::chart::{Chart, Node};
use super::finding::{Note, Problem};
use crate::syntax::token::Token;

pub(super) fn left_open(chart: &Chart) -> impl Iterator<Item = Note> {
    let note = |node: &Node| {
        let (Token::Text(text), at) = chart.tokens(node).pop()? else { return None };
        let is_open = chart.code().0.get(usize::from(at) + 1 + text.len()) != Some(&b'"');
        let holds_code =
            text.windows(2).any(|pair| b":;".contains(&pair[0]) && pair[1].is_ascii_alphabetic());
        let message = "this string has no closing quote, so it takes in the rest of the line";
        (is_open && holds_code)
            .then(|| Note::warning(Problem::OpenQuote, at, message).fix("add a quote where the text ends"))
    };
    chart.nodes.iter().filter_map(note)
}
