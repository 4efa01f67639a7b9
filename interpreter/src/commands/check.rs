//! `locobas check`: the mistakes in programs, found without running them.

use std::path::PathBuf;
use std::process::ExitCode;

use annotate_snippets::Level;
use locobas_basic::{Finding, Severity};
use locobas_workbench::amounts;
use locobas_workbench::diagnostic;
use serde::Serialize;

use super::json;
use crate::cli::REFUSED;
use crate::output;
use crate::source::Source;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Text or tokenised files, GAME.DSK or GAME.DSK:NAME, or the names of built-in programs
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    /// Print the findings as one JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Record {
    file: String,
    line: u16,
    /// From 1.
    column: usize,
    severity: &'static str,
    code: &'static str,
    message: String,
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let (mut records, mut refused, mut failed) = (Vec::new(), false, false);
    for program in &args.programs {
        let source = match Source::load(program) {
            Ok(source) => source,
            Err(error) => {
                output::note(format_args!("{error:#}"));
                refused = true;
                continue;
            }
        };
        let (name, findings) = examine(source);
        failed |= findings.iter().any(|finding| finding.severity == Severity::Error);
        if args.json {
            records.extend(findings.into_iter().map(|finding| record(&name, finding)));
        } else {
            show(&output::escape(&name), &findings);
        }
    }
    if args.json {
        json::print(&serde_json::to_string_pretty(&records)?);
    }
    Ok(ExitCode::from(if refused { REFUSED } else { u8::from(failed) }))
}

/// What the loader has to say of the file, and of no BASIC line, goes to standard error.
fn examine(mut source: Source) -> (String, Vec<Finding>) {
    let findings = source.file.check();
    source.file.warnings.retain(|warning| warning.line.is_none());
    source.show_warnings();
    (source.file.name, findings)
}

fn record(file: &str, finding: Finding) -> Record {
    let Finding { line, column, code, message, fix, .. } = finding;
    let severity = if finding.severity == Severity::Error { "error" } else { "warning" };
    let message = [message].into_iter().chain(fix).collect::<Vec<_>>().join("; ");
    Record { file: file.to_owned(), line, column: column + 1, severity, code, message }
}

fn show(name: &str, findings: &[Finding]) {
    for Finding { line, source, column, severity, code, message, fix, .. } in findings {
        let level = if *severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(format!("{name}, line {line}: {message}")).id(*code);
        output::print(diagnostic::annotated(title, source, *column, fix.as_deref()) + "\n");
    }
    let count = |severity, noun| match findings.iter().filter(|finding| finding.severity == severity).count()
    {
        0 => format!("no {noun}s"),
        number => amounts::count(number, noun),
    };
    output::print(format_args!(
        "{name}: {}, {}",
        count(Severity::Error, "error"),
        count(Severity::Warning, "warning")
    ));
}
