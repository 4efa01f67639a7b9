//! Drive A on the host: a folder or a `.dsk` file.

mod folder;
mod image_file;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use anyhow::Context;
use locobas_machine::disc::{Disc, DiscError};

use folder::Folder;
use image_file::ImageFile;

/// The largest file that is read or written, in bytes.
const FILE_LIMIT: usize = 4 << 20;

/// Puts a folder or a disc image in the drive. The empty path is the current folder.
pub(crate) fn open(path: &Path) -> anyhow::Result<Box<dyn Disc>> {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    let open = || -> anyhow::Result<Box<dyn Disc>> {
        // Resolved once, so that whatever a link later points to cannot change the disc.
        let path = fs::canonicalize(path)?;
        Ok(if path.is_dir() { Box::new(Folder::new(path)) } else { Box::new(ImageFile::open(path)?) })
    };
    open().with_context(|| format!("cannot use {} as a disc", path.display()))
}

/// Reads an ordinary file. A pipe or a device, which might never end, is not even opened.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("not an ordinary file"));
    }
    if metadata.len() > FILE_LIMIT as u64 {
        return Err(io::Error::other(format!("larger than {} MB", FILE_LIMIT >> 20)));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(FILE_LIMIT as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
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
