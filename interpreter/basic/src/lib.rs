//! The Locomotive BASIC 1.1 interpreter. It does no I/O: a host runs it for a slice of time.

mod error;
mod listing;
mod number;
mod program;
mod syntax;

pub use error::ErrorCode;
pub use listing::{Cause, Listing, Loss, Refusal, Remark, Warning};
pub use program::{Line, Program, Renumbering, UndefinedLine};
pub use syntax::keywords::{WORDS, Word};
