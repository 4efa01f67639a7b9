//! `locobas tetris play` and `train`, and the evaluators that plug into them.

use std::io::{BufRead, BufReader};
use std::process::Command;

use locobas_tests::{Run, Sandbox, data};
use serde_json::{Value, json};

use crate::sandbox;

pub(crate) const DELLACHERIE: &str = "version = 1\n[weights]\nlanding_height = -1\neroded_cells = 1.0\n\
    row_transitions = -1\ncolumn_transitions = -1\nholes = -4\nwells = -1\n";

fn run(sandbox: &Sandbox, arguments: &str) -> Run {
    sandbox.run(&arguments.split(' ').collect::<Vec<_>>())
}

fn play(sandbox: &Sandbox, options: &str) -> Value {
    run(sandbox, &format!("tetris play --board 10x6 --games 3 --seed 1 --json {options}")).exits(0).json()
}

/// Builds `NAME.so` from C source that can include the header, and returns its file's name.
pub(crate) fn build_library(sandbox: &Sandbox, name: &str, source: &str) -> String {
    let (file, library) = (format!("{name}.c"), format!("{name}.so"));
    sandbox.write(&file, source);
    let mut cc = Command::new("cc");
    cc.args(["-Wall", "-Werror", "-shared", "-fPIC", "-I"]).arg(data("../interpreter/plugin"));
    assert!(cc.arg(sandbox.path(&file)).arg("-o").arg(sandbox.path(&library)).status().unwrap().success());
    library
}

pub(crate) fn example_source() -> String {
    std::fs::read_to_string(data("../interpreter/plugin/example.c")).unwrap()
}

#[test]
fn games_are_the_recorded_ones_on_any_engine_and_threads() {
    for options in ["--threads 1", "--threads 3", "--portable"] {
        let report = play(&sandbox(), &format!("--evaluator bcts {options}"));
        assert_eq!((&report["lines"], &report["lost"]), (&json!([261, 27, 159]), &json!(3)));
        assert_eq!(report["mean"], 149.0);
        assert!((report["standard_error"].as_f64().unwrap() - 67.735).abs() < 0.001);
    }
    assert_eq!(play(&sandbox(), "--portable")["engine"], "portable");
}

#[test]
fn a_game_that_reaches_the_limit_is_not_lost() {
    let report = play(&sandbox(), "--evaluator bcts --max-lines 100");
    assert_eq!((&report["lines"], &report["lost"]), (&json!([100, 27, 100]), &json!(1)));
}

#[test]
fn looking_further_from_only_the_best_placement_changes_nothing() {
    for search in ["two", "expect"] {
        assert_eq!(play(&sandbox(), &format!("--search {search} --best 1"))["lines"], json!([112, 30, 109]));
    }
}

#[test]
fn bad_options_name_their_cause() {
    for (options, cause) in [
        ("--board 12x20", "10 columns wide"),
        ("--board 10x33", "1 to 32 rows"),
        ("--board tall", "such as 10x20"),
        ("--games 0", "--games"),
        ("--best 0", "--best"),
        ("--evaluator nobody", "there are dellacherie"),
        ("--evaluator missing.toml", "missing.toml"),
        ("--evaluators missing", "evaluators missing"),
    ] {
        run(&sandbox(), &format!("tetris play {options}")).exits(2).complains(cause);
    }
}

#[test]
fn a_file_of_weights_plays_alike_however_it_was_saved() {
    let windows = format!("\u{FEFF}{}", DELLACHERIE.replace('\n', "\r\n"));
    let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for contents in [DELLACHERIE.as_bytes(), windows.as_bytes(), &wide] {
        let sandbox = sandbox();
        sandbox.write("mine/Pierre.TOML", contents).write("mine/notes.txt", "not an evaluator");
        assert_eq!(play(&sandbox, "--evaluator mine/Pierre.TOML")["lines"], json!([63, 23, 30]));
        assert_eq!(play(&sandbox, "--evaluators mine --evaluator pierre")["lines"], json!([63, 23, 30]));
    }
}

#[test]
fn a_bad_file_of_weights_names_its_fault() {
    for (contents, cause) in [
        ("", "no weights"),
        ("[weights]\nholes = = 1", "line 2 is not TOML"),
        ("version = 2\n[weights]\nholes = 1", "version is 2"),
        ("holes = -4", "unknown key holes"),
        ("weights = [1, 2]", "must be a table"),
        ("[weights]\nhole = 1", "unknown feature hole"),
        ("[weights]\nholes = \"many\"", "not a number"),
        ("[weights]\nholes = nan", "between -1000 and 1000"),
    ] {
        run(sandbox().write("w.toml", contents), "tetris play --evaluator w.toml").exits(2).complains(cause);
    }
}

#[test]
fn the_example_library_builds_and_plays() {
    let sandbox = sandbox();
    let example = build_library(&sandbox, "example", &example_source());
    let lines = play(&sandbox, &format!("--evaluator {example}"))["lines"].clone();
    assert_ne!(lines, json!([63, 23, 30]), "the rows reach the library");

    let plain = build_library(&sandbox, "plain", &example_source().replace("PENALTY 4", "PENALTY 0"));
    assert_eq!(play(&sandbox, &format!("--evaluator {plain}"))["lines"], json!([63, 23, 30]));
}

#[test]
fn a_bad_library_names_its_fault() {
    let sandbox = sandbox();
    build_library(&sandbox, "other", "int other;");
    build_library(&sandbox, "newer", "unsigned locobas_tetris_version(void) { return 2; }");
    build_library(&sandbox, "half", "unsigned locobas_tetris_version(void) { return 1; }");
    sandbox.write("text.so", "plain text").write("cut.so", &sandbox.read("half.so")[..2000]);
    for (library, cause) in [
        ("other.so", "no function locobas_tetris_version"),
        ("newer.so", "interface version 2"),
        ("half.so", "no function locobas_tetris_score"),
        ("text.so", "not a shared library"),
        ("cut.so", "library"),
    ] {
        run(&sandbox, &format!("tetris play --evaluator {library}"))
            .exits(2)
            .complains(library)
            .complains(cause);
    }
}

