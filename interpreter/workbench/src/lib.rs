//! What every host of locobas shares: the run driver, the debugger, marking, comparing and the AI keywords.
//!
//! Nothing here opens a file, starts a thread or reads the host's clock, so it runs in a browser too. The crate
//! serves locobas's own hosts and has no stable interface. To embed the interpreter, use `locobas-basic`.
#![doc(hidden)]

pub mod amounts;
pub mod board_game;
pub mod capture;
pub mod compare;
pub mod csv;
pub mod debugger;
pub mod diagnostic;
pub mod disc_files;
pub mod drawing;
pub mod driver;
pub mod drives;
pub mod editor;
pub mod evaluators;
pub mod explain;
pub mod html;
pub mod keys;
pub mod keywords;
pub mod launch;
pub mod link;
pub mod marking;
pub mod players;
pub mod program;
pub mod report;
pub mod synth;
pub mod text;
pub mod time;
pub mod tournament;
pub mod why;
