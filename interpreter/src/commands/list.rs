//! `locobas list`: any program file as text.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::output;
use crate::source::Source;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A text or tokenised file, GAME.DSK[:NAME], GAME.CDT[:NAME], or the name of a built-in program
    program: PathBuf,
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let source = Source::load(&args.program)?;
    source.show_warnings();
    source.file.program.losses_as_text().iter().for_each(|loss| source.warn(loss));
    output::write_raw(source.file.program.to_text().as_bytes());
    Ok(ExitCode::SUCCESS)
}
