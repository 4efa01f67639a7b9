//! The text of a case file: `=== name`, a listing, then `--- section` blocks.

use anyhow::{Context, bail, ensure};
use locobas_machine::Micros;

use super::check::{Check, Note};
use crate::keys::script;
use crate::time::parse_seconds;

/// The machine time allowed to a case that does not say.
const DEFAULT_MAX_TIME: Micros = 60_000_000;

const INPUTS: [&str; 5] = ["keys", "typed", "max-time", "files", "disc"];
/// In the order in which they are compared: the most telling first.
const CHECKS: [&str; 6] = ["output", "screen", "pixels", "printer", "seconds", "sound"];
/// The sections that quote a program's output, where a line of dashes may be just that.
const QUOTING: [&str; 3] = ["output", "screen", "printer"];

/// A case as it is written, before the files that it names are read.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Definition {
    pub name: String,
    /// The line of its `===`.
    pub line: usize,
    pub listing: String,
    pub keys: Vec<u8>,
    pub typed: Vec<Vec<u8>>,
    pub max_time: Micros,
    pub files: Vec<String>,
    pub disc: Option<String>,
    pub checks: Vec<Check>,
}

/// A heading, its line number and the lines below it.
struct Block<'a> {
    title: &'a str,
    line: usize,
    body: Vec<&'a str>,
}

/// Reads every case. Whatever comes before the first is a comment.
pub(super) fn parse(text: &str) -> anyhow::Result<Vec<Definition>> {
    let mut cases: Vec<(Block, Vec<Block>)> = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        let block = |title| Block { title, line, body: Vec::new() };
        if let Some(name) = text.strip_prefix("=== ") {
            cases.push((block(name.trim()), Vec::new()));
            continue;
        }
        let title = text.strip_prefix("--- ").map(str::trim);
        let known = title.filter(|title| INPUTS.contains(title) || CHECKS.contains(title));
        let Some((head, sections)) = cases.last_mut() else {
            ensure!(known.is_none(), "line {line}: a section comes before the first `=== name`");
            continue;
        };
        let quoting = sections.last().is_some_and(|section| QUOTING.contains(&section.title));
        match (known, title) {
            (Some(title), _) => {
                let repeated = sections.iter().any(|section| section.title == title);
                ensure!(!repeated, "line {line}: the case `{}` has a second `{title}` section", head.title);
                sections.push(block(title));
            }
            (None, Some(title)) if !quoting => bail!(
                "line {line}: there is no section `{title}`; the sections are {}, {}",
                INPUTS.join(", "),
                CHECKS.join(", ")
            ),
            _ => sections.last_mut().unwrap_or(head).body.push(text),
        }
    }
    ensure!(!cases.is_empty(), "it holds no case: each starts with a line `=== name`");
    cases.into_iter().map(|(head, sections)| define(&head, sections)).collect()
}

fn define(head: &Block, mut sections: Vec<Block>) -> anyhow::Result<Definition> {
    ensure!(!head.title.is_empty(), "line {}: the case has no name", head.line);
    let mut case = Definition {
        name: head.title.to_owned(),
        line: head.line,
        listing: head.body.join("\n"),
        max_time: DEFAULT_MAX_TIME,
        ..Definition::default()
    };
    sections.sort_by_key(|section| CHECKS.iter().position(|&check| check == section.title));
    for section in &sections {
        let Block { title, line, .. } = section;
        add_section(&mut case, section).with_context(|| format!("line {line}: the `{title}` section"))?;
    }
    let Definition { name, line, .. } = &case;
    let choices = CHECKS.join(", ");
    ensure!(
        !case.checks.is_empty(),
        "line {line}: the case `{name}` checks nothing; give it one of {choices}"
    );
    ensure!(
        case.disc.is_none() || case.files.is_empty(),
        "line {line}: `{name}` has both `disc` and `files`"
    );
    Ok(case)
}

fn add_section(case: &mut Definition, section: &Block) -> anyhow::Result<()> {
    let text = section.body.join("\n");
    let text = text.trim_end_matches('\n');
    let items = || text.lines().map(str::trim).filter(|item| !item.is_empty());
    let only_item = || match items().collect::<Vec<_>>()[..] {
        [item] => Ok(item),
        _ => Err(anyhow::anyhow!("it takes exactly one line")),
    };
    match section.title {
        "keys" => case.keys = script::keys(text)?,
        "typed" => case.typed = text.lines().map(script::command).collect::<Result<_, _>>()?,
        "max-time" => case.max_time = parse_seconds(only_item()?)?,
        "files" => case.files = items().map(String::from).collect(),
        "disc" => case.disc = Some(only_item()?.to_owned()),
        "output" => case.checks.push(Check::Output(text.to_owned())),
        "screen" => case.checks.push(Check::Screen(text.to_owned())),
        "pixels" => case.checks.push(Check::Pixels(only_item()?.into())),
        "printer" => case.checks.push(Check::Printer(text.to_owned())),
        "seconds" => case.checks.push(Check::Seconds(parse_seconds(only_item()?)?)),
        _ => case.checks.push(Check::Sound(items().map(note).collect::<Result<_, _>>()?)),
    }
    Ok(())
}

fn note(line: &str) -> anyhow::Result<Note> {
    let parse = || {
        let [at, channel, period, volume, noise] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Note {
            at: at.parse().ok().filter(|at: &f64| at.is_finite())?,
            channel: channel.parse().ok().filter(|channel| matches!(channel, 'A'..='C'))?,
            period: period.parse().ok()?,
            volume: volume.parse().ok()?,
            noise: noise.parse().ok()?,
        })
    };
    parse().with_context(|| format!("`{line}` is not seconds, channel (A, B or C), period, volume and noise"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dashes_in_expected_output_are_text() {
        let cases =
            parse("a comment\n=== menu\n10 PRINT a$\n--- output\n--- MENU ---\n--- keys\n1 \\r\n\n").unwrap();
        assert_eq!(cases[0].checks, [Check::Output("--- MENU ---".into())]);
        assert_eq!(cases[0].keys, b"1 \r");
    }

    #[test]
    fn faults_name_their_line_and_cause() {
        for (text, cause) in [
            ("10 PRINT", "no case"),
            ("--- output\n", "line 1: a section comes before"),
            ("=== a\n10 END\n--- ouput\n", "line 3: there is no section `ouput`"),
            ("=== a\n--- output\n--- output\n", "line 3: the case `a` has a second"),
            ("\n=== a\n10 END\n", "line 2: the case `a` checks nothing"),
            ("=== \n--- output\n", "line 1: the case has no name"),
            ("=== a\n--- seconds\nsoon\n", "line 2: the `seconds` section"),
            ("=== a\n--- sound\n0 D 1 2 3\n", "`0 D 1 2 3` is not"),
            ("=== a\n--- keys\n\\xZZ\n--- output\n", "line 2: the `keys` section"),
        ] {
            let message = format!("{:#}", parse(text).unwrap_err());
            assert!(message.contains(cause), "{text:?} gave {message:?}");
        }
    }
}
