//! Moves findings from addresses in memory to places in the lines of the original program.

use std::ops::Range;

use super::finding::{Change, Finding, RawFinding, readable};
use crate::program::{Line, Program};
use crate::syntax::list::{column, item_at_column};
use crate::syntax::scan::PROGRAM_START;
use crate::syntax::tree::Position;

/// A line with more findings than this is not BASIC at all.
const MOST_IN_A_LINE: usize = 12;

/// A finding, with what an editor needs to place it in the user's text.
pub(crate) struct Located {
    pub(crate) finding: Finding,
    /// The offset in the line's tokens, unless the finding concerns the whole line.
    pub(crate) offset: Option<usize>,
    /// A title, and the changes to make.
    pub(crate) quick_fix: Option<(String, Vec<LineChange>)>,
}

pub(crate) enum LineChange {
    Replace { line: u16, tokens: Range<usize>, text: String },
    InsertAbove { line: u16, text: String },
}

pub(super) fn of_line(number: u16, line: Option<Line<'_>>, raw: RawFinding) -> Located {
    let source = line.map(|line| line.text()).unwrap_or_default();
    Located { finding: public(raw, number, &source, 0), offset: None, quick_fix: None }
}

fn public(raw: RawFinding, line: u16, source: &[u8], column: usize) -> Finding {
    let RawFinding { kind, severity, message, fix, .. } = raw;
    Finding { line, source: readable(source), column, severity, code: kind.code(), message, fix }
}

/// A line of the program, and the same line with its typos mended.
#[derive(Clone, Copy)]
struct Versions<'a> {
    original: Line<'a>,
    mended: Line<'a>,
}

impl Versions<'_> {
    fn is_unchanged(self) -> bool {
        self.original.tokens == self.mended.tokens
    }

    fn offset(self, at: Position) -> usize {
        program_offset(at).saturating_sub(self.mended.tokens_start())
    }
}

fn program_offset(at: Position) -> usize {
    at.saturating_sub(PROGRAM_START).into()
}

/// Places findings about `mended` in the lines of `program`, from which it was made.
pub(super) fn placed(program: &Program, mended: &Program, mut found: Vec<RawFinding>) -> Vec<Located> {
    let lines: Vec<_> =
        program.lines().zip(mended.lines()).map(|(original, mended)| Versions { original, mended }).collect();
    let index_of = |at| lines.partition_point(|line| line.mended.end <= program_offset(at));
    found.sort_by_key(|raw| (index_of(raw.at), raw.severity, raw.at));
    let (mut located, mut previous, mut count) = (Vec::new(), None, 0);
    for mut raw in found {
        let index = index_of(raw.at);
        count = if previous.replace(index) == Some(index) { count + 1 } else { 1 };
        let Some(&line) = lines.get(index).filter(|_| count <= MOST_IN_A_LINE) else { continue };
        let (source, label) = (line.original.text(), line.original.numbered(Vec::new()).len());
        let mut offset = line.offset(raw.at);
        let mut column = label + column(line.mended.tokens, offset);
        if !line.is_unchanged() {
            column = original_column(&line.mended.text(), column, &source);
            offset = item_at_column(line.original.tokens, column.saturating_sub(label)).1;
        }
        // A change to a line that also has a typo is offered once the typo has gone.
        let in_original = |change| match change {
            Change::Replace(Range { start, end }, text) => {
                let line = lines.get(index_of(start)).filter(|line| line.is_unchanged())?;
                let tokens = line.offset(start)..line.offset(end);
                Some(LineChange::Replace { line: line.original.number, tokens, text })
            }
            Change::InsertAbove(line, text) => Some(LineChange::InsertAbove { line, text }),
        };
        let quick_fix = raw.quick_fix.take().and_then(|(title, changes)| {
            Some((title, changes.into_iter().map(in_original).collect::<Option<_>>()?))
        });
        let finding = public(raw, line.original.number, &source, column);
        located.push(Located { finding, offset: Some(offset), quick_fix });
    }
    located
}

/// The column of `original` that matches one of `mended`. Mending adds spaces, and seldom anything else.
fn original_column(mended: &[u8], column: usize, original: &[u8]) -> usize {
    let solid = |text: &[u8]| -> Vec<u8> {
        text.iter().filter(|&&byte| byte != b' ').map(u8::to_ascii_uppercase).collect()
    };
    let (before, after) = mended.split_at(column.min(mended.len()));
    let (whole, after) = (solid(original), solid(after));
    let count = if whole.ends_with(&after) { whole.len() - after.len() } else { solid(before).len() };
    (0..original.len()).filter(|&index| original[index] != b' ').nth(count).unwrap_or(original.len())
}
