//! Finds loops that do not count as their author meant: a FOR that runs the wrong way, a FOR whose counter is
//! used for something else inside it, and a WHILE whose condition never changes.

use super::finding::{FindingKind, RawFinding};
use super::graph::{EdgeKind, Node, constant};
use super::mentions::Role;
use super::values::Values;
use super::variables::{Use, VariableId};
use super::walk;
use crate::memory::shown;
use crate::syntax::keywords::{Keyword, Operator, Trait};
use crate::syntax::token::Token;
use crate::syntax::tree::{Expression, ExpressionKind, Reference, StatementKind as Kind};
use crate::usage::{self, Description};

/// Programs use these names as constants, to write a loop that is meant to be endless.
const TRUTH_NAMES: [&str; 6] = ["TRUE", "FALSE", "FOREVER", "EVER", "ALWAYS", "NEVER"];

pub(super) fn findings(values: &Values<'_>, commands: &[Description]) -> Vec<RawFinding> {
    let (mut found, returns) = (Vec::<RawFinding>::new(), values.graph.leading_to_return());
    for (index, node) in values.graph.nodes.iter().enumerate().filter(|(_, node)| !node.is_inert()) {
        let Some(closing) = values.graph.closing(index) else { continue };
        if node.is(Keyword::While) {
            found.extend(endless(values, commands, index, closing));
        } else if let Some(counter) = node.counter().and_then(|name| values.variables.only(name)) {
            found.extend(wrong_way(values, index));
            let reuse = ForLoop { values, returns: &returns, opening: index, closing, counter }.reuse();
            let is_new = |finding: &RawFinding| found.iter().all(|other| other.at != finding.at);
            found.extend(reuse.filter(is_new));
        }
    }
    found
}

fn wrong_way(values: &Values<'_>, index: usize) -> Option<RawFinding> {
    let node = &values.graph.nodes[index];
    let Kind::For { start, limit, step, .. } = node.kind()? else { return None };
    let amount = |expression| values.amount(expression, index, &[]);
    let stride = step.as_ref().map_or(Some(1.0), |step| amount(step)?.constant()).filter(|&it| it != 0.0)?;
    let (low, high) = if stride > 0.0 { (limit, start) } else { (start, limit) };
    let is_wrong = match amount(high).zip(amount(low)).and_then(|(high, low)| high.above(low)) {
        // `FOR i=1 TO n` is the usual way to do nothing when n is 0, and so are its near relations.
        Some(gap) if constant(limit).is_none() => {
            gap > stride.abs() || gap > 0.0 && stride < 0.0 && constant(start).is_some()
        }
        Some(gap) => gap > 0.0 && (constant(start).is_some() || gap > stride.abs()),
        None => matches!(constant(low), Some(0.0 | 1.0)) && stride.abs() == 1.0 && is_count(values, high),
    };
    if !is_wrong || !values.graph.tokens().ends_statement(node.statement.end) {
        return None;
    }
    let (direction, side) = if stride > 0.0 { ("up", "above") } else { ("down", "below") };
    let message = format!("this loop counts {direction} but starts {side} its limit, so its body is skipped");
    let finding = RawFinding::warning(FindingKind::WrongWay, node.span.at, message);
    let (end, reversed) = (node.statement.end, shown(-stride));
    let fix = format!("write STEP {reversed}, or exchange the two ends");
    let title = format!("Count with STEP {reversed}");
    Some(match step {
        None => finding
            .fix("add STEP -1 to count down, or exchange the two ends")
            .quick_fix(title, [(end..end, " STEP -1".into())]),
        Some(step) if constant(step).is_some() => {
            finding.fix(fix).quick_fix(title, [(step.at..end, reversed)])
        }
        Some(_) => finding.fix(fix),
    })
}

