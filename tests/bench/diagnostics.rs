//! How soon diagnostics follow an edit of a 1,000-line listing, through `locobas lsp`.
//!
//! A line is typed one key at a time into the middle of the listing, so most versions have a half-typed line.

use std::process::Command;
use std::time::Instant;

use locobas_tests::lsp::Client;

const TYPED: &str = "IF score>best THEN best=score:PRINT \"A new record: \";best ELSE GOSUB 100";

/// Each ten lines are a subroutine with variables of its own, which calls the next.
fn listing() -> Vec<String> {
    let mut lines = vec!["10 DIM a(20):INPUT score:best=0:GOSUB 100:END".to_owned()];
    for block in 1..=100 {
        let (start, next) = (block * 100, block * 100 + 100);
        let statements = [
            format!("REM part {block}"),
            format!("t{block}=0:n$=\"x\""),
            "FOR i=1 TO 20".to_owned(),
            format!("a(i)=INT(RND*6):t{block}=t{block}+a(i)"),
            "NEXT i".to_owned(),
            format!("WHILE t{block}>9:t{block}=t{block}/2:WEND"),
            format!("IF t{block}<best THEN {}", start + 8),
            format!("LOCATE 1,2:PRINT n$;t{block}"),
            if block < 100 { format!("IF score>{block} THEN GOSUB {next}") } else { "CLS".to_owned() },
            "RETURN".to_owned(),
        ];
        lines.extend(statements.iter().zip(start..).map(|(text, number)| format!("{number} {text}")));
    }
    lines
}

fn main() {
    let mut lines = listing();
    let mut client = Client::start(Command::new(env!("CARGO_BIN_EXE_locobas-under-test")).arg("lsp"));
    assert_eq!(client.open(&lines.join("\n")), [] as [serde_json::Value; 0]);
    lines.insert(501, String::new());
    let mut times = Vec::new();
    for length in 1..=TYPED.len() {
        lines[501] = format!("5050 {}", &TYPED[..length]);
        let text = lines.join("\n");
        let start = Instant::now();
        let found = client.change(&text);
        times.push(start.elapsed().as_secs_f64() * 1000.0);
        assert!(found.iter().any(|it| it["range"]["start"]["line"] == 501), "nothing calls the new line");
    }
    client.shut_down();
    times.sort_by(f64::total_cmp);
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("{} lines, {} edits: median {median:.1} ms, slowest {slowest:.1} ms", lines.len(), times.len());
}
