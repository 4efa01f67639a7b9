//! The fields of a file's header. Those from the type to the entry address are the same on disc and tape.

use super::File;

pub(crate) const TYPE: usize = 18;
pub(crate) const LOAD_ADDRESS: usize = 21;
/// On a tape this marks the first block. On a disc it is set while a file is open.
pub(crate) const IS_FIRST: usize = 23;
pub(crate) const LENGTH: usize = 24;
pub(crate) const ENTRY_ADDRESS: usize = 26;
/// The bytes that the firmware shows to a program. A disc's header goes on after them.
pub(crate) const SHARED_BYTES: usize = 64;
pub(crate) const STORED_LENGTH: usize = 64;
pub(crate) const CHECKSUM: usize = 67;

pub(crate) fn word(header: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes([header[offset], header[offset + 1]])
}

pub(crate) fn set_word(header: &mut [u8], offset: usize, value: u16) {
    header[offset..offset + 2].copy_from_slice(&value.to_le_bytes());
}

/// A header with the file's type, addresses and length, and no name.
pub(crate) fn describe(file: &File) -> [u8; SHARED_BYTES] {
    let mut header = [0; SHARED_BYTES];
    header[TYPE] = file.kind.to_type();
    set_word(&mut header, LOAD_ADDRESS, file.load_address);
    set_word(&mut header, LENGTH, u16::try_from(file.contents.len()).unwrap_or(u16::MAX));
    set_word(&mut header, ENTRY_ADDRESS, file.entry_address);
    header
}
