//! What a case can expect of a run. A kind of check is one row of [`KINDS`].

mod method;
mod numbers;
pub(super) mod picture;
mod sound;
mod text;
mod words;

use std::panic::{RefUnwindSafe, UnwindSafe};

use anyhow::{Context, ensure};

use super::Attempt;
use crate::time::{parse_seconds, to_seconds};

/// The share by which a run's time may be out.
const TIME_TOLERANCE: f64 = 0.10;

const ENDINGS: [&str; 4] = ["ready", "error", "input", "time"];

/// Says how a run differs from what is expected, if it does. The released `locobas::Case` holds these, and must keep
/// its auto traits.
type Test = Box<dyn Fn(&Attempt) -> Option<String> + Send + Sync + UnwindSafe + RefUnwindSafe>;

pub(super) struct Kind {
    /// The title of its section.
    pub name: &'static str,
    /// What a pupil reads above the section's text.
    pub heading: &'static str,
    /// Whether an empty section expects that there is nothing, rather than being a mistake.
    pub may_be_empty: bool,
    parse: fn(&str) -> anyhow::Result<Test>,
    /// Gives the text that a model's run would pass.
    pub record: Option<fn(&Attempt) -> String>,
}

/// The checks are made in this order, the most telling first.
pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "output",
        heading: "prints exactly",
        may_be_empty: true,
        parse: |text| exactly(text, false, |run| run.transcript().to_owned()),
        record: Some(|run| quoted(run.transcript())),
    },
    Kind {
        name: "contains",
        heading: "prints these, in this order",
        may_be_empty: false,
        parse: |text| {
            let pieces: Vec<_> = items(text).map(text::as_printed).collect();
            test(move |run| text::missing_piece(&pieces, run.transcript()))
        },
        record: Some(answer_lines),
    },
    Kind {
        name: "says",
        heading: "prints these words, in this order",
        may_be_empty: false,
        parse: |text| {
            let phrases = items(text).map(words::Phrase::parse).collect::<anyhow::Result<Vec<_>>>()?;
            test(move |run| words::unsaid(&phrases, &run.own_text()))
        },
        record: Some(answer_lines),
    },
    Kind {
        name: "lacks",
        heading: "has none of these in its answer",
        may_be_empty: false,
        parse: |text| {
            let phrases = items(text).map(words::Phrase::parse).collect::<anyhow::Result<Vec<_>>>()?;
            test(move |run| words::said(&phrases, &run.answer()))
        },
        record: None,
    },
    Kind {
        name: "numbers",
        heading: "ends with these numbers",
        may_be_empty: false,
        parse: |text| {
            let expected = numbers::parse(text)?;
            ensure!(!expected.is_empty(), "it holds no number");
            test(move |run| numbers::difference(&expected, &run.own_text()))
        },
        record: Some(|run| numbers::find(&run.answer()).join(" ")),
    },
    Kind {
        name: "matches",
        heading: "prints something that fits this pattern",
        may_be_empty: false,
        parse: |text| {
            let lines = text.lines().filter(|line| !line.trim().is_empty());
            let patterns =
                lines.map(|line| text::pattern(line.trim_end())).collect::<anyhow::Result<Vec<_>>>()?;
            test(move |run| text::missing_pattern(&patterns, run.transcript()))
        },
        record: Some(|run| items(&run.answer()).last().map(regex_lite::escape).unwrap_or_default()),
    },
    Kind {
        name: "screen",
        heading: "leaves this on the screen",
        may_be_empty: true,
        parse: |text| exactly(text, true, screen),
        record: Some(|run| quoted(&screen(run))),
    },
    Kind {
        name: "pixels",
        heading: "draws this picture",
        may_be_empty: false,
        parse: |text| {
            let name = only_item(text)?.to_owned();
            test(move |run| picture::difference(&name, run.expected_picture(), &run.machine().screenshot()))
        },
        record: None,
    },
    Kind {
        name: "printer",
        heading: "sends this to the printer",
        may_be_empty: true,
        parse: |text| exactly(text, false, |run| run.printer().to_owned()),
        record: Some(|run| quoted(run.printer())),
    },
    Kind {
        name: "seconds",
        heading: "takes about this many seconds",
        may_be_empty: false,
        parse: |text| {
            let expected = to_seconds(parse_seconds(only_item(text)?)?);
            test(move |run| {
                let actual = to_seconds(run.outcome().elapsed);
                ((actual - expected).abs() > expected * TIME_TOLERANCE)
                    .then(|| format!("expected {expected}, got {actual:.3}"))
            })
        },
        record: Some(|run| to_seconds(run.outcome().elapsed).to_string()),
    },
    Kind {
        name: "sound",
        heading: "plays this (seconds, channel, period, volume, noise)",
        may_be_empty: true,
        parse: |text| {
            let expected = items(text).map(sound::Note::parse).collect::<anyhow::Result<Vec<_>>>()?;
            test(move |run| sound::difference(&expected, &notes(run)))
        },
        record: Some(|run| notes(run).iter().map(sound::Note::line).collect::<Vec<_>>().join("\n")),
    },
    Kind {
        name: "ends",
        heading: "ends as (ready means that it simply finishes)",
        may_be_empty: false,
        parse: |text| {
            let item = only_item(text)?;
            let expected = ENDINGS.into_iter().find(|name| name.eq_ignore_ascii_case(item));
            let expected = expected.with_context(|| format!("`{item}` is none of {}", ENDINGS.join(", ")))?;
            test(move |run| {
                let actual = run.outcome().ended.name();
                (actual != expected).then(|| format!("expected {expected}, got {actual}"))
            })
        },
        record: Some(|run| run.outcome().ended.name().to_owned()),
    },
    Kind {
        name: "uses",
        heading: "uses",
        may_be_empty: false,
        parse: |text| {
            let terms = keywords(text)?;
            test(move |run| method::unused(&terms, run.program()))
        },
        record: Some(|run| method::notable(run.program()).join(", ")),
    },
    Kind {
        name: "forbids",
        heading: "does not use",
        may_be_empty: false,
        parse: |text| {
            let terms = keywords(text)?;
            test(move |run| method::forbidden(&terms, run.program()))
        },
        record: None,
    },
];

