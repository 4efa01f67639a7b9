//! `locobas lsp`: the language server, for editors.

use std::process::ExitCode;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Speak on standard input and output. This is the only way, but some editors ask for it
    #[arg(long)]
    stdio: bool,
}

pub(crate) fn execute(_: Args) -> anyhow::Result<ExitCode> {
    crate::lsp::serve().map(|()| ExitCode::SUCCESS)
}
