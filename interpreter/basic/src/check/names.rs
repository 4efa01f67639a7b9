//! Finds misspelt names: variables that are read but never set, and variables that are set but never read.

use std::collections::BTreeSet;

use super::finding::{FindingKind, RawFinding};
use super::graph::FlowGraph;
use super::mentions::{Mention, Role};
use super::variables::{Use, Variable, Variables};
use super::words::{NearNames, as_digits, near_keywords, splits};
use crate::syntax::keywords::Keyword;
use crate::syntax::tree::StatementKind as Kind;

/// Shorter names are often one letter apart on purpose.
const SHORTEST_MISSPELT: usize = 4;

pub(super) fn findings(graph: &FlowGraph, variables: &Variables<'_>) -> Vec<RawFinding> {
    if graph.merges {
        return Vec::new();
    }
    let mut found = never_set(graph, variables);
    // A program that CHAINs another may set variables for it.
    if !graph.nodes.iter().any(|node| node.is(Keyword::Chain)) {
        found.extend(never_read(graph, variables));
    }
    found
}

/// One finding for each such variable, where it is first read.
fn never_set(graph: &FlowGraph, variables: &Variables<'_>) -> Vec<RawFinding> {
    let first_writes = variables.all.iter().filter_map(|variable| variable.writes().next());
    let near: NearNames = first_writes.map(|it| (&it.mention.name.letters[..], it.mention.shown())).collect();
    let (mut reported, mut found) = (BTreeSet::new(), Vec::new());
    for node in &graph.nodes {
        for mention in node.mentions.iter().filter(|mention| mention.role == Role::Read) {
            let ids = variables.meanings(&mention.name);
            if ids.iter().all(|id| !reported.contains(id) && variables.all[*id].writes().next().is_none()) {
                reported.extend(ids.iter().copied());
                let is_string = ids.iter().all(|&id| variables.all[id].is_string());
                let is_printed = matches!(node.kind(), Some(Kind::Print(..)));
                found.push(explain(mention, is_string, is_printed, &near));
            }
        }
    }
    found
}

fn explain(mention: &Mention, is_string: bool, is_printed: bool, names: &NearNames) -> RawFinding {
    let Mention { name, typed, is_array, .. } = mention;
    let message = format!(
        "{} is never set, so it is always {}",
        mention.shown(),
        if is_string { "empty" } else { "0" }
    );
    let finding = |kind, fix: String| RawFinding::warning(kind, name.at, &message).fix(fix);
    let replacing = |kind, fix: String, text: &str| finding(kind, fix).replacing(name.at..mention.end, text);
    let is_plain = name.suffix.is_none() && !is_array;
    if let Some(digits) = as_digits(typed, mention.touches_number).filter(|_| is_plain) {
        let fix = format!("if it is meant as a number, write {digits} with digits, not letters");
        replacing(FindingKind::LetterForDigit, fix, &digits)
    } else if let Some(near) = names.near(&name.letters) {
        let fix = format!("did you mean {near}?");
        match near.strip_suffix("()") {
            Some(array) if *is_array => replacing(FindingKind::UnsetVariable, fix, array),
            None if !is_array => replacing(FindingKind::UnsetVariable, fix, near),
            _ => finding(FindingKind::UnsetVariable, fix),
        }
    } else if let Some(function) = near_function(mention) {
        replacing(FindingKind::MisspeltKeyword, format!("did you mean {function}?"), function)
    } else if let Some(words) = apart(typed, names, 2) {
        let fix = format!("a keyword needs spaces around it: did you mean {words}?");
        replacing(FindingKind::JoinedKeyword, fix, &(words + &mention.spelt()[typed.len()..]))
    } else if is_printed && !is_array && !is_string && typed.len() > 2 {
        let quoted = format!("\"{}\"", mention.spelt());
        let fix = format!("give it a value first or, to print the word itself, put it in quotes: {quoted}");
        replacing(FindingKind::UnsetVariable, fix, &quoted)
    } else {
        finding(FindingKind::UnsetVariable, "give it a value first, or check its spelling".to_owned())
    }
}

/// The function that a name is one typo away from. A short name is near too many, unless brackets follow it.
fn near_function(mention: &Mention) -> Option<&'static str> {
    let is_function =
        |keyword: &&Keyword| keyword.gives_value() || matches!(keyword, Keyword::Tab | Keyword::Spc);
    let word = Some(mention.spelt()).filter(|word| word.len() > 3 - usize::from(mention.is_array))?;
    let functions = || Keyword::ALL.iter().filter(is_function);
    near_keywords(&word).into_iter().find(|&near| functions().any(|keyword| keyword.spelling() == near))
}

