//! Finds the mistakes in a program without running it.
//!
//! Typing slips are mended first, so that one slip is not reported again as all that follows from it. The
//! mended program is then charted, and each statement is put to the interpreter's own compiler.
//!
//! An error is certain: the statement fails whenever it is reached. All else is a warning.

mod advice;
mod arrays;
mod chart;
mod compiled;
mod finding;
mod loops;
mod quotes;
mod reach;
mod spans;
mod types;
mod typos;
mod variables;
mod words;

pub use finding::{Finding, Severity};
pub(crate) use typos::hint;

use crate::Interpreter;
use crate::compile::Trial;
use crate::listing::{Remark, Warning};
use crate::program::Program;
use chart::Chart;
use finding::{Note, Problem};
use types::Types;

/// Everything that is wrong or doubtful in a program, in the order of its listing.
///
/// `scratch` says which `|COMMAND`s there are. `warnings` come from reading the program as text; those that
/// concern no BASIC line are left out.
pub fn check(scratch: Interpreter, program: &Program, warnings: &[Warning]) -> Vec<Finding> {
    let mut trial = Trial::new(scratch);
    let mut findings = finding::of_lines(program, warnings.iter().filter_map(from_loading));
    if trial.load(program).is_err() {
        let message = format!("the program takes {} bytes, and does not fit in a CPC", program.bytes().len());
        let note = Note::error(Problem::TooLarge, 0, message).fix("shorten it, or split it and use CHAIN");
        findings.extend(finding::of_lines(program, program.lines().last().map(|line| (line.number, note))));
        return findings;
    }
    let (mut mended, mut slips) = typos::mend(&mut trial, program);
    if trial.load(&mended).is_err() {
        (mended, slips) = (program.clone(), Vec::new());
        trial.load(program).expect("it fitted before");
    }

    let chart = Chart::of(&mut trial.basic);
    let types = Types::throughout(&chart);
    let mut notes = compiled::faults(&mut trial, &chart, &types);
    notes.extend(quotes::left_open(&chart));
    notes.extend(loops::faults(&chart, &types));
    notes.extend(arrays::faults(&chart));
    notes.extend(reach::faults(&chart));
    notes.extend(variables::never_set(&chart, &types));
    for note in notes.iter_mut().chain(&mut slips) {
        if chart.pokes_itself || chart.merges && note.problem.depends_on_other_lines() {
            note.severity = Severity::Warning;
        }
    }
    findings.extend(finding::placed(program, program, slips));
    findings.extend(finding::placed(program, &mended, notes));
    findings.sort_by_key(|finding| (finding.line, finding.column));
    findings
}

fn from_loading(warning: &Warning) -> Option<(u16, Note)> {
    let note = match warning.remark {
        Remark::Repeated { number, earlier_row } => {
            let rows = format!("line {} of the file replaces line {earlier_row}", warning.row);
            Note::error(Problem::RepeatedLine, 0, format!("the number {number} is repeated, so {rows}"))
                .fix("give one of them a number of its own, or delete it")
        }
        _ => Note::warning(Problem::Listing, 0, warning.remark.to_string()),
    };
    Some((warning.line?, note))
}
