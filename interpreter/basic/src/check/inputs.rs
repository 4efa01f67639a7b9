//! Finds variables that are used before the INPUT that gives them their value.

use super::finding::{FindingKind, RawFinding};
use super::graph::{EdgeKind, Node, constant};
use super::mentions::Role;
use super::values::{Amount, Values};
use super::variables::{Use, VariableId};
use crate::syntax::keywords::{Keyword, Operator};
use crate::syntax::tree::{Expression, ExpressionKind, StatementKind as Kind};

pub(super) fn findings(values: &Values<'_>) -> impl Iterator<Item = RawFinding> {
    (0..values.variables.all.len()).filter_map(|id| used_early(values, id))
}

fn used_early(values: &Values<'_>, id: VariableId) -> Option<RawFinding> {
    let (graph, variable) = (values.graph, &values.variables.all[id]);
    let is_input = |write: &Use<'_>| matches!(graph.nodes[write.node].kind(), Some(Kind::Input(_)));
    let first_input = variable.with_role(Role::Set).find(is_input)?;
    if values.is_volatile(id) {
        return None;
    }
    let read = read_while_unset(values, id).or_else(|| read_while_zero(values, id))?;
    let later = graph.reached_from(vec![read.node]);
    let mut inputs = variable.with_role(Role::Set).filter(is_input);
    let input = inputs.find(|write| later[write.node]).unwrap_or(first_input);

    let (name, line) = (read.mention.shown(), graph.nodes[input.node].line);
    let value = if variable.is_string() { "empty" } else { "0" };
    let message =
        format!("{name} is used here before the INPUT of line {line} sets it, so it is still {value}");
    let fix = if graph.nodes[read.node].is(Keyword::While) {
        format!("ask for {name} before the WHILE too, or give it a value that lets the loop start")
    } else {
        "move the INPUT above this line: BASIC works a statement out when it reaches it".to_owned()
    };
    Some(RawFinding::warning(FindingKind::UsedBeforeInput, read.mention.name.at, message).fix(fix))
}

/// A use that the program can reach before anything has set the variable, and that makes no sense then.
fn read_while_unset<'a>(values: &Values<'a>, id: VariableId) -> Option<Use<'a>> {
    let (graph, variable) = (values.graph, &values.variables.all[id]);
    let onward = |index: usize| graph.nodes[index].edges.iter().filter(|edge| !edge.kind.is_handler());
    // A subroutine that changes the variable is still entered with the variable unset.
    let unset = graph.spread(vec![0], |index| {
        let changes = values.changes(index, id) && !graph.nodes[index].is(Keyword::Clear);
        onward(index).filter(move |edge| !changes || edge.kind == EdgeKind::Gosub).map(|edge| edge.to)
    });
    let early = variable.with_role(Role::Read).filter(|read| unset[read.node]);
    let mut early = early
        .filter(|read| {
            graph.nodes[read.node].definition().is_none()
                && !variable.roles_in(read.node).any(Role::may_write)
        })
        .peekable();
    early.peek()?;

    let writers = (0..graph.nodes.len())
        .filter(|&index| values.changes(index, id) && !graph.nodes[index].is(Keyword::Clear));
    let after_writers = writers
        .flat_map(|index| onward(index).filter(|edge| edge.kind != EdgeKind::Gosub).map(|edge| edge.to));
    let maybe_set = graph.spread(after_writers.collect(), |index| onward(index).map(|edge| edge.to));
    early.find(|read| {
        let node = &graph.nodes[read.node];
        let is_retested =
            node.is(Keyword::While) && graph.closing(read.node).is_some_and(|wend| maybe_set[wend]);
        if is_retested {
            !maybe_set[read.node]
                && node.condition().is_some_and(|it| is_false_when_unset(values, it, read.node, id))
        } else {
            !maybe_set[read.node] || is_calculation(values, node, read.node)
        }
    })
}

/// A calculation between `n=0` and `INPUT n`, at the start of the program.
fn read_while_zero<'a>(values: &Values<'a>, id: VariableId) -> Option<Use<'a>> {
    let (nodes, variable) = (&values.graph.nodes, &values.variables.all[id]);
    let mut writes = variable.writes().map(|it| it.node);
    let (first, second) = (writes.next()?, writes.next().filter(|&it| it < values.graph.opening_length)?);
    let (Kind::Assignment(_, value), Kind::Input(_)) = (nodes[first].kind()?, nodes[second].kind()?) else {
        return None;
    };
    let mut between = variable.with_role(Role::Read).filter(|read| (first + 1..second).contains(&read.node));
    between.find(|read| constant(value) == Some(0.0) && is_calculation(values, &nodes[read.node], read.node))
}

/// Whether a statement works a fresh result out, as `area=w*h` does. In a loop that is wrong on the first pass,
/// whereas `total=total+n` and `last=n` are usual there.
fn is_calculation(values: &Values<'_>, node: &Node, index: usize) -> bool {
    let Some(Kind::Assignment(target, Expression { kind: ExpressionKind::Binary(_, operator, _), .. })) =
        node.kind()
    else {
        return false;
    };
    let accumulates =
        values.variables.meanings(&target.name).iter().any(|&id| values.variables.all[id].is_read_in(index));
    let is_arithmetic = matches!(
        operator,
        Operator::Plus | Operator::Minus | Operator::Multiply | Operator::Divide | Operator::Power
    );
    is_arithmetic && !accumulates && index < values.graph.opening_length
}

/// Whether a WHILE is passed over while the variable is still 0 or empty.
fn is_false_when_unset(values: &Values<'_>, condition: &Expression, node: usize, id: VariableId) -> bool {
    if let ExpressionKind::Binary(left, operator, right) = &condition.kind
        && let (ExpressionKind::Reference(_), ExpressionKind::Text(length)) = (&left.kind, &right.kind)
    {
        return matches!((operator, length), (Operator::Equal, 1..) | (Operator::NotEqual, 0));
    }
    values.amount(condition, node, &[(id, Amount::of(0.0))]) == Some(Amount::of(0.0))
}
