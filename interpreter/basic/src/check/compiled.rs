//! Puts each statement to the compiler, in every setting that it may run in. One that works clears it.

use std::collections::{BTreeMap, BTreeSet};

use locobas_machine::firmware::is_served;

use super::advice::Adviser;
use super::chart::{Chart, Node, Way};
use super::finding::{Note, Problem};
use super::types::{Types, initial};
use super::variables::{Role, mentions};
use crate::compile::{Setting, Trial};
use crate::error::ErrorCode;
use crate::fault::Fault;
use crate::memory::Identity;
use crate::syntax::keywords::Keyword;
use crate::syntax::token::Type;
use crate::syntax::tree::{Definition, ExpressionKind, StatementKind as Kind};

/// With more settings than this, a fault in all that were tried is not certain.
const MOST_SETTINGS: usize = 16;

/// The firmware's part of memory, where a CALL is not meant for the program's own machine code.
const FIRMWARE: std::ops::Range<u16> = 0xB900..0xBE00;

/// The statements that may define each function.
type Definitions = BTreeMap<Identity, Vec<usize>>;

pub(super) fn faults(trial: &mut Trial, chart: &Chart, types: &[Types]) -> Vec<Note> {
    let mut definitions = Definitions::new();
    for (index, node) in chart.nodes.iter().enumerate() {
        for identity in definition(node).map(|it| types[index].identities(&it.name)).unwrap_or_default() {
            definitions.entry(identity).or_default().push(index);
        }
    }
    let calls: Vec<_> =
        chart.nodes.iter().zip(types).map(|(node, &types)| called_by(chart, node, types)).collect();
    let callers: Vec<_> = (0..calls.len())
        .filter(|&index| !calls[index].is_empty() && definition(&chart.nodes[index]).is_none())
        .collect();
    // A body is read only when it is called, with the types that hold then.
    let at_calls = callers.iter().fold(Types::default(), |all, &index| all.or(types[index]));
    let surely_called = chart.spread(callers, |index| {
        let all = calls[index].iter().filter_map(|identity| definitions.get(identity));
        all.filter(|places| places.len() == 1).map(|places| places[0]).collect()
    });

    let mut adviser = Adviser::new(&trial.basic, chart, definitions.keys());
    let mut notes = Vec::from_iter(called_early(chart, &calls, &definitions));
    for (index, node) in chart.nodes.iter().enumerate().filter(|(_, node)| !node.is_inert()) {
        let is_body = definition(node).is_some();
        let types = if is_body { types[index].or(at_calls) } else { types[index] };
        let choices = Choices::of(chart, node, types, &definitions);
        let faults = choices.faults(trial, node);
        if faults.is_empty() {
            notes.extend(unknown_call(node));
        }
        for fault in faults {
            let certain = (choices.count() <= MOST_SETTINGS || fault.0.code == ErrorCode::SyntaxError)
                && (!is_body || surely_called[index])
                && !is_in_list_of_lines(node, &fault);
            notes.push(adviser.note(node, &fault).certain(certain));
        }
    }
    notes
}

pub(super) fn definition(node: &Node) -> Option<&Definition> {
    match node.kind()? {
        Kind::Definition(definition) => Some(definition),
        _ => None,
    }
}

fn called_by(chart: &Chart, node: &Node, types: Types) -> Vec<Identity> {
    let calls = mentions(chart, node).into_iter().filter(|mention| mention.role == Role::Call);
    calls.flat_map(|mention| types.identities(&mention.name)).collect()
}

/// The first call that the program can reach before it has run any DEF, or been through any subroutine.
fn called_early(chart: &Chart, calls: &[Vec<Identity>], definitions: &Definitions) -> Option<Note> {
    let early = chart.spread(vec![0], |index| {
        let node = &chart.nodes[index];
        let waits = definition(node).is_some() || node.edges.iter().any(|edge| edge.way == Way::Gosub);
        let edges = node.edges.iter().filter(|edge| matches!(edge.way, Way::Onward | Way::Jump) && !waits);
        edges.map(|edge| edge.to).collect()
    });
    let mut nodes =
        chart.nodes.iter().enumerate().filter(|&(index, node)| early[index] && definition(node).is_none());
    nodes.find_map(|(index, node)| {
        let (function, places) = calls[index].iter().find_map(|called| definitions.get_key_value(called))?;
        let message = format!("FN{function} can be called here before its DEF has run");
        let fix = format!("move the DEF of line {} to the start of the program", chart.nodes[places[0]].line);
        Some(Note::warning(Problem::EarlyFunction, node.span.at, message).fix(fix))
    })
}

