//! `locobas test`: runs case files, marks programs against them, or records a model's answers in one.

mod class;
mod pages;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use locobas_machine::{Micros, Speed};
use locobas_workbench::marking::feedback::PupilPage;
use locobas_workbench::marking::marks::{Marks, Row};
use locobas_workbench::marking::{self, Case, CaseFile, Conditions};
use locobas_workbench::program::ProgramFile;
use locobas_workbench::time::parse_seconds;

use self::pages::Pages;
use super::json;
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
    /// Mark these programs, or all those in a folder: each runs in place of the cases' own listings
    #[arg(long = "program", value_name = "FILE|FOLDER", num_args = 1..)]
    programs: Vec<PathBuf>,
    /// Run only the cases whose name holds this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
    /// Save the marks for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print the marks as JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Write a web page for each pupil into this folder, and index.html for the class
    #[arg(long, value_name = "FOLDER", requires = "programs")]
    feedback: Option<PathBuf>,
    /// Print the case file with its empty checks filled in from this program's runs
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["programs", "only", "csv", "json", "feedback"])]
    record: Option<PathBuf>,
    /// Fail a run that takes this long on the host, whatever its machine time
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = parse_seconds)]
    time_limit: Micros,
}

pub(crate) fn execute(mut args: Args) -> anyhow::Result<ExitCode> {
    // `--program` takes all that follows it, so that a shell pattern can name a whole class.
    args.files.extend(args.programs.extract_if(.., |path| path.extension().is_some_and(|it| it == "cases")));
    ensure!(!args.files.is_empty(), "name a case file, before --program or ending in .cases");
    let conditions = Conditions { speed: Speed::CPC, time_limit: args.time_limit };
    if let Some(model) = &args.record {
        return record(&args.files, model, conditions);
    }
    let files = args.files.iter().map(|path| cases::read(path)).collect::<anyhow::Result<Vec<_>>>()?;
    let mut marks = Marks { cases: chosen_cases(&args, &files)?, rows: Vec::new() };
    let programs = class::programs(&args.programs)?;
    let inputs: Vec<_> = args.files.iter().chain(&programs).map(PathBuf::as_path).collect();
    let pages = args.feedback.as_deref().map(|folder| Pages::prepare(folder, &programs)).transpose()?;
    let page_paths: Vec<_> = pages.iter().flat_map(Pages::paths).collect();
    atomic_file::ensure_distinct(page_paths.iter().chain(&args.csv).map(PathBuf::as_path), &inputs)?;
    if let Some(path) = &args.csv {
        AtomicFile::create(path).with_context(|| cannot_write(path))?;
    }

    let runs = marks.cases.len() * programs.len().max(1);
    let mut marker = Marker { conditions, progress: Progress::new(), done: 0, runs };
    if programs.is_empty() {
        let results = marks.cases.iter().map(|(_, case)| marker.mark(case, None, None)).collect();
        marks.rows.push(Row { program: String::new(), results });
    }
    // One program at a time, so that a class needs no more memory than a pupil.
    for (index, path) in programs.iter().enumerate() {
        let loaded = Source::load(path).inspect(Source::show_warnings).map_err(|error| format!("{error:#}"));
        let file = loaded.as_ref().map(|source| &source.file).map_err(String::as_str);
        let mut page = pages.as_ref().map(|_| PupilPage::default());
        let results = marks.cases.iter().map(|(_, case)| marker.mark(case, Some(file?), page.as_mut()));
        let row = Row { program: path.display().to_string(), results: results.collect() };
        if let Some((pages, page)) = pages.as_ref().zip(page) {
            pages.write_pupil(index, |name| page.finish(name, &marks, &row, file))?;
        }
        marks.rows.push(row);
    }
    drop(marker);

    match (args.json, programs.is_empty()) {
        (true, _) => json::print(&serde_json::to_string_pretty(&marks.to_json())?),
        (false, true) => marks.failure_lines().into_iter().for_each(output::print),
        (false, false) => marks.table_lines().into_iter().for_each(output::print),
    }
    if let Some(path) = &args.csv {
        atomic_file::write(path, &marks.to_csv()?).with_context(|| cannot_write(path))?;
    }
    pages.map(|pages| pages.write_class(&marks)).transpose()?;
    Ok(ExitCode::from(u8::from(!marks.all_pass())))
}

/// Makes the runs one at a time, since each may start a native search that holds half a gigabyte.
struct Marker {
    conditions: Conditions,
    progress: Progress,
    done: usize,
    runs: usize,
}

impl Marker {
    fn mark(
        &mut self,
        case: &Case,
        file: Option<&ProgramFile>,
        page: Option<&mut PupilPage>,
    ) -> Result<(), String> {
        self.progress.show(|| "Running cases".to_owned(), Some(self.done as f32 / self.runs as f32));
        self.done += 1;
        let run = case.attempt(file.map(|file| &file.program), self.conditions, &SystemClock);
        let difference = run.as_ref().map_or_else(|cause| Some(cause.clone()), |run| run.difference());
        if let Some(page) = page {
            page.add(case, run.as_ref().map_err(String::as_str), difference.is_none());
        }
        difference.map_or(Ok(()), Err)
    }
}

/// The cases to run, and what to call each.
fn chosen_cases<'a>(args: &Args, files: &'a [CaseFile]) -> anyhow::Result<Vec<(String, &'a Case)>> {
    let names_files = args.programs.is_empty() || files.len() > 1;
    let mut chosen = Vec::new();
    for (path, file) in args.files.iter().zip(files) {
        let stem = path.file_stem().unwrap_or_default().display();
        for case in file.cases.iter().filter(|case| case.name().contains(&args.only)) {
            chosen.push((
                if names_files { format!("{stem}/{}", case.name()) } else { case.name().into() },
                case,
            ));
        }
    }
    ensure!(!chosen.is_empty(), "no case has `{}` in its name", args.only);
    Ok(chosen)
}

fn record(files: &[PathBuf], model: &Path, conditions: Conditions) -> anyhow::Result<ExitCode> {
    let [path] = files else { anyhow::bail!("--record takes one case file") };
    let model = Source::load(model).inspect(Source::show_warnings)?;
    let recording = cases::with_text(path, |text, attachments| {
        marking::record(text, attachments, &model.file.program, conditions, &SystemClock)
    })?;
    recording.warnings.iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
    // A tab is harmless, and means the same as a space in a listing.
    output::print(recording.text.trim_end_matches('\n').replace('\t', " "));
    Ok(ExitCode::SUCCESS)
}
