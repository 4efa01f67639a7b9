//! `--watch`, headless.

use std::fs::{self, File};
use std::process::Stdio;

use locobas_tests::{Running, Sandbox, eventually};

use crate::sandbox;

/// Both streams go to `log`. Standard input stays open and silent.
fn watch(sandbox: &Sandbox, program: &str) -> Running {
    let log = File::create(sandbox.path("log")).unwrap();
    let mut command = sandbox.command(&["run", program, "--headless", "--watch"]);
    Running(command.stdin(Stdio::piped()).stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap())
}

#[track_caller]
fn wait_for(sandbox: &Sandbox, text: &str) {
    eventually(text, || sandbox.text("log").contains(text));
}

#[test]
fn each_way_of_saving_runs_the_program_afresh_whatever_it_was_doing() {
    let sandbox = sandbox();
    let _locobas = watch(sandbox.write("p.bas", "10 a=5:PRINT \"ended\""), "p.bas");
    wait_for(&sandbox, "ended");
    sandbox.write("p.bas", "10 PRINT \"looping\";a\n20 GOTO 20");
    wait_for(&sandbox, "reloaded p.bas\nlooping 0");
    fs::rename(sandbox.write("new", "10 INPUT \"asking\";a").path("new"), sandbox.path("p.bas")).unwrap();
    wait_for(&sandbox, "asking");
    sandbox.write("p.bas", "70000 PRINT");
    wait_for(&sandbox, "still watching");
    fs::remove_file(sandbox.path("p.bas")).unwrap();
    wait_for(&sandbox, "p.bas has gone; still watching");
    sandbox.write("p.bas", "10 ERROR 5");
    wait_for(&sandbox, "Improper argument in 10");
    sandbox.write("p.bas", "10 PRINT \"mended\"");
    wait_for(&sandbox, "mended");
}

#[test]
fn a_program_that_saves_itself_is_not_run_again() {
    let sandbox = sandbox();
    sandbox.write("p.bas", "10 SAVE \"p.bas\",A:PRINT \"ran\"");
    let run = sandbox.run(&["run", "p.bas", "--headless", "--watch", "--speed", "max", "--max-time", "1"]);
    assert_eq!(run.exits(4).stdout, "ran\n");
}

#[test]
fn there_must_be_a_file() {
    sandbox().run(&["run", "tictactoe", "--watch"]).exits(2).complains("--watch needs a file");
    sandbox().run(&["--watch"]).exits(2).complains("--watch needs a file");
}
