//! Finds the mistakes in a program without running it.
//!
//! Typos are mended first, so that one typo is not reported again as all that follows from it. The
//! mended program is then made into a flow graph, and each statement is put to the interpreter's own compiler.
//!
//! An error is certain: the statement fails whenever it is reached. All else is a warning.

mod advice;
mod arrays;
mod compiled;
mod finding;
mod graph;
mod loops;
mod pairs;
mod quotes;
mod reach;
mod spans;
mod types;
mod typos;
mod variables;
mod words;

pub use finding::{Finding, Severity};
pub(crate) use typos::hint;

use crate::compile::DryRun;
use crate::listing::{Remark, Warning};
use crate::program::Program;
use crate::usage::Description;
use finding::{FindingKind, RawFinding};
use graph::FlowGraph;
use types::Types;

/// Everything that is wrong or doubtful in a program, in the order of its listing.
pub(crate) fn findings(commands: &[Description], program: &Program, warnings: &[Warning]) -> Vec<Finding> {
    let mut dry_run = DryRun::new(commands);
    let mut findings = finding::of_lines(program, warnings.iter().filter_map(from_loading));
    if dry_run.load(program).is_err() {
        let message = format!("the program takes {} bytes, and does not fit in a CPC", program.bytes().len());
        let finding =
            RawFinding::error(FindingKind::TooLarge, 0, message).fix("shorten it, or split it and use CHAIN");
        findings
            .extend(finding::of_lines(program, program.lines().last().map(|line| (line.number, finding))));
        return findings;
    }
    let (mut mended, mut typos) = typos::mend(&mut dry_run, program);
    if dry_run.load(&mended).is_err() {
        (mended, typos) = (program.clone(), Vec::new());
        dry_run.load(program).expect("it fitted before");
    }

    let graph = FlowGraph::of(dry_run.tokens());
    let types = Types::throughout(&graph);
    let mut found = compiled::findings(&mut dry_run, &graph, &types);
    found.extend(quotes::left_open(&graph));
    found.extend(loops::findings(&graph, &types));
    found.extend(arrays::findings(&graph));
    found.extend(reach::findings(&graph));
    found.extend(variables::never_set(&graph, &types));
    for finding in found.iter_mut().chain(&mut typos) {
        if graph.pokes_itself || graph.merges && finding.kind.depends_on_other_lines() {
            finding.severity = Severity::Warning;
        }
    }
    findings.extend(finding::placed(program, program, typos));
    findings.extend(finding::placed(program, &mended, found));
    findings.sort_by_key(|finding| (finding.line, finding.column));
    findings
}

fn from_loading(warning: &Warning) -> Option<(u16, RawFinding)> {
    let finding = match warning.remark {
        Remark::Repeated { number, earlier_row } => {
            let rows = format!("line {} of the file replaces line {earlier_row}", warning.row);
            RawFinding::error(
                FindingKind::RepeatedLine,
                0,
                format!("the number {number} is repeated, so {rows}"),
            )
            .fix("give one of them a number of its own, or delete it")
        }
        _ => RawFinding::warning(FindingKind::Listing, 0, warning.remark.to_string()),
    };
    Some((warning.line?, finding))
}