/// Whether an expression is a number of things: a length or a number that the user types, or one less.
fn is_count(values: &Values<'_>, expression: &Expression) -> bool {
    let is_length = |value: &Expression| matches!(value.kind, ExpressionKind::Function(Keyword::Len, _));
    match &expression.kind {
        ExpressionKind::Binary(left, Operator::Minus, right) => {
            constant(right) == Some(1.0) && is_count(values, left)
        }
        ExpressionKind::Reference(Reference { name, subscripts: None }) => {
            let Some(variable) = values.variables.only(name).map(|id| &values.variables.all[id]) else {
                return false;
            };
            let gives_count = |write: Use<'_>| match values.graph.nodes[write.node].kind() {
                Some(Kind::Assignment(_, value)) => is_length(value),
                kind => matches!(kind, Some(Kind::Input(_))),
            };
            variable.writes().next().is_some() && variable.writes().all(gives_count)
        }
        _ => is_length(expression),
    }
}

struct ForLoop<'a> {
    values: &'a Values<'a>,
    /// Marks the statements from which a RETURN can be reached.
    returns: &'a [bool],
    opening: usize,
    closing: usize,
    counter: VariableId,
}

impl ForLoop<'_> {
    fn reuse(&self) -> Option<RawFinding> {
        let nodes = &self.values.graph.nodes;
        let body = self.opening + 1..self.closing;
        let writes = self.values.variables.all[self.counter].writes();
        let mut in_body = writes.filter(|write| body.contains(&write.node));
        if in_body.clone().any(|write| self.restores(write)) {
            return None;
        }
        let (write, user) = match in_body
            .find(|write| nodes[write.node].counter().is_some() && self.goes_on_after(write.node))
        {
            Some(write) => (write, "this inner loop".to_owned()),
            None => body.clone().find_map(|call| {
                Some((
                    self.reuse_by_call(call)?,
                    format!("this subroutine, which line {} calls,", nodes[call].line),
                ))
            })?,
        };
        let (name, line) = (write.mention.spelt(), nodes[self.opening].line);
        let message = format!("{user} changes {name} while the FOR of line {line} is counting with it");
        let fix = format!("use another name than {name} here, since all of a program shares its variables");
        Some(RawFinding::warning(FindingKind::ReusedCounter, write.mention.name.at, message).fix(fix))
    }

    /// Whether an assignment looks like `i=saved`, which puts the counter back.
    fn restores(&self, write: Use<'_>) -> bool {
        let kind = self.values.graph.nodes[write.node].kind();
        matches!(kind, Some(Kind::Assignment(_, Expression { kind: ExpressionKind::Reference(saved), .. })) if self.holds_counter(saved))
    }

    /// Whether some assignment copies the counter to this variable or array.
    fn holds_counter(&self, saved: &Reference) -> bool {
        let Values { variables, .. } = self.values;
        let mut writes = variables.meanings(&saved.name).iter().flat_map(|&id| variables.all[id].writes());
        writes.any(|write| variables.all[self.counter].is_read_in(write.node))
    }

    /// Whether the loop's NEXT can be reached from a statement of its body.
    fn goes_on_after(&self, index: usize) -> bool {
        let graph = self.values.graph;
        let inside = |to: &usize| (self.opening + 1..=self.closing).contains(to);
        let onward = |index: usize| {
            let edges = graph.nodes[index].edges.iter().filter(|edge| edge.kind != EdgeKind::Gosub);
            edges.map(|edge| edge.to).filter(inside)
        };
        graph.spread(vec![index], onward)[self.closing]
    }

    /// Where a subroutine that this statement calls takes the counter for its own use.
    fn reuse_by_call(&self, call: usize) -> Option<Use<'_>> {
        let (graph, counter) = (self.values.graph, &self.values.variables.all[self.counter]);
        let entries = graph.nodes[call].calls().map(|edge| edge.to);
        let entries: Vec<_> = entries
            .filter(|&entry| self.returns[entry] && self.values.subroutine_changes(entry, self.counter))
            .collect();
        if entries.is_empty() || !self.goes_on_after(call) {
            return None;
        }
        let is_certain = |write: usize| {
            let runs_straight =
                |&entry: &usize| entry <= write && graph.nodes[entry..write].iter().all(Node::is_straight);
            !graph.nodes[call].is_guarded && entries.iter().any(runs_straight)
        };
        let inside = graph.spread(entries.clone(), |index| {
            let edges = graph.nodes[index].edges.iter().filter(|edge| !edge.kind.is_handler());
            edges.map(|edge| edge.to).filter(|&to| self.returns[to])
        });
        let mut writes = counter.with_role(Role::Set).filter(|write| inside[write.node]);
        if inside[self.opening] || counter.writes().any(|write| inside[write.node] && self.restores(write)) {
            return None;
        }
        writes.find(|write| match graph.nodes[write.node].kind() {
            // An assignment that only some passes make is more likely meant to steer the loop.
            Some(Kind::Assignment(..)) => {
                let is_read_later =
                    counter.with_role(Role::Read).any(|read| inside[read.node] && read.node > write.node);
                is_certain(write.node)
                    || !graph.nodes[write.node].is_guarded && !counter.is_read_in(write.node) && is_read_later
            }
            _ => true,
        })
    }
}

