//! `list` and `convert`, and the PROGRAM argument that they share with the other commands.

use std::fs;

use locobas_tests::{Sandbox, data};

use crate::sandbox;

const HEADER: usize = 128;

/// A folder with the files that a CPC saved.
fn with_samples() -> Sandbox {
    let sandbox = sandbox();
    for name in ["TOKENS.BAS", "LOCKED.BAS", "PLAIN.BAS", "BYTES.BIN", "DEMO.DSK"] {
        sandbox.write(name, fs::read(data("files").join(name)).unwrap());
    }
    sandbox
}

/// What a CPC's LIST gave for the sample program.
fn sample_listing(sandbox: &Sandbox) -> String {
    let saved = sandbox.read("PLAIN.BAS");
    String::from_utf8_lossy(&saved).split('\x1A').next().unwrap().replace('\r', "")
}

#[track_caller]
fn listed(sandbox: &Sandbox, program: &str) -> String {
    let run = sandbox.run(&["list", program]).exits(0);
    assert_eq!(run.stderr, "");
    run.stdout
}

#[test]
fn every_kind_of_file_lists_alike_whatever_its_name() {
    let sandbox = with_samples();
    sandbox.write("no header.txt", &sandbox.read("TOKENS.BAS")[HEADER..]);
    sandbox.write("image", sandbox.read("DEMO.DSK")).write("a:b.dsk", sandbox.read("PLAIN.BAS"));
    let files = ["TOKENS.BAS", "LOCKED.BAS", "PLAIN.BAS", "no header.txt", "a:b.dsk"];
    for program in files.into_iter().chain(["DEMO.DSK:tokens", "DEMO.DSK:Locked.bas", "image:PLAIN"]) {
        assert_eq!(listed(&sandbox, program), sample_listing(&sandbox), "{program}");
    }
}

#[test]
fn a_file_hides_a_built_in_but_a_folder_does_not() {
    let sandbox = sandbox();
    sandbox.write("tictactoe", "10 END").write("tictactoe-published/x", "");
    assert_eq!(listed(&sandbox, "tictactoe"), "10 END\n");
    sandbox.run(&["list", "tictactoe-published"]).exits(0).prints("670 ").complains("310 is repeated");
}

