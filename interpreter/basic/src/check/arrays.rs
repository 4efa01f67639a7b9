//! Finds subscripts that are sure to lie outside every bound that their array is given.

use std::collections::BTreeMap;

use super::finding::{Change, FindingKind, RawFinding};
use super::graph::{EdgeKind, constant};
use super::mentions::Role;
use super::values::{Amount, Counter, Values};
use super::variables::VariableId;
use super::walk;
use crate::memory::shown;
use crate::syntax::keywords::Keyword;
use crate::syntax::tree::{Expression, Reference, StatementKind as Kind};

/// The bound of an array that is used with no DIM.
const UNDECLARED: f64 = 10.0;

/// A subscript is tried at both ends of no more than so many loops around it.
const MOST_LOOPS: usize = 3;

/// One DIM of an array: its statement and its bounds.
type Declaration<'a> = (usize, &'a [Expression]);

pub(super) fn findings(values: &Values<'_>) -> Vec<RawFinding> {
    let Values { graph, variables, .. } = values;
    let mut declarations = BTreeMap::<VariableId, Vec<Declaration<'_>>>::new();
    for (index, node) in graph.nodes.iter().enumerate() {
        let Some(Kind::Dim(arrays)) = node.kind() else { continue };
        for Reference { name, subscripts } in arrays.iter().flatten() {
            let Some(bounds) = subscripts else { continue };
            for &id in variables.meanings(name) {
                declarations.entry(id).or_default().push((index, &bounds.items));
            }
        }
    }
    let mut found = Vec::new();
    for (index, node) in graph.nodes.iter().enumerate().filter(|(_, node)| !graph.merges && !node.is_inert())
    {
        let mut reported = Vec::new();
        for Reference { name, subscripts } in node.kind().into_iter().flat_map(walk::references) {
            let (Some(id), Some(subscripts)) = (variables.only(name), subscripts) else { continue };
            let (array, declared) =
                (&variables.all[id], declarations.get(&id).map_or(&[][..], Vec::as_slice));
            // A name that is neither declared nor set is more likely a misspelt function.
            let is_array = !declared.is_empty() || array.writes().next().is_some();
            if is_array
                && !array.has_role(Role::Unknown)
                && subscripts.close.is_ok()
                && !reported.contains(&id)
            {
                let access =
                    Access { values, node: index, array: id, declared, subscripts: &subscripts.items };
                let finding = access
                    .wrong_dimensions()
                    .or_else(|| (0..subscripts.items.len()).find_map(|it| access.outside(it)));
                reported.extend(finding.is_some().then_some(id));
                found.extend(finding);
            }
        }
    }
    found
}

/// One use of an element.
struct Access<'a> {
    values: &'a Values<'a>,
    node: usize,
    array: VariableId,
    declared: &'a [Declaration<'a>],
    subscripts: &'a [Expression],
}

