//! `locobas disc`, drive B, user numbers, and starting a disc or a tape.

use locobas_machine::disc::{File, Kind, Name};
use locobas_machine::tape::Tape;
use locobas_tests::{Sandbox, data};
use serde_json::json;

use crate::sandbox;

/// A sandbox with `d.dsk`, onto which the files have been put.
fn with_disc(files: &[(&str, &[u8])]) -> Sandbox {
    let sandbox = sandbox();
    sandbox.run(&["disc", "new", "d.dsk"]).exits(0);
    for (name, bytes) in files {
        sandbox.write(name, bytes).run(&["disc", "put", "d.dsk", name]).exits(0);
    }
    sandbox
}

fn names(sandbox: &Sandbox, image: &str) -> Vec<String> {
    let files = sandbox.run(&["disc", "list", image, "--json"]).exits(0).json();
    let name = |file: &serde_json::Value| format!("{}:{}", file["user"], file["name"].as_str().unwrap());
    files.as_array().unwrap().iter().map(name).collect()
}

#[test]
fn files_come_back_from_a_disc_byte_for_byte() {
    let bytes: Vec<u8> = (0..20_001).map(|index| (index % 253) as u8).collect();
    let sandbox = with_disc(&[("data.bin", &bytes), ("note", b"one\ntwo\n"), ("empty.txt", b"")]);
    assert_eq!(
        sandbox.run(&["disc", "list", "d.dsk", "--json"]).json(),
        json!([
            {"name": "DATA.BIN", "user": 0, "bytes": 20_001},
            {"name": "EMPTY.TXT", "user": 0, "bytes": 0},
            {"name": "NOTE", "user": 0, "bytes": 8},
        ])
    );
    sandbox.run(&["disc", "list", "d.dsk"]).prints("157K free");
    sandbox.run(&["disc", "get", "d.dsk", "*", "note", "--to", "new/folder"]).exits(0);
    assert_eq!(sandbox.read("new/folder/DATA.BIN"), bytes);
    assert_eq!(sandbox.text("new/folder/NOTE"), "one\ntwo\n");
    let listing = "10 OPENIN \"note\":INPUT#9,a$,b$:PRINT b$;a$";
    sandbox.run_listing(listing, &["--disc", "d.dsk"]).exits(0).prints("twoone");
}

#[test]
fn a_load_address_makes_a_binary_and_raw_takes_the_header_off() {
    let sandbox = with_disc(&[]);
    sandbox.write("code.bin", [7, 8, 9]);
    sandbox.run(&["disc", "put", "d.dsk", "code.bin", "--load", "&8000", "--entry", "0x8002"]).exits(0);
    sandbox.run(&["disc", "list", "d.dsk"]).prints("binary, load &8000, entry &8002");
    sandbox.run_listing("10 MEMORY &7FFF:LOAD\"code\":PRINT PEEK(&8002)", &["--disc", "d.dsk"]).prints(" 9");
    sandbox.run(&["disc", "get", "d.dsk", "code", "--to", "raw", "--raw"]).exits(0);
    sandbox.run(&["disc", "get", "d.dsk", "code", "--to", "whole"]).exits(0);
    assert_eq!(sandbox.read("raw/CODE.BIN"), [7, 8, 9]);
    assert_eq!(File::decode(&sandbox.read("whole/CODE.BIN")).unwrap().entry_address, 0x8002);
    for address in ["0xFFFE", "65536", "8000h"] {
        sandbox.run(&["disc", "put", "d.dsk", "code.bin", "--force", "--load", address]).exits(2);
    }
}