/// An ON reads its list only as far as the line that is chosen.
fn is_in_list_of_lines(node: &Node, fault: &Fault) -> bool {
    let Some(Kind::On { lines, .. }) = node.kind() else { return false };
    lines
        .first()
        .is_some_and(|first| matches!(first.kind, ExpressionKind::Line(_)) && fault.0.at >= Some(first.at))
}

fn unknown_call(node: &Node) -> Option<Note> {
    let (address, at) = node.address(Keyword::Call).filter(|&(address, _)| !is_served(address))?;
    Some(if FIRMWARE.contains(&address) {
        Note::error(
            Problem::UnknownCall,
            at,
            format!("&{address:04X} is not a firmware call that locobas serves"),
        )
        .fix("check the address: `locobas explain CALL` gives the usual ones")
    } else {
        Note::error(
            Problem::UnknownCall,
            at,
            format!("&{address:04X} is machine code, and locobas has no Z80 to run it"),
        )
        .fix("do the routine's work in BASIC, or run this program in an emulator")
    })
}

/// What is open about the setting of one statement.
struct Choices<'a> {
    chart: &'a Chart,
    types: Vec<(u8, Vec<Type>)>,
    functions: Vec<(&'a Identity, &'a Vec<usize>)>,
}

impl<'a> Choices<'a> {
    fn of(chart: &'a Chart, node: &Node, types: Types, definitions: &'a Definitions) -> Self {
        let called = BTreeSet::from_iter(called_by(chart, node, types));
        let functions: Vec<_> =
            called.iter().filter_map(|called| definitions.get_key_value(called)).collect();
        let parameters = functions
            .iter()
            .flat_map(|(_, places)| places.iter().take(MOST_SETTINGS))
            .filter_map(|&place| definition(&chart.nodes[place])?.parameters.as_ref())
            .flat_map(|list| list.items.iter().flatten());
        let mentions = mentions(chart, node);
        let names = mentions.iter().map(|mention| &mention.name).chain(parameters);
        let letters: BTreeSet<u8> =
            names.filter(|name| name.suffix.is_none()).map(initial).filter(u8::is_ascii_uppercase).collect();
        Self {
            chart,
            types: letters.into_iter().map(|letter| (letter, types.of_letter(letter))).collect(),
            functions,
        }
    }

    fn count(&self) -> usize {
        let sizes = self.types.iter().map(|(_, kinds)| kinds.len());
        sizes.chain(self.functions.iter().map(|(_, places)| places.len())).fold(1, usize::saturating_mul)
    }

    /// Reads `number` as one digit for each choice.
    fn setting(&self, mut number: usize) -> Setting {
        let mut digit = |base: usize| {
            let digit = number % base;
            number /= base;
            digit
        };
        let types = self.types.iter().map(|(letter, kinds)| (*letter, kinds[digit(kinds.len())])).collect();
        let functions = self.functions.iter().map(|&(identity, places)| {
            (identity.clone(), self.chart.nodes[places[digit(places.len())]].span.at)
        });
        Setting { types, functions: functions.collect() }
    }

    /// Those of the setting in which the statement gets furthest.
    fn faults(&self, trial: &mut Trial, node: &Node) -> Vec<Fault> {
        let progress = |faults: &[Fault]| faults.last().and_then(|fault| fault.0.at);
        let mut furthest = Vec::new();
        for number in 0..self.count().min(MOST_SETTINGS) {
            let faults = trial.faults(&node.statement, &self.setting(number));
            if faults.is_empty() {
                return faults;
            } else if progress(&faults) > progress(&furthest) {
                furthest = faults;
            }
        }
        furthest
    }
}
