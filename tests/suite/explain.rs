//! `explain`, and the keyword reference that comes from the same table.

use std::fs;

use locobas_basic::{ErrorCode, WORDS, Word};
use locobas_tests::data;

use crate::sandbox;

#[test]
fn a_word_is_found_however_it_is_asked_for() {
    let sandbox = sandbox();
    for (query, first_line) in [
        (&["mid$"][..], "MID$(string,start[,count])"),
        (&["chr"], "CHR$(code)"),
        (&["inkey"], "INKEY(key number)"),
        (&["?"], "PRINT [#stream,]"),
        (&["-"], "number-number"),
        (&["go", "to"], "GOTO line"),
        (&["line input"], "LINE INPUT"),
        (&["on", "error"], "ON ERROR GOTO line"),
        (&["LEFT$(a$,1)"], "LEFT$("),
        (&["|dir"], "|DIR[,pattern$]"),
        (&["era"], "|ERA,pattern$"),
        (&["error"], "ERROR number"),
        (&["3"], "Error 3: Unexpected RETURN"),
        (&["error", "200"], "Error 200: Unknown error"),
        (&["NEXT missing in 670"], "Error 26: NEXT missing"),
        (&["?Redo from start"], "Message: Redo from start"),
        (&["redo"], "Message: Redo from start"),
        (&["Break in 20"], "Message: Break"),
        (&["*Break*"], "Message: Break"),
        (&["on", "break"], "ON BREAK"),
        (&["Undefined line 5 in 10"], "Message: Undefined line"),
        (&["GAME    .BAS not found"], "Message: not found"),
        (&["Drive A: disc full"], "Message: disc full"),
        (&["subscript"], "Error 9: Subscript out of range"),
    ] {
        let run = sandbox.run(&[&["explain"], query].concat()).exits(0);
        assert!(run.stdout.starts_with(first_line), "{query:?}: {run:?}");
    }
    sandbox.run(&["explain", "abs"]).prints("    PRINT ABS(-2.5)\n\nIt prints:\n     2.5\n");
    sandbox.run(&["explain"]).exits(0).prints("ZONE").prints("Type mismatch");
}

#[test]
fn a_near_miss_gets_a_suggestion() {
    let sandbox = sandbox();
    for (query, advice) in [
        ("pirnt", "did you mean PRINT?"),
        ("sintax eror", "did you mean Syntax error?"),
        ("unexpected", "Unexpected NEXT or Unexpected RETURN"),
        ("|sped", "did you mean |SPEED?"),
        ("256", "lists them all"),
        ("\x1B[2Jxyzzy", "\\x1B[2Jxyzzy"),
    ] {
        sandbox.run(&["explain", query]).exits(2).complains(advice);
    }
}

#[test]
fn every_example_prints_what_the_table_says() {
    let wrong = WORDS.iter().filter_map(|word| {
        let keys = word.keys.replace('\r', "\\r");
        let commands = word.example.lines().flat_map(|line| ["--command", line]);
        let options: Vec<_> =
            ["--disc", "disc", "--max-time", "20", "--keys", &keys].into_iter().chain(commands).collect();
        let sandbox = sandbox();
        fs::create_dir(sandbox.path("disc")).unwrap();
        let run = sandbox.run_listing("", &options);
        let printed = run.stdout.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
        let is_right = printed.trim_end() == word.output && matches!(run.code, Some(0 | 1));
        (!is_right).then(|| format!("{}: wanted {:?}, got {run:?}", word.spelling, word.output))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_keyword_reference_is_current() {
    let (path, page) = (data("../docs/keywords.md"), reference());
    if fs::read_to_string(&path).is_ok_and(|old| old.replace('\r', "") == page) {
        return;
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, page).unwrap();
        panic!("docs/keywords.md was rewritten: read the difference, and run the test again");
    }
    panic!("docs/keywords.md is out of date: run this test with UPDATE_DOCS=1");
}

const PREFACE: &str = "\
# Keywords and errors

Every keyword, operator and error of Locomotive BASIC 1.1. `locobas explain WORD` prints one entry, and also knows
the `|COMMAND`s. Square brackets hold what may be left out. Each example is typed at the prompt of a machine that has
just started, and a test runs them all. The operators follow ZONE, those that bind most tightly first.

This page is made from `interpreter/basic/src/syntax/keywords/table.rs` and `interpreter/basic/src/error.rs`. After
changing those, run `UPDATE_DOCS=1 cargo test -p locobas-tests keyword_reference`.
";

fn reference() -> String {
    let words: String = WORDS.iter().map(entry).collect();
    let row =
        |error: &ErrorCode| format!("| {} | {error} | {} |\n", error.number(), escaped(error.explanation()));
    let errors: String = ErrorCode::NAMED.iter().map(row).collect();
    let others = ErrorCode::Other(u8::MAX);
    format!(
        "{PREFACE}\n## Keywords and operators\n{words}\n## Errors\n\n| ERR | Message | Meaning |\n|--:|---|---|\n\
         {errors}| 33-255 | {others} | {} |\n",
        others.explanation()
    )
}

fn entry(word: &Word) -> String {
    let forms = word.syntax.lines().map(|form| format!("`{form}`")).collect::<Vec<_>>().join("\\\n");
    let mut entry = format!(
        "\n### `{}`\n\n{forms}\n\n{}\n\n```basic\n{}\n```\n",
        word.spelling,
        escaped(word.help),
        word.example
    );
    if !word.output.is_empty() {
        entry += &format!("\n```text\n{}\n```\n", word.output.trim_start_matches('\n'));
    }
    entry
}

fn escaped(text: &str) -> String {
    text.chars().flat_map(|sign| "\\*$|<".contains(sign).then_some('\\').into_iter().chain([sign])).collect()
}
