//! Case files: what a program must do. Marking, the lessons and the project's own tests all run them here.
//!
//! A [`CaseFile`] is read into [`Case`]s. Running a program against one gives an [`Attempt`], which the case's
//! checks judge. [`marks`] and [`feedback`] show the results.

mod attempt;
mod case;
mod checks;
pub mod feedback;
pub mod marks;
mod outline;
mod record;

pub use attempt::{Attempt, Conditions};
pub use case::{Case, CaseFile, ReadAttachment};
pub use checks::Check;
pub use record::{Recording, record};
