//! The disc system, AMSDOS.
//!
//! A [`Disc`] stores whole files by name. [`Files`] is what a program sees of it: an open input,
//! an open output, the catalogue and the messages. [`File`] is the meaning of a file's bytes.

mod catalogue;
mod container;
mod error;
mod file;
mod files;
pub(crate) mod header;
mod image;
mod name;
#[cfg(test)]
mod tests;
mod text;

pub use error::{DiscError, Failure, FileError};
pub use file::{File, Kind};
pub use files::Files;
pub(crate) use files::{MIRROR, NO_TAPE};
pub use image::Image;
pub use name::{Name, USERS};

/// A scratch disc: `MemoryDisc::default()` is blank.
pub type MemoryDisc = Image;

/// The kilobytes free on a blank data disc.
pub const CAPACITY: usize = 178;

/// A file in a disc's directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What it is called.
    pub name: Name,
    /// The space that it takes.
    pub kilobytes: usize,
    /// Whether it is safe from being rewritten, renamed or erased.
    pub read_only: bool,
    /// Whether catalogues leave it out.
    pub hidden: bool,
}

/// What a disc holds for one user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directory {
    /// The files, in the disc's own order.
    pub entries: Vec<Entry>,
    /// The free space that a catalogue shows.
    pub free_kilobytes: usize,
}

/// Where files are kept. Each of the users 0 to 15 has files of their own; programs start as user 0.
///
/// A change that fails must leave every file whole.
pub trait Disc {
    /// Says which drive, `b'A'` or `b'B'`, the requests that follow are for. One disc can serve as both, by
    /// ignoring this.
    fn select_drive(&self, _letter: u8) {}

    /// Lists a user's files.
    fn directory(&self, user: u8) -> Result<Directory, DiscError>;

    /// A file's bytes as stored, or `None` if there is no such file.
    fn read(&self, user: u8, name: Name) -> Result<Option<Vec<u8>>, DiscError>;

    /// Reads a file by a name that no CPC disc could hold.
    fn read_long_name(&self, _user: u8, _name: &str) -> Result<Option<Vec<u8>>, DiscError> {
        Ok(None)
    }

    /// The 512 bytes of a sector, or `None` if the track has no such sector. Only an image has sectors.
    fn read_sector(&self, _track: u8, _id: u8) -> Result<Option<Vec<u8>>, DiscError> {
        Err(DiscError::Unreadable("only a disc image has sectors".into()))
    }

    /// The size in bytes of the largest file that could be written now.
    fn room(&self) -> usize;

    /// Stores a file. One that had the name becomes [`Name::backup`], in place of any older backup.
    fn write(&mut self, user: u8, name: Name, bytes: &[u8]) -> Result<(), DiscError>;

    /// Removes a file.
    fn erase(&mut self, user: u8, name: Name) -> Result<(), DiscError>;

    /// Gives a file a name that is not in use.
    fn rename(&mut self, user: u8, old: Name, new: Name) -> Result<(), DiscError>;
}
