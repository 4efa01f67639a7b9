//! What a pupil does with one exercise: reads it, fetches it, asks for a hint, and has it marked.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use locobas_machine::{Micros, Speed};
use locobas_programs::{Exercise, Lesson};
use locobas_workbench::marking::{Case, Conditions};

use super::record::Record;
use crate::atomic_file::cannot_write;
use crate::clock::SystemClock;
use crate::output;
use crate::source::Source;

/// The host's time that one case may take. Each case's own limit, in machine time, ends a loop far sooner.
const TIME_LIMIT: Micros = 600_000_000;

/// An exercise, and its place in the course.
pub(super) struct Numbered {
    pub(super) lesson_number: usize,
    pub(super) number: usize,
    pub(super) lesson: &'static Lesson,
    pub(super) exercise: &'static Exercise,
}

impl Numbered {
    pub(super) fn all(lesson_number: usize, lesson: &'static Lesson) -> Vec<Self> {
        (1..)
            .zip(lesson.exercises)
            .map(|(number, exercise)| Self { lesson_number, number, lesson, exercise })
            .collect()
    }

    pub(super) fn place(&self) -> (usize, usize) {
        (self.lesson_number, self.number)
    }

    pub(super) fn command(&self) -> String {
        format!("locobas lesson {} {}", self.lesson_number, self.number)
    }

    /// The name is short enough for SAVE to use.
    fn file(&self, extension: &str) -> String {
        let part = if self.number == self.lesson.main_exercise {
            String::new()
        } else {
            format!("-{}", self.number)
        };
        format!("ex{:02}{part}.{extension}", self.lesson_number)
    }

    /// Whether a file has the name that this exercise is handed out under.
    pub(super) fn owns(&self, path: &Path) -> bool {
        path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(self.file("bas")))
    }

    pub(super) fn print(&self) {
        let (Exercise { title, task, .. }, command, file) = (self.exercise, self.command(), self.file("bas"));
        output::print(format_args!("## Exercise {}: {title}\n\n{task}\n\nIn a terminal:\n", self.number));
        for (line, purpose) in [
            (format!("{command} --to ."), format!("get {file}")),
            (format!("locobas run {file}"), "try it".to_owned()),
            (format!("{command} --mark"), "mark it".to_owned()),
            (format!("{command} --hint"), "ask for a hint".to_owned()),
            (format!("{command} --answer"), "if you are still stuck".to_owned()),
        ] {
            output::print(format_args!("    {line:<32}# {purpose}"));
        }
        output::print(format_args!(
            "\nChange {file} in any text editor. Or run it, change it at the `Ready`\n\
             prompt, and keep your work with `SAVE \"{file}\",A` before you leave.\n\
             To ask about any word, try `locobas explain PRINT`."
        ));
    }

    pub(super) fn hand_out(&self, folder: &Path) -> anyhow::Result<()> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        for (extension, text) in [("bas", self.exercise.start), ("cases", self.exercise.cases)] {
            let path = folder.join(self.file(extension));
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
        Ok(())
    }

    /// Prints the hints that have been asked for before, and one more.
    pub(super) fn hint(&self, record: &mut Record) {
        let count = self.exercise.hints().count();
        let shown = record.hints_shown(self).saturating_add(1).min(count);
        output::print(format_args!("Exercise {}: {}", self.number, self.exercise.title));
        for (number, hint) in (1..=shown).zip(self.exercise.hints()) {
            output::print(format_args!("\nHint {number} of {count}:\n  {hint}"));
        }
        if shown == count {
            output::print(format_args!(
                "\nThat is the last. For the model answer: {} --answer",
                self.command()
            ));
        }
        record.update(self, |entry| entry.hints = shown);
    }

    pub(super) fn mark(&self, file: Option<PathBuf>, record: &mut Record) -> anyhow::Result<ExitCode> {
        let path = file.unwrap_or_else(|| self.file("bas").into());
        ensure!(
            path.exists(),
            "there is no {}: `{} --to .` makes a file to start from",
            path.display(),
            self.command()
        );
        let source = Source::load(&path)?;
        source.show_warnings();
        let cases = Case::parse_all(self.exercise.cases, &|_, name| {
            bail!("an exercise cannot name the file {name}")
        })?;

        output::print(format_args!("Exercise {}: {}\n", self.number, self.exercise.title));
        let conditions = Conditions { speed: Speed::CPC, time_limit: TIME_LIMIT };
        let mut passed = 0;
        for case in &cases {
            let result = case.run(Some(&source.file.program), conditions, &SystemClock);
            passed += usize::from(result.is_ok());
            print_result(case, result);
        }
        output::print(format_args!("\n{passed} of {} cases pass.", cases.len()));
        if passed < cases.len() {
            output::print(format_args!(
                "To look for slips: locobas check {}",
                output::escape(&path.to_string_lossy())
            ));
            output::print(format_args!("For a hint: {} --hint", self.command()));
            return Ok(ExitCode::FAILURE);
        }
        record.update(self, |entry| entry.done = true);
        super::print_next(record, Some(self));
        Ok(ExitCode::SUCCESS)
    }
}

fn print_result(case: &Case, result: Result<(), String>) {
    output::print(format_args!("  {}  {}", if result.is_ok() { "pass" } else { "FAIL" }, case.name()));
    if let Err(difference) = result
        && !case.is_hidden()
    {
        let keys = case.keys_text();
        if !keys.is_empty() {
            output::print(format_args!("        typed: {}", output::escape(&keys.replace('\n', " "))));
        }
        output::print(format_args!("        {}", output::escape(&difference)));
    }
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(text.as_bytes());
    if written.is_err() {
        // The next attempt would take half a file for the pupil's work.
        let _ = fs::remove_file(path);
    }
    written
}
