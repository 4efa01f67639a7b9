//! `locobas test`: runs case files, or marks programs against them.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use locobas_machine::{Micros, Speed};
use locobas_workbench::marking::marks::{Marks, Row};
use locobas_workbench::marking::{Case, Conditions};
use locobas_workbench::time::parse_seconds;

use crate::atomic_file::{self, AtomicFile, cannot_write};
use crate::clock::SystemClock;
use crate::progress::Progress;
use crate::source::Source;
use crate::{cases, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The case files
    #[arg(value_name = "FILE.cases", required_unless_present = "programs")]
    files: Vec<PathBuf>,
    /// Mark these programs: each runs in place of the cases' own listings
    #[arg(long = "program", value_name = "FILE", num_args = 1..)]
    programs: Vec<PathBuf>,
    /// Run only the cases whose name holds this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
    /// Save the marks for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Fail a run that takes this long on the host, whatever its machine time
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = parse_seconds)]
    time_limit: Micros,
}

pub(crate) fn execute(mut args: Args) -> anyhow::Result<ExitCode> {
    // `--program` takes all that follows it, so that a shell pattern can name a whole class.
    args.files.extend(args.programs.extract_if(.., |path| path.extension().is_some_and(|it| it == "cases")));
    ensure!(!args.files.is_empty(), "name a case file, before --program or ending in .cases");
    let (names, cases) = read_cases(&args)?;
    let sources = args.programs.iter().map(|path| load(path)).collect::<anyhow::Result<Vec<_>>>()?;
    let inputs: Vec<_> = args.files.iter().chain(&args.programs).map(PathBuf::as_path).collect();
    atomic_file::ensure_distinct(args.csv.as_deref(), &inputs)?;
    if let Some(path) = &args.csv {
        AtomicFile::create(path).with_context(|| cannot_write(path))?;
    }

    let rows = run_all(&args, &sources, &cases);
    let marks = Marks { cases: names, rows };
    let lines = if sources.is_empty() { marks.failure_lines() } else { marks.table_lines() };
    lines.into_iter().for_each(output::print);
    if let Some(path) = &args.csv {
        atomic_file::write(path, &marks.to_csv()?).with_context(|| cannot_write(path))?;
    }
    Ok(ExitCode::from(u8::from(!marks.all_pass())))
}

/// One run at a time, since each may start a native search that holds half a gigabyte.
fn run_all(args: &Args, sources: &[anyhow::Result<Source>], cases: &[Case]) -> Vec<Row> {
    let conditions = Conditions { speed: Speed::CPC, time_limit: args.time_limit };
    let (mut progress, mut done, runs) = (Progress::new(), 0, cases.len() * sources.len().max(1));
    let mut row = |program: String, source: Option<&anyhow::Result<Source>>| {
        let run = |case: &Case| {
            progress.show(|| "Running cases".to_owned(), Some(done as f32 / runs as f32));
            done += 1;
            match source {
                None => case.run(None, conditions, &SystemClock),
                Some(Ok(source)) => case.run(Some(&source.file.program), conditions, &SystemClock),
                Some(Err(refusal)) => Err(format!("{refusal:#}")),
            }
        };
        Row { program, results: cases.iter().map(run).collect() }
    };
    if sources.is_empty() {
        return vec![row(String::new(), None)];
    }
    args.programs
        .iter()
        .zip(sources)
        .map(|(path, source)| row(path.display().to_string(), Some(source)))
        .collect()
}

/// The cases to run, and what to call each.
fn read_cases(args: &Args) -> anyhow::Result<(Vec<String>, Vec<Case>)> {
    let names_files = args.programs.is_empty() || args.files.len() > 1;
    let mut chosen = Vec::new();
    for path in &args.files {
        let stem = path.file_stem().unwrap_or_default().display();
        for case in cases::read(path)?.into_iter().filter(|case| case.name().contains(&args.only)) {
            chosen.push((
                if names_files { format!("{stem}/{}", case.name()) } else { case.name().into() },
                case,
            ));
        }
    }
    ensure!(!chosen.is_empty(), "no case has `{}` in its name", args.only);
    Ok(chosen.into_iter().unzip())
}

/// A file that is not there is the marker's mistake, and stops everything. One that is no program only fails.
fn load(path: &Path) -> anyhow::Result<anyhow::Result<Source>> {
    match Source::load(path) {
        Err(missing) if !path.exists() => Err(missing),
        loaded => Ok(loaded.inspect(Source::show_warnings)),
    }
}
