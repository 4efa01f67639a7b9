//! The `|COMMAND`s that locobas adds to the CPC's own.

mod ai;

use locobas_basic::Interpreter;
use locobas_machine::disc::Disc;

use crate::evaluators::Catalogue;

/// A CPC just switched on, with `disc` in drive A and every extension installed.
pub fn interpreter(disc: Box<dyn Disc>) -> Interpreter {
    interpreter_with(disc, Catalogue::default())
}

/// The same, with the Tetris evaluators that the user has loaded.
pub(crate) fn interpreter_with(disc: Box<dyn Disc>, evaluators: Catalogue) -> Interpreter {
    let mut interpreter = Interpreter::new(disc);
    interpreter.install(ai::Ai::new(evaluators), ai::COMMANDS);
    interpreter
}
