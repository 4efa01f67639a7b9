//! The `.dsk` container, standard and extended: where in its bytes each sector lies.

use super::DiscError;

pub(super) const SECTOR: usize = 512;
const HEADER: usize = 256;
const STANDARD: &[u8] = b"MV - CPCEMU Disk-File\r\nDisk-Info\r\n";
const EXTENDED: &[u8] = b"EXTENDED";
const TRACK_MARK: &[u8] = b"Track-Info\r\n";
/// Only so much of a signature is compared, because tools disagree about the rest.
const SIGNATURE_LENGTH: usize = 8;

const TRACKS: usize = 0x30;
const SIDES: usize = 0x31;
const TRACK_SIZE: usize = 0x32;
const TRACK_SIZES: usize = 0x34;
const TRACK_NUMBER: usize = 0x10;
const SIZE_CODE: usize = 0x14;
const SECTOR_COUNT: usize = 0x15;
const SECTOR_LIST: usize = 0x18;

/// A whole sector on the first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sector {
    pub track: usize,
    pub id: u8,
    pub offset: usize,
}

pub(super) fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(&STANDARD[..SIGNATURE_LENGTH]) || bytes.starts_with(EXTENDED)
}

/// Finds the sectors. Damaged and missing tracks are passed over, since a file may not need them.
pub(super) fn sectors(bytes: &[u8]) -> Result<Vec<Sector>, DiscError> {
    if !has_signature(bytes) {
        return Err(DiscError::Unreadable("not a disc image: it lacks the .dsk signature".into()));
    }
    let header =
        bytes.get(..HEADER).ok_or(DiscError::Unreadable("the disc image ends inside its header".into()))?;
    let extended = header.starts_with(EXTENDED);
    let sides = usize::from(header[SIDES] & 3).max(1);
    let mut sectors = Vec::new();
    let mut start = HEADER;
    for index in 0..usize::from(header[TRACKS]) * sides {
        let size = if extended {
            header.get(TRACK_SIZES + index).map_or(0, |&pages| usize::from(pages) * 256)
        } else {
            word(&header[TRACK_SIZE..])
        };
        let Some(track) = bytes.get(start..bytes.len().min(start + size)) else { break };
        if index % sides == 0 {
            let found = track_sectors(track, extended).into_iter();
            sectors.extend(found.map(|(id, offset)| Sector {
                track: index / sides,
                id,
                offset: start + offset,
            }));
        }
        start += size;
    }
    Ok(sectors)
}

/// The number and the offset in the track of each sector.
fn track_sectors(track: &[u8], extended: bool) -> Vec<(u8, usize)> {
    let mut sectors = Vec::new();
    if track.len() < HEADER || !track.starts_with(&TRACK_MARK[..SIGNATURE_LENGTH]) {
        return sectors;
    }
    let mut offset = HEADER;
    for entry in track[SECTOR_LIST..HEADER].chunks_exact(8).take(track[SECTOR_COUNT].into()) {
        let size = if extended { word(&entry[6..]) } else { 128 << track[SIZE_CODE].min(8) };
        if size >= SECTOR && offset + SECTOR <= track.len() {
            sectors.push((entry[2], offset));
        }
        offset += size;
    }
    sectors
}

fn word(bytes: &[u8]) -> usize {
    u16::from_le_bytes([bytes[0], bytes[1]]).into()
}

/// A standard, single-sided image whose tracks all have the given sectors, in that order.
pub(super) fn format(tracks: u8, ids: &[u8], filler: u8) -> Vec<u8> {
    const GAP: u8 = 0x4E;
    const CODE_FOR_512: u8 = 2;
    let track_size = HEADER + ids.len() * SECTOR;
    let mut bytes = [STANDARD, b"locobas"].concat();
    bytes.resize(TRACKS, 0);
    bytes.extend([tracks, 1]);
    bytes.extend((track_size as u16).to_le_bytes());
    bytes.resize(HEADER, 0);
    for track in 0..tracks {
        let start = bytes.len();
        bytes.extend(TRACK_MARK);
        bytes.resize(start + TRACK_NUMBER, 0);
        bytes.extend([track, 0, 0, 0, CODE_FOR_512, ids.len() as u8, GAP, filler]);
        bytes.extend(ids.iter().flat_map(|&id| [track, 0, id, CODE_FOR_512, 0, 0, 0, 0]));
        bytes.resize(start + HEADER, 0);
        bytes.resize(start + track_size, filler);
    }
    bytes
}
