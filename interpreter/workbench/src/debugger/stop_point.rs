//! The places at which a run can stand still.

use locobas_basic::inspect::Statement;
use locobas_basic::{Ending, Interpreter, Stop};

/// Just before a statement, or just after the one that ended the program.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct StopPoint {
    pub statement: Statement,
    pub ending: Option<Ending>,
}

impl StopPoint {
    /// The stop point that a call of `run` has come to, if any. The end of a command that ran no line is none.
    pub(super) fn reached(
        interpreter: &Interpreter,
        stop: &Stop,
        running: Option<Statement>,
    ) -> Option<Self> {
        match stop {
            Stop::Finished(ending) => Some(Self { statement: running?, ending: Some(ending.clone()) }),
            _ => Some(Self { statement: interpreter.arrival()?, ending: None }),
        }
    }

    /// The statement that runs from here until the next stop point.
    pub(super) fn running(&self) -> Option<Statement> {
        self.ending.is_none().then_some(self.statement)
    }

    /// The line that is entered here, at its start.
    pub(super) fn line_entered(&self) -> Option<u16> {
        self.running().filter(|statement| statement.opens_line).map(|statement| statement.line)
    }
}
