//! Files on a tape: their names, the header of each block, and putting the blocks together.

use std::fmt;

use super::TapeError;
use super::record::{DATA_SYNC, HEADER_SYNC, Record};
use crate::charset;
use crate::disc::header::{
    ENTRY_ADDRESS, IS_FIRST, LOAD_ADDRESS, SHARED_BYTES, TYPE, describe, set_word, word,
};
use crate::disc::{File, Kind};

const NAME_LENGTH: usize = 16;
/// The fields of a header that only a tape has.
const NUMBER: usize = 16;
const IS_LAST: usize = 17;
const BLOCK_LENGTH: usize = 19;

const LONGEST_BLOCK: usize = 2048;

/// Up to 16 characters, in upper case and without trailing spaces. It may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TapeName(Vec<u8>);

impl TapeName {
    pub(super) fn new(text: &[u8]) -> Self {
        let text = &text[..text.len().min(NAME_LENGTH)];
        let length = text.iter().rposition(|byte| ![0, b' '].contains(byte)).map_or(0, |last| last + 1);
        Self(text[..length].to_ascii_uppercase())
    }

    /// The name as the firmware shows it, with a space for each control code.
    pub(super) fn shown(&self) -> Vec<u8> {
        if self.0.is_empty() {
            b"Unnamed file".to_vec()
        } else {
            self.0.iter().map(|&byte| byte.max(b' ')).collect()
        }
    }
}

impl fmt::Display for TapeName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.shown().into_iter().map(charset::to_unicode).collect::<String>())
    }
}

/// A file on a tape, which may be damaged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TapeFile {
    pub(super) name: TapeName,
    /// The header of the first block that was found.
    pub(super) header: [u8; SHARED_BYTES],
    /// How many blocks were read, in order from the first.
    pub(super) blocks: u8,
    /// The position of the first record after the file.
    pub(super) end: usize,
    contents: Vec<u8>,
    pub(super) is_whole: bool,
}

impl TapeFile {
    /// The name, or `Unnamed file`.
    pub fn name(&self) -> String {
        self.name.to_string()
    }

    /// What the file holds.
    pub fn kind(&self) -> Kind {
        Kind::from_type(self.header[TYPE])
    }

    /// The file, if all its blocks can be read. A tape does not scramble a protected program.
    pub fn read(&self) -> Result<File, TapeError> {
        if !self.is_whole {
            return Err(TapeError::Damaged { name: self.name(), block: self.blocks.saturating_add(1) });
        }
        Ok(File {
            kind: self.kind(),
            load_address: word(&self.header, LOAD_ADDRESS),
            entry_address: word(&self.header, ENTRY_ADDRESS),
            contents: self.contents.clone(),
        })
    }

    pub(super) fn is_called(&self, name: &[u8]) -> bool {
        let wanted = TapeName::new(name);
        wanted.0.is_empty() || wanted == self.name
    }

    /// The file that starts with the next header from `position` on.
    pub(super) fn next(records: &[Record], position: usize) -> Option<Self> {
        let mut headers = (position..records.len()).filter(|&index| records[index].is_header()).peekable();
        let start = *headers.peek()?;
        // A header that fails its checksum leaves a file with no name and no blocks.
        let first = records[start].data.first_chunk().copied().unwrap_or([0; SHARED_BYTES]);
        let name = TapeName::new(&first);
        let mut file =
            Self { name, header: first, blocks: 0, end: start + 1, contents: Vec::new(), is_whole: false };
        for index in headers {
            let Some(header) = records[index].data.first_chunk::<SHARED_BYTES>() else { continue };
            if index > start && (header[IS_FIRST] != 0 || TapeName::new(header) != file.name) {
                break;
            }
            file.end = index + 1;
            let is_due = match file.blocks {
                0 => header[IS_FIRST] != 0,
                blocks => header[NUMBER] == first[NUMBER].wrapping_add(blocks),
            };
            let data = records.get(index + 1).filter(|record| record.sync == DATA_SYNC);
            let data = data.and_then(|record| record.data.get(..word(header, BLOCK_LENGTH).into()));
            if let (true, Some(data)) = (is_due, data) {
                file.contents.extend(data);
                (file.blocks, file.end) = (file.blocks.saturating_add(1), index + 2);
                file.is_whole = header[IS_LAST] != 0;
            }
            if file.is_whole {
                break;
            }
        }
        Some(file)
    }
}

/// The records that the firmware writes for a file.
pub(super) fn records(name: TapeName, file: &File) -> Vec<Record> {
    let count = file.contents.len().div_ceil(LONGEST_BLOCK).max(1);
    let block = |index: usize| {
        let start = index * LONGEST_BLOCK;
        let data = &file.contents[start..file.contents.len().min(start + LONGEST_BLOCK)];
        let mut header = describe(file);
        header[..name.0.len()].copy_from_slice(&name.0);
        header[NUMBER] = (index + 1) as u8;
        header[IS_LAST] = if index + 1 == count { 0xFF } else { 0 };
        header[IS_FIRST] = if index == 0 { 0xFF } else { 0 };
        set_word(&mut header, BLOCK_LENGTH, data.len() as u16);
        set_word(&mut header, LOAD_ADDRESS, file.load_address.wrapping_add(start as u16));
        [Record::new(HEADER_SYNC, &header), Record::new(DATA_SYNC, data)]
    };
    (0..count).flat_map(block).collect()
}
