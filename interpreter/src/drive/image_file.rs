//! A `.dsk` file as a disc. Each change replaces the whole file, at once or not at all.

use std::path::PathBuf;

use locobas_machine::disc::{Directory, Disc, DiscError, Image, Name};

use super::{read_failure, read_file, write_failure};
use crate::atomic_file;

pub(super) struct ImageFile {
    path: PathBuf,
    image: Image,
}

impl ImageFile {
    pub fn open(path: PathBuf) -> anyhow::Result<Self> {
        Ok(Self { image: Image::parse(read_file(&path)?)?, path })
    }

    /// Starts from the file as it is now, so as to keep what others have saved since it was opened.
    fn change(&mut self, change: impl FnOnce(&mut Image) -> Result<(), DiscError>) -> Result<(), DiscError> {
        let mut image =
            Image::parse(read_file(&self.path).map_err(|error| read_failure(&self.path, error))?)?;
        change(&mut image)?;
        atomic_file::write(&self.path, image.bytes()).map_err(|error| write_failure(&self.path, error))?;
        self.image = image;
        Ok(())
    }
}

impl Disc for ImageFile {
    fn directory(&self, user: u8) -> Result<Directory, DiscError> {
        self.image.directory(user)
    }

    fn read(&self, user: u8, name: Name) -> Result<Option<Vec<u8>>, DiscError> {
        self.image.read(user, name)
    }

    fn room(&self) -> usize {
        self.image.room()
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