#[test]
fn nothing_is_replaced_without_force_and_a_failure_changes_nothing() {
    let sandbox = with_disc(&[("a.txt", b"first")]);
    let before = sandbox.read("d.dsk");
    sandbox
        .write("a.txt", "second")
        .write("b.txt", "b")
        .write("big", [1; 190_000])
        .write("out/A.TXT", "mine");
    sandbox.write("homework1.txt", "1").write("homework2.txt", "2");
    for (args, cause) in [
        (&["new", "d.dsk"][..], "--force"),
        (&["put", "d.dsk", "b.txt", "a.txt"], "--force"),
        (&["put", "d.dsk", "b.txt", "big"], "full"),
        (&["put", "d.dsk", "homework1.txt", "homework2.txt", "--force"], "both be called HOMEWORK.TXT"),
        (&["erase", "d.dsk", "a.txt", "missing"], "no file is called missing"),
        (&["get", "d.dsk", "a.txt", "--to", "out"], "--force"),
        (&["put", "a.txt", "b.txt"], "not a disc image"),
    ] {
        sandbox.run(&[&["disc"], args].concat()).exits(2).complains(cause);
        assert_eq!((sandbox.read("d.dsk") == before, sandbox.text("out/A.TXT")), (true, "mine".into()));
    }
    sandbox.run(&["disc", "put", "d.dsk", "a.txt", "--force"]).exits(0);
    sandbox.run(&["disc", "get", "d.dsk", "a.txt", "--to", "out", "--force"]).exits(0);
    assert_eq!(
        (names(&sandbox, "d.dsk"), sandbox.text("out/A.TXT")),
        (vec!["0:A.TXT".into()], "second".into())
    );
}

#[test]
fn each_user_has_files_of_their_own() {
    let sandbox = with_disc(&[("game.bas", b"10 PRINT \"zero\"")]);
    sandbox.write("game.bas", "10 OPENOUT \"mark\":PRINT#9,1:CLOSEOUT:PRINT \"three\"");
    sandbox.run(&["disc", "put", "d.dsk", "game.bas", "--user", "3"]).exits(0);
    sandbox.run(&["convert", "game.bas", "d.dsk:15:other"]).exits(0);
    sandbox.run(&["run", "d.dsk", "--headless"]).exits(0).prints("zero");
    sandbox.run(&["run", "d.dsk:3:game", "--headless"]).exits(0).prints("three");
    assert_eq!(names(&sandbox, "d.dsk"), ["0:GAME.BAS", "3:GAME.BAS", "3:MARK", "15:OTHER.BAS"]);
    sandbox.run(&["disc", "erase", "d.dsk", "*.bas", "15:other.bas", "--user", "3"]).exits(0);
    assert_eq!(names(&sandbox, "d.dsk"), ["0:GAME.BAS", "3:MARK"]);
    sandbox.run(&["list", "d.dsk:16:game"]).exits(2).complains("user number");
}

#[test]
fn drive_b_has_its_own_disc_or_else_that_of_drive_a() {
    let sandbox = with_disc(&[("in.txt", b"from b\n")]);
    let listing = "10 OPENIN \"b:in.txt\":OPENOUT \"copy\":|B:INPUT#9,a$:PRINT#9,a$:CLOSEOUT:SAVE \"saved\"";
    sandbox.run_listing(listing, &["--disc-b", "d.dsk"]).exits(0);
    assert_eq!(sandbox.text("COPY"), "from b\r\n\x1A");
    assert_eq!(names(&sandbox, "d.dsk"), ["0:IN.TXT", "0:SAVED.BAS"]);
    sandbox.run_listing("10 |B:CAT", &[]).prints("Drive B").prints("PROGRAM .BAS");
    sandbox.run_listing("10 END", &["--disc-b", "d.dsk", "--report", "d.dsk"]).exits(2);
}

#[test]
fn data_and_cpm_programs_are_not_taken_for_basic() {
    let cpm = b"\x31\x00\x80\x21\x0A\x33\x41\x3D\x42\xC9";
    let sandbox = with_disc(&[("tool.com", cpm), ("scores", b"100 Ann\r\n90 Bob\r\n")]);
    sandbox.run(&["run", "d.dsk", "--headless"]).exits(2).complains("SCORES TOOL.COM");
    sandbox.run(&["list", "d.dsk:tool.com"]).exits(2).complains("CP/M");
    sandbox
        .write("numbers", "10 20 30\n40 50 60\n")
        .write("table", "1,Ann\n2,Bob\n")
        .write("settings", "name=Ann\nmode=2\n");
    for input in ["d.dsk:scores", "scores", "numbers", "table", "settings"] {
        sandbox.run(&["convert", input, "out.dsk"]).exits(2).complains("locobas disc put");
    }
    assert!(!sandbox.path("out.dsk").exists());
    sandbox.write("game.bas", "10 PRINT \"game\"").run(&["disc", "put", "d.dsk", "game.bas"]).exits(0);
    sandbox.run(&["run", "d.dsk", "--headless"]).exits(0).prints("game");
}

