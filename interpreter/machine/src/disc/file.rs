//! What a file's bytes mean: the AMSDOS header, and the scrambling of protected programs.

use super::header::{
    CHECKSUM, ENTRY_ADDRESS, LENGTH, LOAD_ADDRESS, STORED_LENGTH, TYPE, describe, set_word, word,
};
use super::{DiscError, Name};
use crate::encoding::CTRL_Z;

const HEADER: usize = 128;
const TEXT_TYPE: u8 = 0x16;

/// The key of a protected file is these two rows, each repeated, combined by exclusive or.
const KEY_ROWS: [&[u8]; 2] = [
    &[0xE2, 0x9D, 0xDB, 0x1A, 0x42, 0x29, 0x39, 0xC6, 0xB3, 0xC6, 0x90, 0x45, 0x8A],
    &[0x49, 0xB1, 0x36, 0xF0, 0x2E, 0x1E, 0x06, 0x2A, 0x28, 0x19, 0xEA],
];

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Kind {
    /// Characters, with no header.
    Text,
    /// A tokenised program.
    Basic,
    /// A tokenised program saved with `,P`.
    Protected,
    /// A piece of memory.
    Binary,
    /// A type, given here as in the header, that BASIC cannot load.
    Other(u8),
}

impl Kind {
    /// The kind that a header's type byte stands for.
    #[doc(hidden)]
    pub fn from_type(byte: u8) -> Self {
        match byte {
            0 => Self::Basic,
            1 => Self::Protected,
            TEXT_TYPE => Self::Text,
            _ if byte & 0x0E == 2 => Self::Binary,
            _ => Self::Other(byte),
        }
    }

    /// The type byte of a header.
    #[doc(hidden)]
    pub fn to_type(self) -> u8 {
        match self {
            Self::Basic => 0,
            Self::Protected => 1,
            Self::Binary => 2,
            Self::Text => TEXT_TYPE,
            Self::Other(byte) => byte,
        }
    }

    /// The extension that saving gives to a name without one.
    pub fn extension(self) -> &'static [u8; 3] {
        match self {
            Self::Basic | Self::Protected => b"BAS",
            Self::Binary => b"BIN",
            Self::Text | Self::Other(_) => b"   ",
        }
    }
}

/// A file without its header, padding and protection.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct File {
    /// What it holds.
    pub kind: Kind,
    /// The address that it was saved from.
    pub load_address: u16,
    /// Where running a binary file starts.
    pub entry_address: u16,
    /// The contents. Text is in CPC characters, with CR LF after each line and no end mark.
    pub contents: Vec<u8>,
}

impl File {
    /// A file that was saved from where programs start, and has no entry address.
    pub fn new(kind: Kind, contents: Vec<u8>) -> Self {
        Self { kind, load_address: 0x170, entry_address: 0, contents }
    }

    /// How many bytes at the start of a header have a meaning.
    #[doc(hidden)]
    pub const HEADER_FIELDS: usize = CHECKSUM + 2;

    /// Whether the bytes start with an AMSDOS header. Without one, they are text. As on a CPC, only the checksum
    /// decides, so 69 zeros count as a header.
    pub fn has_header(stored: &[u8]) -> bool {
        stored.len() >= Self::HEADER_FIELDS && checksum(stored) == word(stored, CHECKSUM)
    }

    /// What a stored file holds, by its header.
    #[doc(hidden)]
    pub fn kind_of(stored: &[u8]) -> Kind {
        if Self::has_header(stored) { Kind::from_type(stored[TYPE]) } else { Kind::Text }
    }

    /// Interprets a file as a disc stores it, leaving text as it is. Fails if it is shorter than its header says.
    pub fn decode(stored: &[u8]) -> Result<Self, DiscError> {
        if !Self::has_header(stored) {
            return Ok(Self::new(Kind::Text, stored.to_vec()));
        }
        // A header gives the length twice, and AMSDOS goes by the second.
        Self::with_length(stored, word(stored, STORED_LENGTH).into())
    }

    /// Like [`decode`](Self::decode), but goes by the header's first length if a tool has left the second at zero.
    #[doc(hidden)]
    pub fn decode_leniently(stored: &[u8]) -> Result<Self, DiscError> {
        if Self::has_header(stored) && word(stored, STORED_LENGTH) == 0 {
            return Self::with_length(stored, word(stored, LENGTH).into());
        }
        Self::decode(stored)
    }

    fn with_length(stored: &[u8], length: usize) -> Result<Self, DiscError> {
        let after_header = stored.get(HEADER..).unwrap_or_default();
        let body = after_header.get(..length).ok_or_else(|| {
            let found = after_header.len();
            DiscError::Unreadable(format!("the file is cut short: it has {found} of its {length} bytes"))
        })?;
        let kind = Kind::from_type(stored[TYPE]);
        let contents = if kind == Kind::Text { body.to_vec() } else { scramble(body, stored[TYPE]) };
        Ok(Self {
            kind,
            load_address: word(stored, LOAD_ADDRESS),
            entry_address: word(stored, ENTRY_ADDRESS),
            contents,
        })
    }

    /// The bytes that a disc stores. A header can describe no more than 65,535 bytes of contents.
    pub fn encode(&self, name: Name) -> Vec<u8> {
        if self.kind == Kind::Text {
            return [&self.contents[..], &[CTRL_Z]].concat();
        }
        let mut stored = describe(self).to_vec();
        stored.resize(HEADER, 0);
        stored[1..12].copy_from_slice(name.bytes());
        stored.copy_within(LENGTH..LENGTH + 2, STORED_LENGTH);
        let sum = checksum(&stored);
        set_word(&mut stored, CHECKSUM, sum);
        stored.extend(scramble(&self.contents, self.kind.to_type()));
        stored
    }
}

fn checksum(header: &[u8]) -> u16 {
    header[..CHECKSUM].iter().map(|&byte| u16::from(byte)).sum()
}

/// Applies or removes protection, if the file's type has its lowest bit set.
fn scramble(bytes: &[u8], file_type: u8) -> Vec<u8> {
    if file_type & 1 == 0 {
        return bytes.to_vec();
    }
    let key = (0..128).map(|index| KEY_ROWS.iter().fold(0, |key, row| key ^ row[index % row.len()]));
    bytes.iter().zip(key.cycle()).map(|(byte, key)| byte ^ key).collect()
}
