//! The course, followed as a pupil would: through `locobas lesson`, `run`, `test` and `compare`.

use locobas_programs::{LESSONS, Lesson};
use locobas_tests::{Run, Sandbox};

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

#[test]
fn every_model_answer_passes_and_every_starting_file_fails() {
    for (number, _) in numbered() {
        let desk = desk(number);
        mark(&desk, number, "answer.bas").exits(0);
        mark(&desk, number, &format!("ex{number:02}.bas")).exits(1).prints("FAIL");
    }
}

#[test]
fn check_finds_no_error_in_a_built_in_program_or_an_exercise() {
    let misprinted = locobas_programs::find("tictactoe-published").unwrap().text;
    let built_in = locobas_programs::all().map(|program| program.text);
    let exercises = LESSONS.iter().flat_map(|lesson| [lesson.start, lesson.answer]);
    let sandbox = sandbox();
    for text in built_in.chain(exercises) {
        sandbox.write("program.bas", text).run(&["check", "program.bas"]).exits((text == misprinted).into());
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
fn every_page_quotes_its_own_listing_and_names_its_own_files() {
    for (number, Lesson { listing, .. }) in numbered() {
        assert!(listing.name.starts_with(&format!("lesson-{number:02}-")));
        let quoted: String = listing.text.lines().map(|line| format!("    {line}\n")).collect();
        (sandbox().run(&["lesson", listing.name]).exits(0))
            .prints(&format!("# Lesson {number}: "))
            .prints(&format!("\n\n{quoted}\nRun it with `locobas run {}`", listing.name))
            .prints(&format!("locobas lesson {number} --to ."))
            .prints(&format!("locobas test ex{number:02}.cases --program ex{number:02}.bas"));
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
