//! Follows the values of variables through the flow graph, as far as they are certain.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::graph::{EdgeKind, FlowGraph};
use super::mentions::Role;
use super::variables::{VariableId, Variables};
use super::walk;
use crate::syntax::keywords::{Keyword, Operator};
use crate::syntax::token::Type;
use crate::syntax::tree::{Expression, ExpressionKind, Name, Reference, StatementKind as Kind};

/// The search for the assignments that reach a statement gives up after so many statements.
const MOST_SEARCHED: usize = 64;

/// A value is followed through no more than so many assignments.
const MOST_ASSIGNMENTS: u8 = 3;

/// A number, or a number added to a variable whose value is unknown but does not change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Amount {
    pub(super) base: Option<VariableId>,
    pub(super) offset: f64,
}

impl Amount {
    pub(super) fn of(offset: f64) -> Self {
        Self { base: None, offset }
    }

    pub(super) fn constant(self) -> Option<f64> {
        self.base.is_none().then_some(self.offset)
    }

    /// How much greater it is than `other`, if that is known.
    pub(super) fn above(self, other: Self) -> Option<f64> {
        (self.base == other.base).then_some(self.offset - other.offset)
    }
}

/// The variable that a loop counts with.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub(super) variable: VariableId,
    pub(super) opening: usize,
    /// For a WHILE, the statement that adds 1 to the variable.
    pub(super) increment: Option<usize>,
}

pub(super) struct Values<'a> {
    pub(super) graph: &'a FlowGraph,
    pub(super) variables: &'a Variables<'a>,
    handlers: Vec<usize>,
    /// For each variable, marks the statements from which a change to it can be reached before a RETURN.
    leads_to_write: Vec<OnceCell<Vec<bool>>>,
}

impl<'a> Values<'a> {
    pub(super) fn new(graph: &'a FlowGraph, variables: &'a Variables<'a>) -> Self {
        let handlers = graph.targets(&[EdgeKind::Event, EdgeKind::Trap]);
        Self { graph, variables, handlers, leads_to_write: vec![OnceCell::new(); variables.all.len()] }
    }

    /// Whether the subroutine that starts at `entry` may change the variable.
    pub(super) fn subroutine_changes(&self, entry: usize, variable: VariableId) -> bool {
        self.leads_to_write[variable].get_or_init(|| {
            let writes = self.variables.all[variable].writes().map(|it| it.node).collect();
            self.graph.leading_to(writes, |_, kind| !kind.is_handler())
        })[entry]
    }

    /// Whether the variable may change between any two statements.
    pub(super) fn is_volatile(&self, variable: VariableId) -> bool {
        self.graph.merges
            || self.variables.all[variable].has_role(Role::Escaped)
            || self.handlers.iter().any(|&handler| self.subroutine_changes(handler, variable))
    }

    /// Whether a statement, or a subroutine that it calls, may change the variable.
    pub(super) fn changes(&self, index: usize, variable: VariableId) -> bool {
        let node = &self.graph.nodes[index];
        self.variables.all[variable].roles_in(index).any(Role::may_write)
            || node.command().is_some_and(|it| it.keyword == Keyword::Clear && it.qualifier.is_none())
            || node.calls().any(|edge| self.subroutine_changes(edge.to, variable))
    }

    /// The value of an expression in the statement `node`, given the values of some of its variables.
    pub(super) fn amount(
        &self,
        expression: &Expression,
        node: usize,
        given: &[(VariableId, Amount)],
    ) -> Option<Amount> {
        evaluate(expression, &|name| {
            let variable = self.variables.only(name)?;
            let given = given.iter().find(|&&(id, _)| id == variable).map(|&(_, amount)| amount);
            given.or_else(|| self.variable(variable, node, MOST_ASSIGNMENTS))
        })
    }

