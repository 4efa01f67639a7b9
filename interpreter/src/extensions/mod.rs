//! The `|COMMAND`s that locobas adds to the CPC's own.

use locobas_basic::Interpreter;
use locobas_machine::disc::Disc;

/// A CPC just switched on, with `disc` in drive A and every extension installed.
pub(crate) fn interpreter(disc: Box<dyn Disc>) -> Interpreter {
    Interpreter::new(disc)
}
