//! The `|COMMAND`s that locobas adds to the CPC's own.

mod ai;

use locobas_basic::Interpreter;
use locobas_machine::disc::Disc;

/// A CPC just switched on, with `disc` in drive A and every extension installed.
pub fn interpreter(disc: Box<dyn Disc>) -> Interpreter {
    let mut interpreter = Interpreter::new(disc);
    interpreter.install(ai::Ai::default(), ai::COMMANDS);
    interpreter
}
