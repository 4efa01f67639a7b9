//! Tapes: `.cdt` images of cassettes that were recorded by the firmware.
//!
//! An image lists stretches of signal (`cdt`). Those that the firmware wrote are *records*: a sync
//! byte, then data with checksums (`record`). A file is a run of *blocks* of up to 2K, and each
//! block is a header record followed by a data record (`file`). The signal itself is not played, so
//! a tape that brings its own loader cannot be run.

mod cdt;
mod deck;
mod file;
mod record;
#[cfg(test)]
mod tests;

pub(crate) use deck::Deck;
pub use file::TapeFile;
use file::TapeName;
use record::Record;

use crate::disc::File;

/// Why a tape, or a file on it, cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TapeError {
    /// The bytes do not start as a `.cdt` image does.
    #[error("this is not a .cdt tape image")]
    NotATape,
    /// The image stops in the middle of its part with this number.
    #[error("the tape image is cut short, in part {0}")]
    CutShort(usize),
    /// The image's part with this number holds data that the firmware cannot read.
    #[error(
        "the tape has a loader of its own: part {0} of the image is not in the firmware's block format, \
         which is the only one that locobas reads"
    )]
    OwnLoader(usize),
    /// There is no file on the tape.
    #[error("the tape holds no file")]
    Empty,
    /// A block of a file is missing or fails its checksum.
    #[error("the tape is damaged: block {block} of {name} cannot be read")]
    Damaged {
        /// The file's name, as far as it is known.
        name: String,
        /// The block's number, from 1.
        block: u8,
    },
}

/// A cassette.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tape {
    records: Vec<Record>,
    /// The first part of the image that only a loader of the tape's own could read.
    foreign_part: Option<usize>,
}

impl Tape {
    /// Whether the bytes start as a `.cdt` image does.
    pub fn is_image(bytes: &[u8]) -> bool {
        bytes.starts_with(cdt::SIGNATURE)
    }

    /// Reads a `.cdt` image. Damage to one file does not keep the others from being read.
    pub fn parse(image: &[u8]) -> Result<Self, TapeError> {
        let mut tape = Self::default();
        for (number, part) in (1..).zip(cdt::parts(image)?) {
            let follows_header = tape.records.last().is_some_and(Record::is_header);
            let is_foreign = match part {
                cdt::Part::Bytes(bytes) => match Record::decode(bytes, follows_header) {
                    Some(record) => {
                        tape.records.push(record);
                        false
                    }
                    None => bytes.len() > cdt::LONGEST_NOISE,
                },
                cdt::Part::Samples => true,
                cdt::Part::Other => false,
            };
            tape.foreign_part = tape.foreign_part.or(is_foreign.then_some(number));
        }
        if tape.files().next().is_none() {
            return Err(tape.foreign_part.map_or(TapeError::Empty, TapeError::OwnLoader));
        }
        Ok(tape)
    }

    /// Fails if the tape has a loader of its own. Its ordinary files can be copied, but it cannot be run.
    pub fn check_playable(&self) -> Result<(), TapeError> {
        self.foreign_part.map_or(Ok(()), |part| Err(TapeError::OwnLoader(part)))
    }

    /// The files, in the order in which they were recorded.
    pub fn files(&self) -> impl Iterator<Item = TapeFile> {
        self.files_from(0)
    }

    /// The first file with a name, in any case. An empty name matches every file.
    pub fn find(&self, name: &[u8]) -> Option<TapeFile> {
        self.files().find(|file| file.is_called(name))
    }

    /// Adds a file at the end. The name is cut to 16 characters.
    pub fn append(&mut self, name: &[u8], file: &File) {
        self.records.extend(file::records(TapeName::new(name), file));
    }

    /// The tape as a `.cdt` image, at the firmware's usual 1000 baud.
    pub fn to_image(&self) -> Vec<u8> {
        cdt::image(self.records.iter().map(Record::encode))
    }

    /// The files that start at or after the record at `position`.
    pub(crate) fn files_from(&self, mut position: usize) -> impl Iterator<Item = TapeFile> {
        std::iter::from_fn(move || {
            let file = TapeFile::next(&self.records, position)?;
            position = file.end;
            Some(file)
        })
    }

    /// The readable data of the next record that has the sync byte, and the position after it.
    pub(crate) fn record_from(&self, position: usize, sync: u8) -> Option<(&[u8], usize)> {
        let (index, record) =
            self.records.iter().enumerate().skip(position).find(|(_, record)| record.sync == sync)?;
        Some((&record.data, index + 1))
    }
}