const TRAIN: &str = "tetris train --board 10x6 --population 20 --games 2";

#[test]
fn training_repeats_on_any_threads_and_its_weights_play() {
    for method in ["ga", "ce"] {
        let sandbox = sandbox();
        let train =
            |options| run(&sandbox, &format!("{TRAIN} --method {method} --generations 8 {options}")).exits(0);
        train("--out a.toml --threads 1").prints("generations 1 to 8");
        train("--out b.toml --threads 3");
        train("--out c.toml --seed 18446744073709551615");
        assert_eq!(sandbox.text("a.toml"), sandbox.text("b.toml"));
        assert_ne!(
            play(&sandbox, "--evaluator a.toml")["lines"],
            play(&sandbox, "--evaluator c.toml")["lines"]
        );
    }
}

#[test]
fn a_killed_run_carries_on_to_the_same_weights() {
    let sandbox = sandbox();
    let endless = format!("{TRAIN} --generations 1000000 --out cut.toml");
    let mut child = sandbox.command(&endless.split(' ').collect::<Vec<_>>()).spawn().unwrap();
    let notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(notes.filter(|note| note.starts_with("generation")).take(2).count(), 2);
    child.kill().unwrap();
    child.wait().unwrap();

    let note = run(&sandbox, &format!("{TRAIN} --generations 1 --out cut.toml")).exits(0).stderr;
    let saved: usize = note.split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert!(saved >= 2, "{note}");
    for file in ["cut.toml", "whole.toml"] {
        run(&sandbox, &format!("{TRAIN} --generations {} --out {file}", saved + 2)).exits(0);
    }
    assert_eq!(sandbox.text("cut.toml"), sandbox.text("whole.toml"));
}

#[test]
fn training_keeps_a_file_that_is_not_its_own() {
    let sandbox = sandbox();
    sandbox.write("w.toml", DELLACHERIE);
    run(&sandbox, &format!("{TRAIN} --generations 1 --out w.toml"))
        .exits(0)
        .complains("kept as w.toml.1.bak");
    assert_eq!(sandbox.text("w.toml.1.bak"), DELLACHERIE);
    run(&sandbox, &format!("{TRAIN} --out missing/w.toml")).exits(2).complains("cannot write missing/w.toml");
}

#[test]
fn training_from_its_own_output_carries_on() {
    let sandbox = sandbox();
    run(&sandbox, &format!("{TRAIN} --generations 3 --out whole.toml")).exits(0);
    run(&sandbox, &format!("{TRAIN} --generations 1 --out own.toml")).exits(0);
    for generations in [2, 3] {
        run(&sandbox, &format!("{TRAIN} --generations {generations} --from ./own.toml --out own.toml"))
            .exits(0);
    }
    assert_eq!(sandbox.text("own.toml"), sandbox.text("whole.toml"));
}

const LEARN: &str = "tetris train --method net --games 16";

#[test]
fn a_killed_network_carries_on_to_the_same_file_and_plays() {
    let sandbox = sandbox();
    let learn = format!("{LEARN} --generations 6 --out cut.net");
    let mut child = sandbox.command(&learn.split(' ').collect::<Vec<_>>()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(notes.any(|note| note.starts_with("generation")));
    child.kill().unwrap();
    child.wait().unwrap();

    let resumed =
        run(&sandbox, &learn).exits(0).prints("generations 1 to 6").complains("generations of this run");
    assert!(!resumed.stderr.contains("generation   1:"), "{resumed:#?}");
    run(&sandbox, &format!("{LEARN} --generations 6 --threads 1 --out whole")).exits(0);
    assert!(sandbox.read("cut.net") == sandbox.read("whole"));
    assert_eq!(play(&sandbox, "--evaluator cut.net")["lines"], play(&sandbox, "--evaluator whole")["lines"]);

    run(&sandbox, &format!("{LEARN} --generations 1 --seed 2 --out whole"))
        .exits(0)
        .complains("kept as whole.1.bak");
    assert!(sandbox.read("whole.1.bak") == sandbox.read("cut.net"));
}

#[test]
fn a_bad_network_or_an_option_that_it_lacks_is_explained() {
    let sandbox = sandbox();
    let whole = locobas_native_ai::tetris::Network::built_in().to_bytes();
    let newer = [&b"locobas tetris network\n\x02"[..], &whole[24..]].concat();
    for (bytes, cause) in
        [(&whole[..9000], "cut short"), (&newer, "version 2"), (b"holes = 1", "not a network")]
    {
        run(sandbox.write("bad.net", bytes), "tetris play --evaluator bad.net").exits(2).complains(cause);
    }
    for (option, cause) in
        [("--noise 1", "for the methods ga and ce"), ("--board 10x8", "always learns on 10x10")]
    {
        run(&sandbox, &format!("{LEARN} {option} --out n.net")).exits(2).complains(cause);
    }
    run(&sandbox, &format!("{LEARN} --out missing/n.net")).exits(2).complains("cannot write missing/n.net");
}

#[test]
fn the_built_in_network_is_chosen_by_name() {
    let lines = play(&sandbox(), "--evaluator net")["lines"].clone();
    assert_eq!(lines, play(&sandbox(), "--evaluator NET --portable")["lines"]);
    assert_ne!(lines, play(&sandbox(), "--evaluator dt10")["lines"]);
}
