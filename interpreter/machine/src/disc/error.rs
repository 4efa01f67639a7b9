//! What can go wrong with a disc, and how AMSDOS words it.

use super::Name;
use crate::tape::TapeError;

const NOT_FOUND: u8 = 146;

/// Why a disc could not do as it was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiscError {
    /// There is no room for the file's contents.
    #[error("the disc is full")]
    Full,
    /// There is no room for the file's name.
    #[error("the disc's directory is full")]
    DirectoryFull,
    /// The file may not be changed.
    #[error("{0} is read only")]
    ReadOnly(Name),
    /// The disc may not be changed, for the reason given.
    #[error("{0}")]
    WriteProtected(String),
    /// Reading failed or met damage, for the reason given.
    #[error("{0}")]
    Unreadable(String),
    /// Writing failed, for the reason given.
    #[error("{0}")]
    Unwritable(String),
}

/// A failure as AMSDOS reports it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// What AMSDOS prints, in CPC characters, with its line ends.
    pub message: Vec<u8>,
    /// The value for DERR.
    pub code: u8,
    /// The reason in the host's terms, for a diagnostic.
    pub cause: String,
}

impl Failure {
    /// The answer to a malformed name, or to a disc command with the wrong arguments.
    pub fn bad_command(cause: impl Into<String>) -> Self {
        Self::new(144, b"", "Bad command", cause.into())
    }

    pub(super) fn already_exists(name: Name) -> Self {
        Self::new(
            145,
            &name.padded(),
            " already exists",
            format!("the disc already has a file called {name}"),
        )
    }

    pub(super) fn not_found(name: Name) -> Self {
        Self::new(NOT_FOUND, &name.padded(), " not found", format!("the disc has no file called {name}"))
    }

    pub(crate) fn not_on_tape(name: &[u8], cause: String) -> Self {
        Self::new(NOT_FOUND, name, " not found", cause)
    }

    pub(crate) fn of_tape(error: &TapeError) -> Self {
        Self::new(196, b"", "Read error b", error.to_string())
    }

    pub(super) fn is_not_found(&self) -> bool {
        self.code == NOT_FOUND
    }

    pub(super) fn of_drive(drive: u8, error: DiscError) -> Self {
        let (code, words) = match error {
            DiscError::DirectoryFull => (147, ": directory full"),
            DiscError::Full => (148, ": disc full"),
            DiscError::ReadOnly(name) => {
                return Self::new(150, &name.padded(), " is read only", error.to_string());
            }
            // From 192 up, the low bits are the disc controller's status.
            DiscError::WriteProtected(_) => (194, ": disc is write protected"),
            DiscError::Unreadable(_) => (196, ": read fail"),
            DiscError::Unwritable(_) => (196, ": write fail"),
        };
        Self::new(code, &[b"Drive ", &[drive][..]].concat(), words, error.to_string())
    }

    fn new(code: u8, subject: &[u8], words: &str, cause: String) -> Self {
        Self { message: [b"\r\n", subject, words.as_bytes(), b"\r\n"].concat(), code, cause }
    }
}

/// Why an operation on the input or the output file failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileError {
    /// BASIC's `File not open`.
    NotOpen,
    /// BASIC's `File already open`.
    AlreadyOpen,
    /// AMSDOS prints its message, and BASIC raises error 32.
    Failed(Failure),
}
