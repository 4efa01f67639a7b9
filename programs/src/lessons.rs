//! The course. To add a lesson, make a folder in `lessons/` like the others and give it a row.

use crate::BuiltIn;

/// A listing, the page that explains it, and an exercise.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Lesson {
    /// The listing, named `lesson-NN-topic`.
    pub listing: BuiltIn,
    /// The explanation, in Markdown that also reads well as plain text.
    pub page: &'static str,
    /// The listing from which the pupil starts.
    pub start: &'static str,
    /// The model answer.
    pub answer: &'static str,
    /// The case file that marks the exercise.
    pub cases: &'static str,
}

macro_rules! part {
    ($name:literal, $file:literal) => {
        include_str!(concat!("../lessons/", $name, "/", $file))
    };
}

macro_rules! lesson {
    ($name:literal, $description:literal) => {
        lesson!($name, $description, "start.bas", "answer.bas")
    };
    ($name:literal, $description:literal, $start:literal, $answer:literal) => {
        Lesson {
            listing: BuiltIn { name: $name, description: $description, text: part!($name, "listing.bas") },
            page: part!($name, "README.md"),
            start: part!($name, $start),
            answer: part!($name, $answer),
            cases: part!($name, "exercise.cases"),
        }
    };
}

/// The lessons in order, from lesson 1.
pub const LESSONS: &[Lesson] = &[
    lesson!("lesson-01-print", "Lines, PRINT and sums"),
    lesson!("lesson-02-variables", "Variables and INPUT"),
    lesson!("lesson-03-decisions", "Decisions with IF, and a guessing game"),
    lesson!("lesson-04-loops", "Loops with FOR and WHILE"),
    lesson!("lesson-05-strings", "Strings, and a secret code"),
    lesson!("lesson-06-arrays", "Arrays and DATA"),
    lesson!("lesson-07-subroutines", "Subroutines and functions"),
    lesson!("lesson-08-graphics", "Lines, inks and FILL"),
    lesson!("lesson-09-sound", "Notes, chords and envelopes"),
    lesson!("lesson-10-timers", "Timers, and keys that do not wait"),
    lesson!("lesson-11-states", "States, operators and preconditions"),
    lesson!("lesson-12-search", "Breadth-first search, in BASIC and native"),
    lesson!(
        "lesson-13-mending",
        "Mending the 1986 listing with check and debug",
        "../../tictactoe-published.bas",
        "../../tictactoe.bas"
    ),
    lesson!("lesson-14-player", "A tic-tac-toe player that beats the 1986 listing"),
];
