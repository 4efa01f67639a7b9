//! Locomotive BASIC 1.1 with its hosts and tools.

mod atomic_file;
mod audio;
mod cli;
mod commands;
mod drive;
mod evaluators;
mod output;
mod source;

pub use cli::main;
