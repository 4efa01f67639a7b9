//! Files that earlier releases wrote must still open whole. The files in `stored/` are never written again.

use std::fs;

use locobas_tests::{Sandbox, data};
use serde_json::json;

use crate::sandbox;

/// What the program in `stored/0.1` prints, in whichever form it was saved.
const OUTPUT: &str = "one/two, three/4\n 255  5  40000  1.5E+20  2.5  8 \n▘▄█ £\n";

/// A folder with copies of the files that release 0.1 wrote.
fn release_0_1() -> Sandbox {
    let sandbox = sandbox();
    for entry in fs::read_dir(data("stored/0.1")).unwrap().map(Result::unwrap) {
        sandbox.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    sandbox
}

fn words(arguments: &str) -> Vec<&str> {
    arguments.split(' ').collect()
}

#[test]
fn a_program_in_every_form_lists_and_runs_as_it_did() {
    let sandbox = release_0_1();
    let on_the_disc = ["DISC.DSK:TOKENS", "DISC.DSK:LOCKED", "DISC.DSK:ASCII"];
    for program in ["text.bas", "TOKENS.BAS", "LOCKED.BAS"].into_iter().chain(on_the_disc) {
        assert_eq!(sandbox.run(&["list", program]).exits(0).stdout, sandbox.text("text.bas"), "{program}");
        assert_eq!(sandbox.run(&["run", program, "--headless"]).exits(0).stdout, OUTPUT, "{program}");
    }
}

#[test]
fn the_binary_and_the_data_file_on_a_disc_keep_every_byte() {
    let listing = "10 MEMORY &7FFF:LOAD\"BYTES\":FOR i=0 TO 255:bytes=bytes-(PEEK(&8000+i)=i):NEXT
        20 OPENIN\"DATA.TXT\":WHILE NOT EOF:INPUT #9,n,a$:rows=rows-(n=rows+1 AND a$=\"row\"):WEND
        30 PRINT bytes;rows";
    assert_eq!(release_0_1().run_listing(listing, &["--disc", "DISC.DSK"]).exits(0).stdout, " 256  500 \n");
}

#[test]
fn weights_play_the_games_that_they_did() {
    let play = words("tetris play --evaluator weights.toml --board 10x6 --games 3 --json");
    let report = release_0_1().run(&play).exits(0).json();
    assert_eq!((&report["lines"], &report["moves"]), (&json!([53, 38, 23]), &json!(323)));
}

#[test]
fn a_network_plays_the_games_that_it_did() {
    let sandbox = sandbox();
    sandbox.write("old.net", fs::read(data("stored/0.2/network.net")).unwrap());
    let run = sandbox.run(&words("tetris play --board 10x6 --games 3 --evaluator old.net --json"));
    assert_eq!(run.exits(0).json()["lines"], json!([224, 32, 142]));
}

#[test]
fn a_checkpoint_resumes_to_the_weights_that_its_own_release_reached() {
    let sandbox = release_0_1();
    let train =
        "tetris train --out checkpoint.toml --board 10x6 --population 12 --games 2 --seed 7 --generations 4";
    sandbox.run(&words(train)).exits(0).complains("holds 2 generations of this run");
    let weights = |file| {
        let text = sandbox.text(file);
        text.split("[weights]").nth(1).unwrap().split("\n\n").next().unwrap().to_owned()
    };
    assert_eq!(weights("checkpoint.toml"), weights("checkpoint-resumed.toml"));
}

#[test]
fn a_case_file_with_every_section_still_passes() {
    release_0_1().run(&["test", "every-section.cases"]).exits(0).prints("4/4 cases pass");
}

/// One state waits in a LINE INPUT, with a loop, a timer, a search and a game open. The other is in machine code.
#[test]
fn a_saved_state_carries_on() {
    let sandbox = sandbox();
    for (name, keys, rest) in [
        ("waiting", "o\\r", "two\nonetwo 14 \nup 2 \nright 1 \n 5  70 \n"),
        ("machine-code", "", "OPQRSTUVWXYZ!\n"),
    ] {
        sandbox.write("old.state", fs::read(data(&format!("stored/0.2/{name}.state"))).unwrap());
        let run = sandbox.run(&["run", "old.state", "--headless", "--disc", ".", "--keys", keys]);
        assert_eq!(run.exits(0).stdout, rest);
    }
}
