//! `locobas lesson`: the course's index, a lesson's page, its exercise and its model answer.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use locobas_programs::{LESSONS, Lesson};

use crate::atomic_file::cannot_write;
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The lesson's number, topic or name, such as 4 or loops. Without it, the lessons are listed
    #[arg(value_name = "LESSON", value_parser = find)]
    lesson: Option<(usize, &'static Lesson)>,
    /// Put the exercise's starting file and case file in this folder. No file is ever replaced
    #[arg(long, value_name = "FOLDER", requires = "lesson")]
    to: Option<PathBuf>,
    /// Print the model answer to the exercise
    #[arg(long, requires = "lesson", conflicts_with = "to")]
    answer: bool,
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    match (args.lesson, args.to) {
        (None, _) => print_index(),
        (Some((number, lesson)), Some(folder)) => hand_out(number, lesson, &folder)?,
        (Some((_, lesson)), None) => {
            output::print(if args.answer { lesson.answer } else { lesson.page }.trim_end());
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn numbered() -> impl Iterator<Item = (usize, &'static Lesson)> {
    (1..).zip(LESSONS)
}

fn topic(lesson: &Lesson) -> &'static str {
    lesson.listing.name.rsplit('-').next().unwrap_or_default()
}

fn find(wanted: &str) -> Result<(usize, &'static Lesson), String> {
    numbered()
        .find(|&(number, lesson)| {
            wanted.parse() == Ok(number)
                || [topic(lesson), lesson.listing.name].iter().any(|name| name.eq_ignore_ascii_case(wanted))
        })
        .ok_or_else(|| format!("the lessons are 1 to {}, and `locobas lesson` lists them", LESSONS.len()))
}

fn print_index() {
    let width = LESSONS.iter().map(|lesson| topic(lesson).len()).max().unwrap_or(0);
    for (number, lesson) in numbered() {
        output::print(format_args!("{number:2}  {:width$}  {}", topic(lesson), lesson.listing.description));
    }
    output::print("\nTo read the first: locobas lesson 1");
}

fn hand_out(number: usize, lesson: &Lesson, folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    // The names are short enough for SAVE to use.
    let [program, cases] = ["bas", "cases"].map(|extension| format!("ex{number:02}.{extension}"));
    for (name, text) in [(&program, lesson.start), (&cases, lesson.cases)] {
        let path = folder.join(name);
        let shown = path.display().to_string();
        let shown = output::escape(&shown);
        match write_new(&path, text) {
            Ok(()) => output::print(format_args!("Made {shown}")),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                output::print(format_args!("Kept your {shown}; rename it if you want a fresh one"));
            }
            Err(error) => return Err(error).with_context(|| cannot_write(&path)),
        }
    }
    output::print(format_args!(
        "To mark your work, in that folder: locobas test {cases} --program {program}"
    ));
    Ok(())
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(text.as_bytes());
    if written.is_err() {
        // The next attempt would take half a file for the pupil's work.
        let _ = fs::remove_file(path);
    }
    written
}
