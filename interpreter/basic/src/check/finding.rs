//! What a check finds.

use std::ops::Range;

use locobas_machine::charset;

use crate::syntax::tree::Position;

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
            pub(super) const fn code(self) -> &'static str {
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
    ForeignOperator "foreign-operator",
    KeywordAsName "keyword-as-name",
    SingleQuotes "single-quotes",
    MissingQuotes "missing-quotes",
    OpenQuote "open-quote",
    EmptyThen "empty-then",
    ChainedComparison "chained-comparison",
    BareAlternative "bare-alternative",
    WrongWay "wrong-way-loop",
    ReusedCounter "reused-counter",
    EndlessWhile "endless-while",
    UsedBeforeInput "used-before-input",
    UnusedVariable "unused-variable",
    CommandArguments "command-arguments",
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
            Syntax
                | JoinedKeyword
                | MisspeltKeyword
                | LetterForDigit
                | ForeignOperator
                | KeywordAsName
                | SingleQuotes
                | CommandArguments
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
    /// A title for an editor's menu, and the changes to make.
    pub(super) quick_fix: Option<(String, Vec<Change>)>,
    pub(super) standing: Standing,
}

#[derive(Clone, Debug)]
pub(super) enum Change {
    /// Puts text in the place of some tokens of one line.
    Replace(Range<Position>, String),
    /// Adds a line above the one with this number.
    InsertAbove(u16, String),
}

/// How a finding relates to the others in its statement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Standing {
    Independent,
    /// It gives the cause of any syntax error, type mismatch or unset variable there, and replaces them.
    Explains,
    /// It explains in the same way, but is dropped unless the statement has such an error.
    OnlyExplains,
}

impl RawFinding {
    pub(super) fn error(kind: FindingKind, at: Position, message: impl Into<String>) -> Self {
        Self {
            kind,
            at,
            severity: Severity::Error,
            message: message.into(),
            fix: None,
            quick_fix: None,
            standing: Standing::Independent,
        }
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

    pub(super) fn explaining(self) -> Self {
        Self { standing: Standing::Explains, ..self }
    }

    pub(super) fn only_explaining(self) -> Self {
        Self { standing: Standing::OnlyExplains, ..self }
    }

    pub(super) fn with_changes(self, title: impl Into<String>, changes: Vec<Change>) -> Self {
        Self { quick_fix: Some((title.into(), changes)), ..self }
    }

    /// Offers to replace some stretches of tokens by text.
    pub(super) fn quick_fix(
        self,
        title: impl Into<String>,
        changes: impl IntoIterator<Item = (Range<Position>, String)>,
    ) -> Self {
        self.with_changes(
            title,
            changes.into_iter().map(|(range, text)| Change::Replace(range, text)).collect(),
        )
    }

    pub(super) fn replacing(self, range: Range<Position>, text: &str) -> Self {
        self.quick_fix(format!("Change to {text}"), [(range, text.to_owned())])
    }
}

pub(super) fn readable(text: &[u8]) -> String {
    text.iter().copied().map(charset::to_unicode).collect()
}
