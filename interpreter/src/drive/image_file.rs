//! A `.dsk` file as a disc. Each change replaces the whole file, at once or not at all.

use std::io;
use std::path::{Path, PathBuf};

use locobas_machine::disc::{Directory, Disc, DiscError, Image, Name};

use super::{is_read_only, read_failure, read_file, write_failure};
use crate::atomic_file::{self, FolderLock};

pub(super) struct ImageFile {
    path: PathBuf,
}

impl ImageFile {
    pub fn open(path: PathBuf) -> anyhow::Result<Self> {
        Image::parse(read_file(&path)?)?;
        Ok(Self { path })
    }

    fn change(&mut self, change: impl FnOnce(&mut Image) -> Result<(), DiscError>) -> Result<(), DiscError> {
        change_image(&self.path, false, change)
    }
}

/// Reads an image as it is now, so that a run sees what other processes have put on it.
fn read_image(path: &Path) -> Result<Image, DiscError> {
    Image::parse(read_file(path).map_err(|error| read_failure(path, error))?)
}

/// Changes an image while other processes wait, so that none undoes another's change. If there is no such file
/// and `may_create` is set, the change starts from a blank disc.
pub(crate) fn change_image<T, E: From<DiscError>>(
    path: &Path,
    may_create: bool,
    change: impl FnOnce(&mut Image) -> Result<T, E>,
) -> Result<T, E> {
    let _lock = FolderLock::beside(path);
    let mut image = if may_create && !path.exists() { Image::default() } else { read_image(path)? };
    if is_read_only(path) {
        return Err(
            write_failure(path, io::Error::new(io::ErrorKind::PermissionDenied, "it is read only")).into()
        );
    }
    let result = change(&mut image)?;
    atomic_file::write(path, image.bytes()).map_err(|error| write_failure(path, error))?;
    Ok(result)
}

impl Disc for ImageFile {
    fn directory(&self, user: u8) -> Result<Directory, DiscError> {
        read_image(&self.path)?.directory(user)
    }

    fn read(&self, user: u8, name: Name) -> Result<Option<Vec<u8>>, DiscError> {
        read_image(&self.path)?.read(user, name)
    }

    fn read_sector(&self, track: u8, id: u8) -> Result<Option<Vec<u8>>, DiscError> {
        read_image(&self.path)?.read_sector(track, id)
    }

    fn room(&self) -> usize {
        read_image(&self.path).map_or(0, |image| image.room())
    }

    fn write(&mut self, user: u8, name: Name, bytes: &[u8]) -> Result<(), DiscError> {
        self.change(|image| image.write(user, name, bytes))
    }

    fn erase(&mut self, user: u8, name: Name) -> Result<(), DiscError> {
        self.change(|image| image.erase(user, name))
    }

    fn rename(&mut self, user: u8, old: Name, new: Name) -> Result<(), DiscError> {
        self.change(|image| image.rename(user, old, new))
    }
}