    fn variable(&self, id: VariableId, node: usize, depth: u8) -> Option<Amount> {
        let variable = &self.variables.all[id];
        if variable.is_string() || self.is_volatile(id) {
            return None;
        }
        let mut writes = variable.writes().map(|it| it.node);
        let only = writes.next().filter(|&only| {
            let write = &self.graph.nodes[only];
            writes.next().is_none()
                && only < node
                && !write.is_guarded
                && write.counter().is_none()
                && !variable.is_read_in(only)
        });
        let known = || {
            let writes = match only {
                Some(only) if only < self.graph.opening_length => vec![only],
                _ => self.reaching_writes(id, node)?,
            };
            let mut values = writes.into_iter().map(|write| self.assigned(id, write, depth));
            let first = values.next()??;
            values.all(|other| other == Some(first)).then_some(first)
        };
        known().or(only.map(|_| Amount { base: Some(id), offset: 0.0 }))
    }

    /// The value that the statement `node` assigns to the variable.
    fn assigned(&self, id: VariableId, node: usize, depth: u8) -> Option<Amount> {
        let Kind::Assignment(_, value) = self.graph.nodes[node].kind()? else { return None };
        let depth = depth.checked_sub(1)?;
        let amount = evaluate(value, &|name| self.variable(self.variables.only(name)?, node, depth))?;
        let is_integer = self.variables.all[id].identity.of_type == Type::Integer;
        Some(Amount { offset: if is_integer { amount.offset.round() } else { amount.offset }, ..amount })
    }

    /// The last statements to change the variable before `node`, if every way there has one and it is near.
    fn reaching_writes(&self, variable: VariableId, node: usize) -> Option<Vec<usize>> {
        let (mut seen, mut pending, mut writes) = (BTreeSet::new(), vec![node], Vec::new());
        while let Some(index) = pending.pop() {
            if index == 0 || seen.len() > MOST_SEARCHED || writes.len() > usize::from(MOST_ASSIGNMENTS) {
                return None;
            }
            for &(source, kind) in &self.graph.nodes[index].sources {
                if kind.is_handler() || self.graph.nodes[source].is(Keyword::Run) {
                    return None;
                } else if seen.insert((source, kind == EdgeKind::Gosub)) {
                    // A call has not changed anything yet when its subroutine starts.
                    let is_write = kind != EdgeKind::Gosub && self.changes(source, variable);
                    if is_write { writes.push(source) } else { pending.push(source) }
                }
            }
        }
        Some(writes)
    }

    /// How the loop that starts at `opening` counts, if it is a FOR or a WHILE that works like one.
    pub(super) fn counter(&self, opening: usize) -> Option<Counter> {
        let node = &self.graph.nodes[opening];
        if let Some(name) = node.counter() {
            return Some(Counter { variable: self.variables.only(name)?, opening, increment: None });
        }
        let ExpressionKind::Binary(left, Operator::Less | Operator::LessOrEqual, _) = &node.condition()?.kind
        else {
            return None;
        };
        let ExpressionKind::Reference(Reference { name, subscripts: None }) = &left.kind else { return None };
        let (variable, body) = (self.variables.only(name)?, opening..self.graph.closing(opening)?);
        let increment =
            self.variables.all[variable].writes().map(|it| it.node).find(|index| body.contains(index))?;
        let Kind::Assignment(_, value) = self.graph.nodes[increment].kind()? else { return None };
        let itself = Amount { base: Some(variable), offset: 0.0 };
        let adds_one = self.amount(value, increment, &[(variable, itself)])?.above(itself) == Some(1.0);
        let is_every_pass =
            !self.graph.nodes[increment].is_guarded && self.graph.pairs.enclosing[increment] == Some(opening);
        (adds_one && is_every_pass).then_some(Counter { variable, opening, increment: Some(increment) })
    }

