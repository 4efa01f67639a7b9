//! FOR and NEXT, WHILE and WEND. They pair by their places in the text, as brackets do.

use super::chart::{Chart, Node};
use super::finding::{Note, Problem};
use super::types::Types;
use super::words::written;
use crate::syntax::keywords::Keyword;
use crate::syntax::scan::Code;
use crate::syntax::token::Token;
use crate::syntax::tree::{Name, Reference, StatementKind as Kind};

/// A WEND, or one name's worth of a NEXT.
struct Closing {
    node: usize,
    opening: Option<usize>,
    counter: Option<Reference>,
}

pub(super) struct Pairs {
    /// For each statement, those at the other ends of its loops.
    pub(super) partners: Vec<Vec<usize>>,
    closings: Vec<Closing>,
    unclosed: Vec<usize>,
}

impl Pairs {
    pub(super) fn of(code: Code<'_>, nodes: &[Node]) -> Self {
        let (mut fors, mut whiles, mut closings) = (Vec::new(), Vec::new(), Vec::new());
        for (node, Node { span, .. }) in nodes.iter().enumerate() {
            match code.token(span.at).0 {
                Token::Keyword(Keyword::For) => fors.push(node),
                Token::Keyword(Keyword::While) => whiles.push(node),
                Token::Keyword(Keyword::Wend) => {
                    closings.push(Closing { node, opening: whiles.pop(), counter: None })
                }
                Token::Keyword(Keyword::Next) => {
                    let items = code.next_items(span.at).into_iter();
                    closings.extend(items.map(|next| Closing {
                        node,
                        opening: fors.pop(),
                        counter: next.counter,
                    }));
                }
                _ => {}
            }
        }
        let mut partners = vec![Vec::new(); nodes.len()];
        for closing in &closings {
            if let Some(opening) = closing.opening {
                partners[opening].push(closing.node);
                partners[closing.node].push(opening);
            }
        }
        Self { partners, closings, unclosed: [fors, whiles].concat() }
    }
}

pub(super) fn faults(chart: &Chart, types: &[Types]) -> Vec<Note> {
    let runs = |index: usize| !chart.nodes[index].span.passed_over;
    let unclosed = chart.pairs.unclosed.iter().filter(|&&index| runs(index));
    let mut notes: Vec<_> = unclosed.map(|&index| never_closed(&chart.nodes[index])).collect();
    // How many of the statements before each one can leave a loop.
    let mut exits = vec![0];
    for (index, node) in chart.nodes.iter().enumerate() {
        let leaves =
            [Keyword::Goto, Keyword::Gosub, Keyword::Return, Keyword::End, Keyword::Stop, Keyword::Run];
        let leaves = leaves.into_iter().any(|keyword| node.is(keyword))
            || matches!(node.kind(), Some(Kind::On { .. }));
        exits.push(exits[index] + usize::from(leaves));
    }
    for closing in &chart.pairs.closings {
        match closing.opening {
            Some(opening) if runs(opening) => {
                notes.extend(wrong_counter(chart, closing, opening, types[opening]));
                notes.extend(stranded(chart, closing.node, opening));
            }
            None if runs(closing.node) => {
                // A later name of a NEXT is looked at only if the loops of the earlier ones run out.
                let inner = chart.pairs.partners[closing.node].last();
                let certain = inner.is_none_or(|&inner| exits[inner] == exits[closing.node]);
                notes.push(never_opened(&chart.nodes[closing.node], closing).certain(certain));
            }
            _ => {}
        }
    }
    notes
}

fn counter(node: &Node) -> Option<&Name> {
    match node.kind()? {
        Kind::For { counter, .. } => Some(counter),
        _ => None,
    }
}

fn never_closed(node: &Node) -> Note {
    if node.is(Keyword::While) {
        return Note::error(Problem::MissingWend, node.span.at, "this WHILE has no WEND")
            .fix("add WEND after the last statement that is to be repeated");
    }
    let name = counter(node).map_or(String::new(), |name| format!(" {}", written(name)));
    Note::error(Problem::MissingNext, node.span.at, "this FOR has no NEXT").fix(format!(
        "add NEXT{name} where the loop ends; if it is there, a FOR inside the loop has taken it"
    ))
}

fn never_opened(node: &Node, closing: &Closing) -> Note {
    let (problem, opener, closer) = if node.is(Keyword::Wend) {
        (Problem::UnexpectedWend, "WHILE", "WEND")
    } else {
        (Problem::UnexpectedNext, "FOR", "NEXT")
    };
    let at = closing.counter.as_ref().map_or(node.span.at, |counter| counter.name.at);
    Note::error(problem, at, format!("this {closer} has no {opener}")).fix(format!(
        "add the {opener}; a loop can have only one {closer}, so to cut a pass short, GOTO the last one"
    ))
}

fn wrong_counter(chart: &Chart, closing: &Closing, opening: usize, types: Types) -> Option<Note> {
    let start = &chart.nodes[opening];
    let (ours, Reference { name, subscripts }) = (counter(start)?, closing.counter.as_ref()?);
    let theirs = types.identities(name);
    if subscripts.is_none() && types.identities(ours).iter().any(|identity| theirs.contains(identity)) {
        return None;
    }
    let ours = written(ours);
    let message = format!("by its place in the listing, this NEXT closes FOR {ours} of line {}", start.line);
    let fix = format!("write NEXT {ours} here, or add it above: loops close innermost first");
    Some(Note::error(Problem::UnexpectedNext, name.at, message).fix(fix))
}

/// A loop's end in a THEN branch that its start is outside of. An ELSE shows that this is meant, and so
/// does the usual search, `FOR i=1 TO n:IF a(i)<>x THEN NEXT`.
fn stranded(chart: &Chart, closing: usize, opening: usize) -> Option<Note> {
    let node = &chart.nodes[closing];
    let condition = node.span.condition.filter(|&condition| condition > opening)?;
    let is_cut_off = chart.nodes[closing - 1].is(Keyword::Goto);
    let shares_line = |other: &Node| other.span.line_end == node.span.line_end;
    let is_search = closing == condition + 1
        && (shares_line(&chart.nodes[opening]) || chart.nodes.get(closing + 1).is_some_and(shares_line));
    let is_repeat = chart.pairs.partners[closing].iter().any(|&inner| inner > opening && inner < condition);
    if is_search || is_repeat || chart.nodes[condition].span.otherwise.is_some() && !is_cut_off {
        return None;
    }
    let (problem, closer) = if node.is(Keyword::Wend) {
        (Problem::StrandedWend, "WEND")
    } else {
        (Problem::StrandedNext, "NEXT")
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
        Note::warning(problem, node.span.at, format!("this {closer} is part of the THEN branch, {effect}"))
            .fix(fix),
    )
}
