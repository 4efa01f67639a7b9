//! Finds conditions that are written as in mathematics, English or another language, and mean something else here.

use super::finding::{FindingKind, RawFinding};
use super::graph::{FlowGraph, Node, constant};
use super::variables::Variables;
use super::walk;
use crate::syntax::keywords::Operator;
use crate::syntax::token::Type;
use crate::syntax::tree::{Bracketed, Expression, ExpressionKind as Kind, Position, Reference};

pub(super) fn findings(graph: &FlowGraph, variables: &Variables<'_>) -> Vec<RawFinding> {
    let (mut found, mut exclamations) = (Vec::new(), Vec::new());
    for node in graph.nodes.iter().filter(|node| !node.is_inert()) {
        let expressions = node.kind().map(walk::expressions).unwrap_or_default();
        found.extend(expressions.iter().find_map(|expression| chained(graph, node, expression)));
        if node.condition().is_some() {
            found.extend(expressions.iter().find_map(|expression| bare_alternatives(graph, expression)));
        }
        exclamations.extend(expressions.iter().filter_map(|expression| not_equal(graph, expression)));
    }
    let places: Vec<Position> = exclamations.iter().map(|(reference, _)| reference.name.at).collect();
    for (Reference { name, .. }, equals) in exclamations {
        // A program that writes the suffix anywhere else means it as a suffix here too.
        let uses =
            variables.meanings(name).iter().flat_map(|&id| &variables.all[id].uses).map(|it| it.mention);
        let mut with_suffix = uses.filter(|mention| mention.name.suffix.is_some());
        let Some(typed) = with_suffix.clone().next().map(|mention| mention.typed.clone()) else { continue };
        if with_suffix.all(|mention| places.contains(&mention.name.at)) {
            let message = format!("BASIC reads this as `{typed}! =`, so it tests whether the two are equal");
            let finding = RawFinding::warning(FindingKind::ForeignOperator, name.at, message).explaining();
            found.push(
                finding
                    .fix("write <> for \"is not equal to\"")
                    .quick_fix("Change != to <>", [(name.at..equals + 1, format!("{typed}<>"))]),
            );
        }
    }
    found
}

fn is_ordering(operator: Operator) -> bool {
    matches!(operator, Operator::Less | Operator::LessOrEqual | Operator::Greater | Operator::GreaterOrEqual)
}

/// `1<x<10`, or `a=b=c` in a condition.
fn chained(graph: &FlowGraph, node: &Node, expression: &Expression) -> Option<RawFinding> {
    let Kind::Binary(left, second, right) = &expression.kind else { return None };
    let Kind::Binary(_, first, middle) = &left.kind else { return None };
    // Comparing a comparison with 0 or -1 is a way to test it, and `x==1` is reported as a typo.
    let all_equal = [*first, *second] == [Operator::Equal; 2]
        && node.condition().is_some()
        && !matches!(constant(right), Some(0.0 | -1.0));
    if !(is_ordering(*first) && is_ordering(*second) || all_equal) || matches!(middle.kind, Kind::Missing(_))
    {
        return None;
    }
    let middle = graph.text(walk::start(middle)..expression.at);
    let (before, sign) = (graph.text(walk::start(left)..expression.at), second.spelling());
    let message =
        format!("comparisons cannot be chained: `{before}` gives -1 or 0, and that is what is compared next");
    let finding = RawFinding::warning(FindingKind::ChainedComparison, expression.at, message).explaining();
    Some(finding.fix(format!("join two comparisons with AND: `{before} AND {middle}{sign}...`")).quick_fix(
        "Join two comparisons with AND",
        [(expression.at..expression.at, format!(" AND {middle}"))],
    ))
}

/// `x=1 OR 2`, and `x<>1 AND 2`.
fn bare_alternatives(graph: &FlowGraph, expression: &Expression) -> Option<RawFinding> {
    let Kind::Binary(_, joiner @ (Operator::Or | Operator::And), _) = expression.kind else { return None };
    let (mut literals, mut rest) = (Vec::new(), expression);
    while let Kind::Binary(left, operator, right) = &rest.kind
        && *operator == joiner
        && (constant(right).is_some() || matches!(right.kind, Kind::Text(_)))
    {
        literals.push((rest.at, right.at));
        rest = left;
    }
    let &(_, first) = literals.last()?;
    let mut is_exact = true;
    while let Kind::Binary(_, operator @ (Operator::Or | Operator::And), right) = &rest.kind {
        // In `a AND x=1 OR 2`, the comparisons would also need brackets.
        is_exact &= *operator == joiner;
        rest = right;
    }
    let mut value_end = literals[literals.len() - 1].0;
    if let Kind::Group(Bracketed { items, close: Ok(close) }) = &rest.kind {
        (rest, value_end) = (&items[0], *close);
    }
    let Kind::Binary(_, relation @ (Operator::Equal | Operator::NotEqual), value) = &rest.kind else {
        return None;
    };
    // `a=PEEK(n) AND 7` is about bits.
    let is_literal = constant(value).is_some() || matches!(value.kind, Kind::Text(_));
    if joiner == Operator::And && (*relation == Operator::Equal || !is_literal) {
        return None;
    }
    let subject = graph.text(walk::start(rest)..rest.at) + relation.spelling();
    let meant = if *relation == Operator::Equal { Operator::Or } else { Operator::And }.spelling();
    let value = graph.text(walk::start(value)..value_end);
    let message =
        format!("each side of {} must be a whole comparison, and this is only a value", joiner.spelling());
    let finding = RawFinding::warning(FindingKind::BareAlternative, first, message)
        .explaining()
        .fix(format!("repeat the comparison: `{subject}{value} {meant} {subject}...`"));
    let changes =
        literals.into_iter().rev().map(|(joiner, literal)| (joiner..literal, format!("{meant} {subject}")));
    Some(if is_exact { finding.quick_fix("Repeat the comparison", changes) } else { finding })
}

/// `x!=5` is valid: it compares the real variable `x!` with 5. This gives the variable and the equals sign.
fn not_equal<'a>(graph: &FlowGraph, expression: &'a Expression) -> Option<(&'a Reference, Position)> {
    let Kind::Binary(left, Operator::Equal, _) = &expression.kind else { return None };
    let mut last = &**left;
    while let Kind::Binary(_, _, operand) | Kind::Negate(operand) = &last.kind {
        last = operand;
    }
    let Kind::Reference(reference) = &last.kind else { return None };
    let touches = graph.tokens().token(reference.name.at).1 == expression.at;
    (reference.name.suffix == Some(Type::Real) && touches).then_some((reference, expression.at))
}