    /// The first and the last value that a counter has at a statement in its loop, if the loop is known to run.
    pub(super) fn counter_range(
        &self,
        Counter { variable, opening, increment }: Counter,
        at: usize,
    ) -> Option<[Amount; 2]> {
        let (node, amount) = (&self.graph.nodes[opening], |expression| self.amount(expression, opening, &[]));
        let plus = |amount: Amount, more: f64| Amount { offset: amount.offset + more, ..amount };
        let (first, limit, step) = match (node.kind()?, node.condition().map(|it| &it.kind)) {
            (Kind::For { start, limit, step, .. }, _) => (
                amount(start)?,
                amount(limit)?,
                step.as_ref().map_or(Some(1.0), |step| amount(step)?.constant())?,
            ),
            (_, Some(ExpressionKind::Binary(_, operator, limit))) => {
                // A WHILE looks at its limit again on every pass.
                let mut names = walk::names(limit).flat_map(|name| self.variables.meanings(name));
                let body = opening..self.graph.closing(opening)?;
                if names.any(|&id| body.clone().any(|index| self.changes(index, id))) {
                    return None;
                }
                let limit = plus(amount(limit)?, if *operator == Operator::Less { -1.0 } else { 0.0 });
                (self.variable(variable, opening, MOST_ASSIGNMENTS)?, limit, 1.0)
            }
            _ => return None,
        };
        let last = match limit.above(first).map(|distance| (distance / step).floor()) {
            Some(steps) if steps >= 0.0 && steps.is_finite() => plus(first, steps * step),
            None if step.abs() == 1.0 => limit,
            _ => return None,
        };
        let stepped = if increment.is_some_and(|increment| increment < at) { step } else { 0.0 };
        Some([first, last].map(|end| plus(end, stepped)))
    }
}

/// Works out arithmetic, comparisons and logic on numbers, asking `variable` for the value of each name.
pub(super) fn evaluate(
    expression: &Expression,
    variable: &dyn Fn(&Name) -> Option<Amount>,
) -> Option<Amount> {
    let constant = |operand| evaluate(operand, variable)?.constant();
    Some(match &expression.kind {
        ExpressionKind::Integer(value) => Amount::of((*value).into()),
        ExpressionKind::Real(value) => Amount::of(*value),
        ExpressionKind::Reference(Reference { name, subscripts: None }) => variable(name)?,
        ExpressionKind::Group(group) => evaluate(&group.items[0], variable)?,
        ExpressionKind::Negate(operand) => Amount::of(0.0 - constant(operand)?),
        ExpressionKind::Not(operand) => Amount::of(-1.0 - constant(operand)?.round()),
        ExpressionKind::Binary(left, operator, right) => {
            let (a, b) = (evaluate(left, variable)?, evaluate(right, variable)?);
            match operator {
                Operator::Plus if a.base.is_none() || b.base.is_none() => {
                    Amount { base: a.base.or(b.base), offset: a.offset + b.offset }
                }
                Operator::Minus if b.base.is_none() => Amount { offset: a.offset - b.offset, ..a },
                _ => {
                    Amount::of(operate(a.constant()?, *operator, b.constant()?).filter(|it| it.is_finite())?)
                }
            }
        }
        _ => return None,
    })
}

fn operate(a: f64, operator: Operator, b: f64) -> Option<f64> {
    let truth = |holds: bool| -f64::from(u8::from(holds));
    let (whole_a, whole_b) = (a.round() as i32, b.round() as i32);
    Some(match operator {
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::Power => a.powf(b),
        Operator::IntegerDivide => whole_a.checked_div(whole_b)?.into(),
        Operator::Mod => whole_a.checked_rem(whole_b)?.into(),
        Operator::And => (whole_a & whole_b).into(),
        Operator::Or => (whole_a | whole_b).into(),
        Operator::Equal => truth(a == b),
        Operator::NotEqual => truth(a != b),
        Operator::Less => truth(a < b),
        Operator::LessOrEqual => truth(a <= b),
        Operator::Greater => truth(a > b),
        Operator::GreaterOrEqual => truth(a >= b),
        _ => return None,
    })
}
