//! The CP/M file system on a disc image, in the data, system and IBM formats.
//!
//! Space comes in blocks of two sectors. Blocks 0 and 1 are the directory, whose 64 slots each
//! describe one *extent*: up to 16 blocks of a file. Changes are made in place, so whatever else the
//! image holds is kept.

use super::container::{self, SECTOR, Sector};
use super::{Directory, Disc, DiscError, Entry, Name};
use crate::encoding::CTRL_Z;

const TRACKS: u8 = 40;
const RECORD: usize = 128;
const BLOCK: usize = 2 * SECTOR;
const EXTENT: usize = 16 * BLOCK;
const DIRECTORY_BLOCKS: u8 = 2;
const SLOT: usize = 32;
const UNUSED: u8 = 0xE5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Format {
    first_id: u8,
    sectors_per_track: usize,
    reserved_tracks: usize,
}

const FORMATS: [Format; 3] = [
    Format { first_id: 0xC1, sectors_per_track: 9, reserved_tracks: 0 },
    Format { first_id: 0x41, sectors_per_track: 9, reserved_tracks: 2 },
    Format { first_id: 0x01, sectors_per_track: 8, reserved_tracks: 1 },
];

/// A directory slot, and its place in the image.
#[derive(Clone, Copy)]
struct Slot<'a> {
    offset: usize,
    bytes: &'a [u8],
}

impl<'a> Slot<'a> {
    fn user(self) -> u8 {
        self.bytes[0]
    }

    fn name(self) -> Name {
        Name::from_directory(&self.bytes[1..12])
    }

    fn is_read_only(self) -> bool {
        self.bytes[9] >= 0x80
    }

    fn is_hidden(self) -> bool {
        self.bytes[10] >= 0x80
    }

    fn extent(self) -> usize {
        self.bytes[12].into()
    }

    fn length(self) -> usize {
        usize::from(self.bytes[15]) * RECORD
    }

    /// How many bytes of the extent's last record are padding. CP/M Plus keeps this count, and AMSDOS ignores it.
    fn padding(self) -> usize {
        if (1..RECORD).contains(&self.bytes[13].into()) { RECORD - usize::from(self.bytes[13]) } else { 0 }
    }

    fn blocks(self) -> impl Iterator<Item = u8> + use<'a> {
        self.bytes[16..].iter().copied().filter(|&block| block != 0)
    }
}

/// A `.dsk` file in memory. The default is a blank data disc.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    bytes: Vec<u8>,
    sectors: Vec<Sector>,
    format: Format,
    /// The offsets of the directory's sectors.
    directory: Vec<usize>,
}

impl Default for Image {
    fn default() -> Self {
        let interleaved = [0xC1, 0xC6, 0xC2, 0xC7, 0xC3, 0xC8, 0xC4, 0xC9, 0xC5];
        Self::parse(container::format(TRACKS, &interleaved, UNUSED)).expect("a blank disc is valid")
    }
}

impl Image {
    /// Whether the bytes start as a `.dsk` file does.
    pub fn has_signature(bytes: &[u8]) -> bool {
        container::has_signature(bytes)
    }

    /// Takes in a `.dsk` file. Damage outside the directory shows only when a file there is read.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, DiscError> {
        let sectors = container::sectors(&bytes)?;
        let is_used = |format: &Format| {
            sectors
                .iter()
                .any(|sector| (sector.track, sector.id) == (format.reserved_tracks, format.first_id))
        };
        let format = FORMATS.into_iter().find(is_used).ok_or(DiscError::Unreadable(
            "the disc image has no directory: it is cut short, damaged, or not in an AMSDOS format".into(),
        ))?;
        let mut image = Self { bytes, sectors, format, directory: Vec::new() };
        for block in 0..DIRECTORY_BLOCKS {
            image.directory.extend(image.block(block)?);
        }
        Ok(image)
    }

    /// The `.dsk` file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The offsets of a block's two sectors.
    fn block(&self, block: u8) -> Result<[usize; 2], DiscError> {
        let sector = |index: usize| {
            let track = self.format.reserved_tracks + index / self.format.sectors_per_track;
            let id = self.format.first_id + (index % self.format.sectors_per_track) as u8;
            let on_track = &self.sectors[self.sectors.partition_point(|sector| sector.track < track)..];
            let found =
                on_track.iter().take_while(|sector| sector.track == track).find(|sector| sector.id == id);
            found.map(|sector| sector.offset).ok_or_else(|| {
                DiscError::Unreadable(format!(
                    "the disc image is cut short or damaged: track {track} lacks sector &{id:X}"
                ))
            })
        };
        Ok([sector(2 * usize::from(block))?, sector(2 * usize::from(block) + 1)?])
    }

    fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        let offsets = self.directory.iter().flat_map(|&start| (start..start + SECTOR).step_by(SLOT));
        offsets.map(|offset| Slot { offset, bytes: &self.bytes[offset..offset + SLOT] })
    }

    fn slots_of(&self, user: u8, name: Name) -> impl Iterator<Item = Slot<'_>> {
        self.slots().filter(move |slot| slot.user() == user && slot.name() == name)
    }

    /// The offsets of a file's slots, provided that it may be changed.
    fn writable_slots(&self, user: u8, name: Name) -> Result<Vec<usize>, DiscError> {
        let offset =
            |slot: Slot| if slot.is_read_only() { Err(DiscError::ReadOnly(name)) } else { Ok(slot.offset) };
        self.slots_of(user, name).map(offset).collect()
    }

    /// The blocks that no file claims, whether or not the image has their sectors.
    fn unused_blocks(&self) -> impl Iterator<Item = u8> {
        let mut used = [false; 256];
        for block in self.slots().filter(|slot| slot.user() != UNUSED).flat_map(Slot::blocks) {
            used[usize::from(block)] = true;
        }
        let total = (usize::from(TRACKS) - self.format.reserved_tracks) * self.format.sectors_per_track / 2;
        (DIRECTORY_BLOCKS..total as u8).filter(move |&block| !used[usize::from(block)])
    }

    /// The unused blocks that are really there, with their sectors.
    fn free_blocks(&self) -> Vec<(u8, [usize; 2])> {
        self.unused_blocks().filter_map(|block| Some((block, self.block(block).ok()?))).collect()
    }

    fn fill_block(&mut self, sectors: [usize; 2], contents: &[u8]) {
        let mut block = [CTRL_Z; BLOCK];
        block[..contents.len()].copy_from_slice(contents);
        for (offset, half) in sectors.into_iter().zip(block.chunks(SECTOR)) {
            self.bytes[offset..offset + SECTOR].copy_from_slice(half);
        }
    }
}

