//! A string may run to the end of its line with no closing quote. Often that is meant, but not if it swallows code.

use super::finding::{FindingKind, RawFinding};
use super::graph::{FlowGraph, Node};
use crate::syntax::token::Token;

pub(super) fn left_open(graph: &FlowGraph) -> impl Iterator<Item = RawFinding> {
    let finding = |node: &Node| {
        let (Token::Text(text), at) = graph.tokens_of(node).pop()? else { return None };
        let is_open = graph.tokens().0.get(usize::from(at) + 1 + text.len()) != Some(&b'"');
        let holds_code =
            text.windows(2).any(|pair| b":;".contains(&pair[0]) && pair[1].is_ascii_alphabetic());
        let message = "this string has no closing quote, so it takes in the rest of the line";
        (is_open && holds_code).then(|| {
            RawFinding::warning(FindingKind::OpenQuote, at, message).fix("add a quote where the text ends")
        })
    };
    graph.nodes.iter().filter_map(finding)
}