fn endless(
    values: &Values<'_>,
    commands: &[Description],
    opening: usize,
    closing: usize,
) -> Option<RawFinding> {
    let Values { graph, variables, .. } = values;
    let node = &graph.nodes[opening];
    let is_volatile =
        |token| matches!(token, Token::Keyword(it) if it == Keyword::Fn || it.has(Trait::Volatile));
    let names: Vec<_> = walk::names(node.condition()?).collect();
    // `WHILE NOT done` or `WHILE done=0`, with no `done` anywhere else, is another way to write an endless loop.
    let is_flag = !matches!(node.condition()?.kind, ExpressionKind::Binary(_, operator, _) if operator != Operator::Equal);
    if names
        .iter()
        .all(|name| TRUTH_NAMES.contains(&&name.letters[..]) || is_flag && variables.is_never_set(name))
        || graph.tokens_of(node).into_iter().any(|(token, _)| is_volatile(token))
        || graph.has_error_handler
    {
        return None;
    }
    let body = opening + 1..=closing;
    for &id in names.iter().flat_map(|name| variables.meanings(name)) {
        if values.is_volatile(id) || body.clone().any(|index| values.changes(index, id)) {
            return None;
        }
    }
    // A loop with another way out may be meant to run until it takes that way. Machine code can do anything.
    let jumps_out =
        |node: &Node| node.edges.iter().any(|edge| edge.kind == EdgeKind::Jump && !body.contains(&edge.to));
    let is_foreign = |node: &Node| matches!(node.kind(), Some(Kind::Bar(name, _)) if usage::find(commands, name).is_none());
    let inner = &graph.nodes[opening + 1..closing];
    let called = graph.reached_from(inner.iter().flat_map(Node::calls).map(|edge| edge.to).collect());
    let ends_in_call = graph
        .nodes
        .iter()
        .zip(called)
        .any(|(node, called)| called && node.stops() && !node.is(Keyword::Return));
    if ends_in_call
        || graph.nodes[closing].is_guarded
        || inner.iter().any(|node| node.stops() || jumps_out(node) || is_foreign(node))
    {
        return None;
    }
    let mut shown: Vec<_> = Vec::new();
    for name in node.mentions.iter().map(|mention| mention.shown()) {
        shown.extend((!shown.contains(&name)).then_some(name));
    }
    let names = shown.join(" or ");
    let message = format!("nothing in this loop changes {names}, so once it has started it never ends");
    let fix = format!("change {names} before the WEND of line {}", graph.nodes[closing].line);
    Some(RawFinding::warning(FindingKind::EndlessWhile, node.span.at, message).fix(fix))
}
