//! Compiles each statement under every set of types and functions that it may run with. It is sound if one works.

use std::collections::{BTreeMap, BTreeSet};

use super::advice::Adviser;
use super::finding::{FindingKind, RawFinding};
use super::graph::{EdgeKind, FlowGraph, Node};
use super::mentions::Role;
use super::types::{Types, initial};
use crate::basic_error::BasicError;
use crate::compile::{Assumptions, DryRun};
use crate::error::ErrorCode;
use crate::memory::Identity;
use crate::syntax::token::Type;
use crate::syntax::tree::{ExpressionKind, StatementKind as Kind};

/// No more sets of assumptions than this are tried. If there are more, an error is not certain.
const MOST_SETTINGS: usize = 16;

/// The statements that may define each function.
type Definitions = BTreeMap<Identity, Vec<usize>>;

pub(super) fn findings(dry_run: &mut DryRun, graph: &FlowGraph, types: &[Types]) -> Vec<RawFinding> {
    let mut definitions = Definitions::new();
    for (index, node) in graph.nodes.iter().enumerate() {
        for identity in node.definition().map(|it| types[index].identities(&it.name)).unwrap_or_default() {
            definitions.entry(identity).or_default().push(index);
        }
    }
    let calls: Vec<_> = graph.nodes.iter().zip(types).map(|(node, &types)| called_by(node, types)).collect();
    let callers: Vec<_> = (0..calls.len())
        .filter(|&index| !calls[index].is_empty() && graph.nodes[index].definition().is_none())
        .collect();
    // A body is read only when it is called, with the types that hold then.
    let at_calls = callers.iter().fold(Types::default(), |all, &index| all.or(types[index]));
    let surely_called = graph.spread(callers, |index| {
        let all = calls[index].iter().filter_map(|identity| definitions.get(identity));
        all.filter(|places| places.len() == 1).map(|places| places[0])
    });

    let mut adviser = Adviser::new(graph, definitions.keys());
    let mut found = Vec::from_iter(called_early(graph, &calls, &definitions));
    for (index, node) in graph.nodes.iter().enumerate().filter(|(_, node)| !node.is_inert()) {
        let is_body = node.definition().is_some();
        let types = if is_body { types[index].or(at_calls) } else { types[index] };
        let choices = Choices::of(graph, node, types, &definitions);
        let errors = choices.errors(dry_run, node);
        // Whether a command exists depends on the whole program, which may add its own.
        for error in errors.into_iter().filter(|error| error.0.code != ErrorCode::UnknownCommand) {
            let certain = (choices.count() <= MOST_SETTINGS || error.0.code == ErrorCode::SyntaxError)
                && (!is_body || surely_called[index])
                && !is_in_list_of_lines(node, &error);
            found.push(adviser.finding(node, &error).certain(certain));
        }
    }
    found
}

fn called_by(node: &Node, types: Types) -> Vec<Identity> {
    let calls = node.mentions.iter().filter(|mention| mention.role == Role::Call);
    calls.flat_map(|mention| types.identities(&mention.name)).collect()
}

/// The first call that the program can reach before it has run any DEF, or been through any subroutine.
fn called_early(graph: &FlowGraph, calls: &[Vec<Identity>], definitions: &Definitions) -> Option<RawFinding> {
    let early = graph.spread(vec![0], |index| {
        let node = &graph.nodes[index];
        let waits = node.definition().is_some() || node.edges.iter().any(|edge| edge.kind == EdgeKind::Gosub);
        let edges =
            node.edges.iter().filter(|edge| matches!(edge.kind, EdgeKind::Onward | EdgeKind::Jump) && !waits);
        edges.map(|edge| edge.to).collect::<Vec<_>>()
    });
    let mut nodes =
        graph.nodes.iter().enumerate().filter(|&(index, node)| early[index] && node.definition().is_none());
    nodes.find_map(|(index, node)| {
        let (function, places) = calls[index].iter().find_map(|called| definitions.get_key_value(called))?;
        let message = format!("FN{function} can be called here before its DEF has run");
        let fix = format!("move the DEF of line {} to the start of the program", graph.nodes[places[0]].line);
        Some(RawFinding::warning(FindingKind::EarlyFunction, node.span.at, message).fix(fix))
    })
}

/// An ON reads its list only as far as the line that is chosen.
fn is_in_list_of_lines(node: &Node, error: &BasicError) -> bool {
    let Some(Kind::On { lines, .. }) = node.kind() else { return false };
    lines
        .first()
        .is_some_and(|first| matches!(first.kind, ExpressionKind::Line(_)) && error.0.at >= Some(first.at))
}

/// The types and the function definitions that one statement may run with.
struct Choices<'a> {
    graph: &'a FlowGraph,
    types: Vec<(u8, Vec<Type>)>,
    functions: Vec<(&'a Identity, &'a Vec<usize>)>,
}

impl<'a> Choices<'a> {
    fn of(graph: &'a FlowGraph, node: &Node, types: Types, definitions: &'a Definitions) -> Self {
        let called = BTreeSet::from_iter(called_by(node, types));
        let functions: Vec<_> =
            called.iter().filter_map(|called| definitions.get_key_value(called)).collect();
        let parameters = functions
            .iter()
            .flat_map(|(_, places)| places.iter().take(MOST_SETTINGS))
            .filter_map(|&place| graph.nodes[place].definition()?.parameters.as_ref())
            .flat_map(|list| list.items.iter().flatten());
        let names = node.mentions.iter().map(|mention| &mention.name).chain(parameters);
        let letters: BTreeSet<u8> =
            names.filter(|name| name.suffix.is_none()).map(initial).filter(u8::is_ascii_uppercase).collect();
        Self {
            graph,
            types: letters.into_iter().map(|letter| (letter, types.of_letter(letter))).collect(),
            functions,
        }
    }

    fn count(&self) -> usize {
        let sizes = self.types.iter().map(|(_, kinds)| kinds.len());
        sizes.chain(self.functions.iter().map(|(_, places)| places.len())).fold(1, usize::saturating_mul)
    }

    /// Reads `number` as one digit for each choice.
    fn setting(&self, mut number: usize) -> Assumptions {
        let mut digit = |base: usize| {
            let digit = number % base;
            number /= base;
            digit
        };
        let types = self.types.iter().map(|(letter, kinds)| (*letter, kinds[digit(kinds.len())])).collect();
        let functions = self.functions.iter().map(|&(identity, places)| {
            (identity.clone(), self.graph.nodes[places[digit(places.len())]].span.at)
        });
        Assumptions { types, functions: functions.collect() }
    }

    /// The errors under whichever assumptions let the statement get furthest.
    fn errors(&self, dry_run: &mut DryRun, node: &Node) -> Vec<BasicError> {
        let progress = |errors: &[BasicError]| errors.last().and_then(|error| error.0.at);
        let mut furthest = Vec::new();
        for number in 0..self.count().min(MOST_SETTINGS) {
            let errors = dry_run.errors(&node.statement, &self.setting(number));
            if errors.is_empty() {
                return errors;
            } else if progress(&errors) > progress(&furthest) {
                furthest = errors;
            }
        }
        furthest
    }
}
