//! Released functions whose work is now done elsewhere.

use crate::{Finding, Interpreter, Program, Warning};

/// Everything that is wrong or doubtful in a program, in the order of its listing.
///
/// `scratch` says which `|COMMAND`s there are. `warnings` come from reading the program as text; those that
/// concern no BASIC line are left out.
pub fn check(scratch: Interpreter, program: &Program, warnings: &[Warning]) -> Vec<Finding> {
    crate::check::findings(scratch.commands(), program, warnings)
}
