//! The command line as a whole: help, usage errors and the small subcommands.

use crate::sandbox;

#[test]
fn version_names_the_program() {
    assert!(sandbox().run(&["--version"]).exits(0).stdout.starts_with("locobas 0."));
}

#[test]
fn bad_usage_exits_2_and_does_not_echo_control_characters() {
    let run = sandbox().run(&["--no\x07such\roption"]).exits(2).complains("Usage: locobas");
    assert!(!run.stderr.contains(['\x07', '\r']), "{run:?}");
}

#[test]
fn programs_lists_every_built_in() {
    let run = sandbox().run(&["programs"]).exits(0).prints("NT's tic-tac-toe");
    let listed: Vec<_> = run.stdout.lines().filter_map(|line| line.split(' ').next()).collect();
    let built_in: Vec<_> = locobas_programs::all().map(|program| program.name).collect();
    assert_eq!(listed, built_in);
}

#[test]
fn completions_know_the_subcommands() {
    for shell in ["bash", "zsh", "fish"] {
        sandbox().run(&["completions", shell]).exits(0).prints("programs");
    }
}
