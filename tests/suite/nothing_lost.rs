//! No save, conversion or output destroys a user's file, and no reader drops part of one in silence.

use std::fs;

use locobas_tests::Sandbox;

use crate::sandbox;

const PRINT_ONE: &str = "10 PRINT 1\n";
const EXPECT_ONE: &str = "=== one\n--- output\n 1\n";

fn some_file_holds(sandbox: &Sandbox, text: &str) -> bool {
    let mut files = fs::read_dir(sandbox.path("")).unwrap().map(|entry| fs::read(entry.unwrap().path()));
    files.any(|bytes| bytes.is_ok_and(|bytes| bytes == text.as_bytes()))
}

#[test]
fn saving_again_and_again_keeps_a_listing_with_notes() {
    let (sandbox, original) = (sandbox(), "Notes that only this file holds\n10 PRINT 1\n");
    sandbox.write("snake.bas", original).write("snake.bak", "a backup from an editor");
    for save in ["SAVE\"snake\"", "SAVE\"snake.bas\",A", "SAVE\"snake\",P"] {
        sandbox.run(&["run", "snake.bas", "--headless", "--command", save, "--command", save]).exits(0);
    }
    assert!(some_file_holds(&sandbox, original) && some_file_holds(&sandbox, "a backup from an editor"));
}

#[test]
fn converting_again_and_again_keeps_the_original() {
    let (sandbox, original) = (sandbox(), "Notes that only this file holds\n1 PRINT 1\n");
    sandbox.write("g.txt", original).run(&["convert", "g.txt", "g.txt", "--renumber"]).exits(0);
    sandbox.run(&["convert", "g.txt", "g.txt", "--renumber=100"]).exits(0).complains("kept as g.txt.1.bak");
    sandbox.run(&["convert", "g.txt", "g.txt", "--renumber=200"]).exits(0);
    assert_eq!([sandbox.text("g.txt.1.bak"), sandbox.text("g.txt.bak")], [original, "100 PRINT 1\n"]);
}

#[test]
fn shortened_names_that_collide_are_refused() {
    let sandbox = sandbox();
    sandbox.write("homework1.bas", PRINT_ONE).write("homework2.bas", "10 PRINT 2\n");
    for edition in ["10 PRINT 8\n", "10 PRINT 9\n", PRINT_ONE] {
        sandbox.write("homework1.bas", edition);
        sandbox.run(&["convert", "homework1.bas", "class.dsk"]).exits(0).complains("is called HOMEWORK.BAS");
    }
    sandbox.run(&["convert", "homework2.bas", "class.dsk"]).exits(2).complains("class.dsk:NAME");
    assert_eq!(sandbox.run(&["list", "class.dsk"]).stdout, PRINT_ONE);

    // Text has no header to say where it came from, so only the backup protects it.
    let codes = [1, 2, 3].map(|number| {
        let name = format!("exercise{number}.bas");
        sandbox.write(&name, format!("10 PRINT {number}\n"));
        sandbox.run(&["convert", &name, "text.dsk", "--to", "text"]).complains("EXERCISE.BAS").code
    });
    assert_eq!(codes, [Some(0), Some(0), Some(2)]);
    assert_eq!(sandbox.run(&["list", "text.dsk:exercise.bak"]).stdout, PRINT_ONE);
}

#[test]
fn two_runs_on_one_image_keep_each_others_files() {
    let sandbox = sandbox();
    sandbox.run(&["disc", "new", "m.dsk"]).exits(0);
    let runs = ["p", "q"].map(|name| {
        sandbox.write(name, format!("10 FOR i=1 TO 30:OPENOUT \"{name}\"+HEX$(i):PRINT#9,i:CLOSEOUT:NEXT"));
        sandbox.command(&["run", name, "--headless", "--disc", "m.dsk"]).spawn().unwrap()
    });
    assert_eq!(runs.map(|mut run| run.wait().unwrap().code()), [Some(0); 2]);
    assert_eq!(sandbox.run(&["disc", "list", "m.dsk", "--json"]).json().as_array().unwrap().len(), 60);
}

#[test]
fn no_output_replaces_an_input() {
    let sandbox = sandbox();
    sandbox.write("a.bas", PRINT_ONE).write("w.toml", "[weights]\nholes = -1\n").write("t.cases", EXPECT_ONE);
    sandbox.write("D.TXT", "data\n").write("d.cases", "=== d\n10 END\n--- files\nD.TXT\n--- output\n");
    sandbox.write("reader.bas", "10 OPENIN \"d.txt\":INPUT#9,a$:PRINT#8,1");
    sandbox.run(&["convert", "a.bas", "m.dsk"]).exits(0);
    for args in [
        &["test", "t.cases", "--program", "m.dsk:a", "--csv", "m.dsk"][..],
        &["test", "d.cases", "--csv", "D.TXT"],
        &["run", "a.bas", "--headless", "--evaluator", "w.toml", "--report", "w.toml"],
        &["run", "reader.bas", "--headless", "--printer", "D.TXT"],
    ] {
        let victim = args[args.len() - 1];
        let before = sandbox.read(victim);
        sandbox.run(args).exits(2).complains("already uses it");
        assert!(sandbox.read(victim) == before, "{args:?}");
    }
}

#[test]
fn era_spares_a_read_only_file() {
    let sandbox = sandbox();
    let mut permissions =
        fs::metadata(sandbox.write("KEEP.TXT", "keep").path("KEEP.TXT")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("KEEP.TXT"), permissions).unwrap();
    // The system lets the superuser change any file, and so does the disc.
    let is_protected = fs::File::options().append(true).open(sandbox.path("KEEP.TXT")).is_err();
    let run = sandbox.write("go.txt", "x").run_listing("10 |ERA,\"*.txt\"", &[]).exits(0);
    assert_eq!(run.stdout.contains("is read only"), is_protected);
    assert_eq!((sandbox.path("KEEP.TXT").exists(), sandbox.path("go.txt").exists()), (is_protected, false));
}

