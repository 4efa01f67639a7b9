//! The Locomotive BASIC 1.1 interpreter. It does no I/O: a host runs it for a slice of time.

mod builtin;
mod check;
mod compile;
mod cost;
mod error;
pub mod extension;
mod fault;
mod functions;
mod listing;
mod memory;
mod number;
mod program;
mod run;
mod statements;
mod syntax;

pub use check::{Finding, Severity, check};
pub use error::ErrorCode;
pub use fault::Diagnostic;
pub use listing::{Cause, Listing, Loss, Refusal, Remark, Warning};
pub use program::{Line, Program, Renumbering, UndefinedLine};
pub use run::{Ending, Interpreter, Stop, inspect};
pub use syntax::keywords::{WORDS, Word};
