//! A program that has been typed in outlasts any end of the process.

use std::fs;

use locobas_tests::{Sandbox, eventually, signal};

use super::{F1, Terminal};
use crate::sandbox;

const OFFER: &str = "You have an unsaved program";

/// The listings of the programs in the state folder, in order.
fn kept(sandbox: &Sandbox) -> Vec<String> {
    let paths = fs::read_dir(sandbox.state_folder().join("unsaved"))
        .into_iter()
        .flatten()
        .map(|it| it.unwrap().path());
    let programs = paths.filter(|path| path.extension().is_some_and(|extension| extension == "bas"));
    let mut listings: Vec<_> =
        programs.map(|path| sandbox.run(&["list", path.to_str().unwrap()]).stdout).collect();
    listings.sort();
    listings
}

fn at_ready() -> Terminal {
    let mut terminal = Terminal::start(30, "10 REM another", &["--terminal"]);
    terminal.wait_for("Ready");
    terminal
}

#[test]
fn work_is_offered_at_the_next_start_however_the_run_ends() {
    for ending in ["ctrl-d", "TERM", "KILL"] {
        let mut first = at_ready();
        first.type_in("10 PRINT 6*7\r20 END\r");
        eventually("a copy", || kept(&first.sandbox) == ["10 PRINT 6*7\n20 END\n"]);
        match ending {
            "ctrl-d" => _ = first.type_in("\x04"),
            name => signal(first.locobas.process_id().unwrap(), name),
        }
        first.locobas.wait().unwrap();

        let mut second = first.another(&["--terminal"]);
        second
            .wait_for(&format!("{OFFER} of 2 lines"))
            .type_in(F1)
            .type_in("\r")
            .wait_for("Here is your program");
        second.wait_for("20 END").wait_for("Ready").type_in("RUN\r").wait_for(" 42");
        assert_eq!(kept(&second.sandbox).len(), 1, "it is still unsaved");
        second.type_in("SAVE\"answer\"\r");
        eventually("the copy to go", || kept(&second.sandbox).is_empty());
    }
}

#[test]
fn a_line_that_comes_together_with_ctrl_d_is_kept() {
    let mut terminal = at_ready();
    terminal.type_in("10 REM last\r\x04").ends_restored();
    assert_eq!(kept(&terminal.sandbox), ["10 REM last\n"]);
}

#[test]
fn two_runs_at_once_keep_their_own_work_and_offer_neither() {
    let mut first = at_ready();
    first.type_in("10 REM one\r");
    eventually("a copy", || kept(&first.sandbox).len() == 1);
    let mut second = first.another(&["--terminal"]);
    assert!(!second.wait_for("Ready").screen().contents().contains(OFFER));
    second.type_in("10 REM two\rPRINT 6*7\r").wait_for("42").type_in("\x04").ends_restored();
    second.wait_for("kept for next time");
    first.type_in("\x04").ends_restored();
    assert_eq!(kept(&first.sandbox), ["10 REM one\n", "10 REM two\n"]);

    let mut third = first.another(&["--terminal"]);
    third.wait_for(OFFER).type_in(F1).wait_for("All 2 of them").type_in("\x1b[3~").wait_for("Delete again");
    third.type_in("\x1b[3~");
    eventually("one to go", || kept(&third.sandbox).len() == 1);
}

#[test]
fn new_discards_work_but_a_load_or_a_reset_keeps_it() {
    let mut terminal = at_ready();
    for (line, command, expected) in [("a", "NEW", ""), ("b", "LOAD\"p\"", "b"), ("c", "CALL 0", "bc")] {
        let listing = |letter| format!("10 REM {letter}\n");
        terminal.type_in(&format!("10 REM {line}\r"));
        eventually("a copy", || kept(&terminal.sandbox).contains(&listing(line.to_owned())));
        terminal.type_in(&format!("CLS:{command}\r"));
        eventually("a clear screen", || !terminal.screen().contents().contains("10 REM"));
        terminal.wait_for("Ready").type_in("PRINT 6*7\r").wait_for("42");
        assert_eq!(
            kept(&terminal.sandbox),
            expected.chars().map(|it| listing(it.into())).collect::<Vec<_>>()
        );
    }
}

#[test]
fn neither_a_program_that_was_only_run_nor_a_headless_run_is_kept() {
    let mut terminal = Terminal::start(30, "10 POKE &180,65:REM changes itself", &["run", "p.bas"]);
    terminal.wait_for("Ready").type_in("\x04").ends_restored();
    assert!(kept(&terminal.sandbox).is_empty());

    let sandbox = sandbox();
    sandbox.run_with_input(&["--headless"], "10 PRINT 6*7\nRUN\n").prints("42");
    assert_eq!(fs::read_dir(sandbox.state_folder()).unwrap().count(), 0);
}

#[test]
fn a_state_folder_that_cannot_be_written_is_reported() {
    let mut terminal = at_ready();
    fs::write(terminal.sandbox.state_folder().join("unsaved"), "in the way").unwrap();
    terminal.type_in("10 END\r").wait_for("cannot keep a copy of the unsaved program");
}
