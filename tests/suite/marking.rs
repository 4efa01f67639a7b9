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

const SUM: &str = "\
Add up the numbers from 1 to n, with a loop.

=== four
--- keys
4\\r
--- numbers
10
--- ends
ready

=== the secret one
--- hidden
--- points
2.5
--- keys
73\\r
--- numbers
2701

=== with a loop
--- uses
FOR/WHILE
--- forbids
GOTO
";

const WITH_FOR: &str = "10 INPUT \"Up to (1-99)\";n:FOR i=1 TO n:t=t+i:NEXT:PRINT \"Sum:\";t";

fn points(sandbox: &Sandbox, cases: &str, listing: &str) -> f64 {
    sandbox.write("c.cases", cases).write("p.bas", listing);
    sandbox.run(&["test", "c.cases", "--program", "p.bas", "--json"]).json()[0]["points"].as_f64().unwrap()
}

#[test]
fn any_wording_of_a_right_answer_earns_the_points_and_a_cheat_does_not() {
    let sandbox = sandbox();
    for (listing, earned) in [
        (WITH_FOR, 4.5),
        ("10 line input n$\n20 while i<val(n$):i=i+1:t=t+i:wend\n30 ?\"1 to \"n$\" make\"t\".\"", 4.5),
        ("10 INPUT n:PRINT n*(n+1)/2 'FOR", 3.5),
        ("10 INPUT n\n20 t=t+n:n=n-1:IF n THEN 20\n30 PRINT t:FOR i=1 TO 1:NEXT", 3.5),
        ("10 PRINT \"FOR\";10", 1.0),
        ("10 INPUT n:FOR i=1 TO n:t=t+i:NEXT:PRINT t:RETURN", 3.5),
    ] {
        assert_eq!(points(&sandbox, SUM, listing), earned, "{listing}");
    }
}

#[test]
fn neither_typed_input_nor_the_line_of_an_error_is_a_number_that_was_printed() {
    let (sandbox, cases) = (sandbox(), "=== a\n--- keys\n10\\r\n--- numbers\n10\n");
    for listing in ["10 INPUT n", "10 RETURN", "10 STOP", "5 LINE INPUT n$:PRINT \"done\""] {
        assert_eq!(points(&sandbox, cases, listing), 0.0, "{listing}");
    }
    assert_eq!(points(&sandbox, cases, "10 PRINT 10:INPUT n:INPUT m"), 1.0);
}

#[test]
fn words_are_checked_in_the_answer_and_a_prompt_may_mention_them() {
    let sandbox = sandbox();
    let cases =
        "=== a\n--- keys\n4\\r\n--- says\neven\n--- lacks\nodd\n--- contains\n? 4\n--- matches\n(?i)even$\n";
    assert_eq!(points(&sandbox, cases, "10 INPUT \"Odd or even\";n:PRINT \"EVEN\""), 1.0);
    assert_eq!(points(&sandbox, cases, "10 INPUT n:PRINT \"odd even\""), 0.0);
    assert_eq!(points(&sandbox, cases, "10 INPUT n:PRINT \"uneven\""), 0.0);
}

#[test]
fn a_folder_is_marked_and_each_pupil_gets_a_page_that_keeps_the_secrets() {
    let sandbox = sandbox();
    sandbox
        .write("class/sum.cases", SUM)
        .write("class/ann.txt", WITH_FOR)
        .write("class/notes.txt", "Due on Monday.");
    sandbox
        .write("class/b&o.bas", "10 INPUT n:PRINT \"<script>\";n:GOTO 20")
        .write("class/cy.bas", [0, 1, 2, 0xFF]);
    let args =
        ["test", "class/sum.cases", "--program", "class", "--feedback", "back", "--json", "--csv", "m.csv"];
    let marks = sandbox.run(&args).exits(1).complains("notes.txt is not a listing").json();
    let totals: Vec<_> =
        marks.as_array().unwrap().iter().map(|it| (it["points"].as_f64(), it["out_of"].as_f64())).collect();
    assert_eq!(totals, [4.5, 0.0, 0.0].map(|points| (Some(points), Some(4.5))));
    assert!(sandbox.text("m.csv").lines().nth(1).unwrap().ends_with(",4.5,4.5"));

    let page = sandbox.text("back/b&o.html");
    for shown in ["&lt;script&gt;", "expected 10, got 4", "4⏎", "data:image/png;base64,", "line 10"] {
        assert!(page.contains(shown), "{shown}");
    }
    assert!(sandbox.text("back/cy.html").contains("could not be read"));
    assert!(sandbox.text("back/index.html").contains("./b%26o.html"));
    for name in ["ann", "b&o", "cy", "index"] {
        let page = sandbox.text(&format!("back/{name}.html"));
        let text: String =
            page.split('<').filter(|part| !part.starts_with("img") && !part.starts_with("style")).collect();
        assert!(["<script", "secret", "73", "2701"].iter().all(|secret| !text.contains(secret)), "{name}");
        assert!(!page.contains("<script"));
    }

    sandbox.run(&args).exits(1);
    sandbox.write("back/ann.html", "my own page").run(&args).exits(2).complains("ann.html");
    assert_eq!(sandbox.text("back/ann.html"), "my own page");
}

#[test]
fn recording_fills_in_the_empty_checks_and_the_model_then_passes() {
    let sandbox = sandbox();
    let blank = "A note\n=== a\n--- keys\n4\\r\n--- numbers\n\n--- uses\n--- ends\n=== b\n--- keys\n2\\r\n--- output\n--- contains\n--- matches\n--- says\n--- screen\n--- seconds\n--- sound\n";
    sandbox
        .write("c.cases", blank)
        .write("m.bas", format!("{WITH_FOR}:PRINT \"--- keys\":SOUND 1,100,1:FOR i=1 TO 99:NEXT"));
    sandbox.run(&["test", "c.cases", "--program", "m.bas"]).exits(2).complains("--record");
    let recorded = sandbox.run(&["test", "c.cases", "--record", "m.bas"]).exits(0).stdout;
    assert!(
        recorded.starts_with(
            "A note\n=== a\n--- keys\n4\\r\n--- numbers\n10\n\n--- uses\nFOR, SOUND\n--- ends\nready\n"
        ),
        "{recorded}"
    );
    assert_eq!(points(&sandbox, &recorded, &sandbox.text("m.bas")), 2.0, "{recorded}");
    assert_eq!(points(&sandbox, &recorded, "10 INPUT n:PRINT n"), 0.0);
}

#[test]
fn a_name_of_any_length_fits_the_table() {
    let sandbox = sandbox();
    sandbox
        .write("c.cases", format!("=== {}\n--- output\n 1\n", "n".repeat(70_000)))
        .write("a.bas", "10 PRINT 1");
    sandbox.run(&["test", "c.cases", "--program", "a.bas"]).exits(0);
}
