//! Finds loops that are not closed, or are closed in the wrong place.

use super::finding::{FindingKind, RawFinding};
use super::graph::{FlowGraph, Node};
use super::pairs::Closing;
use super::types::Types;
use super::words::written;
use crate::syntax::keywords::Keyword;
use crate::syntax::tree::{Reference, StatementKind as Kind};

pub(super) fn findings(graph: &FlowGraph, types: &[Types]) -> Vec<RawFinding> {
    let runs = |index: usize| !graph.nodes[index].span.passed_over;
    let unclosed = graph.pairs.unclosed.iter().filter(|&&index| runs(index));
    let mut found: Vec<_> = unclosed.map(|&index| never_closed(&graph.nodes[index])).collect();
    // How many of the statements before each one can leave a loop.
    let mut exits = vec![0];
    for (index, node) in graph.nodes.iter().enumerate() {
        let leaves =
            [Keyword::Goto, Keyword::Gosub, Keyword::Return, Keyword::End, Keyword::Stop, Keyword::Run];
        let leaves = leaves.into_iter().any(|keyword| node.is(keyword))
            || matches!(node.kind(), Some(Kind::On { .. }));
        exits.push(exits[index] + usize::from(leaves));
    }
    for closing in &graph.pairs.closings {
        match closing.opening {
            Some(opening) if runs(opening) => {
                found.extend(wrong_counter(graph, closing, opening, types[opening]));
                found.extend(stranded(graph, closing.node, opening));
            }
            None if runs(closing.node) => {
                // A later name of a NEXT is looked at only if the loops of the earlier ones run out.
                let inner = graph.pairs.partners[closing.node].last();
                let certain = inner.is_none_or(|&inner| exits[inner] == exits[closing.node]);
                found.push(never_opened(&graph.nodes[closing.node], closing).certain(certain));
            }
            _ => {}
        }
    }
    found
}

fn never_closed(node: &Node) -> RawFinding {
    if node.is(Keyword::While) {
        return RawFinding::error(FindingKind::MissingWend, node.span.at, "this WHILE has no WEND")
            .fix("add WEND after the last statement that is to be repeated");
    }
    let name = node.counter().map_or(String::new(), |name| format!(" {}", written(name)));
    RawFinding::error(FindingKind::MissingNext, node.span.at, "this FOR has no NEXT").fix(format!(
        "add NEXT{name} where the loop ends; if it is there, a FOR inside the loop has taken it"
    ))
}

fn never_opened(node: &Node, closing: &Closing) -> RawFinding {
    let (kind, opener, closer) = if node.is(Keyword::Wend) {
        (FindingKind::UnexpectedWend, "WHILE", "WEND")
    } else {
        (FindingKind::UnexpectedNext, "FOR", "NEXT")
    };
    let at = closing.counter.as_ref().map_or(node.span.at, |counter| counter.name.at);
    RawFinding::error(kind, at, format!("this {closer} has no {opener}")).fix(format!(
        "add the {opener}; a loop can have only one {closer}, so to cut a pass short, GOTO the last one"
    ))
}

fn wrong_counter(graph: &FlowGraph, closing: &Closing, opening: usize, types: Types) -> Option<RawFinding> {
    let start = &graph.nodes[opening];
    let (ours, Reference { name, subscripts }) = (start.counter()?, closing.counter.as_ref()?);
    let theirs = types.identities(name);
    if subscripts.is_none() && types.identities(ours).iter().any(|identity| theirs.contains(identity)) {
        return None;
    }
    let ours = written(ours);
    let message = format!("by its place in the listing, this NEXT closes FOR {ours} of line {}", start.line);
    let fix = format!("write NEXT {ours} here, or add it above: loops close innermost first");
    Some(
        RawFinding::error(FindingKind::UnexpectedNext, name.at, message)
            .fix(fix)
            .replacing(name.at..graph.tokens().token(name.at).1, &ours),
    )
}

/// A loop's end in a THEN branch that its start is outside of. An ELSE shows that this is meant, and so
/// does the usual search, `FOR i=1 TO n:IF a(i)<>x THEN NEXT`.
fn stranded(graph: &FlowGraph, closing: usize, opening: usize) -> Option<RawFinding> {
    let node = &graph.nodes[closing];
    let condition = node.span.condition.filter(|&condition| condition > opening)?;
    let is_cut_off = graph.nodes[closing - 1].is(Keyword::Goto);
    let shares_line = |other: &Node| other.span.line_end == node.span.line_end;
    let is_search = closing == condition + 1
        && (shares_line(&graph.nodes[opening]) || graph.nodes.get(closing + 1).is_some_and(shares_line));
    let is_repeat = graph.pairs.partners[closing].iter().any(|&inner| inner > opening && inner < condition);
    if is_search || is_repeat || graph.nodes[condition].span.otherwise.is_some() && !is_cut_off {
        return None;
    }
    let (kind, closer) = if node.is(Keyword::Wend) {
        (FindingKind::StrandedWend, "WEND")
    } else {
        (FindingKind::StrandedNext, "NEXT")
    };
    let (effect, fix) = if is_cut_off {
        (
            "after a jump, so the loop never repeats",
            format!("write ELSE {closer} in place of :{closer}, or move it to a line of its own"),
        )
    } else {
        ("so the loop stops as soon as the condition is false", format!("move {closer} to a line of its own"))
    };
    Some(
        RawFinding::warning(
            kind,
            node.span.at,
            format!("this {closer} is part of the THEN branch, {effect}"),
        )
        .fix(fix),
    )
}
