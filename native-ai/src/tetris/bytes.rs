//! The frame of a binary file: a signature, a version, the contents, and a CRC-32 of all that.

use crate::Error;
use crate::error::refuse;

pub(super) fn write(signature: &[u8], version: u32, contents: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = [signature, &version.to_le_bytes()].concat();
    contents(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The contents that are still to be read.
pub(super) struct Reader<'a> {
    rest: &'a [u8],
    /// What the file is called in a message.
    kind: &'static str,
}

impl<'a> Reader<'a> {
    pub(super) fn open(
        bytes: &'a [u8],
        signature: &[u8],
        version: u32,
        kind: &'static str,
    ) -> Result<Self, Error> {
        let Some(rest) = bytes.strip_prefix(signature) else { refuse!("this is not a {kind}") };
        let mut reader = Self { rest, kind };
        let found = u32::from_le_bytes(reader.take()?);
        if found != version {
            refuse!("the {kind} is of version {found}, but this locobas reads version {version}");
        }
        match reader.rest.split_last_chunk() {
            Some((rest, &sum)) if crc32fast::hash(&bytes[..bytes.len() - 4]) == u32::from_le_bytes(sum) => {
                Ok(Self { rest, kind })
            }
            _ => refuse!("the {kind} is damaged or cut short: its checksum is wrong"),
        }
    }

    pub(super) fn take<const COUNT: usize>(&mut self) -> Result<[u8; COUNT], Error> {
        let Some((&taken, rest)) = self.rest.split_first_chunk() else {
            refuse!("the {} is cut short", self.kind);
        };
        self.rest = rest;
        Ok(taken)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn finish(self) -> Result<(), Error> {
        if !self.is_empty() {
            refuse!("the {} has {} bytes too many", self.kind, self.rest.len());
        }
        Ok(())
    }
}
