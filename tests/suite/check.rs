//! `locobas check`: what it finds, what it leaves alone, and how it says so.

use locobas_basic::{ErrorCode, Finding, Interpreter, Listing, Program, Severity, check};
use locobas_machine::disc::MemoryDisc;
use locobas_seeded::seeded;
use proptest::prelude::*;

use crate::sandbox;

fn scratch() -> Interpreter {
    Interpreter::new(Box::new(MemoryDisc::default()))
}

fn findings(text: &str) -> Vec<Finding> {
    let listing = Listing::read(text.as_bytes()).unwrap();
    check(scratch(), &listing.program, &listing.warnings)
}

/// Each finding as its line and code, with `!` after an error.
fn summary(text: &str) -> String {
    let mark = |finding: &Finding| if finding.severity == Severity::Error { "!" } else { "" };
    let each = findings(text).into_iter().map(|it| format!("{} {}{}", it.line, it.code, mark(&it)));
    each.collect::<Vec<_>>().join(", ")
}

const FAULTY: &[(&str, &str)] = &[
    ("10 PRINT (1:PRINT 1+:LOCATE 1", "10 syntax!, 10 syntax!, 10 syntax!"),
    ("10 IF (1 THEN a$=1 ELSE GOTO 5", "10 syntax!, 10 type-mismatch!, 10 missing-line!"),
    ("10 FOR a$=1 TO 2:NEXT\n20 WHILE \"a\":WEND", "10 type-mismatch!, 20 type-mismatch!"),
    ("10 GOSUB 30:s=1\n20 END\n30 DEFSTR s:RETURN", "10 type-mismatch!"),
    ("10 DEFSTR s:CLEAR:s=\"a\"", "10 type-mismatch!"),
    ("10 DEFINT a:a=40000", "10 out-of-range!"),
    (
        "10 MODE 3:INK -1,0:PRINT CHR$(256):POKE 70000,0",
        "10 out-of-range!, 10 out-of-range!, 10 out-of-range!, 10 out-of-range!",
    ),
    ("10 DIM a(5):a(6)=1:b(1,11)=2", "10 subscript, 10 subscript"),
    ("10 DEF FNa(x)=x+\"a\"\n20 PRINT FNa(1)", "10 type-mismatch!"),
    ("10 DEF FNa(x)=x+\"a\"", "10 type-mismatch"),
    ("10 DEF FNa(x)=x\n20 PRINT FNa(1,2):PRINT FNb", "20 syntax!, 20 unknown-function!"),
    ("10 ON 1 GOTO 20,30\n20 RESTORE 5", "10 missing-line, 20 missing-line!"),
    ("10 CLS\n10 END", "10 repeated-line!"),
    ("10 FOR i=1 TO 2\n20 WHILE i", "10 missing-next!, 20 missing-wend!"),
    ("10 NEXT\n20 WEND", "10 unexpected-next!, 20 unexpected-wend!"),
    ("10 FOR i=1 TO 2:FOR j=1 TO 2\n20 NEXT i", "10 missing-next!, 20 unexpected-next!"),
    ("10 FOR i=1 TO 2\n20 IF i=2 THEN PRINT i:NEXT", "20 stranded-next"),
    ("10 WHILE RND<1\n20 IF RND THEN CLS:WEND", "20 stranded-wend"),
    ("10 IF RND THEN CLS\n20 ELSE junk junk", "20 stray-else"),
    ("10 GOSUB 30\n20 CLS\n30 REM\n40 RETURN", "20 missing-gosub"),
    ("10 RETURN", "10 unexpected-return!"),
    ("10 READ a:RESUME", "10 missing-data!, 10 unexpected-resume!"),
    ("10 GOTO 50\n20 CLS\n30 REM\n40 CLS\n50 END\n60 DATA 1\n70 END", "20 unreachable"),
    ("10 n=1:PRINT \"n is;n\n20 PRINT \"so: done", "10 open-quote"),
    ("10 PRINT FNa\n20 DEF FNa=1", "10 early-function"),
    ("10 PRINT CHR(65)", "10 misspelt-keyword"),
    ("10 PRINT a;a", "10 unset-variable"),
    ("10 GOTO30\n20 END\n30 FORI=1TO3:PRINT I:NEXT", "10 joined-keyword!, 30 joined-keyword!"),
    ("10 a=1O:GOTO 2O\n20 b=l0", "10 letter-for-digit!, 10 letter-for-digit!, 20 letter-for-digit"),
    ("10 |NOSUCH:CALL &BB19", "10 unknown-command!, 10 unknown-call"),
    ("10 CHAIN MERGE \"b\",20\n20 GOSUB 500:PRINT FNa", "20 missing-line, 20 unknown-function"),
];

