//! Tests that run the binary, one module a topic.

mod command_line;
mod explain;
mod listings;
mod solve;
mod tetris;

use locobas_tests::Sandbox;

/// An empty folder in which to run `locobas`.
fn sandbox() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_locobas-under-test"))
}
