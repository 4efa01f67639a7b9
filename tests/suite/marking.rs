//! `locobas test`: case files on their own, and a class's programs marked against one.

use locobas_tests::{Sandbox, data};

use crate::sandbox;

const DOUBLING: &str = "\
=== four
10 INPUT a:PRINT a*2
--- keys
4\\r
--- output
? 4
 8

=== five
10 INPUT a:PRINT a*2
--- keys
5\\r
--- output
? 5
 1·
";

fn doubling() -> Sandbox {
    let sandbox = sandbox();
    sandbox.write("double.cases", DOUBLING);
    sandbox
}

#[test]
fn a_case_file_passes_however_it_was_saved() {
    let windows = format!("\u{feff}{}", DOUBLING.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [DOUBLING.as_bytes(), windows.as_bytes(), &utf16] {
        sandbox().write("d.cases", bytes).run(&["test", "d.cases"]).exits(0).prints("2/2 cases pass");
    }
}

#[test]
fn every_kind_of_check_can_fail_and_says_how() {
    let sandbox = sandbox();
    sandbox.write("pixels/other.png", std::fs::read(data("pixels/graphics-bar-chart.png")).unwrap());
    for (section, complaint) in [
        ("output\nho", r#"output: line 1: expected "ho", got "hi""#),
        ("output\nhi\nmore", r#"line 2: expected "more", got """#),
        ("output", r#"line 1: expected "", got "hi""#),
        ("screen\n hi", "screen: line 1"),
        ("printer\nhi", "printer: line 1"),
        ("pixels\nother.png", "pixels: "),
        ("seconds\n9", "seconds: expected 9"),
        ("sound\n0 A 100 12 0", "sound: channel A: expected period 100"),
    ] {
        sandbox.write("c.cases", format!("=== greeting\n10 PRINT \"hi\"\n--- {section}\n"));
        sandbox.run(&["test", "c.cases"]).exits(1).prints("c/greeting").prints(complaint).prints("0/1");
    }
}

#[test]
fn a_malformed_or_missing_case_file_exits_2() {
    let sandbox = sandbox();
    sandbox
        .write("typo.cases", "=== a\n10 END\n--- ouput\n")
        .write("lost.cases", "=== a\n--- pixels\nx.png\n");
    sandbox.run(&["test", "typo.cases"]).exits(2).complains("typo.cases: line 3");
    sandbox.run(&["test", "lost.cases"]).exits(2).complains("x.png");
    sandbox.run(&["test", "none.cases"]).exits(2).complains("none.cases");
    doubling().run(&["test", "double.cases", "--only", "six"]).exits(2).complains("six");
    doubling().run(&["test", "double.cases", "--program", "nobody.bas"]).exits(2).complains("nobody.bas");
}

#[test]
fn a_class_is_marked_in_a_table_whatever_its_programs_do() {
    let sandbox = doubling();
    sandbox.write("ada.bas", "10 INPUT n\n20 PRINT n+n").write("bob.bas", "10 INPUT n:PRINT n+4");
    sandbox.write("cy.bas", "10 GOTO 10").write("di.bas", "My essay").write("ed.bas", "10 INPUT n:PRINT n+");
    let programs = ["ada.bas", "bob.bas", "cy.bas", "di.bas", "ed.bas"];
    let run = sandbox.run(&[&["test", "double.cases", "--program"], &programs[..]].concat()).exits(1);
    let row = |name| run.stdout.lines().find(|line| line.starts_with(name)).unwrap().split_whitespace();
    assert!(row("ada.bas").eq(["ada.bas", "pass", "pass", "2/2"]), "{}", run.stdout);
    assert!(row("bob.bas").eq(["bob.bas", "pass", "FAIL", "1/2"]));
    assert!(row("di.bas").eq(["di.bas", "FAIL", "FAIL", "0/2"]));
    run.prints(r#"line 2: expected " 1·", got " 9""#).prints("60 seconds").prints("Operand missing in 10");
    sandbox.run(&["test", "--program", "ada.bas", "double.cases"]).exits(0);
}

#[test]
fn the_time_limit_stops_a_program_that_machine_time_would_not() {
    let sandbox = sandbox();
    sandbox.write("c.cases", "=== endless\n10 GOTO 10\n--- max-time\n1000000000\n--- output\n");
    sandbox.run(&["test", "c.cases", "--time-limit", "0.1"]).exits(1).prints("--time-limit");
}

#[test]
fn each_run_has_a_scratch_disc_of_its_own() {
    let sandbox = sandbox();
    let case = "--- files\nN.TXT\n--- output\n 1\n";
    sandbox.write("files/N.TXT", "1\r\n").write("c.cases", format!("=== a\n{case}=== b\n{case}"));
    sandbox.write(
        "p.bas",
        "10 OPENIN \"n.txt\":INPUT #9,n:PRINT n:CLOSEIN:OPENOUT \"n.txt\":PRINT #9,2:CLOSEOUT",
    );
    sandbox.run(&["test", "c.cases", "--program", "p.bas", "--program", "p.bas"]).exits(0);
    assert_eq!(sandbox.text("files/N.TXT"), "1\r\n");
    assert!(!sandbox.path("N.TXT").exists());
}

#[test]
fn no_cell_of_the_csv_is_a_formula() {
    let sandbox = sandbox();
    sandbox.write("c.cases", "=== @case\n--- output\nok\n").write("=1+1.bas", "10 PRINT \"=cmd|x,;=2\"");
    sandbox.run(&["test", "c.cases", "--program", "=1+1.bas", "--csv", "marks.csv"]).exits(1);
    let csv = sandbox.text("marks.csv");
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(rows[0], r#""program","passed","cases","'@case""#);
    assert!(rows[1].starts_with(r#""'=1+1.bas",0,1,"fail: output: "#), "{csv}");
}