#[test]
fn each_kind_of_fault_is_found_once() {
    for (listing, expected) in FAULTY {
        assert_eq!(summary(listing), *expected, "{listing}");
    }
}

#[test]
fn sound_programs_get_nothing() {
    for listing in [
        "",
        "10 GOTO 30\n20 s=\"a\":PRINT s:END\n30 DEFSTR s:GOTO 20",
        "10 a=1:DEFSTR a:a=\"x\":DEFINT a:a=2",
        "10 DEF FNa(s)=LEN(s)\n20 DEFSTR s:PRINT FNa(\"x\")",
        "10 DEF FNa(x)=x:PRINT FNa(1)\n20 DEF FNa(x$,y)=y:PRINT FNa(\"x\",2)",
        "10 DEFINT i:FOR i=1 TO 2:FOR j=1 TO 2:NEXT j,i%",
        "10 FOR i=1 TO 9:IF i=3 THEN 30\n20 NEXT\n30 IF RND THEN GOTO 10 ELSE END",
        "10 FOR i=1 TO 9:IF INKEY$=\"\" THEN NEXT",
        "10 EVERY 5 GOSUB 40:ON ERROR GOTO 50\n20 WHILE 1:GOSUB 40\n30 WEND\n40 RETURN\n50 RESUME NEXT",
        "10 IF RND GOTO 30\n20 SAVE \"x\",b,1,2:CALL &BB18:CALL 0\n30 |DIR ' PRIMT",
        "10 GOSUB 20:PRINT FNa:END\n20 DEF FNa=1:RETURN",
        "10 n=20:DIM a(n):a(15)=1:format=a(1):total=format:PRINT total",
    ] {
        assert_eq!(summary(listing), "", "{listing}");
    }
}

#[test]
fn the_caret_and_the_fix_point_at_the_slip() {
    for (listing, place, fix) in [
        ("10 CLS:PRIMT \"a\"", "PRIMT", "`PRINT \"a\"`"),
        ("10 FORI=1TO3:NEXT", "FORI", "`FOR I=1 TO 3`"),
        ("10 IF RND THAN CLS", "THAN", "`IF RND THEN CLS`"),
        ("10 CALL &BBO6", "O6", "`CALL &BB06`"),
        ("10 score=1:PRINT scroe", "scroe", "score"),
        ("10 name$=\"a\":PRINT name", "name", "name$"),
        ("10 PRINT SQRT(4)", "SQRT", "SQR"),
        ("10 a=1:b=2:PRINT aANDb", "aANDb", "a AND b"),
        ("10 |HLEP", "|HLEP", "|HELP"),
        ("10 END IF", "END", "ends with its line"),
        ("10 GOSUB draw.it", "draw.it", "GOSUB line"),
        ("10 PRINT 1 GOTO 10", "GOTO", "colon"),
        ("10 PRINT 1)", ")", "closes nothing"),
        ("10 p=(1,2)", ",", "array"),
        ("10 len=3", "LEN", "another name"),
        ("10 PRNT 1:MODE 7", "7", "MODE"),
        ("10 CLS:GOTO10:MODE 7", "7", "MODE"),
    ] {
        let finding = findings(listing).pop().unwrap();
        assert!(finding.source[finding.column..].starts_with(place), "{finding:?}");
        assert!(finding.fix.as_ref().unwrap().contains(fix), "{finding:?}");
    }
}

/// These hold a faulty statement to show that it does no harm until it is reached.
const NOT_ALL_REACHED: [&str; 2] = ["unreached-bad-line-is-harmless", "untaken-bad-branch-is-harmless"];

