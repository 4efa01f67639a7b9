//! The files of one kind that locobas keeps in a folder of its state folder.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Context;
use locobas_workbench::amounts;

use crate::state_folder;

pub(super) struct KeptFile {
    pub path: PathBuf,
    written: SystemTime,
}

impl KeptFile {
    /// When it was written, as in `5 minutes ago`.
    pub(super) fn age(&self) -> String {
        let minutes = self.written.elapsed().unwrap_or_default().as_secs() / 60;
        let units = [(minutes / (24 * 60), "day"), (minutes / 60, "hour"), (minutes, "minute")];
        let largest = units.into_iter().find(|&(count, _)| count > 0);
        largest.map_or("a moment ago".into(), |(count, unit)| {
            format!("{} ago", amounts::count(count as usize, unit))
        })
    }
}

/// Returns the folder called `name`, and creates it if need be.
pub(super) fn folder(name: &str) -> anyhow::Result<PathBuf> {
    let folder = state_folder::path()?.join(name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}

/// The files with an extension in the folder called `name`, newest first. A folder that cannot be read has none.
pub(super) fn list(name: &str, extension: &str) -> Vec<KeptFile> {
    let entries = state_folder::path().ok().and_then(|state| fs::read_dir(state.join(name)).ok());
    let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|it| it == extension))
        .filter_map(|path| {
            Some(KeptFile { written: path.metadata().and_then(|it| it.modified()).ok()?, path })
        })
        .collect();
    files.sort_by_key(|file| std::cmp::Reverse(file.written));
    files
}
