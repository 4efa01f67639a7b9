//! Subscripts that are written as numbers, and lie beyond every bound that their array is given.

use std::collections::{BTreeMap, BTreeSet};

use super::finding::{FindingKind, RawFinding};
use super::graph::{FlowGraph, constant};
use super::variables::{Role, mentions};
use super::words::written;
use crate::syntax::token::Token;
use crate::syntax::tree::{Position, StatementKind as Kind};

/// The bound of an array that is used with no DIM.
const UNDECLARED: f64 = 10.0;

pub(super) fn findings(graph: &FlowGraph) -> Vec<RawFinding> {
    // By name and dimension. A bound that is worked out may be anything.
    let mut bounds = BTreeMap::<(&str, usize), f64>::new();
    for node in &graph.nodes {
        let Some(Kind::Dim(arrays)) = node.kind() else { continue };
        for array in arrays.iter().flatten() {
            for (dimension, given) in array.subscripts.iter().flat_map(|list| &list.items).enumerate() {
                let bound = bounds.entry((&array.name.letters, dimension)).or_default();
                *bound = constant(given).map_or(f64::INFINITY, f64::round).max(*bound);
            }
        }
    }
    // One that is neither declared nor set is more likely a misspelt function.
    let all = graph.nodes.iter().flat_map(|node| mentions(graph, node));
    let real: BTreeSet<_> =
        all.filter(|it| it.is_array && it.role != Role::Read).map(|it| it.name.letters).collect();
    let mut found = Vec::new();
    for node in graph.nodes.iter().filter(|node| !graph.merges && !matches!(node.kind(), Some(Kind::Dim(_))))
    {
        let tokens = graph.tokens_of(node);
        for name in mentions(graph, node)
            .into_iter()
            .filter(|it| it.is_element() && real.contains(&it.name.letters))
            .map(|it| it.name)
        {
            let list = &tokens[tokens.partition_point(|&(_, at)| at <= name.at) + 1..];
            let beyond = leading_numbers(list).enumerate().find_map(|(dimension, (value, at))| {
                let bound = bounds.get(&(&name.letters, dimension)).copied().unwrap_or(UNDECLARED);
                (f64::from(value) > bound).then_some((value, at, bound))
            });
            found.extend(beyond.map(|(value, at, bound)| {
                let message = format!("{}() goes up to {bound} here, and this is {value}", written(&name));
                RawFinding::warning(FindingKind::Subscript, at, message)
                    .fix("give the array a larger bound with DIM")
            }));
        }
    }
    found
}

/// The subscripts at the start of a list, for as long as each is a single integer.
fn leading_numbers(list: &[(Token<'_>, Position)]) -> impl Iterator<Item = (i16, Position)> {
    let mut open = true;
    list.as_chunks().0.iter().map_while(move |pair| match *pair {
        [(Token::Integer(value), at), (Token::Character(after @ (b',' | b')' | b']')), _)] if open => {
            open = after == b',';
            Some((value, at))
        }
        _ => None,
    })
}
