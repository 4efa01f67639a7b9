//! The debugger, through a pseudo-terminal.

use locobas_tests::eventually;

use crate::sandbox;
use crate::terminal::Terminal;

const STEP: &str = "\x1b[C";
const BACK: &str = "\x1b[D";
const DOWN: &str = "\x1b[B";
const F7: &str = "\x1b[18~";
const F8: &str = "\x1b[19~";
const F9: &str = "\x1b[20~";

#[track_caller]
fn wait_until_gone(terminal: &Terminal, text: &str) {
    eventually(&format!("{text} to go"), || !terminal.screen().contents().contains(text));
}

#[test]
fn a_learner_types_an_answer_meets_an_error_and_steps_back_from_it() {
    let listing =
        "10 DIM v(3):INPUT n\n20 FOR i=1 TO n:GOSUB 40:NEXT\n30 END\n40 PRINT i*111:v(i)=i*i:RETURN";
    let mut terminal = Terminal::start(30, listing, &["debug", "p.bas"]);
    terminal.wait_for("Paused in line 10").wait_for("← back").type_in(STEP).wait_for("v(0..3) = 0 0 0 0");
    terminal.type_in("r").wait_for("Waiting for you to type in line 10").type_in("5\r");
    terminal.wait_for("Subscript out of range in 40").wait_for("v(4) is not within v(3)").wait_for("444");
    terminal.wait_for("v(0..3) = 0 1 4 9").wait_for("GOSUB returns to 20").wait_for("FOR i=4 TO 5");
    terminal.type_in(BACK).type_in(BACK).wait_for("2 steps back");
    wait_until_gone(&terminal, "444");
    terminal.wait_for("333").type_in(STEP).wait_for("444").type_in("\x04");
    assert_eq!(terminal.ends_restored().exit_code(), 1);
}

#[test]
fn a_replay_writes_no_file_and_prints_nothing_again() {
    let listing = "10 OPENOUT \"f.txt\":PRINT #9,1:CLOSEOUT\n20 PRINT #8,\"once\"\n30 a=1\n40 a=2";
    let mut terminal =
        Terminal::start(24, listing, &["debug", "p.bas", "--printer", "paper", "--speed", "max"]);
    terminal.wait_for("Paused").type_in(&DOWN.repeat(2)).type_in("br").wait_for("breakpoint in line 30");
    let files = || std::fs::read_dir(terminal.sandbox.path("")).unwrap().map(|file| file.unwrap().path());
    let written =
        files().find(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"))).unwrap();
    std::fs::remove_file(&written).unwrap();
    terminal.type_in("u").wait_for("as far back").type_in("r").wait_for("breakpoint in line 30");
    terminal.type_in("wa\rr").wait_for("Line 30 has changed a from 0 to 1").type_in("\x04").ends_restored();
    assert!(!written.exists());
    assert_eq!(terminal.sandbox.text("paper"), "once\n");
}

#[test]
fn a_key_opens_it_on_a_running_program_and_closes_it() {
    let listing = "10 PRINT \"go\"\n20 k$=INKEY$:IF k$=\"\" THEN 20\n30 PRINT ASC(k$)*2:GOTO 20";
    let mut terminal = Terminal::start(24, listing, &["run", "p.bas", "--speed", "max"]);
    terminal.wait_for("go").type_in(F9).wait_for("Paused in line 20");
    terminal.type_in("kx").wait_for("keyboard's buffer").type_in(F7).wait_for("Slow motion").type_in(F7);
    terminal.wait_for("240").type_in(F8).wait_for("Paused").type_in(F9);
    wait_until_gone(&terminal, "Listing");
    terminal.type_in("y").wait_for("242");
}

#[test]
fn a_saved_file_restarts_it_with_the_same_breakpoints() {
    let mut terminal = Terminal::start(24, "10 a=1\n20 b=2", &["debug", "p.bas", "--watch"]);
    terminal.wait_for("Paused").type_in(DOWN).type_in("b").wait_for("has a breakpoint");
    terminal.sandbox.write("p.bas", "5 z=6*7\n20 b=2");
    terminal.wait_for("Paused in line 5").type_in("r").wait_for("Paused in line 20").wait_for("z = 42");
}

#[test]
fn a_trace_and_a_profile_wait_until_the_terminal_is_free() {
    let mut terminal = Terminal::start(24, "10 a=6*7", &["run", "p.bas", "--trace", "--profile"]);
    terminal.wait_for("Ready");
    assert!(!terminal.screen().contents().contains("a = 42"));
    terminal.type_in("\x04").ends_restored();
    terminal.wait_for("[10] a=6*7").wait_for("a = 42").wait_for("CPC seconds");
}

#[test]
fn with_no_screen_it_points_to_the_trace() {
    sandbox()
        .run(&["debug", "tictactoe"])
        .exits(2)
        .complains("needs a window or a terminal")
        .complains("--trace");
}
