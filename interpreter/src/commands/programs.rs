//! `locobas programs`: the built-in programs and lessons.

use std::process::ExitCode;

use locobas_programs::all;

use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn execute(_: Args) -> anyhow::Result<ExitCode> {
    let width = all().map(|program| program.name.len()).max().unwrap_or(0);
    for program in all() {
        output::print(format_args!("{:width$}  {}", program.name, program.description));
    }
    Ok(ExitCode::SUCCESS)
}
