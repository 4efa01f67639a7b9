//! Locomotive BASIC 1.1 with its hosts and tools.

mod atomic_file;
mod cli;
mod commands;
mod output;

pub use cli::main;
