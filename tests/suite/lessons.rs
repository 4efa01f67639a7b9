//! The course, followed as a pupil would: through `locobas lesson`, `run`, `test` and `compare`.

use std::fs;
use std::path::PathBuf;

use locobas_programs::{Exercise, LESSONS, Lesson};
use locobas_tests::{Run, Sandbox, data};

use crate::sandbox;

/// For each lesson, keys that take its listing to its end, and something that it prints on the way.
const RUNS: [(&str, &str); LESSONS.len()] = [
    ("", "Six times seven is 42"),
    (r"Ada\r10\r", "That is about 3650 days, Ada."),
    (r"21\r1\r20\r6\r", "Lower.\nYour guess? 6\nWell done!"),
    ("", "passes a million in 20 days."),
    (r"Hal, zoo\r", "In code: IBM, APP"),
    ("", "The wettest day was Thu"),
    ("", "* 12 squared is 144 *"),
    ("", ""),
    ("", "Twinkle"),
    (" x  ", "You tapped 3 times."),
    (r"3\r1\r5\r4\r5\r1\r5\r", "Two litres!"),
    ("", "Use the operators 1 5 4 5 1 5"),
    ("", "There is no 9"),
    (r"XX.OO.X..\r", "\n 6"),
    ("", "Machine code took 0.05 seconds."),
    ("", "6 steps, 13 states"),
    ("", "7 crossings"),
    ("", "astar  ABEF  16 km, 5 states"),
    (r"2\r3\r3\r", "You win!"),
    (r"121212\r", "\n 1"),
];

fn numbered() -> impl Iterator<Item = (usize, &'static Lesson)> {
    (1..).zip(LESSONS)
}

/// A folder that holds the exercise of a lesson, and its model answer as `answer.bas`.
fn desk(number: usize) -> Sandbox {
    let (desk, number) = (sandbox(), number.to_string());
    desk.run(&["lesson", &number, "--to", "."]).exits(0);
    desk.write("answer.bas", desk.run(&["lesson", &number, "--answer"]).exits(0).stdout);
    desk
}

fn mark(desk: &Sandbox, number: usize, program: &str) -> Run {
    desk.run(&["test", &format!("ex{number:02}.cases"), "--program", program, "--time-limit", "600"])
}

#[test]
fn every_listing_runs_to_its_end() {
    for (lesson, (keys, text)) in LESSONS.iter().zip(RUNS) {
        let run = sandbox().run(&["run", lesson.listing.name, "--headless", "--keys", keys]);
        assert_eq!(run.exits(0).prints(text).stderr, "");
    }
}

#[test]
fn the_boat_is_filled_without_a_leak() {
    let inks = "PRINT TEST(300,100);TEST(300,200);TEST(540,320);TEST(100,300)";
    let run =
        sandbox().run(&["run", "lesson-08-graphics", "--headless", "--command", "RUN", "--command", inks]);
    run.exits(0).prints(" 3  2  1  0");
}

/// Each exercise, with the numbers of its lesson and of itself.
fn exercises() -> impl Iterator<Item = (usize, usize, &'static Exercise)> {
    numbered().flat_map(|(lesson, it)| (1..).zip(it.exercises).map(move |(number, it)| (lesson, number, it)))
}

/// The listings under a heading of an exercise's file, with `MERGE start` or `MERGE answer` carried out.
fn listings(lesson: usize, number: usize, heading: &str) -> Vec<String> {
    let Lesson { listing, exercises, .. } = LESSONS[lesson - 1];
    let path = data(&format!("../programs/lessons/{}/exercise-{number}.md", listing.name));
    let file = fs::read_to_string(path).unwrap();
    let section = file.split("\n## ").find_map(|section| section.strip_prefix(heading)).unwrap_or_default();
    let Exercise { start, answer, .. } = exercises[number - 1];
    let merged =
        |block: &str| block.replacen("MERGE start\n", start, 1).replacen("MERGE answer\n", answer, 1);
    section.split("```basic\n").skip(1).map(|block| merged(block.split("```").next().unwrap())).collect()
}

