//! Finds the mistakes in a program without running it.
//!
//! Typos are mended first, so that one typo is not reported again as all that follows from it. The mended program
//! is then made into a flow graph. Each statement goes through the interpreter's own compiler, and the values of
//! variables are followed as far as they are certain.
//!
//! An error is certain: the statement fails whenever it is reached. All else is a warning. A false alarm costs more
//! than a miss, so each warning leaves alone whatever a working program might mean.

mod advice;
mod arrays;
mod calls;
mod compiled;
mod conditions;
mod counters;
mod dialects;
mod finding;
mod graph;
mod guesses;
mod inputs;
mod loops;
mod mentions;
mod names;
mod pairs;
mod place;
mod quotes;
mod reach;
mod spans;
mod types;
mod typos;
mod values;
mod variables;
mod walk;
mod words;

use std::collections::BTreeMap;

pub use finding::{Finding, Severity};
pub(crate) use place::{LineChange, Located};
pub(crate) use typos::hint;

use crate::compile::DryRun;
use crate::listing::{Remark, Warning};
use crate::program::{Line, Program};
use crate::usage::Description;
use finding::{FindingKind, RawFinding, Standing};
use graph::FlowGraph;
use types::Types;
use values::Values;
use variables::Variables;

/// A program that does not fit in memory has its syntax checked in parts of about this many bytes.
const PART_SIZE: usize = 32_000;

/// No more than so many of those parts are checked.
const MOST_PARTS: usize = 4;

/// Everything that is wrong or doubtful in a program, in the order of its listing.
pub(crate) fn findings(commands: &[Description], program: &Program, warnings: &[Warning]) -> Vec<Finding> {
    let lines: BTreeMap<u16, Line> = program.lines().map(|line| (line.number, line)).collect();
    let of_loading = warnings.iter().filter_map(|warning| {
        Some(place::of_line(warning.line?, lines.get(&warning.line?).copied(), from_loading(warning)))
    });
    let mut findings: Vec<_> = of_loading.chain(locate(commands, program)).map(|it| it.finding).collect();
    findings.sort_by_key(|finding| (finding.line, finding.column));
    findings
}

/// The findings in the program itself, with their places in its tokens.
pub(crate) fn locate(commands: &[Description], program: &Program) -> Vec<Located> {
    let mut dry_run = DryRun::new(commands);
    if dry_run.load(program).is_ok() {
        return examine(&mut dry_run, program, |_| true);
    }
    let (mut located, lines) = (Vec::new(), program.lines().collect::<Vec<_>>());
    for part in lines.chunk_by(|a, b| a.start / PART_SIZE == b.start / PART_SIZE).take(MOST_PARTS) {
        let part = Program::from_lines(part.iter().map(|line| (line.number, line.tokens)));
        if dry_run.load(&part).is_ok() {
            located.extend(examine(&mut dry_run, &part, |kind| !kind.depends_on_other_lines()));
        }
    }
    let message = format!("the program takes {} bytes, and does not fit in a CPC", program.bytes().len());
    let finding =
        RawFinding::error(FindingKind::TooLarge, 0, message).fix("shorten it, or split it and use CHAIN");
    located.extend(lines.last().map(|&line| place::of_line(line.number, Some(line), finding)));
    located
}

/// Checks the program that `dry_run` has loaded, for the kinds of finding that are `wanted`.
fn examine(dry_run: &mut DryRun, program: &Program, wanted: impl Fn(FindingKind) -> bool) -> Vec<Located> {
    let (mut mended, mut typos) = typos::mend(dry_run, program);
    if dry_run.load(&mended).is_err() {
        (mended, typos) = (program.clone(), Vec::new());
        dry_run.load(program).expect("it fitted before");
    }

    let graph = FlowGraph::of(dry_run.tokens());
    let types = Types::throughout(&graph);
    let variables = Variables::of(&graph, &types);
    let values = Values::new(&graph, &variables);
    let mut found = compiled::findings(dry_run, &graph, &types);
    found.extend(calls::findings(&graph, &variables, dry_run.commands()));
    found.extend(quotes::findings(&graph, &variables));
    found.extend(dialects::findings(&graph));
    found.extend(conditions::findings(&graph, &variables));
    found.extend(loops::findings(&graph, &types));
    found.extend(counters::findings(&values, dry_run.commands()));
    found.extend(arrays::findings(&values));
    found.extend(inputs::findings(&values));
    found.extend(reach::findings(&graph));
    found.extend(names::findings(&graph, &variables));
    let mut found = keep_causes(&graph, found);
    found.retain(|finding| wanted(finding.kind));
    for finding in found.iter_mut().chain(&mut typos) {
        if graph.pokes_itself || graph.merges && finding.kind.depends_on_other_lines() {
            finding.severity = Severity::Warning;
        }
    }
    let mut located = place::placed(program, program, typos);
    located.extend(place::placed(program, &mended, found));
    located
}

/// Where one finding explains others in its statement, keeps that one, with the severity of the worst of them.
fn keep_causes(graph: &FlowGraph, found: Vec<RawFinding>) -> Vec<RawFinding> {
    let mut statements = BTreeMap::<usize, Vec<RawFinding>>::new();
    for finding in found {
        statements
            .entry(graph.nodes.partition_point(|node| node.span.at <= finding.at))
            .or_default()
            .push(finding);
    }
    let is_symptom = |finding: &RawFinding| {
        use FindingKind::{Syntax, TypeMismatch, UnsetVariable};
        finding.standing == Standing::Independent
            && matches!(finding.kind, Syntax | TypeMismatch | UnsetVariable)
    };
    let mut kept = Vec::new();
    for mut own in statements.into_values() {
        let has_error = own.iter().any(|finding| is_symptom(finding) && finding.severity == Severity::Error);
        let is_explained = own.iter().any(|finding| finding.standing == Standing::Explains);
        own.retain(|finding| finding.standing != Standing::OnlyExplains || has_error && !is_explained);
        if let Some(cause) = own.iter_mut().find(|finding| finding.standing != Standing::Independent) {
            cause.severity = if has_error { Severity::Error } else { cause.severity };
            // A variable that is never set has nothing to do with a condition of the wrong shape.
            let covers_names = matches!(
                cause.kind,
                FindingKind::MissingQuotes | FindingKind::ForeignOperator | FindingKind::Syntax
            );
            own.retain(|it| !is_symptom(it) || it.kind == FindingKind::UnsetVariable && !covers_names);
        }
        kept.extend(own);
    }
    kept
}

/// The severity, code, message and advice for something that the loader had to change.
pub(crate) fn describe(warning: &Warning) -> (Severity, &'static str, String, Option<String>) {
    let RawFinding { severity, kind, message, fix, .. } = from_loading(warning);
    (severity, kind.code(), message, fix)
}

fn from_loading(warning: &Warning) -> RawFinding {
    let Remark::Repeated { number, earlier_row } = warning.remark else {
        return RawFinding::warning(FindingKind::Listing, 0, warning.remark.to_string());
    };
    let rows = format!("line {} of the file replaces line {earlier_row}", warning.row);
    RawFinding::error(FindingKind::RepeatedLine, 0, format!("the number {number} is repeated, so {rows}"))
        .fix("give one of them a number of its own, or delete it")
}
