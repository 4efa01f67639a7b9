//! `locobas lesson`: the course's index, a lesson's page, and its exercises with their hints and marks.

mod exercise;
mod record;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use locobas_programs::{LESSONS, Lesson};

use crate::output;
use exercise::Numbered;
use record::Record;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("action").args(["to", "answer", "hint", "mark", "forget"]))]
pub(crate) struct Args {
    /// The lesson's number, topic or name, such as 4 or loops. Without it, the lessons are listed
    #[arg(value_name = "LESSON", value_parser = find)]
    lesson: Option<(usize, &'static Lesson)>,
    /// The number of one of its exercises
    #[arg(value_name = "EXERCISE")]
    exercise: Option<usize>,
    /// Put each exercise's starting file and case file in this folder. No file is ever replaced
    #[arg(long, value_name = "FOLDER", requires = "lesson")]
    to: Option<PathBuf>,
    /// Show one more hint
    #[arg(long, requires = "lesson")]
    hint: bool,
    /// Mark your answer, and remember it if it passes [default: the file that --to made, in this folder]
    #[arg(long, value_name = "FILE", requires = "lesson")]
    mark: Option<Option<PathBuf>>,
    /// Print the model answer
    #[arg(long, requires = "lesson")]
    answer: bool,
    /// Forget what is done, and the hints shown, in this lesson or exercise
    #[arg(long, requires = "lesson")]
    forget: bool,
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let Some((number, lesson)) = args.lesson else {
        print_index(&Record::load());
        return Ok(ExitCode::SUCCESS);
    };
    let all = Numbered::all(number, lesson);
    let named = args.exercise.map(|wanted| {
        let found = all.iter().find(|exercise| exercise.number == wanted);
        found.with_context(|| format!("lesson {number} has the exercises 1 to {}", all.len()))
    });
    let named = named.transpose()?;
    let chosen = named.map_or(&all[..], std::slice::from_ref);

    if args.answer {
        output::print(named.unwrap_or(&all[lesson.main_exercise - 1]).exercise.answer.trim_end());
        return Ok(ExitCode::SUCCESS);
    }
    let mut record = Record::load();
    // With none named, the pupil is taken to be at the first that is not done.
    let current =
        chosen.iter().find(|exercise| !record.is_done(exercise)).unwrap_or(&chosen[chosen.len() - 1]);
    if let Some(folder) = &args.to {
        chosen.iter().try_for_each(|exercise| exercise.hand_out(folder))?;
        output::print(format_args!("To mark your work, in that folder: {} --mark", current.command()));
    } else if let Some(file) = args.mark {
        let current =
            file.as_deref().and_then(|file| chosen.iter().find(|it| it.owns(file))).unwrap_or(current);
        return current.mark(file, &mut record);
    } else if args.hint {
        current.hint(&mut record);
    } else if args.forget {
        record.forget(chosen)?;
    } else {
        if named.is_none() {
            print_page(lesson, &all, &record);
        }
        current.print();
    }
    Ok(ExitCode::SUCCESS)
}

fn numbered() -> impl Iterator<Item = (usize, &'static Lesson)> {
    (1..).zip(LESSONS)
}

fn topic(lesson: &Lesson) -> &'static str {
    lesson.listing.name.splitn(3, '-').last().unwrap_or_default()
}

fn find(wanted: &str) -> Result<(usize, &'static Lesson), String> {
    numbered()
        .find(|&(number, lesson)| {
            wanted.parse() == Ok(number)
                || [topic(lesson), lesson.listing.name].iter().any(|name| name.eq_ignore_ascii_case(wanted))
        })
        .ok_or_else(|| format!("the lessons are 1 to {}, and `locobas lesson` lists them", LESSONS.len()))
}

/// The first exercise of the course that is not done, after `last` if any of those is left.
fn next_exercise(record: &Record, last: Option<&Numbered>) -> Option<Numbered> {
    let course = numbered().flat_map(|(number, lesson)| Numbered::all(number, lesson));
    course
        .filter(|it| !record.is_done(it))
        .min_by_key(|it| last.is_some_and(|last| it.place() < last.place()))
}

fn print_next(record: &Record, last: Option<&Numbered>) {
    output::print(match next_exercise(record, last) {
        Some(next) if next.number == 1 => format!("Next: locobas lesson {}", next.lesson_number),
        Some(next) => format!("Next: {}", next.command()),
        None => "You have done the whole course.".to_owned(),
    });
}

fn print_index(record: &Record) {
    let width = LESSONS.iter().map(|lesson| topic(lesson).len()).max().unwrap_or(0);
    for (number, lesson) in numbered() {
        let done = Numbered::all(number, lesson).iter().filter(|exercise| record.is_done(exercise)).count();
        let (topic, count, description) = (topic(lesson), lesson.exercises.len(), lesson.listing.description);
        output::print(format_args!("{number:2}  {topic:width$}  {done}/{count} done  {description}"));
    }
    output::print("");
    print_next(record, None);
}

fn print_page(lesson: &Lesson, exercises: &[Numbered], record: &Record) {
    output::print(lesson.page);
    output::print(format_args!("Run the lesson's program with `locobas run {}`.\n", lesson.listing.name));
    output::print("## Exercises\n");
    for exercise in exercises {
        let state = if record.is_done(exercise) { " (done)" } else { "" };
        output::print(format_args!("{}. {}{state}", exercise.number, exercise.exercise.title));
    }
    output::print("");
}
