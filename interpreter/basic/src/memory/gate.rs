//! PEEK and POKE. Within the variables they see the records that a CPC would have there.

use std::collections::BTreeMap;

use locobas_machine::Ram;

use super::{Memory, Place, Slot, Text, size_of_value};
use crate::number;
use crate::syntax::scan::BEFORE_PROGRAM;
use crate::syntax::token::Type;

/// The bytes last POKEd into each real. A zero has many forms, and one that is being built a byte at
/// a time must keep those it has.
pub(super) type Poked = BTreeMap<Slot, [u8; 5]>;

pub(super) const HIMEM_POINTER: u16 = 0xAE5E;
pub(super) const PROGRAM_END_POINTER: u16 = 0xAE66;
const STRINGS_TOP_POINTER: u16 = 0xB073;

type Pointer = fn(&Memory) -> u16;

/// Where BASIC keeps track of its memory. A POKE cannot change these.
pub(super) const POINTERS: [(u16, Pointer); 8] = [
    (HIMEM_POINTER, Memory::himem),
    (0xAE64, |_| BEFORE_PROGRAM),
    (PROGRAM_END_POINTER, Memory::program_end),
    (0xAE68, Memory::program_end),
    (0xAE6A, Memory::arrays_start),
    (0xAE6C, Memory::free_start),
    (0xB071, |memory| memory.strings.free_end),
    (STRINGS_TOP_POINTER, Memory::himem),
];

/// What an address among the variables belongs to.
enum Owner {
    /// A byte of a record's header, which a POKE cannot change.
    Header(u8),
    Value(Place, usize),
}

impl Memory {
    pub(crate) fn peek(&self, address: u16, ram: &Ram) -> u8 {
        match self.owner(address, ram) {
            None => self.pointer_byte(address).unwrap_or(ram[address]),
            Some(Owner::Header(byte)) => byte,
            Some(Owner::Value(place, index)) => self.bytes_of(place)[index],
        }
    }

    pub(crate) fn poke(&mut self, address: u16, byte: u8, ram: &mut Ram) {
        match self.owner(address, ram) {
            None => ram[address] = byte,
            Some(Owner::Header(_)) => {}
            Some(Owner::Value(place, index)) => {
                let mut bytes = self.bytes_of(place);
                bytes[index] = byte;
                self.slots[place.slot] = match place.of_type {
                    Type::Integer => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
                    Type::String => Text::at(u16::from_le_bytes([bytes[1], bytes[2]]), bytes[0]).to_slot(),
                    Type::Real => {
                        self.poked.insert(place.slot, bytes);
                        number::from_bytes(bytes)
                    }
                };
            }
        }
    }

    /// What `@` gives, if the variable exists.
    pub(crate) fn address_of(&self, place: Place) -> Option<u16> {
        let Some(array) = self.arrays.holding(place.slot) else {
            return Some(self.program_end + self.variables.offset(place.slot)?);
        };
        let within = (place.slot - array.elements.start) * size_of_value(place.of_type);
        Some(self.arrays_start() + array.offset + array.header_size() + within)
    }

    fn pointer_byte(&self, address: u16) -> Option<u8> {
        if !(HIMEM_POINTER..=STRINGS_TOP_POINTER + 1).contains(&address) {
            return None;
        }
        let byte = |&(at, pointer): &(u16, Pointer)| {
            pointer(self).to_le_bytes().get(usize::from(address.wrapping_sub(at))).copied()
        };
        POINTERS.iter().find_map(byte)
    }

    fn bytes_of(&self, place: Place) -> [u8; 5] {
        let value = self.slots[place.slot];
        match place.of_type {
            Type::Integer => {
                let [low, high] = (value as i16).to_le_bytes();
                [low, high, 0, 0, 0]
            }
            Type::String => {
                let text = Text::from_slot(value);
                let [low, high] = text.address.to_le_bytes();
                [text.length, low, high, 0, 0]
            }
            Type::Real => match self.poked.get(&place.slot) {
                Some(&bytes) if number::from_bytes(bytes) == value => bytes,
                _ => number::to_bytes(value),
            },
        }
    }

    #[inline]
    fn owner(&self, address: u16, ram: &Ram) -> Option<Owner> {
        if !(self.program_end..self.free_start()).contains(&address) || !ram.is_unbanked(address) {
            None
        } else if address < self.arrays_start() {
            self.owner_among_variables(address - self.program_end)
        } else {
            self.owner_among_arrays(address - self.arrays_start())
        }
    }

    fn owner_among_variables(&self, offset: u16) -> Option<Owner> {
        let records = &self.variables.records;
        let (record, earlier) = records[..records.partition_point(|r| r.offset <= offset)].split_last()?;
        let (identity, within) = (&record.identity, offset - record.offset);
        Some(match (within.checked_sub(identity.header_size()), record.slot) {
            (Some(index), Some(slot)) => {
                Owner::Value(Place { slot, of_type: identity.of_type }, index.into())
            }
            (Some(_), None) => Owner::Header(0),
            (None, _) => {
                // Variables are chained by their first letter.
                let chained = earlier.iter().rfind(|other| {
                    other.slot.is_some() && other.identity.letters.get(..1) == identity.letters.get(..1)
                });
                Owner::Header(
                    identity.header(chained.map_or(0, |other| other.offset + 1))[usize::from(within)],
                )
            }
        })
    }

    fn owner_among_arrays(&self, offset: u16) -> Option<Owner> {
        let arrays = self.arrays.all();
        let (array, earlier) = arrays[..arrays.partition_point(|a| a.offset <= offset)].split_last()?;
        let (of_type, within) = (array.identity.of_type, offset - array.offset);
        if let Some(index) = within.checked_sub(array.header_size()) {
            let size = size_of_value(of_type);
            let place = Place { slot: array.elements.start + index / size, of_type };
            return Some(Owner::Value(place, (index % size).into()));
        }
        // Arrays are chained by their type, and list their dimensions last first.
        let chained = earlier.iter().rfind(|other| other.identity.of_type == of_type);
        let mut header = array.identity.header(chained.map_or(0, |other| other.offset + 1));
        header.extend((array.bytes() - array.identity.header_size() - 2).to_le_bytes());
        header.push(array.sizes.len() as u8);
        header.extend(array.sizes.iter().rev().flat_map(|size| size.to_le_bytes()));
        Some(Owner::Header(header[usize::from(within)]))
    }
}
