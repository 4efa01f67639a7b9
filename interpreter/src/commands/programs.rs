//! `locobas programs`: the built-in programs and lessons.

use std::process::ExitCode;

use locobas_programs::PROGRAMS;

use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn execute(_: Args) -> anyhow::Result<ExitCode> {
    let width = PROGRAMS.iter().map(|program| program.name.len()).max().unwrap_or(0);
    for program in PROGRAMS {
        output::print(format_args!("{:width$}  {}", program.name, program.description));
    }
    Ok(ExitCode::SUCCESS)
}
