//! The checker's findings and the loader's complaints, moved from the stored tokens to the user's text.

use std::ops::Range;

use super::{Lexeme, LexemeKind, Source, SourceLine};
use crate::check::{self, LineChange, Located, Severity};
use crate::listing::Remark;
use crate::usage::Description;

/// Some text to put in the place of a range.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// What is replaced. An empty range inserts.
    pub range: Range<usize>,
    /// What takes its place.
    pub text: String,
}

impl Edit {
    /// Replaces `range` by `text`.
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }
}

/// A change that would most likely mend a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What to call it in a menu.
    pub title: String,
    /// The edits, which do not overlap.
    pub edits: Vec<Edit>,
}

/// A [`Finding`](crate::Finding) that is placed in the user's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceFinding {
    /// The word or the row to underline.
    pub range: Range<usize>,
    /// How sure it is.
    pub severity: Severity,
    /// The kind of mistake, such as `missing-line`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// What would most likely mend it, in words.
    pub advice: Option<String>,
    /// What would most likely mend it, as edits.
    pub fixes: Vec<Fix>,
}

impl Source {
    /// Everything that is wrong or doubtful, in the order of the text.
    pub fn findings(&self, commands: &[Description]) -> Vec<SourceFinding> {
        let located = check::locate(commands, &self.read.listing.program);
        let mut findings: Vec<_> = located.into_iter().filter_map(|located| self.place(located)).collect();
        findings.extend(self.read.refusals.iter().map(|refusal| {
            self.of_row(refusal.row, Severity::Error, "unreadable-line", refusal.cause.to_string(), None)
        }));
        findings.extend(self.read.listing.warnings.iter().map(|warning| {
            let (severity, code, message, advice) = check::describe(warning);
            let mut finding = self.of_row(warning.row, severity, code, message, advice);
            if let Remark::Repeated { number, .. } = warning.remark {
                finding.fixes.extend(self.give_free_number(number, finding.range.start));
            }
            finding
        }));
        findings.sort_by_key(|finding| finding.range.start);
        findings
    }

    fn of_row(
        &self,
        row: usize,
        severity: Severity,
        code: &'static str,
        message: String,
        advice: Option<String>,
    ) -> SourceFinding {
        let rows = &self.read.rows;
        let index = rows.partition_point(|&(number, _)| number < row);
        let range = rows.get(index).map_or(0..0, |(_, range)| range.clone());
        SourceFinding { range, severity, code, message, advice, fixes: Vec::new() }
    }

    /// Gives the line that starts at `start` a number between its own and the next.
    fn give_free_number(&self, number: u16, start: usize) -> Option<Fix> {
        let label =
            self.lines.get(self.lines.partition_point(|line| line.range.start < start))?.lexemes.first()?;
        let free = self.number_after(number)?;
        let edits = vec![Edit::new(label.range.clone(), free.to_string())];
        Some(Fix { title: format!("Number this line {free}"), edits })
    }

    /// A number for a new line that follows this one: ten more if that is free, and otherwise halfway to the next.
    pub fn number_after(&self, number: u16) -> Option<u16> {
        let following = self.by_number.range(number.checked_add(1)?..).next();
        let gap = following.map_or(0x1_0000, |(&next, _)| u32::from(next)) - u32::from(number);
        Some(number + if gap > 10 { 10 } else { gap as u16 / 2 }).filter(|&new| new > number)
    }

    fn place(&self, Located { finding, offset, quick_fix }: Located) -> Option<SourceFinding> {
        let line = self.line(finding.line)?;
        // A finding at the end of a statement underlines the last word before that end.
        let lexeme = offset.and_then(|offset| {
            let reached = line.lexemes.iter().take_while(|lexeme| lexeme.stored.start <= offset);
            let is_end = |lexeme: &&Lexeme| lexeme.kind == LexemeKind::Punctuation(':');
            reached.filter(|lexeme| !is_end(lexeme)).last()
        });
        let fix = quick_fix.and_then(|(title, changes)| {
            Some(Fix {
                title,
                edits: changes.into_iter().map(|change| self.edit(change)).collect::<Option<_>>()?,
            })
        });
        Some(SourceFinding {
            range: lexeme.map_or(line.range.clone(), |lexeme| lexeme.range.clone()),
            severity: finding.severity,
            code: finding.code,
            message: finding.message,
            advice: finding.fix,
            fixes: fix.into_iter().collect(),
        })
    }

    fn edit(&self, change: LineChange) -> Option<Edit> {
        match change {
            LineChange::Replace { line, tokens, text } => {
                let line = self.line(line)?;
                let start = text_offset(line, tokens.start, Side::Before)?;
                let end = text_offset(line, tokens.end, Side::After)?;
                Some(Edit::new(if tokens.is_empty() { start..start } else { start..end.max(start) }, text))
            }
            LineChange::InsertAbove { line, text } => {
                let above = self.by_number.range(..line).next_back().map_or(0, |(&number, _)| number);
                let (number, line) = (self.number_after(above)?, self.line(line)?);
                let is_numbered = matches!(line.lexemes.first()?.kind, LexemeKind::Label(_));
                is_numbered
                    .then(|| Edit::new(line.range.start..line.range.start, format!("{number} {text}\n")))
            }
        }
    }
}

/// The side of a word that an offset in the tokens stands for.
enum Side {
    Before,
    After,
}

/// The place in the text of a boundary between tokens. A place among spaces moves to the next word.
fn text_offset(line: &SourceLine, offset: usize, side: Side) -> Option<usize> {
    let mut words = line.lexemes.iter().filter(|lexeme| !lexeme.stored.is_empty());
    let starting =
        words.clone().find(|lexeme| lexeme.stored.start == offset).map(|lexeme| lexeme.range.start);
    let ending = words.clone().find(|lexeme| lexeme.stored.end == offset).map(|lexeme| lexeme.range.end);
    let exact = match side {
        Side::Before => starting.or(ending),
        Side::After => ending.or(starting),
    };
    exact.or_else(|| match words.find(|lexeme| lexeme.stored.end > offset) {
        Some(following) => (following.stored.start > offset).then_some(following.range.start),
        None => Some(line.range.end),
    })
}
