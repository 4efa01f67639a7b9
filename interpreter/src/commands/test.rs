//! `locobas test`: runs case files, or marks programs against them.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use locobas_machine::Micros;
use rayon::prelude::*;

use crate::atomic_file::{self, AtomicFile, cannot_write};
use crate::cases::Case;
use crate::cases::marks::{Marks, Row};
use crate::host;
use crate::source::Source;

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
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = host::parse_seconds)]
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

    let time_limit = Duration::from_micros(args.time_limit);
    let mark = |(path, source): (&PathBuf, &anyhow::Result<Source>)| {
        let run = |case: &Case| match source {
            Ok(source) => case.run_with(&source.program, time_limit),
            Err(refusal) => Err(format!("{refusal:#}")),
        };
        Row { program: path.display().to_string(), results: cases.par_iter().map(run).collect() }
    };
    let rows = if sources.is_empty() {
        vec![Row {
            program: String::new(),
            results: cases.par_iter().map(|case| case.run(time_limit)).collect(),
        }]
    } else {
        args.programs.par_iter().zip(&sources).map(mark).collect()
    };
    let marks = Marks { cases: names, rows };
    if sources.is_empty() {
        marks.print_failures()
    } else {
        marks.print_table()
    }
    if let Some(path) = &args.csv {
        atomic_file::write(path, &marks.to_csv()?).with_context(|| cannot_write(path))?;
    }
    Ok(ExitCode::from(u8::from(!marks.all_pass())))
}

/// The cases to run, and what to call each.
fn read_cases(args: &Args) -> anyhow::Result<(Vec<String>, Vec<Case>)> {
    let names_files = args.programs.is_empty() || args.files.len() > 1;
    let mut chosen = Vec::new();
    for path in &args.files {
        let stem = path.file_stem().unwrap_or_default().display();
        for case in Case::read_all(path)?.into_iter().filter(|case| case.name().contains(&args.only)) {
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
