//! Simple variables and the records of DEF FN, which share one area on a CPC.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use locobas_machine::Ram;

use super::slots::VARIABLES;
use super::{Memory, Place, Slot, size_of_value};
use crate::basic_error::{BasicError, Fallible};
use crate::error::ErrorCode;
use crate::syntax::token::Type;
use crate::syntax::tree::Position;

/// What tells one variable, array or function from another of its kind.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) struct Identity {
    pub(crate) letters: String,
    pub(crate) of_type: Type,
}

impl Identity {
    /// The start of a record in RAM: a link to the previous record of its chain, the name and the type.
    pub(super) fn header(&self, link: u16) -> Vec<u8> {
        let mut header = link.to_le_bytes().to_vec();
        header.extend(self.letters.bytes().map(|letter| letter & 0xDF));
        header[self.letters.len() + 1] |= 0x80;
        header.push(size_of_value(self.of_type) as u8 - 1);
        header
    }

    pub(super) fn header_size(&self) -> u16 {
        self.letters.len() as u16 + 3
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match self.of_type {
            Type::Integer => "%",
            Type::Real => "",
            Type::String => "$",
        };
        write!(formatter, "{}{suffix}", self.letters.to_ascii_lowercase())
    }
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct Record {
    pub(super) identity: Identity,
    /// The record's offset from the start of the variables.
    pub(super) offset: u16,
    /// A function has none.
    pub(super) slot: Option<Slot>,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Variables {
    /// Every name met so far. One that was only read has a slot, which holds zero, but no record.
    slots: BTreeMap<Identity, Slot>,
    /// For each slot, the offset of its value among the variables, once it has a record.
    offsets: Vec<Option<u16>>,
    pub(super) records: Vec<Record>,
    /// Where the DEF statement of each function is.
    functions: BTreeMap<Identity, Position>,
    /// For each first letter, the type of a name with no suffix.
    default_types: [Type; 26],
    bytes: u16,
}

impl Default for Variables {
    fn default() -> Self {
        Self {
            slots: BTreeMap::new(),
            offsets: Vec::new(),
            records: Vec::new(),
            functions: BTreeMap::new(),
            default_types: [Type::Real; 26],
            bytes: 0,
        }
    }
}

impl Variables {
    #[inline]
    pub(super) fn bytes(&self) -> u16 {
        self.bytes
    }

    pub(crate) fn default_type(&self, letters: &str) -> Type {
        let index = letters.bytes().next().map(|first| usize::from(first.wrapping_sub(b'A')));
        index.and_then(|index| self.default_types.get(index)).copied().unwrap_or(Type::Real)
    }

    /// Says whether that changed anything.
    pub(crate) fn set_default_type(&mut self, letters: RangeInclusive<u8>, of_type: Type) -> bool {
        let before = self.default_types;
        for letter in letters {
            self.default_types[usize::from(letter - b'A')] = of_type;
        }
        before != self.default_types
    }

    pub(super) fn offset(&self, slot: Slot) -> Option<u16> {
        *self.offsets.get(usize::from(slot))?
    }

    pub(crate) fn exists(&self, slot: Slot) -> bool {
        self.offset(slot).is_some()
    }

    /// The variables that have been assigned, oldest first.
    pub(crate) fn all(&self) -> impl Iterator<Item = (&Identity, Slot)> {
        self.records.iter().filter_map(|record| Some((&record.identity, record.slot?)))
    }

    pub(crate) fn function(&self, identity: &Identity) -> Option<Position> {
        self.functions.get(identity).copied()
    }

    /// Their records stay, as on a CPC.
    pub(crate) fn forget_functions(&mut self) {
        self.functions.clear();
    }
}

impl Memory {
    /// The slot of a variable, whether or not it exists. Reading creates nothing.
    pub(crate) fn variable(&mut self, identity: &Identity) -> Fallible<Place> {
        let variables = &mut self.variables;
        let slot = match variables.slots.get(identity) {
            Some(&slot) => slot,
            None => {
                let slot = variables.offsets.len() as Slot;
                if !VARIABLES.contains(&slot) {
                    return Err(BasicError::new(ErrorCode::MemoryFull, "there are too many different names"));
                }
                variables.slots.insert(identity.clone(), slot);
                variables.offsets.push(None);
                self.slots[slot] = 0.0;
                slot
            }
        };
        Ok(Place { slot, of_type: identity.of_type })
    }

    /// The slot of a variable that is about to be assigned.
    pub(crate) fn create_variable(&mut self, identity: &Identity, ram: &mut Ram) -> Fallible<Place> {
        let place = self.variable(identity)?;
        if !self.variables.exists(place.slot) {
            let offset = self.add_record(identity, Some(place.slot), size_of_value(identity.of_type), ram)?;
            self.variables.offsets[usize::from(place.slot)] = Some(offset);
        }
        Ok(place)
    }

    /// Records where a function is defined, and gives where it was defined before.
    pub(crate) fn define_function(
        &mut self,
        identity: &Identity,
        definition: Position,
        ram: &mut Ram,
    ) -> Fallible<Option<Position>> {
        if self.variables.function(identity).is_none() {
            self.add_record(identity, None, 2, ram)?;
        }
        Ok(self.variables.functions.insert(identity.clone(), definition))
    }

    /// Gives the offset of the new record's value.
    fn add_record(
        &mut self,
        identity: &Identity,
        slot: Option<Slot>,
        value_size: u16,
        ram: &mut Ram,
    ) -> Fallible<u16> {
        self.make_room((identity.header_size() + value_size).into(), ram)?;
        let variables = &mut self.variables;
        variables.records.push(Record { identity: identity.clone(), offset: variables.bytes, slot });
        variables.bytes += identity.header_size() + value_size;
        Ok(variables.bytes - value_size)
    }
}
