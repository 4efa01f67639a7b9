//! A BASIC error on its way to the handler or the screen, and the fuller account that a host shows.

use crate::error::ErrorCode;
use crate::syntax::tree::{Missing, Position};

pub(crate) type Fallible<T> = Result<T, BasicError>;

/// An error that is being raised. Its details are boxed so that a `Result` fits in registers.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct BasicError(pub(crate) Box<Details>);

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Details {
    pub(crate) code: ErrorCode,
    /// The token to blame, where that is not the one being run.
    pub(crate) at: Option<Position>,
    pub(crate) hint: Option<String>,
    /// The host is sent the hint even if ON ERROR traps the error, since no handler could find it out.
    pub(crate) always_reported: bool,
}

impl BasicError {
    pub(crate) fn new(code: ErrorCode, hint: impl Into<String>) -> Self {
        let mut error = Self::from(code);
        error.0.hint = Some(hint.into());
        error
    }

    /// Blames the token at `position`, unless one is blamed already.
    pub(crate) fn at(mut self, position: Position) -> Self {
        self.0.at.get_or_insert(position);
        self
    }

    pub(crate) fn always_reported(mut self) -> Self {
        self.0.always_reported = true;
        self
    }
}

impl From<ErrorCode> for BasicError {
    #[cold]
    fn from(code: ErrorCode) -> Self {
        Self(Box::new(Details { code, at: None, hint: None, always_reported: false }))
    }
}

impl From<Missing> for BasicError {
    fn from(Missing { at, wanted }: Missing) -> Self {
        Self::new(ErrorCode::SyntaxError, format!("BASIC expected {wanted} here")).at(at)
    }
}

/// An error with its place and its likely cause, for a host to show.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The CPC's error.
    pub code: ErrorCode,
    /// The line that failed, unless it was a direct command.
    pub line: Option<u16>,
    /// That line or command, as LIST shows it.
    pub source: String,
    /// How many characters of `source` precede the place.
    pub column: usize,
    /// The likely cause, where one is known.
    pub hint: Option<String>,
}
