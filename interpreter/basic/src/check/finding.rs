//! What a check finds, and how it is placed in the listing.

use std::collections::BTreeMap;

use locobas_machine::charset;

use crate::program::{Line, Program};
use crate::syntax::list::column;
use crate::syntax::scan::PROGRAM_START;
use crate::syntax::tree::Position;

/// A line with more errors than this is not BASIC at all.
const MOST_IN_A_LINE: usize = 12;

/// How sure a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The statement fails whenever it is reached, or a line has been lost.
    Error,
    /// It is likely to be a mistake.
    Warning,
}

/// A mistake in a program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The BASIC line number.
    pub line: u16,
    /// That line, as LIST shows it.
    pub source: String,
    /// How many characters of `source` precede the place.
    pub column: usize,
    /// How sure it is.
    pub severity: Severity,
    /// The kind of mistake, such as `missing-line`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// What would most likely mend it.
    pub fix: Option<String>,
}

macro_rules! finding_kinds {
    ($($name:ident $code:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) enum FindingKind {
            $($name,)*
        }

        impl FindingKind {
            const fn code(self) -> &'static str {
                match self {
                    $(Self::$name => $code,)*
                }
            }
        }
    };
}

finding_kinds! {
    Syntax "syntax",
    JoinedKeyword "joined-keyword",
    MisspeltKeyword "misspelt-keyword",
    LetterForDigit "letter-for-digit",
    OpenQuote "open-quote",
    TypeMismatch "type-mismatch",
    OutOfRange "out-of-range",
    Subscript "subscript",
    TooComplex "too-complex",
    MissingLine "missing-line",
    RepeatedLine "repeated-line",
    UnknownFunction "unknown-function",
    EarlyFunction "early-function",
    UnknownCommand "unknown-command",
    UnknownCall "unknown-call",
    MissingNext "missing-next",
    UnexpectedNext "unexpected-next",
    StrandedNext "stranded-next",
    MissingWend "missing-wend",
    UnexpectedWend "unexpected-wend",
    StrandedWend "stranded-wend",
    StrayElse "stray-else",
    MissingGosub "missing-gosub",
    UnexpectedReturn "unexpected-return",
    UnexpectedResume "unexpected-resume",
    MissingData "missing-data",
    Unreachable "unreachable",
    UnsetVariable "unset-variable",
    TooLarge "too-large",
    Listing "listing",
}

impl FindingKind {
    /// Whether lines that are merged in later could put it right.
    pub(super) fn depends_on_other_lines(self) -> bool {
        use FindingKind::*;
        !matches!(
            self,
            Syntax | JoinedKeyword | MisspeltKeyword | LetterForDigit | UnknownCommand | UnknownCall
        )
    }
}

/// A finding that is still known by the address of its token.
#[derive(Clone, Debug)]
pub(super) struct RawFinding {
    pub(super) kind: FindingKind,
    pub(super) at: Position,
    pub(super) severity: Severity,
    pub(super) message: String,
    pub(super) fix: Option<String>,
}

impl RawFinding {
    pub(super) fn error(kind: FindingKind, at: Position, message: impl Into<String>) -> Self {
        Self { kind, at, severity: Severity::Error, message: message.into(), fix: None }
    }

    pub(super) fn warning(kind: FindingKind, at: Position, message: impl Into<String>) -> Self {
        Self::error(kind, at, message).certain(false)
    }

    pub(super) fn certain(self, certain: bool) -> Self {
        Self { severity: if certain { self.severity } else { Severity::Warning }, ..self }
    }

    pub(super) fn fix(self, fix: impl Into<String>) -> Self {
        Self { fix: Some(fix.into()), ..self }
    }

    fn into_finding(self, line: u16, source: &[u8], column: usize) -> Finding {
        let Self { kind, severity, message, fix, .. } = self;
        Finding { line, source: readable(source), column, severity, code: kind.code(), message, fix }
    }
}

pub(super) fn readable(text: &[u8]) -> String {
    text.iter().copied().map(charset::to_unicode).collect()
}

/// Places findings that concern whole lines at their numbers.
pub(super) fn of_lines(
    program: &Program,
    found: impl IntoIterator<Item = (u16, RawFinding)>,
) -> Vec<Finding> {
    let lines: BTreeMap<u16, Line> = program.lines().map(|line| (line.number, line)).collect();
    let text = |number| lines.get(&number).map(Line::text).unwrap_or_default();
    found.into_iter().map(|(number, finding)| finding.into_finding(number, &text(number), 0)).collect()
}

/// Places findings about `mended` in the lines of `program`, from which it was made.
pub(super) fn placed(program: &Program, mended: &Program, mut found: Vec<RawFinding>) -> Vec<Finding> {
    let offset = |finding: &RawFinding| usize::from(finding.at.saturating_sub(PROGRAM_START));
    found.sort_by_key(|finding| finding.at);
    let (mut found, mut findings) = (found.into_iter().peekable(), Vec::new());
    for (original, line) in program.lines().zip(mended.lines()) {
        let mut own: Vec<_> =
            std::iter::from_fn(|| found.next_if(|finding| offset(finding) < line.end)).collect();
        own.sort_by_key(|finding| finding.severity);
        for finding in own.into_iter().take(MOST_IN_A_LINE) {
            let label = line.numbered(Vec::new()).len();
            let column = label + column(line.tokens, offset(&finding).saturating_sub(line.tokens_start()));
            let source = original.text();
            let column =
                if original.tokens == line.tokens { column } else { back(&line.text(), column, &source) };
            findings.push(finding.into_finding(line.number, &source, column));
        }
    }
    findings
}

/// The column of `original` that matches one of `mended`. Mending adds spaces, and seldom anything else.
fn back(mended: &[u8], column: usize, original: &[u8]) -> usize {
    let solid = |text: &[u8]| -> Vec<u8> {
        text.iter().filter(|&&byte| byte != b' ').map(u8::to_ascii_uppercase).collect()
    };
    let (before, after) = mended.split_at(column.min(mended.len()));
    let (whole, after) = (solid(original), solid(after));
    let count = if whole.ends_with(&after) { whole.len() - after.len() } else { solid(before).len() };
    (0..original.len()).filter(|&index| original[index] != b' ').nth(count).unwrap_or(original.len())
}
