//! Finds misspelt names: variables that are read but never set, and variables that are set but never read.

use std::collections::BTreeSet;

use super::finding::{FindingKind, RawFinding};
use super::graph::FlowGraph;
use super::mentions::{Mention, Role};
use super::variables::{Use, Variable, Variables};
use super::words::{NearNames, as_digits, near_keywords, splits};
use crate::syntax::keywords::Keyword;
use crate::syntax::tree::{ExpressionKind, StatementKind as Kind};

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
            let meant = used.iter().find(|other| is_misspelling(graph, variable, other))?.uses[0].mention;
            let message = format!("{} is set but never read", first.mention.shown());
            let ranges = variable.uses.iter().map(|Use { mention, .. }| mention.name.at..mention.end);
            let finding = RawFinding::warning(FindingKind::UnusedVariable, first.mention.name.at, message);
            if meant.spelt().eq_ignore_ascii_case(&first.mention.spelt()) {
                return Some(finding.fix(
                    "a DEFINT or the like makes it another variable later on, so move that above this line",
                ));
            }
            Some(finding.fix(format!("did you mean {}?", meant.shown())).quick_fix(
                format!("Change to {}", meant.spelt()),
                ranges.map(|range| (range, meant.spelt())),
            ))
        };
    unused.into_iter().filter_map(finding).collect()
}

fn is_misspelling(graph: &FlowGraph, unused: &Variable<'_>, used: &Variable<'_>) -> bool {
    let (ours, theirs) = (&unused.identity.letters[..], &used.identity.letters[..]);
    if unused.is_array != used.is_array
        || unused.is_string() != used.is_string()
        || ours.len().abs_diff(theirs.len()) > 2
    {
        return false;
    }
    let distance = strsim::osa_distance(ours, theirs);
    let mut from_used = unused.with_role(Role::Set).filter(|it| distance <= 2 && used.is_read_in(it.node));
    // `totl=total+n` shows which variable it means to change, whereas `xx=x` keeps a copy.
    let updates = match from_used.next().and_then(|it| graph.nodes[it.node].kind()) {
        Some(Kind::Assignment(_, value)) if matches!(value.kind, ExpressionKind::Reference(_)) => {
            return false;
        }
        assignment => assignment.is_some(),
    };
    let is_never_set = used.writes().next().is_none();
    let (difference, longer) = (Difference::of(ours, theirs), ours.len().max(theirs.len()));
    match distance {
        0 => !is_never_set && (updates || longer >= SHORTEST_MISSPELT),
        _ if difference.is_series() => false,
        1 if updates || is_never_set => theirs.len() >= SHORTEST_MISSPELT - 1,
        1 => last_word(ours).len() >= SHORTEST_MISSPELT && !difference.is_marker(),
        2 => longer >= 6 && difference.prefix > 0 && (updates || is_never_set),
        _ => false,
    }
}

/// The part of a name such as `ship.speed` after its last full stop.
fn last_word(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// The letters in which two names differ, and how many they share before and after those.
struct Difference<'a> {
    prefix: usize,
    ours: &'a str,
    theirs: &'a str,
    suffix: usize,
    /// Whether our one extra letter repeats the letter before it.
    is_doubled: bool,
}

impl<'a> Difference<'a> {
    fn of(ours: &'a str, theirs: &'a str) -> Self {
        let prefix = ours.bytes().zip(theirs.bytes()).take_while(|(a, b)| a == b).count();
        let is_doubled = prefix > 0 && ours.get(prefix - 1..prefix) == ours.get(prefix..=prefix);
        let (ours, theirs) = (&ours[prefix..], &theirs[prefix..]);
        let suffix = ours.bytes().rev().zip(theirs.bytes().rev()).take_while(|(a, b)| a == b).count();
        Self {
            prefix,
            ours: &ours[..ours.len() - suffix],
            theirs: &theirs[..theirs.len() - suffix],
            suffix,
            is_doubled,
        }
    }

    /// Whether the names differ as `x1` and `x2` do, or `xmax` and `ymax`.
    fn is_series(&self) -> bool {
        let both = |test: fn(&str) -> bool| test(self.ours) && test(self.theirs);
        both(|part| part.bytes().all(|byte| byte.is_ascii_digit()))
            || both(|part| matches!(part, "X" | "Y" | "Z"))
    }

    /// Whether our name has a letter of its own at one end, which usually marks a related value, as in `oscore`.
    fn is_marker(&self) -> bool {
        let is_plural = self.suffix == 0 && (self.ours, self.theirs) == ("S", "");
        self.ours.len() == 1 && (self.prefix == 0 || self.suffix == 0) && !is_plural && !self.is_doubled
    }
}