#[test]
fn what_cannot_be_read_gets_one_line_with_the_cause() {
    let sandbox = with_samples();
    sandbox.write("big", vec![b'\n'; (4 << 20) + 1]).write("folder/x", "").write("bad", "10 CLS\n\n0 END\n");
    let mut altered = sandbox.read("TOKENS.BAS");
    sandbox.write("short", &altered[..200]).write("short.dsk", &sandbox.read("DEMO.DSK")[..300]);
    altered[HEADER + 0x16..].fill(0x7F);
    sandbox.write("altered", altered);
    for (program, cause) in [
        ("no\x1Bthing", "no\\x1Bthing: no such file"),
        ("big", "4 MB"),
        ("folder", "is a folder"),
        ("bad", "bad: line 3: the line number is outside 1-65535"),
        ("short", "cut short"),
        ("short.dsk", "short.dsk: "),
        ("altered", "damaged after BASIC line 10"),
        ("BYTES.BIN", "binary file"),
        ("DEMO.DSK", "LOCKED.BAS PART2.BAS"),
        ("DEMO.DSK:OTHER", "no file is called OTHER"),
        ("PLAIN.BAS:X", "not a disc image"),
    ] {
        let run = sandbox.run(&["list", program]).exits(2).complains(cause);
        assert_eq!((run.stdout.len(), run.stderr.lines().count()), (0, 1), "{run:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_without_waiting_for_it() {
    let sandbox = sandbox();
    assert!(std::process::Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success());
    sandbox.run(&["list", "pipe"]).exits(2).complains("not an ordinary file");
}

#[test]
fn control_codes_are_listed_as_pictures_that_load_back() {
    let sandbox = sandbox();
    sandbox.write("raw", b"10 PRINT \"\x0C\x1B[2J\xA3\x9B\":a=3.141592654\r\n\x1A");
    let text = listed(&sandbox, "raw");
    assert_eq!(text, "10 PRINT \"␌␛[2J£┴\":a=3.141592654\n");
    sandbox.write("listed", text);
    sandbox.run(&["convert", "raw", "a.bas"]).exits(0);
    sandbox.run(&["convert", "listed", "b.bas"]).exits(0);
    assert_eq!(sandbox.read("a.bas")[HEADER..], sandbox.read("b.bas")[HEADER..]);
}

#[test]
fn converted_files_hold_the_bytes_that_a_cpc_saved() {
    let sandbox = with_samples();
    for (form, saved) in [("tokenised", "TOKENS.BAS"), ("protected", "LOCKED.BAS")] {
        sandbox.run(&["convert", "PLAIN.BAS", form, "--to", form]).exits(0);
        let ours = sandbox.read(form);
        assert_eq!(ours.len(), HEADER + 235);
        assert_eq!(ours[18..28], sandbox.read(saved)[18..28]);
        assert_eq!(ours[HEADER..], sandbox.read(saved)[HEADER..ours.len()]);
    }
}

#[test]
fn the_form_written_follows_the_name_and_the_input() {
    let sandbox = with_samples();
    for (arguments, as_text) in [
        (&["TOKENS.BAS", "1.bas"][..], true),
        (&["PLAIN.BAS", "2.bas"], false),
        (&["PLAIN.BAS", "3.TXT"], true),
        (&["PLAIN.BAS", "4.bas", "--renumber"], true),
        (&["TOKENS.BAS", "5.bas", "--renumber"], false),
        (&["DEMO.DSK:PLAIN", "6.bas"], true),
        (&["TOKENS.BAS", "7.txt", "--to", "tokenised"], false),
    ] {
        sandbox.run(&[&["convert"], arguments].concat()).exits(0);
        assert_eq!(
            sandbox.read(arguments[1]) == sample_listing(&sandbox).as_bytes(),
            as_text,
            "{arguments:?}"
        );
        assert_eq!(listed(&sandbox, arguments[1]), sample_listing(&sandbox));
    }
}

#[test]
fn a_disc_gains_files_and_starts_from_its_menu() {
    let sandbox = sandbox();
    sandbox.write("menu", "10 CLS\n");
    for edition in ["10 END\n", "10 PRINT \"£1\"\n"] {
        sandbox
            .write("my first game.txt", edition)
            .run(&["convert", "my first game.txt", "new.dsk"])
            .exits(0);
    }
    assert_eq!(listed(&sandbox, "new.dsk"), "10 PRINT \"£1\"\n");
    sandbox.run(&["convert", "my first game.txt", "new.dsk:other", "--to", "text"]).exits(0);
    assert_eq!(listed(&sandbox, "new.dsk:other"), "10 PRINT \"£1\"\n");
    sandbox.run(&["list", "new.dsk"]).exits(2).complains("MYFIRSTG.BAK MYFIRSTG.BAS OTHER.BAS");
    sandbox.run(&["convert", "menu", "new.dsk"]).exits(0);
    assert_eq!(listed(&sandbox, "new.dsk"), "10 CLS\n");
}

#[test]
fn renumbering_in_place_keeps_the_old_file() {
    let sandbox = sandbox();
    sandbox.write("a.bas", "Title\n1 GOTO 2\n2 GOSUB 9\n");
    sandbox
        .run(&["convert", "--renumber=100,,5", "a.bas", "a.bas"])
        .exits(0)
        .complains("Undefined line 9 in 105");
    assert_eq!(sandbox.text("a.bas"), "100 GOTO 105\n105 GOSUB 9\n");
    assert_eq!(sandbox.text("a.bas.bak"), "Title\n1 GOTO 2\n2 GOSUB 9\n");
}

#[test]
fn a_conversion_that_fails_changes_nothing() {
    let sandbox = with_samples();
    let huge: String = (1..500).map(|number| format!("{number} REM {}\n", "x".repeat(100))).collect();
    sandbox.write("huge", huge).write("out", "old").write("notes.dsk", "old");
    for (arguments, cause) in [
        (&["huge", "out"][..], "a CPC has room for"),
        (&["BYTES.BIN", "out"], "binary file"),
        (&["PLAIN.BAS", "out", "--renumber=65530"], "65535"),
        (&["PLAIN.BAS", "out", "--renumber=1,2,0"], "from 1 to 65535"),
        (&["PLAIN.BAS", "notes.dsk"], "cannot write notes.dsk"),
        (&["PLAIN.BAS", "DEMO.DSK:muchtoolong"], "up to 8"),
        (&["PLAIN.BAS", "missing/out"], "cannot write missing/out"),
    ] {
        sandbox.run(&[&["convert"], arguments].concat()).exits(2).complains(cause);
    }
    assert_eq!([sandbox.text("out"), sandbox.text("notes.dsk")], ["old", "old"]);
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 8);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_is_picked_from_an_image_whose_name_is_not_utf8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let (sandbox, place) = (sandbox(), OsStr::from_bytes(b"caf\xe9.dsk:one"));
    sandbox.write("p.bas", "10 END");
    assert!(sandbox.command(&["convert", "p.bas"]).arg(place).status().unwrap().success());
    assert!(sandbox.path("").join(OsStr::from_bytes(b"caf\xe9.dsk")).is_file());
    assert_eq!(sandbox.command(&["list"]).arg(place).output().unwrap().stdout, b"10 END\n");
}