/// The word cut into numbers, names that are set, and no more than so many keywords.
fn apart(word: &str, names: &NearNames, keywords: u8) -> Option<String> {
    let is_value =
        |part: &str| part.parse::<f64>().is_ok() || names.exactly(&part.to_ascii_uppercase()).is_some();
    let more = keywords.checked_sub(1)?;
    splits(word).into_iter().filter(|[before, ..]| before.is_empty() || is_value(before)).find_map(
        |[before, keyword, after]| {
            let after = if is_value(after) { after.to_owned() } else { apart(after, names, more)? };
            Some(format!("{before} {} {after}", keyword.to_ascii_uppercase()).trim().to_owned())
        },
    )
}

/// Working programs are full of variables that nothing reads, so one is reported only if it looks like a
/// misspelling of another that is read.
fn never_read(graph: &FlowGraph, variables: &Variables<'_>) -> Vec<RawFinding> {
    // An assignment that reads its own target, as in `n=n+1`, makes no use of the value.
    let is_used = |variable: &Variable<'_>| {
        variable.uses.iter().any(|it| match graph.nodes[it.node].kind() {
            Some(Kind::For { .. }) => true,
            Some(Kind::Assignment(..)) if variable.roles_in(it.node).next() == Some(Role::Set) => false,
            _ => it.mention.role.may_read(),
        })
    };
    let (used, unused): (Vec<_>, Vec<_>) = variables.all.iter().partition(|variable| is_used(variable));
    let finding =
        |variable: &Variable<'_>| {
            let first = variable.with_role(Role::Set).next()?;
            variables.only(&first.mention.name)?;
            let meant = used.iter().find(|other| is_misspelling(variable, other))?.uses[0].mention;
            let message = format!("{} is set but never read", first.mention.shown());
            let ranges = variable.uses.iter().map(|Use { mention, .. }| mention.name.at..mention.end);
            let finding = RawFinding::warning(FindingKind::UnusedVariable, first.mention.name.at, message);
            Some(finding.fix(format!("did you mean {}?", meant.shown())).quick_fix(
                format!("Change to {}", meant.spelt()),
                ranges.map(|range| (range, meant.spelt())),
            ))
        };
    unused.into_iter().filter_map(finding).collect()
}

fn is_misspelling(unused: &Variable<'_>, used: &Variable<'_>) -> bool {
    let (ours, theirs) = (&unused.identity.letters[..], &used.identity.letters[..]);
    let longer = ours.len().max(theirs.len());
    if unused.is_array != used.is_array || ours.len().abs_diff(theirs.len()) > 2 {
        return false;
    }
    // `totl=total+n` shows by its shape which variable it means to change.
    let updates = || unused.with_role(Role::Set).any(|it| used.is_read_in(it.node));
    let is_never_set = || used.writes().next().is_none();
    if ours == theirs {
        return unused.is_string() == used.is_string()
            && !is_never_set()
            && (updates() || longer >= SHORTEST_MISSPELT);
    }
    if unused.is_string() != used.is_string() || longer < SHORTEST_MISSPELT - 1 || are_a_series(ours, theirs)
    {
        return false;
    }
    match strsim::osa_distance(ours, theirs) {
        1 => longer >= SHORTEST_MISSPELT || updates() || is_never_set(),
        2 => longer >= 6 && ours[..1] == theirs[..1] && (updates() || is_never_set()),
        _ => false,
    }
}

/// Whether two names differ as `x1` and `x2` do, or `xmax` and `ymax`, or `ballx` and `bally`.
fn are_a_series(a: &str, b: &str) -> bool {
    let prefix = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[prefix..], &b[prefix..]);
    let suffix = a.bytes().rev().zip(b.bytes().rev()).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[..a.len() - suffix], &b[..b.len() - suffix]);
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let is_axis = |part: &str| matches!(part, "X" | "Y" | "Z");
    let is_marker = a.len() == 1 && b.len() == 1 && (prefix == 0 || suffix == 0);
    // A letter in front, as in `oscore`, usually marks an old or a related value.
    let is_prefixed = prefix == 0 && b.is_empty();
    is_digits(a) && is_digits(b) || is_axis(a) && is_axis(b) || is_marker || is_prefixed
}
