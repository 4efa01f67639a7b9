//! `locobas debug`: a run that starts in the debugger, before its first statement.

use std::process::ExitCode;

pub(crate) use super::run::Args;
use super::run::{self, Opening};

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    run::load_and_start(args, Opening::Debugger)
}