/// Marks some listings for each exercise, and reports every one that does not get the exit code.
fn assert_marks(code: i32, listings: impl Fn(usize, usize, &Exercise) -> Vec<String>) {
    let (desk, mut wrong) = (sandbox(), String::new());
    for (lesson, number, exercise) in exercises() {
        let listings = listings(lesson, number, exercise);
        assert!(!listings.is_empty(), "exercise {number} of lesson {lesson} has no such listing");
        for listing in listings {
            let arguments = ["lesson", &lesson.to_string(), &number.to_string(), "--mark", "mine.bas"];
            let run = desk.write("mine.bas", &listing).run(&arguments);
            if run.code != Some(code) {
                wrong += &format!("\nLesson {lesson}. {}{}", run.stdout, run.stderr);
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn every_model_answer_passes() {
    assert_marks(0, |_, _, exercise| vec![exercise.answer.to_owned()]);
}

#[test]
fn every_honest_answer_in_another_style_passes() {
    assert_marks(0, |lesson, number, _| listings(lesson, number, "Another answer\n"));
}

#[test]
fn every_starting_file_fails() {
    assert_marks(1, |_, _, exercise| vec![exercise.start.to_owned()]);
}

#[test]
fn every_cheat_fails() {
    assert_marks(1, |lesson, number, _| listings(lesson, number, "Cheats\n"));
}

#[test]
fn every_lesson_has_three_exercises_with_hints_that_fit_a_terminal() {
    assert!(LESSONS.iter().all(|lesson| lesson.exercises.len() >= 3));
    for (lesson, number, exercise) in exercises() {
        assert!(exercise.hints().count() >= 2, "exercise {number} of lesson {lesson}");
        let prose = exercise.hints().chain([exercise.task]).flat_map(str::lines);
        assert!(prose.filter(|line| !line.starts_with("    ")).all(|line| line.chars().count() <= 80));
    }
}

#[test]
fn the_files_of_the_main_exercise_are_marked_by_test_too() {
    for number in [4, 13] {
        let desk = desk(number);
        mark(&desk, number, "answer.bas").exits(0);
        mark(&desk, number, &format!("ex{number:02}.bas")).exits(1).prints("FAIL");
    }
}

#[test]
fn hints_come_one_at_a_time() {
    let desk = sandbox();
    let ask = || desk.run(&["lesson", "4", "2", "--hint"]).exits(0);
    assert!(!ask().prints("Hint 1 of 3").stdout.contains("Hint 2"));
    assert!(!ask().prints("Hint 2 of 3").stdout.contains("Hint 3"));
    for _ in 0..2 {
        ask().prints("total=total+n*n").prints("locobas lesson 4 2 --answer");
    }
    assert!(!desk.run(&["lesson", "4", "--hint"]).prints("A staircase").stdout.contains("Hint 2"));
}

#[test]
fn what_is_done_is_remembered_until_it_is_forgotten() {
    let desk = desk(4);
    let failed = desk.run(&["lesson", "4", "--mark"]).exits(1).prints("FAIL  three rows\n        typed: 3");
    failed.prints("FAIL  another staircase\n  pass");
    desk.run(&["lesson"]).prints("0/3 done  Loops");

    desk.run(&["lesson", "4", "--mark", "answer.bas"]).exits(0).prints("Next: locobas lesson 4 2");
    desk.run(&["lesson"]).prints("1/3 done  Loops").prints("Next: locobas lesson 1\n");
    desk.run(&["lesson", "4"]).prints("1. A staircase of stars (done)").prints("## Exercise 2: ");
    desk.write("ex04-3.bas", LESSONS[3].exercises[2].answer);
    desk.run(&["lesson", "4", "--mark", "ex04-3.bas"]).exits(0).prints("Next: locobas lesson 5\n");

    desk.run(&["lesson", "4", "1", "--forget"]).exits(0);
    desk.run(&["lesson", "4"]).prints("stars\n2. ").prints("3. Hailstones (done)");
}

fn record(desk: &Sandbox) -> PathBuf {
    fs::create_dir_all(desk.state_folder()).unwrap();
    desk.state_folder().join("lessons.json")
}

#[test]
fn a_stored_record_is_read() {
    let desk = sandbox();
    fs::copy(data("stored/0.2/lessons.json"), record(&desk)).unwrap();
    desk.run(&["lesson"]).exits(0).prints("1/3 done  Lines, PRINT").prints("Next: locobas lesson 1 2");
    desk.run(&["lesson", "1", "--hint"]).prints("Hint 2 of 3");
}

#[test]
fn a_record_that_cannot_be_read_is_reported_and_kept() {
    let desk = desk(1);
    for (text, cause) in [(r#"{"version": 2, "exercises": []}"#, "its version is 2"), ("{", "line 1")] {
        fs::write(record(&desk), text).unwrap();
        let run = desk.run(&["lesson", "1", "--mark", "answer.bas"]);
        run.exits(0).complains(cause).complains("will not be remembered");
        assert_eq!(fs::read_to_string(record(&desk)).unwrap(), text);
    }
}

#[test]
fn a_missing_exercise_or_file_is_explained() {
    sandbox().run(&["lesson", "4", "9"]).exits(2).complains("the exercises 1 to 3");
    sandbox().run(&["lesson", "4", "2", "--mark"]).exits(2).complains("there is no ex04-2.bas");
}

#[test]
fn check_finds_no_error_in_a_built_in_program_or_an_exercise() {
    let to_be_mended = [LESSONS[12].start, LESSONS[12].exercises[0].start];
    let built_in = locobas_programs::all().map(|program| program.text);
    let exercises = exercises().flat_map(|(_, _, exercise)| [exercise.start, exercise.answer]);
    let sandbox = sandbox();
    for text in built_in.chain(exercises) {
        sandbox
            .write("program.bas", text)
            .run(&["check", "program.bas"])
            .exits(to_be_mended.contains(&text).into());
    }
}

#[test]
fn check_points_at_the_bug_in_the_warm_up() {
    let findings = sandbox().run(&["check", "lesson-13-mending", "--json"]).json();
    assert_eq!(
        (findings[0]["line"].as_u64(), findings[0]["code"].as_str()),
        (Some(50), Some("stranded-next"))
    );
}

#[test]
fn the_mending_exercise_fails_while_any_one_misprint_is_left() {
    let (desk, Lesson { start, answer, .. }) = (desk(13), LESSONS[12]);
    let patches: Vec<_> = start.lines().zip(answer.lines()).filter(|(old, new)| old != new).collect();
    assert_eq!(patches.len(), 11);
    for (misprinted, mended) in patches {
        desk.write("nearly.bas", answer.replacen(mended, misprinted, 1));
        assert_eq!(mark(&desk, 13, "nearly.bas").code, Some(1), "{misprinted}");
    }
}

#[test]
fn the_last_answer_is_perfect_where_the_1986_listing_is_not() {
    let players =
        desk(14).run(&["compare", "tictactoe", "tictactoe", "answer.bas", "--json"]).exits(0).json();
    let score =
        |player: usize| ["optimal", "positions"].map(|field| players[player][field].as_u64().unwrap());
    assert_eq!([score(0), score(1)], [[84, 86], [4520, 4520]]);
}

#[test]
fn every_page_quotes_its_own_listing_and_says_how_to_go_on() {
    for (number, Lesson { listing, .. }) in numbered() {
        assert!(listing.name.starts_with(&format!("lesson-{number:02}-")));
        let quoted: String = listing.text.lines().map(|line| format!("    {line}\n")).collect();
        (sandbox().run(&["lesson", listing.name]).exits(0))
            .prints(&format!("# Lesson {number}: "))
            .prints(&format!("\n\n{quoted}\n"))
            .prints(&format!("`locobas run {}`", listing.name))
            .prints(&format!("locobas lesson {number} 1 --to ."));
    }
}

#[test]
fn a_lesson_is_found_by_its_number_or_its_topic() {
    sandbox().run(&["lesson"]).exits(0).prints(" 4  loops ");
    for name in ["4", "04", "Loops"] {
        sandbox().run(&["lesson", name]).exits(0).prints("# Lesson 4: Loops");
    }
    for name in ["0", "99", "knitting"] {
        sandbox().run(&["lesson", name]).exits(2).complains("`locobas lesson` lists them");
    }
}

#[test]
fn handing_out_again_keeps_the_work_and_supplies_what_is_missing() {
    let desk = sandbox();
    desk.write("class/ex02.bas", "10 REM mine");
    desk.run(&["lesson", "2", "--to", "class"]).exits(0).prints("Kept your class");
    assert_eq!(desk.text("class/ex02.bas"), "10 REM mine");
    assert_eq!(desk.text("class/ex02.cases"), LESSONS[1].cases);
    desk.run(&["lesson", "2", "--to", "class/ex02.bas"]).exits(2).complains("cannot make the folder");
}

#[test]
fn an_exercise_can_be_done_at_the_prompt_and_saved() {
    let desk = desk(1);
    let typed = [r#"30 PRINT "Hours:";7*24"#, r#"40 PRINT "Minutes:";7*24*60"#, r#"SAVE "ex01.bas",A"#];
    let mut arguments = vec!["run", "ex01.bas", "--headless"];
    arguments.extend(typed.iter().flat_map(|line| ["--command", line]));
    desk.run(&arguments).exits(0);
    mark(&desk, 1, "ex01.bas").exits(0);
}
