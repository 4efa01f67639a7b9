//! The subcommands. Each has a clap `Args` and an `execute`, whose `Err` is shown as one line and exits 2.

pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod completions;
pub(crate) mod convert;
pub(crate) mod debug;
pub(crate) mod disc;
pub(crate) mod explain;
mod json;
pub(crate) mod lesson;
pub(crate) mod list;
pub(crate) mod lsp;
mod page;
mod players;
pub(crate) mod programs;
pub(crate) mod run;
pub(crate) mod share;
pub(crate) mod solve;
pub(crate) mod test;
pub(crate) mod tetris;
pub(crate) mod tournament;
