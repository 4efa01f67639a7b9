//! Locomotive BASIC 1.1 with its hosts and tools.

mod amounts;
mod atomic_file;
mod audio;
mod cases;
mod cli;
mod commands;
mod compare;
mod debugger;
mod drawing;
mod drive;
mod evaluators;
mod extensions;
mod host;
mod output;
mod progress;
mod source;
mod text_file;

pub use cases::Case;
pub use cli::main;
pub use extensions::interpreter;
