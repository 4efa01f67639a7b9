//! Messages at the foot of the screen. Someone who is looking at a window does not see standard error.

use std::time::{Duration, Instant};

use locobas_basic::Diagnostic;
use locobas_workbench::debugger::Cell;
use locobas_workbench::diagnostic;

use super::text::{self, DIM, FAULT, HEADING};
use crate::host::console::Rows;

const NEWS_TIME: Duration = Duration::from_secs(4);
const HINT_TIME: Duration = Duration::from_secs(20);

/// The most rows that the words of a notice take.
const MOST_ROWS: usize = 4;

struct Notice {
    text: String,
    /// A line of BASIC, and the column in it at which something went wrong.
    source: Option<(String, usize)>,
    until: Instant,
}

#[derive(Default)]
pub(super) struct Notices {
    /// What has just happened. It covers the hint while it lasts.
    news: Option<Notice>,
    /// Something to read and act on. It stays for longer, or until a line is entered.
    hint: Option<Notice>,
}

impl Notices {
    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.news = Some(Notice { text: text.into(), source: None, until: Instant::now() + NEWS_TIME });
    }

    pub(super) fn hint(&mut self, text: String) {
        self.show_hint(text, None);
    }

    /// Shows where an error is, and what can be done about it.
    pub(super) fn explain(&mut self, problem: &Diagnostic) {
        let headline = diagnostic::headline(problem);
        let hint = problem.hint.as_deref().unwrap_or(problem.code.explanation());
        let text = if headline.contains(hint) { headline } else { format!("{headline}: {hint}") };
        self.show_hint(text, (!problem.source.is_empty()).then(|| (problem.source.clone(), problem.column)));
    }

    pub(super) fn dismiss_hint(&mut self) {
        self.hint = None;
    }

    pub(super) fn news(&self) -> Option<&str> {
        current(&self.news).map(|notice| notice.text.as_str())
    }

    /// The notice that is showing, if any, in rows of `width` cells.
    pub(super) fn rows(&self, width: usize) -> Rows {
        let Some(notice) = current(&self.news).or(current(&self.hint)) else { return Vec::new() };
        let source = notice.source.iter().map(|(line, column)| marked(line, *column, width));
        let lines = text::wrap(&notice.text, width.saturating_sub(2)).into_iter().take(MOST_ROWS);
        source.chain(lines.map(|line| text::fitted(&format!(" {line}"), HEADING, width))).collect()
    }

    fn show_hint(&mut self, text: String, source: Option<(String, usize)>) {
        (self.news, self.hint) = (None, Some(Notice { text, source, until: Instant::now() + HINT_TIME }));
    }
}

fn current(notice: &Option<Notice>) -> Option<&Notice> {
    notice.as_ref().filter(|notice| Instant::now() < notice.until)
}

/// The part of a line around `column`, with that column marked.
fn marked(line: &str, column: usize, width: usize) -> Vec<Cell> {
    let skipped = column.saturating_sub(width * 3 / 4);
    let mut row = text::fitted(&format!(" {}", line.chars().skip(skipped).collect::<String>()), DIM, width);
    if let Some(cell) = row.get_mut(column - skipped + 1) {
        (cell.pen, cell.paper) = FAULT;
    }
    row
}
