//! Case files on the host: reading one, with the pictures and files that it names.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use locobas_machine::{Micros, Speed};
use locobas_workbench::marking::{self, CaseFile, Conditions, ReadAttachment};

use crate::clock::SystemClock;
use crate::{drive, text_file};

/// The largest case file.
const MEGABYTES: u64 = 4;

/// A listing, its keys and its disc, and what must come of running it.
pub struct Case(marking::Case);

impl Case {
    /// Reads the cases of a file, with the pictures and files that they name.
    ///
    /// # Errors
    /// If any of these is missing or malformed. The message names the line.
    pub fn read_all(path: &Path) -> anyhow::Result<Vec<Self>> {
        Ok(read(path)?.cases.into_iter().map(Self).collect())
    }

    /// What follows its `===`.
    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// Runs the case's own listing, for no longer than `time_limit` on the host's clock.
    ///
    /// # Errors
    /// The first difference from what the case expects.
    pub fn run(&self, time_limit: Duration) -> Result<(), String> {
        self.run_at(Speed::CPC, time_limit)
    }

    #[doc(hidden)]
    pub fn run_at(&self, speed: Speed, time_limit: Duration) -> Result<(), String> {
        let time_limit = time_limit.as_micros().try_into().unwrap_or(Micros::MAX);
        self.0.run(None, Conditions { speed, time_limit }, &SystemClock)
    }
}

pub(crate) fn read(path: &Path) -> anyhow::Result<CaseFile> {
    with_text(path, CaseFile::parse)
}

/// Gives `work` the text of a case file, and the means to read the files that it names.
pub(crate) fn with_text<T>(
    path: &Path,
    work: impl FnOnce(&str, ReadAttachment) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let text = text_file::read(path, MEGABYTES).with_context(|| format!("cannot read {}", path.display()))?;
    let folder = path.parent().unwrap_or(Path::new(""));
    work(&text, &|kind, name| read_beside(folder, kind, name)).with_context(|| path.display().to_string())
}

/// Reads a file that a case names: from the folder `kind` beside the case file or one level up, or from beside it.
fn read_beside(folder: &Path, kind: &str, name: &str) -> anyhow::Result<Vec<u8>> {
    ensure!(
        Path::new(name).file_name().is_some_and(|plain| plain == name),
        "{name} is not a plain file name"
    );
    let places = [folder.join(kind), folder.join("..").join(kind), folder.to_owned()];
    let path = places.iter().map(|place| place.join(name)).find(|path| path.exists());
    let path = path
        .with_context(|| format!("there is no {name} beside the case file, nor in {kind}/ or ../{kind}/"))?;
    drive::read_file(&path).with_context(|| format!("cannot read {}", path.display()))
}