#[test]
fn no_recorded_case_that_runs_cleanly_gets_an_error() {
    let mut count = 0;
    for entry in std::fs::read_dir(locobas_tests::data("cases")).unwrap() {
        let text = format!("\n{}", std::fs::read_to_string(entry.unwrap().path()).unwrap());
        for (name, case) in text.split("\n=== ").skip(1).filter_map(|case| case.split_once('\n')) {
            let (listing, sections) = case.split_once("\n--- ").unwrap_or_default();
            let fails = ErrorCode::NAMED.iter().any(|code| sections.contains(&format!("{code} in ")));
            let is_plain_run = !case.contains("--- typed") && !listing.to_uppercase().contains("ON ERROR");
            if is_plain_run
                && !fails
                && !sections.contains("Unknown error")
                && !NOT_ALL_REACHED.contains(&name)
            {
                let mut errors = findings(listing);
                errors.retain(|it| it.severity == Severity::Error && it.code != "repeated-line");
                assert_eq!(errors, [], "{name}");
                count += 1;
            }
        }
    }
    assert!(count > 300, "only {count} cases");
}

#[test]
fn the_published_listing_has_its_faults_flagged_and_the_patched_one_has_none() {
    let report = sandbox().run(&["check", "tictactoe-published", "--json"]).exits(1).json();
    let mut lines: Vec<_> =
        report.as_array().unwrap().iter().map(|it| it["line"].as_u64().unwrap()).collect();
    lines.dedup();
    assert_eq!(lines, [60, 100, 230, 240, 250, 260, 280, 310, 350, 760]);
    sandbox().run(&["check", "tictactoe"]).exits(0).prints("tictactoe: no errors, no warnings");
}

#[test]
fn a_refused_file_does_not_hide_the_others() {
    let sandbox = sandbox();
    sandbox.write("a.bas", "10 GOTO 5").write("b.bas", "10 PRINT x");
    let run = sandbox.run(&["check", "none.bas", "a.bas", "b.bas", "--json"]).exits(2).complains("none.bas");
    let expected = serde_json::json!({"file": "a.bas", "line": 10, "column": 9, "severity": "error",
        "code": "missing-line", "message": "there is no line 5; add it, or name another: the nearest is 10"});
    assert_eq!(run.json()[0], expected);
    assert_eq!(run.json()[1]["severity"], "warning");
    sandbox.run(&["check", "b.bas"]).exits(0).prints("| 10 PRINT x\n |          ^");
}

#[test]
fn a_run_that_stops_at_a_slip_names_the_fix() {
    sandbox().run_listing("10 PRIMT \"a\"", &[]).exits(1).complains("did you mean `PRINT \"a\"`?");
    sandbox().run_listing("10 CLS:GOTO30\n30 END", &[]).exits(1).complains("did you mean `GOTO 30`?");
}

#[test]
fn extreme_programs_are_checked() {
    let lines = |text: &str| (1..=1000).map(|number| format!("{number} {text}\n")).collect::<String>();
    assert_eq!(findings(&lines("FOR i=1 TO 2")).len(), 1000);
    assert_eq!(summary(&lines(&format!("REM {}", "x".repeat(60)))), "1000 too-large!");
    assert_eq!(summary(&format!("10 PRINT {}1", "(".repeat(240))), "10 syntax!");
}

#[test]
fn the_manual_lists_the_codes() {
    let manual = include_str!("../../docs/check.md");
    for finding in FAULTY.iter().flat_map(|(listing, _)| findings(listing)) {
        assert!(manual.contains(&format!("| `{}` |", finding.code)), "{}", finding.code);
    }
}

const WORDS: &str = "IF THEN ELSE FOR TO NEXT WHILE WEND GOTO GOSUB RETURN ON DEF FN DEFSTR DIM PRINT DATA PRIMT \
                     GOTO1 FORI THENa TO3 O l a a$ 1 2 = = ( ) , : : ' \" | @ # + MID$ CALL";

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_tokens_can_be_checked(lines in prop::collection::vec(prop::collection::vec(any::<u8>(), 0..40), 1..6)) {
        let stored = (1..).zip(&lines).flat_map(|(number, tokens)| {
            [&[tokens.len() as u8 + 5, 0, number, 0], &tokens[..], &[0]].concat()
        });
        for finding in check(scratch(), &Program::from_bytes(&stored.collect::<Vec<_>>()), &[]) {
            prop_assert!(finding.column <= finding.source.chars().count());
        }
    }

    #[test]
    fn any_words_can_be_checked(
        words in prop::collection::vec(prop::sample::select(WORDS.split_whitespace().collect::<Vec<_>>()), 1..24),
    ) {
        for finding in findings(&format!("1 CLS\n2 {}\n3 {}", words.join(" "), words.concat())) {
            prop_assert!(finding.column <= finding.source.chars().count());
        }
    }
}
