//! The Locomotive BASIC 1.1 interpreter. It does no I/O: a host runs it for a slice of time.

#[doc(hidden)]
pub mod analysis;
mod basic_error;
mod builtin;
mod check;
mod compat;
mod compile;
mod cost;
mod error;
pub mod extension;
mod functions;
mod listing;
mod memory;
mod number;
mod program;
mod run;
mod statements;
mod syntax;
mod usage;

pub use basic_error::Diagnostic;
pub use check::{Finding, Severity};
pub use compat::check;
pub use error::ErrorCode;
pub use listing::{Cause, Listing, Loss, Refusal, Remark, Warning};
pub use program::{Line, Program, Renumbering, UndefinedLine};
#[doc(hidden)]
pub use run::EditState;
#[doc(hidden)]
pub use run::SavedInterpreter;
pub use run::{Ending, Interpreter, Stop, inspect};
pub use syntax::keywords::{WORDS, Word};
