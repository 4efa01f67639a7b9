//! The discs that a desktop can put in a drive: a folder or a `.dsk` file.

mod folder;
pub(crate) mod host_name;
mod image_file;
mod scores;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use locobas_machine::disc::{Disc, DiscError, Name};
use locobas_workbench::drives::{Drive, Drives};

use self::folder::Folder;
use self::image_file::ImageFile;
pub(crate) use self::image_file::change_image;
use self::scores::Scores;
use crate::atomic_file;

/// The largest file that is read or written, in bytes.
const FILE_LIMIT: usize = 4 << 20;

/// Drives with a folder or a disc image in A. A disc's label is its absolute path.
pub(crate) fn open(path: &Path) -> anyhow::Result<Drives> {
    let (label, disc) = open_disc(path, None)?;
    Ok(Drives::new(label, disc))
}

/// Changes the disc in a drive to a folder or a disc image.
pub(crate) fn insert(drives: &Drives, drive: Drive, path: &Path) -> anyhow::Result<()> {
    let (label, disc) = open_disc(path, None)?;
    drives.insert(drive, label, disc);
    Ok(())
}

/// Puts a disc in drive A, for a built-in program or a saved state that may hold one. If it is a folder, their high
/// scores go to `scores_folder` instead or, if there is none, last only for the run.
pub(crate) fn insert_without_scores(
    drives: &Drives,
    path: &Path,
    scores_folder: Option<PathBuf>,
) -> anyhow::Result<()> {
    let (label, disc) = open_disc(path, Some(Scores::new(scores_folder)))?;
    drives.insert(Drive::A, label, disc);
    Ok(())
}

/// Whether drive A holds the current folder.
pub(crate) fn is_current_folder(drives: &Drives) -> bool {
    fs::canonicalize(".").is_ok_and(|current| drives.label(Drive::A) == Some(current.display().to_string()))
}

/// The empty path is the current folder.
fn open_disc(path: &Path, scores: Option<Scores>) -> anyhow::Result<(String, Box<dyn Disc>)> {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    let open = || -> anyhow::Result<(String, Box<dyn Disc>)> {
        // The path is resolved once, so that whatever a link later points to cannot change the disc.
        let path = fs::canonicalize(path)?;
        let label = path.display().to_string();
        Ok((
            label,
            if path.is_dir() {
                Box::new(Folder::new(path, scores))
            } else {
                Box::new(ImageFile::open(path)?)
            },
        ))
    };
    open().with_context(|| format!("cannot use {} as a disc", path.display()))
}

/// The name that a host's file gets on a disc.
pub(crate) fn short_name(path: &Path) -> Name {
    Name::shortened(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// Whether that name differs from the file's own by more than its case.
pub(crate) fn is_shortened(path: &Path, name: Name) -> bool {
    path.file_name().is_none_or(|own| !own.eq_ignore_ascii_case(name.to_string()))
}

/// Reads one of the command's inputs, which no output may then replace.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_unrecorded(path).inspect(|_| atomic_file::record_input(path))
}

/// Reads an ordinary file. A pipe or a device, which might never end, is not even opened.
pub(crate) fn read_unrecorded(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("not an ordinary file"));
    }
    if metadata.len() > FILE_LIMIT as u64 {
        return Err(io::Error::other(format!("larger than {} MB", FILE_LIMIT >> 20)));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(FILE_LIMIT as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether the system would refuse to let this user write to the file. It lets the superuser write to any.
pub(crate) fn is_read_only(path: &Path) -> bool {
    let is_marked = fs::metadata(path).is_ok_and(|it| it.is_file() && it.permissions().readonly());
    is_marked && File::options().append(true).open(path).is_err()
}

fn read_failure(path: &Path, error: io::Error) -> DiscError {
    DiscError::Unreadable(format!("cannot read {}: {error}", path.display()))
}

fn write_failure(path: &Path, error: io::Error) -> DiscError {
    let cause = format!("cannot write {}: {error}", path.display());
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => DiscError::Full,
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => DiscError::WriteProtected(cause),
        _ => DiscError::Unwritable(cause),
    }
}