impl Disc for Image {
    fn directory(&self, user: u8) -> Result<Directory, DiscError> {
        let firsts = self.slots().filter(|slot| slot.user() == user && slot.extent() == 0);
        let entries = firsts.map(|slot| Entry {
            name: slot.name(),
            kilobytes: self.slots_of(user, slot.name()).flat_map(Slot::blocks).count(),
            read_only: slot.is_read_only(),
            hidden: slot.is_hidden(),
        });
        Ok(Directory { entries: entries.collect(), free_kilobytes: self.unused_blocks().count() })
    }

    fn read(&self, user: u8, name: Name) -> Result<Option<Vec<u8>>, DiscError> {
        let (mut file, mut padding) = (None::<Vec<u8>>, 0);
        for slot in (0..).map_while(|extent| self.slots_of(user, name).find(|slot| slot.extent() == extent)) {
            let bytes = file.get_or_insert_default();
            let end = bytes.len() + slot.length();
            for block in slot.blocks().take(slot.length().div_ceil(BLOCK)) {
                for offset in self.block(block)? {
                    bytes.extend(&self.bytes[offset..offset + SECTOR]);
                }
            }
            bytes.truncate(end);
            padding = slot.padding();
        }
        // Another tool may have left junk in that count, so it is believed only if it cuts off nothing else.
        if let Some(bytes) = &mut file
            && bytes.ends_with(&[CTRL_Z; RECORD][..padding])
        {
            bytes.truncate(bytes.len() - padding);
        }
        Ok(file)
    }

    fn read_sector(&self, track: u8, id: u8) -> Result<Option<Vec<u8>>, DiscError> {
        let sector = self.sectors.iter().find(|sector| (sector.track, sector.id) == (track.into(), id));
        Ok(sector.map(|sector| self.bytes[sector.offset..][..SECTOR].to_vec()))
    }

    fn room(&self) -> usize {
        self.free_blocks().len() * BLOCK
    }

    fn write(&mut self, user: u8, name: Name, bytes: &[u8]) -> Result<(), DiscError> {
        // As on a CPC, the new file needs room of its own while the old one and its backup exist.
        let blocks = self.free_blocks();
        let slots: Vec<usize> =
            self.slots().filter(|slot| slot.user() == UNUSED).map(|slot| slot.offset).collect();
        let extents = bytes.len().div_ceil(EXTENT).max(1);
        if blocks.len() * BLOCK < bytes.len() {
            return Err(DiscError::Full);
        }
        if slots.len() < extents {
            return Err(DiscError::DirectoryFull);
        }
        if !self.writable_slots(user, name)?.is_empty() {
            self.erase(user, name.backup())?;
            self.rename(user, name, name.backup())?;
        }
        let mut blocks = blocks.into_iter();
        for (extent, &offset) in slots[..extents].iter().enumerate() {
            let contents = bytes.chunks(EXTENT).nth(extent).unwrap_or_default();
            let counts =
                [extent as u8, (contents.len() % RECORD) as u8, 0, contents.len().div_ceil(RECORD) as u8];
            let mut slot = [&[user][..], name.bytes(), &counts].concat();
            for (piece, (block, sectors)) in contents.chunks(BLOCK).zip(&mut blocks) {
                self.fill_block(sectors, piece);
                slot.push(block);
            }
            slot.resize(SLOT, 0);
            self.bytes[offset..offset + SLOT].copy_from_slice(&slot);
        }
        Ok(())
    }

    fn erase(&mut self, user: u8, name: Name) -> Result<(), DiscError> {
        for offset in self.writable_slots(user, name)? {
            self.bytes[offset] = UNUSED;
        }
        Ok(())
    }

    fn rename(&mut self, user: u8, old: Name, new: Name) -> Result<(), DiscError> {
        for offset in self.writable_slots(user, old)? {
            self.bytes[offset + 1..offset + 12].copy_from_slice(new.bytes());
        }
        Ok(())
    }
}
