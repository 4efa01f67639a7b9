//! What a host is told when the interpreter hands control back.

use locobas_machine::Micros;

use crate::basic_error::Diagnostic;

/// Why [`Interpreter::run`](super::Interpreter::run) returned.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// The time given was reached, or a slice of work is done. Call again.
    Paused,
    /// There is nothing to do before this machine time. Advance the clock, as far or less, and call again.
    Sleeping {
        /// When there may be something to do.
        until: Micros,
    },
    /// It is waiting for a key, and there is none.
    WantsKey,
    /// The command is over. Unless the prompt is open, so is every call until the next command.
    Finished(Ending),
}

/// How a command ended.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Ending {
    /// It ran to its end, or to END, STOP or a break.
    Ready,
    /// An error that nothing trapped. The CPC's own message is on the screen.
    Error(Diagnostic),
    /// `CALL 0` has reset the machine.
    Reset,
}
