//! Web pages of results: one for each pupil, and one for the class.
//!
//! Of a hidden case, no page shows more than its number, its points and whether it passed.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use locobas_basic::{Finding, Severity};
use maud::{Markup, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::marks::{Marks, Row};
use super::{Attempt, Case};
use crate::amounts::count;
use crate::capture::screenshot;
use crate::program::ProgramFile;
use crate::text::escape;

const STYLE: &str = include_str!("feedback.css");

const IN_LINK: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// Of a longer text, a page shows this many characters from its start and as many from its end.
const LONGEST_END: usize = 1500;

/// A pupil's page, to which the cases are added as they run.
#[derive(Default)]
pub struct PupilPage {
    cases: Vec<Markup>,
}

impl PupilPage {
    /// Adds the next case. `run` is an error if there was nothing to judge.
    pub fn add(&mut self, case: &Case, run: Result<&Attempt, &str>, passed: bool) {
        let earned = if passed { case.points() } else { 0.0 };
        let headline = html! {
            (verdict(passed)) " " b.title { (title(case, self.cases.len())) }
            span.quiet { " · " (earned) " of " (case.points()) }
        };
        self.cases.push(html! {
            @if case.is_hidden() {
                div.sealed { (headline) }
            } @else {
                details open[!passed] { summary { (headline) } (evidence(case, run)) }
            }
        });
    }

    /// The whole page. `program` is an error if the pupil's file could not be read.
    pub fn finish(self, name: &str, marks: &Marks, row: &Row, program: Result<&ProgramFile, &str>) -> String {
        let body = html! {
            h1 { (escape(name)) }
            p.mark { b { (marks.points(row)) } " of " (marks.out_of()) " points" }
            @match program {
                Ok(file) => {
                    (findings(file))
                    h2 { "The cases" }
                    @for case in &self.cases { (case) }
                    h2 { "Your listing" }
                    pre { (lines(&file.program.to_text())) }
                }
                Err(cause) => {
                    h2 { "Your file could not be read as a listing" }
                    p { (escape(cause)) }
                    p { "So no case could run. Hand in the program as plain text, with a number on each line." }
                }
            }
        };
        crate::html::page(&format!("Feedback: {}", escape(name)), STYLE, body)
    }
}

/// The teacher's page. `names` are those of the pupils' pages, in the order of the rows.
pub fn class_page(marks: &Marks, names: &[String]) -> String {
    let pupils = marks.rows.len();
    let failures = |index: usize| marks.rows.iter().filter_map(move |row| row.results[index].as_ref().err());
    let mut order: Vec<_> = (0..marks.cases.len()).collect();
    order.sort_by_cached_key(|&index| std::cmp::Reverse(failures(index).count()));
    let mean = marks.rows.iter().map(|row| marks.points(row)).sum::<f64>() / pupils.max(1) as f64;
    let body = html! {
        h1 { "The class" }
        p.mark { (count(pupils, "pupil")) ", with a mean of " b { (format!("{mean:.1}")) } " of " (marks.out_of()) " points" }
        h2 { "The cases that most pupils failed" }
        div.scroll { table {
            thead { tr { th { "Case" } th { "Failed" } th { "What several had in common" } } }
            tbody { @for index in order {
                @let (case, failed) = (marks.cases[index].1, failures(index).count());
                tr {
                    td.case { (title(case, index)) }
                    td.number {
                        span.bar { span style={ "width:" (100 * failed / pupils.max(1)) "%" } {} }
                        (failed) " of " (pupils)
                    }
                    td { @if let Some((difference, times)) = commonest(failures(index)).filter(|&(_, times)| times > 1 && !case.is_hidden()) {
                        (escape(difference)) span.quiet { " (" (count(times, "pupil")) ")" }
                    } }
                }
            } }
        } }
        h2 { "The pupils" }
        div.scroll { table {
            thead { tr { th { "Pupil" } th { "Points" } @for number in 1..=marks.cases.len() { th { (number) } } } }
            tbody { @for (row, name) in marks.rows.iter().zip(names) {
                tr {
                    td { a href={ "./" (utf8_percent_encode(name, IN_LINK)) ".html" } { (escape(name)) } }
                    td.number { (marks.points(row)) }
                    @for result in &row.results {
                        @if result.is_ok() { td.pass title="passed" { "✓" } } @else { td.fail title="failed" { "✗" } }
                    }
                }
            } }
        } }
    };
    crate::html::page("Feedback: the class", STYLE, body)
}

/// A hidden case's name could give it away.
fn title(case: &Case, index: usize) -> String {
    format!("{}. {}", index + 1, if case.is_hidden() { "A hidden case".into() } else { escape(case.name()) })
}

fn verdict(passed: bool) -> Markup {
    html! { @if passed { b.pass { "✓ Passed" } } @else { b.fail { "✗ Failed" } } }
}

/// What was typed and expected, beside what came out.
fn evidence(case: &Case, run: Result<&Attempt, &str>) -> Markup {
    let keys = case.keys_text();
    html! {
        @if let Some(ending) = run.map_or_else(|cause| Some(cause.to_owned()), Attempt::odd_ending) {
            p.warning { "Your program did not finish: " (escape(&ending)) "." }
        }
        div.sides {
            div {
                @if !keys.is_empty() { h4 { "The keys that were typed" } pre { (lines(&keys)) } }
                @for check in case.checks() {
                    @let difference = run.ok().map(|run| check.difference(run));
                    h4 {
                        @match &difference {
                            Some(None) => b.pass { "✓ " },
                            Some(Some(_)) => b.fail { "✗ " },
                            None => {},
                        }
                        "Expected: " (check.heading())
                    }
                    @if check.kind.name == "pixels" {
                        (image(&case.picture, "The expected picture"))
                    } @else {
                        pre { (excerpt(check.text())) }
                    }
                    @if let Some(Some(difference)) = difference { p.fail { (escape(&difference)) } }
                }
            }
            @if let Ok(run) = run {
                div {
                    h4 { "What came out" }
                    pre { (excerpt(run.transcript())) }
                    @if let Ok(png) = screenshot::encode_compact(&run.machine().screenshot()) {
                        h4 { "The screen at the end" }
                        (image(&png, "The screen at the end of the run"))
                    }
                }
            }
        }
    }
}

fn findings(file: &ProgramFile) -> Markup {
    let findings = file.check();
    let mended = file.warnings.iter().filter(|warning| warning.line.is_none());
    html! {
        h2 { "What the checker found" }
        @if findings.is_empty() && mended.clone().next().is_none() { p { "It found no mistake." } }
        ul.findings {
            @for warning in mended.take(20) { li { b.warning { "The file: " } (escape(&warning.to_string())) } }
            @for Finding { line, source, column, severity, message, fix, .. } in &findings {
                li {
                    @if *severity == Severity::Error { b.error { "Error" } } @else { b.warning { "Warning" } }
                    " in line " (line) ": " (escape(message)) "."
                    @if let Some(fix) = fix { br; span.quiet { "Hint: " } (escape(fix)) }
                    @let (before, after) = source.split_at(source.char_indices().nth(*column).map_or(source.len(), |it| it.0));
                    @let (place, rest) = after.split_at(after.ceil_char_boundary(1));
                    pre { (escape(before)) mark { (escape(place)) } (escape(rest)) }
                }
            }
        }
    }
}

fn image(png: &[u8], description: &str) -> Markup {
    html! { img alt=(description) src={ "data:image/png;base64," (BASE64_STANDARD.encode(png)) }; }
}

/// Text of several lines for a `pre`, which would drop a newline at its very start.
fn lines(text: &str) -> String {
    text.trim_end().lines().flat_map(|line| ["\n".into(), escape(line)]).collect()
}

fn excerpt(text: &str) -> String {
    if text.trim().is_empty() {
        return "(nothing)".into();
    }
    if text.len() <= 2 * LONGEST_END {
        return lines(text);
    }
    let (start, end) =
        (text.floor_char_boundary(LONGEST_END), text.ceil_char_boundary(text.len() - LONGEST_END));
    let left_out = count(text[start..end].chars().count(), "character");
    lines(&format!("{}\n[{left_out} left out]\n{}", &text[..start], &text[end..]))
}

fn commonest<'a>(differences: impl Iterator<Item = &'a String>) -> Option<(&'a str, usize)> {
    let mut tally = HashMap::new();
    differences.for_each(|difference| *tally.entry(difference.as_str()).or_default() += 1);
    tally.into_iter().max_by_key(|&(difference, times)| (times, std::cmp::Reverse(difference)))
}
