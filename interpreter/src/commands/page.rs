//! The `--html` option of `solve`, `compare` and `match`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use locobas_workbench::report::Report;

use crate::atomic_file::{self, AtomicFile, cannot_write};

#[derive(clap::Args)]
pub(super) struct Page {
    /// Also write the result as a web page
    #[arg(long, global = true, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Page {
    pub(super) fn is_wanted(&self) -> bool {
        self.html.is_some()
    }

    /// A page that cannot be written, or would replace an input, is better refused before a long run
    /// than after it.
    pub(super) fn check(&self, inputs: &[&Path]) -> anyhow::Result<()> {
        let Some(path) = self.html.as_deref() else { return Ok(()) };
        atomic_file::ensure_distinct([path], inputs)?;
        AtomicFile::create(path).map(drop).with_context(|| cannot_write(path))
    }

    pub(super) fn write(&self, report: impl FnOnce() -> Report) -> anyhow::Result<()> {
        let Some(path) = &self.html else { return Ok(()) };
        atomic_file::write(path, report().html().as_bytes()).with_context(|| cannot_write(path))
    }
}