/// One section of a case that expects something.
pub struct Check {
    pub(super) kind: &'static Kind,
    text: String,
    test: Test,
}

impl Check {
    pub(super) fn parse(kind: &'static Kind, text: &str) -> anyhow::Result<Self> {
        let remedy = if kind.record.is_some() { "; --record can fill it in" } else { "" };
        ensure!(kind.may_be_empty || !text.trim().is_empty(), "it is empty{remedy}");
        Ok(Self { kind, text: text.to_owned(), test: (kind.parse)(text)? })
    }

    /// What is expected, in words that the section's [`text`](Self::text) completes.
    pub fn heading(&self) -> &'static str {
        self.kind.heading
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The first way in which the run differs from what is expected.
    pub fn difference(&self, run: &Attempt) -> Option<String> {
        (self.test)(run)
    }
}

/// The lines of a section that are not blank, without spaces around them.
pub(super) fn items(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|item| !item.is_empty())
}

pub(super) fn only_item(text: &str) -> anyhow::Result<&str> {
    match items(text).collect::<Vec<_>>()[..] {
        [item] => Ok(item),
        _ => Err(anyhow::anyhow!("it takes exactly one line")),
    }
}

fn test(
    test: impl Fn(&Attempt) -> Option<String> + Send + Sync + UnwindSafe + RefUnwindSafe + 'static,
) -> anyhow::Result<Test> {
    Ok(Box::new(test))
}

fn exactly(expected: &str, is_screen: bool, actual: fn(&Attempt) -> String) -> anyhow::Result<Test> {
    let expected = text::as_printed(expected);
    test(move |run| text::difference(&expected, &actual(run), is_screen))
}

fn keywords(text: &str) -> anyhow::Result<Vec<method::Term>> {
    Some(method::parse(text)?).filter(|terms| !terms.is_empty()).context("it holds no keyword")
}

fn screen(run: &Attempt) -> String {
    run.machine().screen_text().join("\n")
}

fn notes(run: &Attempt) -> Vec<sound::Note> {
    sound::notes(run.machine().sound.changes())
}

fn looks_like_title(line: &str) -> bool {
    line.starts_with("=== ") || line.starts_with("--- ")
}

/// A program's text as a section holds it. A line that would read as a title starts with a wildcard instead.
fn quoted(text: &str) -> String {
    let line = |line: &str| match line.trim_end() {
        line if looks_like_title(line) => format!("{}{}", text::WILDCARD, &line[1..]),
        line => line.to_owned(),
    };
    text.trim_end().lines().map(line).collect::<Vec<_>>().join("\n")
}

/// Each line of the answer that has a word in it. One that would read as a title is indented.
fn answer_lines(run: &Attempt) -> String {
    let line = |line: &str| format!("{}{line}", if looks_like_title(line) { " " } else { "" });
    let answer = run.answer();
    items(&answer).filter(|line| words::Phrase::parse(line).is_ok()).map(line).collect::<Vec<_>>().join("\n")
}
