//! The places at which a run can stand still.

use locobas_basic::inspect::Statement;
use locobas_basic::{Ending, Interpreter, Stop};

/// Just before a statement or an instruction of machine code, or just after the one that ended the program.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct StopPoint {
    /// Machine code that a direct command has started has none.
    pub statement: Option<Statement>,
    pub is_in_machine_code: bool,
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
            Stop::Finished(ending) => Some(Self {
                statement: Some(running?),
                is_in_machine_code: false,
                ending: Some(ending.clone()),
            }),
            _ if interpreter.is_at_instruction() => {
                Some(Self { statement: running, is_in_machine_code: true, ending: None })
            }
            _ => Some(Self {
                statement: Some(interpreter.arrival()?),
                is_in_machine_code: false,
                ending: None,
            }),
        }
    }

    /// The statement that runs from here until the next stop point.
    pub(super) fn running(&self) -> Option<Statement> {
        self.statement.filter(|_| self.ending.is_none())
    }

    /// The line that is entered here, at its start.
    pub(super) fn line_entered(&self) -> Option<u16> {
        self.running()
            .filter(|statement| statement.opens_line && !self.is_in_machine_code)
            .map(|statement| statement.line)
    }
}
