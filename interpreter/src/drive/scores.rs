//! The high scores of the built-in programs, which are kept apart from the folder where locobas was started.

use std::fs;
use std::path::{Path, PathBuf};

use locobas_machine::disc::{DiscError, Name};

use super::{read_unrecorded, write_failure};
use crate::atomic_file;

const FILE: &str = "TETRIS.HI";

pub(super) struct Scores {
    /// The folder in which the scores last from run to run. A headless run has none.
    folder: Option<PathBuf>,
    latest: Option<Vec<u8>>,
}

impl Scores {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, latest: None }
    }

    pub fn is_for(user: u8, name: Name) -> bool {
        user == 0 && name.to_string() == FILE
    }

    /// The scores, unless there are none or the disc's own file, at `rival`, is newer.
    pub fn read(&self, rival: Option<&Path>) -> Option<Vec<u8>> {
        let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
        let path = self.folder.as_ref().map(|folder| folder.join(FILE));
        let stored = path.filter(|path| modified(path) >= rival.and_then(modified));
        self.latest.clone().or_else(|| read_unrecorded(&stored?).ok())
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), DiscError> {
        self.latest = Some(bytes.to_vec());
        let Some(folder) = &self.folder else { return Ok(()) };
        let path = folder.join(FILE);
        let written = fs::create_dir_all(folder).and_then(|()| atomic_file::write(&path, bytes));
        written.map_err(|error| write_failure(&path, error))
    }
}
