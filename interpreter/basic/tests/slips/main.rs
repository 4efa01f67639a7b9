//! The checker on beginners' mistakes. Each slip draws one finding, and its mended twin draws none.
//!
//! In a listing, ` / ` stands for the end of a line, and the lines are numbered in tens.

mod logic;
mod spelling;

use locobas_basic::analysis::{Source, SourceFinding};
use locobas_basic::extension::{Command, Outcome};
use locobas_basic::{Interpreter, Severity};
use locobas_machine::disc::MemoryDisc;

static COMMANDS: [Command<()>; 1] =
    [Command { name: "MOVE", arguments: "board$,@square[,depth]", help: "", run: |(), _| Ok(Outcome::Done) }];

fn numbered(listing: &str) -> String {
    listing.split(" / ").zip(1..).map(|(line, index)| format!("{} {line}\n", index * 10)).collect()
}

fn findings(text: &str) -> Vec<SourceFinding> {
    let mut basic = Interpreter::new(Box::new(MemoryDisc::default()));
    basic.install_checked((), &COMMANDS);
    Source::read(text).findings(basic.commands())
}

/// Each finding's code, with `!` after an error.
fn codes(findings: &[SourceFinding]) -> String {
    let code =
        |it: &SourceFinding| format!("{}{}", it.code, if it.severity == Severity::Error { "!" } else { "" });
    findings.iter().map(code).collect::<Vec<_>>().join(" ")
}

/// Tries slips that are written as `before {wrong¦right} after`. Where a slip has a quick fix, it must give the twin.
#[track_caller]
fn slips(expected: &str, listings: &[&str]) {
    let mut wrong = Vec::new();
    for listing in listings {
        let [slip, twin] = [0, 1].map(|side| {
            let choose = |(index, part): (usize, &str)| match part.split_once('¦').filter(|_| index % 2 == 1)
            {
                Some(choices) => <[&str; 2]>::from(choices)[side].to_owned(),
                None => part.to_owned(),
            };
            numbered(&listing.split(['{', '}']).enumerate().map(choose).collect::<String>())
        });
        let found = findings(&slip);
        let fixed = found.first().and_then(|it| it.fixes.first()).map(|fix| {
            fix.edits.iter().rev().fold(slip.clone(), |mut text, edit| {
                text.replace_range(edit.range.clone(), &edit.text);
                text
            })
        });
        if codes(&found) != expected || found[0].advice.is_none() {
            wrong.push(format!("{slip}draws {found:?}"));
        } else if !findings(&twin).is_empty() {
            wrong.push(format!("{twin}draws {:?}", findings(&twin)));
        } else if let Some(fixed) = fixed.filter(|fixed| !same_statements(fixed, &twin)) {
            wrong.push(format!("{slip}is fixed as\n{fixed}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

/// A fix that adds a line cannot give it the twin's number, so the lines' own numbers are not compared.
fn same_statements(a: &str, b: &str) -> bool {
    let statements =
        |text: &str| text.lines().map(|line| line.split_once(' ').unwrap().1.to_owned()).collect::<Vec<_>>();
    statements(a) == statements(b)
}

/// Tries sound programs that look like slips.
#[track_caller]
fn sound(listings: &[&str]) {
    let found = listings.iter().map(|listing| (listing, findings(&numbered(listing))));
    let wrong: Vec<_> = found.filter(|(_, found)| !found.is_empty()).map(|it| format!("{it:?}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}
