//! The states that F2 saves in the state folder, and F4 loads.
//!
//! A run has one file for each program that it saves, so two runs at once never replace each other's.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Context;
use locobas_basic::Program;

use super::kept_files::{self, KeptFile};
use crate::atomic_file::{self, cannot_write};

const FOLDER: &str = "states";
const EXTENSION: &str = "state";

/// The most characters of a program's first line that go into a file's name.
const LONGEST_TITLE: usize = 40;

pub(super) struct QuickSaves {
    /// This tells the files of this run from those of any other.
    run: String,
    /// The state that this run has last saved.
    latest: Option<PathBuf>,
}

impl QuickSaves {
    pub(super) fn new() -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Self { run: format!("{started}-{}", std::process::id()), latest: None }
    }

    pub(super) fn save(&mut self, state: &[u8], program: &Program) -> anyhow::Result<()> {
        let path =
            kept_files::folder(FOLDER)?.join(format!("{}.{}.{EXTENSION}", title_for(program), self.run));
        atomic_file::write(&path, state).with_context(|| cannot_write(&path))?;
        self.latest = Some(path);
        Ok(())
    }

    /// This run's last state or, if it has none, the newest of any run.
    pub(super) fn latest(&self) -> Option<PathBuf> {
        self.latest.clone().filter(|path| path.exists()).or_else(|| Some(list().into_iter().next()?.path))
    }
}

/// Every quick save, newest first.
pub(super) fn list() -> Vec<KeptFile> {
    kept_files::list(FOLDER, EXTENSION)
}

/// The words by which a quick save can be recognised.
pub(super) fn title_of(path: &Path) -> String {
    path.file_prefix().unwrap_or_default().to_string_lossy().replace('-', " ")
}

/// The words of a program's first line, which usually says what the program is.
fn title_for(program: &Program) -> String {
    let text = program.to_text();
    let words = text.lines().next().unwrap_or("no program").split(|it: char| !it.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").chars().take(LONGEST_TITLE).collect()
}
