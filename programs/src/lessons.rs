//! The course. To add a lesson, make a folder in `lessons/` like the others and give it a row.

use crate::{BuiltIn, Exercise};

/// A listing, the page that explains it, and its exercises.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Lesson {
    /// The listing, named `lesson-NN-topic`.
    pub listing: BuiltIn,
    /// The explanation, in Markdown that also reads well as plain text.
    pub page: &'static str,
    /// The exercises, easiest first.
    pub exercises: &'static [Exercise],
    /// The number, from 1, of the exercise that is meant when none is named.
    pub main_exercise: usize,
    /// The listing from which the pupil starts the main exercise.
    pub start: &'static str,
    /// The model answer to the main exercise.
    pub answer: &'static str,
    /// The case file that marks the main exercise.
    pub cases: &'static str,
}

impl Lesson {
    const fn new(
        listing: BuiltIn,
        page: &'static str,
        exercises: &'static [Exercise],
        main_exercise: usize,
    ) -> Self {
        let Exercise { start, answer, cases, .. } = exercises[main_exercise - 1];
        Self { listing, page, exercises, main_exercise, start, answer, cases }
    }
}

macro_rules! part {
    ($name:literal, $($file:literal),+) => {
        include_str!(concat!("../lessons/", $name, "/", $($file),+))
    };
}

macro_rules! exercise {
    ($name:literal, $number:literal) => {
        Exercise::read(part!($name, "exercise-", $number, ".md"))
    };
}

macro_rules! lesson {
    ($name:literal, $description:literal) => {
        lesson!($name, $description, main = 1)
    };
    ($name:literal, $description:literal, main = $main:literal) => {
        lesson!(
            $name,
            $description,
            main = $main,
            [exercise!($name, 1), exercise!($name, 2), exercise!($name, 3)]
        )
    };
    ($name:literal, $description:literal, main = $main:literal, $exercises:expr) => {
        Lesson::new(
            BuiltIn { name: $name, description: $description, text: part!($name, "listing.bas") },
            part!($name, "README.md"),
            &$exercises,
            $main,
        )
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
        main = 3,
        [
            exercise!("lesson-13-mending", 1),
            exercise!("lesson-13-mending", 2),
            Exercise {
                start: include_str!("../tictactoe-published.bas"),
                answer: include_str!("../tictactoe.bas"),
                ..exercise!("lesson-13-mending", 3)
            },
        ]
    ),
    lesson!("lesson-14-player", "A tic-tac-toe player that beats the 1986 listing", main = 3),
    lesson!("lesson-15-machine-code", "A routine in machine code, timed against BASIC"),
    lesson!("lesson-16-jugs", "Water jugs: describing a problem to the native search"),
    lesson!("lesson-17-river", "A river crossing: choosing states and operators"),
    lesson!("lesson-18-route", "A route with costs and estimates: uniform cost and A*"),
    lesson!("lesson-19-nim", "Nim: describing a game to minimax and alpha-beta"),
    lesson!("lesson-20-connect4", "A Connect Four player to improve"),
];
