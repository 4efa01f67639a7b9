//! The `.cdt` container, which is the Spectrum's TZX format: a signature, then parts that each start
//! with a byte for their type.

use super::TapeError;

pub(super) const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const VERSION: [u8; 2] = [1, 20];

/// Images made from real cassettes hold stray bytes between the records. No loader needs so few.
pub(super) const LONGEST_NOISE: usize = 32;

const STANDARD_DATA: u8 = 0x10;
const TURBO_DATA: u8 = 0x11;
const PURE_DATA: u8 = 0x14;
const DIRECT_RECORDING: u8 = 0x15;
const COMPRESSED_RECORDING: u8 = 0x18;
const GENERALISED_DATA: u8 = 0x19;
const PAUSE: u8 = 0x20;

/// One part of an image.
pub(super) enum Part<'a> {
    /// Bytes that were recorded a bit at a time.
    Bytes(&'a [u8]),
    /// A signal that is given as samples or symbols.
    Samples,
    /// A pause, a tone or a remark.
    Other,
}

/// How long a part is: its fixed fields, and the count among them of the items that follow.
struct Layout {
    fixed: usize,
    count_at: usize,
    count_bytes: usize,
    item_bytes: usize,
}

fn layout(kind: u8) -> Layout {
    let (fixed, count_at, count_bytes, item_bytes) = match kind {
        STANDARD_DATA => (4, 2, 2, 1),
        TURBO_DATA => (18, 15, 3, 1),
        0x12 => (4, 0, 0, 0), // A tone.
        0x13 => (1, 0, 1, 2), // Single pulses.
        PURE_DATA => (10, 7, 3, 1),
        DIRECT_RECORDING => (8, 5, 3, 1),
        PAUSE | 0x23 | 0x24 => (2, 0, 0, 0), // Also a jump, and the start of a loop.
        0x21 | 0x30 => (1, 0, 1, 1),         // A group's name, and a description.
        0x22 | 0x25 | 0x27 => (0, 0, 0, 0),  // The end of a group, a loop or a call.
        0x26 => (2, 0, 2, 2),                // Calls.
        0x28 | 0x32 => (2, 0, 2, 1),         // A menu, and credits.
        0x31 => (2, 1, 1, 1),                // A message.
        0x33 => (1, 0, 1, 3),                // The hardware needed.
        0x34 => (8, 0, 0, 0),                // Settings for an emulator.
        0x35 => (20, 16, 4, 1),              // Information of any other kind.
        0x40 => (4, 1, 3, 1),                // A snapshot.
        b'Z' => (9, 0, 0, 0),                // The signature of an image that was joined on.
        _ => (4, 0, 4, 1),                   // The format gives every later type this layout.
    };
    Layout { fixed, count_at, count_bytes, item_bytes }
}

/// Splits an image into its parts.
pub(super) fn parts(image: &[u8]) -> Result<Vec<Part<'_>>, TapeError> {
    let body = image.strip_prefix(SIGNATURE).ok_or(TapeError::NotATape)?;
    let mut rest = body.get(VERSION.len()..).ok_or(TapeError::CutShort(1))?;
    let mut parts = Vec::new();
    // Copying tools pad an image to a whole sector with zeros or Ctrl-Z, and neither is a type.
    while let Some((&kind, after)) = rest.split_first().filter(|(kind, _)| ![0, 0x1A].contains(kind)) {
        let items;
        (items, rest) = split_part(kind, after).ok_or(TapeError::CutShort(parts.len() + 1))?;
        parts.push(match kind {
            STANDARD_DATA | TURBO_DATA | PURE_DATA => Part::Bytes(items),
            DIRECT_RECORDING | COMPRESSED_RECORDING | GENERALISED_DATA => Part::Samples,
            _ => Part::Other,
        });
    }
    Ok(parts)
}

/// The items of the part that starts `bytes`, and what follows the part.
fn split_part(kind: u8, bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let Layout { fixed, count_at, count_bytes, item_bytes } = layout(kind);
    let (fields, rest) = bytes.split_at_checked(fixed)?;
    let count =
        fields[count_at..][..count_bytes].iter().rfold(0, |count, &byte| count << 8 | usize::from(byte));
    rest.split_at_checked(count * item_bytes)
}

/// An image of some records, each as the firmware would write it at 1000 baud.
pub(super) fn image(records: impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
    // Pulses are measured at 3.5 MHz. The leader is 2048 ones, and a zero follows it.
    const ZERO: u16 = 1167;
    const ONE: u16 = 2 * ZERO;
    const LEADER_PULSES: u16 = 4096;
    const GAP_MILLISECONDS: u16 = 2000;
    let mut image = [SIGNATURE, &VERSION, &[PAUSE], &GAP_MILLISECONDS.to_le_bytes()].concat();
    for record in records {
        image.push(TURBO_DATA);
        image.extend([ONE, ZERO, ZERO, ZERO, ONE, LEADER_PULSES].map(u16::to_le_bytes).as_flattened());
        image.push(8); // Every bit of the last byte counts.
        image.extend(GAP_MILLISECONDS.to_le_bytes());
        image.extend(&record.len().to_le_bytes()[..3]);
        image.extend(record);
    }
    image
}