impl Access<'_> {
    fn name(&self, variable: VariableId) -> String {
        self.values.variables.all[variable].uses[0].mention.spelt()
    }

    fn wrong_dimensions(&self) -> Option<RawFinding> {
        let &(node, bounds) = self.declared.first()?;
        self.declared.iter().all(|(_, bounds)| bounds.len() != self.subscripts.len()).then(|| {
            let (name, line, count) =
                (self.name(self.array), self.values.graph.nodes[node].line, bounds.len());
            let noun = if count == 1 { "subscript" } else { "subscripts" };
            let message =
                format!("{name}() has {count} {noun} in its DIM, and {} here", self.subscripts.len());
            RawFinding::warning(FindingKind::Subscript, walk::start(&self.subscripts[0]), message)
                .fix(format!("use as many subscripts as the DIM of line {line} has"))
        })
    }

    /// The largest bound that the array is given in this dimension.
    fn bound(&self, dimension: usize) -> Option<Amount> {
        let mut bounds =
            self.declared.iter().map(|&(node, bounds)| self.values.amount(bounds.get(dimension)?, node, &[]));
        let first = bounds.next().unwrap_or(Some(Amount::of(UNDECLARED)))?;
        bounds.try_fold(first, |most, bound| Some(if bound?.above(most)? > 0.0 { bound? } else { most }))
    }

    fn outside(&self, dimension: usize) -> Option<RawFinding> {
        let (subscript, bound) = (&self.subscripts[dimension], self.bound(dimension));
        let node = &self.values.graph.nodes[self.node];
        let is_literal = |expression: &Expression| constant(expression).is_some();
        let all_literal =
            is_literal(subscript) && self.declared.iter().all(|(_, bounds)| bounds.iter().all(is_literal));
        // An IF may well be there to keep the subscript in range.
        if !all_literal && (node.is_guarded || node.definition().is_some()) {
            return None;
        }
        let (loops, cases) = self.cases(subscript)?;
        let amounts = cases.iter().filter_map(|given| self.values.amount(subscript, self.node, given));
        let excess =
            |amount: &Amount| bound.and_then(|bound| amount.above(bound)).filter(|&excess| excess >= 1.0);
        let (too_high, rest): (Vec<_>, Vec<_>) = amounts.partition(|amount| excess(amount).is_some());
        let highest = too_high.into_iter().max_by(|a, b| a.offset.total_cmp(&b.offset));
        let worst =
            highest.or(rest.into_iter().find(|amount| amount.constant().is_some_and(|it| it <= -1.0)))?;
        if !loops.iter().all(|&opening| self.runs_every_pass(opening)) {
            return None;
        }
        let (name, value, at) = (self.name(self.array), self.show(worst), walk::start(subscript));
        let cause = match loops.last() {
            Some(&opening) => {
                format!("the loop of line {} takes this to {value}", self.values.graph.nodes[opening].line)
            }
            None => format!("this is {value}"),
        };
        let warning = |message| RawFinding::warning(FindingKind::Subscript, at, message);
        let (Some(_), Some(bound)) = (highest, bound) else {
            return Some(
                warning(format!("a subscript cannot be below 0, and {cause}")).fix("start higher up"),
            );
        };
        let without_dim = if self.declared.is_empty() { ", having no DIM" } else { "" };
        let finding = warning(format!("{name}() goes up to {}{without_dim}, and {cause}", self.show(bound)));
        let otherwise = if loops.is_empty() { "" } else { ", or end the loop sooner" };
        Some(self.with_larger_bound(
            finding.fix(format!("give it a bound of {value} with DIM{otherwise}")),
            dimension,
            value,
        ))
    }

    fn with_larger_bound(&self, finding: RawFinding, dimension: usize, value: String) -> RawFinding {
        let graph = self.values.graph;
        let title = format!("Give {}() a bound of {value}", self.name(self.array));
        match self.declared {
            [(_, bounds)] if constant(&bounds[dimension]).is_some_and(|bound| bound >= 0.0) => {
                let at = bounds[dimension].at;
                finding.quick_fix(title, [(at..graph.tokens().token(at).1, value)])
            }
            [] if self.subscripts.len() == 1 => {
                let dim = format!("DIM {}({value})", self.name(self.array));
                finding.with_changes(title, vec![Change::InsertAbove(graph.nodes[0].line, dim)])
            }
            _ => finding,
        }
    }

    /// The loops whose counters the subscript uses, and each way of putting those counters at their ends.
    #[expect(clippy::type_complexity, reason = "the pair is taken apart at once")]
    fn cases(&self, subscript: &Expression) -> Option<(Vec<usize>, Vec<Vec<(VariableId, Amount)>>)> {
        let Values { graph, variables, .. } = self.values;
        let mut unknown =
            walk::names(subscript).map(|name| variables.only(name)).collect::<Option<Vec<_>>>()?;
        let (mut loops, mut cases) = (Vec::new(), vec![Vec::new()]);
        for opening in graph.loops_around(self.node) {
            let is_used = |counter: &Counter| unknown.contains(&counter.variable) && loops.len() < MOST_LOOPS;
            if let Some(found) = self.values.counter(opening).filter(is_used) {
                let (counter, ends) = (found.variable, self.values.counter_range(found, self.node)?);
                let both = |case: Vec<_>| ends.map(|end| [&case[..], &[(counter, end)]].concat());
                cases = cases.into_iter().flat_map(both).collect();
                unknown.retain(|&other| other != counter);
                loops.push(opening);
            }
        }
        // A variable that the program tests anywhere may be kept in range by a jump.
        let is_tested = |&id: &VariableId| {
            variables.all[id].uses.iter().any(|it| graph.nodes[it.node].condition().is_some())
        };
        (!unknown.iter().any(is_tested)).then_some((loops, cases))
    }

    /// Whether the access is made on every pass of a loop, and the loop makes all its passes.
    fn runs_every_pass(&self, opening: usize) -> bool {
        let graph = self.values.graph;
        let (Some(Counter { variable: counter, increment, .. }), Some(closing)) =
            (self.values.counter(opening), graph.closing(opening))
        else {
            return false;
        };
        let mut inner = graph.loops_around(self.node).take_while(|&inner| inner != opening);
        let is_plain = |index: usize| {
            let node = &graph.nodes[index];
            let skips = |to: usize| {
                [self.node, increment.unwrap_or(0)].iter().any(|passed| (index + 1..to).contains(passed))
                    || to <= opening
                    || to > closing
            };
            (increment == Some(index) || !self.values.changes(index, counter))
                && !node.stops()
                && !node.edges.iter().any(|edge| edge.kind == EdgeKind::Jump && skips(edge.to))
                && !node.is(Keyword::Error)
        };
        inner.all(|inner| {
            self.values.counter(inner).and_then(|it| self.values.counter_range(it, self.node)).is_some()
        }) && !graph.nodes[closing].is_guarded
            && !self.values.is_volatile(counter)
            && (opening + 1..closing).all(is_plain)
    }

    fn show(&self, Amount { base, offset }: Amount) -> String {
        match base.map(|base| self.name(base)) {
            None => shown(offset),
            Some(name) if offset == 0.0 => name,
            Some(name) => format!("{name}{}{}", if offset > 0.0 { "+" } else { "" }, shown(offset)),
        }
    }
}
