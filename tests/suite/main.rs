//! Tests that run the binary, one module a topic.

mod ai_keywords;
mod ai_own_problems;
mod ai_programs;
mod check;
mod command_line;
mod compare;
#[cfg(unix)]
mod debugger;
mod demonstrations;
mod disc;
mod disc_command;
#[path = "../exercises/mod.rs"]
mod exercises;
mod explain;
mod full_speed;
mod headless;
mod lessons;
mod listing_1986;
mod listings;
mod lsp;
mod machine_code;
mod marking;
mod matches;
mod nothing_lost;
mod pace;
mod patches;
mod picture;
mod properties;
mod robustness;
mod saved_states;
mod share;
mod solve;
mod sound;
mod stored;
#[cfg(unix)]
mod terminal;
mod tetris;
mod tetris_basic;
mod trace;
mod watch;
#[cfg(target_os = "linux")]
mod window;

use locobas_tests::Sandbox;

/// An empty folder in which to run `locobas`.
fn sandbox() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_locobas-under-test"))
}
