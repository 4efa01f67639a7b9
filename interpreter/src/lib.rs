//! Locomotive BASIC 1.1 on the desktop: the command line, the hosts, and all that touches the operating system.
#![allow(clippy::disallowed_types, clippy::disallowed_methods, reason = "this crate is a host")]

mod atomic_file;
mod audio;
mod backup;
mod cases;
mod cli;
mod clock;
mod commands;
mod drive;
mod evaluators;
mod host;
mod lsp;
mod output;
mod progress;
mod source;
mod state_file;
mod state_folder;
mod text_file;

pub use cases::Case;
pub use cli::main;

use locobas_basic::Interpreter;
use locobas_machine::disc::Disc;

/// A CPC just switched on, with `disc` in drive A and every extension installed.
pub fn interpreter(disc: Box<dyn Disc>) -> Interpreter {
    locobas_workbench::keywords::interpreter(disc)
}
