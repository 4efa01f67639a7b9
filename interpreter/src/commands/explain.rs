//! `locobas explain`: the manual's entry for a keyword, an operator, an error or a `|COMMAND`.

use std::process::ExitCode;

use locobas_workbench::explain;

use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A keyword, an operator, '|COMMAND', or an error's number or words [default: list them all]
    word: Vec<String>,
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    output::print(explain::page(&args.word.join(" "))?);
    Ok(ExitCode::SUCCESS)
}