#[test]
fn a_program_needs_no_command_before_it() {
    let sandbox = sandbox();
    sandbox.write("hello", "10 PRINT \"hello\"").write("run", "10 PRINT \"not this\"");
    sandbox.run(&["hello", "--headless"]).exits(0).prints("hello");
    sandbox.run(&["--max-time", "5", "hello"]).exits(0).prints("hello");
    sandbox.run(&["run", "hello"]).exits(0).prints("hello");
    sandbox.run(&["missing.bas"]).exits(2).complains("no such file");
    sandbox.run(&["lsit", "hello"]).exits(2).complains("list");
}

#[test]
fn a_tape_is_run_listed_and_copied_from() {
    let mut tape = Tape::default();
    let text = |listing: &str| File::new(Kind::Text, format!("{listing}\r\n").into_bytes());
    tape.append(b"", &text("10 PRINT \"first\""));
    tape.append(b"Second part", &text("10 PRINT \"second\""));
    tape.append(b"Second part", &File { load_address: 0x8000, ..File::new(Kind::Binary, vec![1, 2]) });
    let sandbox = sandbox();
    sandbox.write("t.cdt", tape.to_image());
    sandbox.run(&["run", "t.cdt", "--headless"]).exits(0).prints("first");
    sandbox.run(&["run", "t.cdt:second part", "--headless", "--command", "LIST"]).prints("PRINT \"second\"");
    assert_eq!(names(&sandbox, "t.cdt"), ["0:Unnamed file", "0:SECOND PART", "0:SECOND PART"]);
    sandbox.run(&["disc", "get", "t.cdt", "*", "--to", "out", "--raw"]).exits(0);
    assert_eq!(sandbox.read("out/SECOND PART.3"), [1, 2]);
    sandbox.run(&["disc", "erase", "t.cdt", "*"]).exits(2).complains("tape");
    sandbox.run(&["convert", "t.cdt:second part", "new.cdt:a long name"]).exits(0);
    sandbox.run(&["run", "new.cdt:a long name", "--headless"]).exits(0).prints("second");
}

#[test]
fn a_false_line_length_hides_nothing_from_run_or_list() {
    let sandbox = sandbox();
    let [long, hiding] = ["LONGLINE", "HIDELINE"].map(|name| data(&format!("files/{name}.BAS")));
    let [long, hiding] = [long.to_str().unwrap(), hiding.to_str().unwrap()];
    assert_eq!(sandbox.run(&["run", long, "--headless"]).exits(0).stdout, "one\ntwo\nthree\n");
    sandbox.run(&["list", long]).exits(0).prints("50 PRINT \"three\"").complains("false line length");
    sandbox.run(&["list", hiding]).exits(0).prints("\n30 PRINT \"hidden\"");
    sandbox.run(&["convert", hiding, "new.txt", "--renumber=100"]).exits(0);
    assert!(sandbox.text("new.txt").contains("130 GOTO 120"));
}

#[test]
fn a_program_whose_header_has_only_the_first_length_is_still_read() {
    let sandbox = sandbox();
    sandbox.write("a.txt", "10 PRINT 42").run(&["convert", "a.txt", "a.bas"]).exits(0);
    let mut stored = File::decode(&sandbox.read("a.bas")).unwrap().encode(Name::shortened("a.bas"));
    stored[64] = 0;
    let sum: u16 = stored[..67].iter().map(|&byte| u16::from(byte)).sum();
    stored[67..69].copy_from_slice(&sum.to_le_bytes());
    sandbox.write("a.bas", stored).run(&["list", "a.bas"]).exits(0).prints("10 PRINT 42");
    sandbox.write("zeros", [0; 300]).run(&["list", "zeros"]).exits(2);
}