#[test]
fn era_erases_thousands_of_files() {
    let sandbox = sandbox();
    (0..3000).for_each(|number| _ = sandbox.write(&format!("disc/f{number}.txt"), "x"));
    sandbox.run_listing("10 |ERA,\"*.*\"", &["--disc", "disc"]).exits(0);
    assert_eq!(fs::read_dir(sandbox.path("disc")).unwrap().count(), 0);
}

#[test]
fn a_built_in_program_reads_old_high_scores_and_leaves_none() {
    let read = "OPENIN\"tetris.hi\":INPUT#9,a:CLOSEIN:PRINT a";
    let write = "OPENOUT\"tetris.hi\":PRINT#9,77:CLOSEOUT";
    let args = ["run", "tetris", "--headless", "--command", read, "--command", write, "--command", read];
    let sandbox = sandbox();
    sandbox.run(&args).prints("not found").prints(" 77");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 0);
    sandbox.write("TETRIS.HI", "55,0\r\n").run(&args).prints(" 55 \n 77");
    assert_eq!(sandbox.text("TETRIS.HI"), "55,0\r\n");
}

#[test]
fn a_saved_state_of_a_built_in_program_leaves_no_high_scores() {
    let write = "OPENOUT\"tetris.hi\":PRINT#9,77:CLOSEOUT";
    let resume = ["run", "t.state", "--headless", "--command", write];
    let sandbox = sandbox();
    sandbox.run(&["run", "tetris", "--headless", "--max-time", "1", "--save-state", "t.state"]).exits(4);
    sandbox.run(&resume).exits(0);
    assert!(!sandbox.path("TETRIS.HI").exists());
    sandbox.run(&[&resume[..], &["--disc", "."]].concat()).exits(0);
    assert!(sandbox.path("TETRIS.HI").exists());
}

#[test]
fn convert_spares_a_file_that_the_system_would_not_write() {
    let sandbox = sandbox();
    let kept = sandbox.write("new.bas", "10 END\n").write("kept.bas", "10 STOP\n").path("kept.bas");
    let mut permissions = fs::metadata(&kept).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&kept, permissions).unwrap();
    let is_protected = fs::File::options().append(true).open(&kept).is_err();
    sandbox.run(&["convert", "new.bas", "kept.bas"]).exits(if is_protected { 2 } else { 0 });
    sandbox.run(&["list", "kept.bas"]).prints(if is_protected { "STOP" } else { "END" });
}

#[test]
fn a_batch_with_an_unclosed_quote_is_refused() {
    let rows = "start,goal,note\n083264175,123804765,\"easy\n123456708,123456780,x\n123456780,123456780,y\n";
    sandbox().write("b.csv", rows).run(&["solve", "puzzle", "--batch", "b.csv"]).exits(2).complains("quot");
}

#[test]
fn case_files_and_their_data_may_be_saved_in_any_way() {
    let sandbox = sandbox();
    let reading = "10 OPENIN \"d.txt\":LINE INPUT#9,a$:LINE INPUT#9,b$:PRINT a$;b$\n";
    sandbox
        .write("D.TXT", "£\nb\n")
        .write("t.cases", format!("=== read\n{reading}--- files\nD.TXT\n--- output\n£b\n"));
    sandbox.write("w.cases", b"=== hi\r\n10 PRINT \x93it\x92s\x94\r\n--- output\r\nit\x92s\r\n");
    sandbox.run(&["test", "t.cases", "w.cases"]).exits(0);
}

#[test]
fn standard_input_may_be_utf_16() {
    let sandbox = sandbox();
    let keys: Vec<_> = "\u{FEFF}4\r\n5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("keys", keys).write("a.bas", "10 INPUT a:INPUT b:PRINT a+b");
    let mut command = sandbox.command(&["run", "a.bas", "--headless"]);
    let output = command.stdin(fs::File::open(sandbox.path("keys")).unwrap()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "? 4\n? 5\n 9 \n");
}

#[test]
fn very_long_and_very_many_inputs_are_handled() {
    let sandbox = sandbox();
    sandbox
        .write("a.bas", PRINT_ONE)
        .write("long.cases", format!("=== {}\n--- output\n 1\n", "n".repeat(70_000)));
    sandbox.run(&["test", "long.cases", "--program", "a.bas"]).exits(0);
    let case = |number| format!("=== c{number}\n10 PRINT 1\n--- files\nF.TXT\n--- output\n 1\n");
    sandbox.write("F.TXT", "x").write("many.cases", String::from_iter((0..500).map(case)));
    sandbox.run(&["test", "many.cases"]).exits(0);
    sandbox.write("wrapped", format!("10 PRINT \"a\n{}", "b\n".repeat(200_000)));
    sandbox.run(&["list", "wrapped"]).exits(2).complains("line 1: the line is too long");
    sandbox.run_listing(&format!("10 PRINT 1{}\n", " ".repeat(3000)), &[]).exits(0).prints(" 1");
}

#[test]
fn a_wav_can_go_to_a_pipe() {
    let sandbox = sandbox();
    sandbox.write("beep.bas", "10 PRINT \"beep\":SOUND 1,142,10");
    sandbox.run(&["run", "beep.bas", "--headless", "--wav", "file.wav"]).exits(0);
    let piped = sandbox.command(&["run", "beep.bas", "--headless", "--wav", "-"]).output().unwrap();
    assert!(piped.status.success() && piped.stdout == sandbox.read("file.wav"));
}
