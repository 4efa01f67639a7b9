//! The table of firmware routines: one row and one function for each.
//!
//! RAM holds the same jumpblocks as a CPC's, which lead to addresses in the lower ROM. There is no
//! code at those addresses. The table says which function stands in for each, so an entry that a
//! program has copied, patched or chained to needs no special care.
//!
//! A function runs to its end and never calls machine code itself. It returns a [`Next`] instead, and
//! keeps whatever it needs afterwards on the Z80's stack, so the machine can be copied at any time.

mod cassette;
mod context;
mod graphics;
mod keys;
mod machine;
mod maths;
mod packs;
#[cfg(test)]
mod properties;
mod screen;
mod sound;
mod text;

use std::ops::RangeInclusive;
use std::sync::LazyLock;

pub(crate) use context::Context;

use super::kernel;
use crate::{Machine, Micros};

/// The main jumpblock, from KM INITIALISE to the last maths entry.
pub(crate) const MAIN_JUMPBLOCK: RangeInclusive<u16> = 0xBB00..=0xBDBE;
/// The jumps through which the firmware calls its own routines, so that a program can replace them.
pub(crate) const INDIRECTIONS: RangeInclusive<u16> = 0xBDCD..=0xBDF4;

/// The disc system takes over these entries, CAS IN OPEN to CAS CATALOG, with far calls.
const FILE_ENTRIES: RangeInclusive<u16> = 0xBC77..=0xBC9B;
/// Where the far addresses of those calls are kept, among the kernel's code, which no program overwrites.
const FAR_ADDRESSES: u16 = 0xB9D0;
const FIRST_MATHS_ENTRY: u16 = 0xBD61;

const JP: u8 = 0xC3;
const LOW_JUMP: u8 = 0xCF;
const FAR_CALL: u8 = 0xDF;
const FIRM_JUMP: u8 = 0xEF;
/// In a low jump's address: turn the upper ROM off.
const UPPER_ROM_OFF: u16 = 0x8000;
/// In a far address: turn the lower ROM on and the upper ROM off.
const LOWER_ROM_ONLY: u8 = 0xFE;

/// What the processor does when a routine's function has returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    /// Returns to the caller.
    Return,
    /// Goes on at this address, such as an indirection, which will return to the caller.
    Jump(u16),
    /// Calls machine code, which returns to the routine whose ROM address is `then`.
    Call { address: u16, then: u16 },
    /// Runs the same routine again when there may be a key.
    WaitForKey,
    /// Runs the same routine again at this time, or sooner if an interrupt comes first.
    WaitUntil(Micros),
    /// Switches the machine off and on.
    Reset,
    /// Stops the program with an error. The text completes a sentence that starts with the routine's name.
    Stop(String),
}

pub(crate) type Handler = fn(&mut Context<'_>) -> Next;

/// A firmware routine.
pub(crate) struct Entry {
    /// Its place in a jumpblock, if it has one.
    pub(crate) address: Option<u16>,
    /// Where it starts. For a routine that a 6128 has, this is where that machine's ROM has it.
    /// Return addresses in saved states are these, so they never change.
    pub(crate) routine: u16,
    pub(crate) name: &'static str,
    /// What a whole call takes, the jumpblock included, beyond what `handler` charges itself.
    pub(crate) cost: Micros,
    pub(crate) handler: Handler,
}

/// The row of a routine that has a place in a jumpblock or among the indirections.
pub(crate) const fn entry(
    address: u16,
    routine: u16,
    name: &'static str,
    cost: Micros,
    handler: Handler,
) -> Entry {
    Entry { address: Some(address), routine, name, cost, handler }
}

/// The row of a routine that has none: a control code, or the rest of a routine after a [`Next::Call`].
pub(crate) const fn routine(routine: u16, name: &'static str, cost: Micros, handler: Handler) -> Entry {
    Entry { address: None, routine, name, cost, handler }
}

/// The function of a routine that locobas does not have.
pub(crate) fn missing(_: &mut Context<'_>) -> Next {
    Next::Stop("is a firmware routine that locobas does not have".into())
}

fn all() -> impl Iterator<Item = &'static Entry> {
    let packs = [
        keys::ENTRIES,
        text::ENTRIES,
        graphics::ENTRIES,
        screen::ENTRIES,
        cassette::ENTRIES,
        sound::ENTRIES,
        machine::ENTRIES,
        maths::ENTRIES,
    ];
    packs.into_iter().chain(kernel::ENTRIES).flatten()
}

/// The rows that have a place in a jumpblock, by that place.
static BY_ADDRESS: LazyLock<Vec<(u16, &Entry)>> = LazyLock::new(|| {
    let mut rows: Vec<_> = all().filter_map(|entry| Some((entry.address?, entry))).collect();
    rows.sort_by_key(|&(address, _)| address);
    rows
});

/// Every row, by where its routine starts. Of two that share a start, the first serves both.
static BY_ROUTINE: LazyLock<Vec<(u16, &Entry)>> = LazyLock::new(|| {
    let mut rows: Vec<_> = all().map(|entry| (entry.routine, entry)).collect();
    rows.sort_by_key(|&(routine, _)| routine);
    rows.dedup_by_key(|&mut (routine, _)| routine);
    rows
});

impl Entry {
    /// The routine that starts at this address of the lower ROM, or of the kernel's code in RAM.
    pub(crate) fn starting_at(routine: u16) -> Option<&'static Self> {
        BY_ROUTINE.binary_search_by_key(&routine, |&(routine, _)| routine).ok().map(|row| BY_ROUTINE[row].1)
    }

    /// The routine that has this place in a jumpblock.
    pub(crate) fn at(address: u16) -> Option<&'static Self> {
        BY_ADDRESS.binary_search_by_key(&address, |&(address, _)| address).ok().map(|row| BY_ADDRESS[row].1)
    }

    /// The three bytes that lead from `address` to the routine.
    fn jump_from(&self, address: u16) -> [u8; 3] {
        let (opcode, operand) = if FILE_ENTRIES.contains(&address) {
            (FAR_CALL, far_address_of(address))
        } else if !MAIN_JUMPBLOCK.contains(&address) {
            (JP, self.routine)
        } else if address < FIRST_MATHS_ENTRY {
            (LOW_JUMP, self.routine | UPPER_ROM_OFF)
        } else {
            (FIRM_JUMP, self.routine)
        };
        let [low, high] = operand.to_le_bytes();
        [opcode, low, high]
    }
}

/// The three bytes that a place in a jumpblock starts with.
pub(crate) fn original_jump(address: u16) -> [u8; 3] {
    Entry::at(address).map_or([0; 3], |entry| entry.jump_from(address))
}

/// Whether a far call through `pointer` is a file entry. It returns to the entry's caller, as a jump would.
pub(crate) fn is_file_entry(pointer: u16) -> bool {
    (FAR_ADDRESSES..=far_address_of(*FILE_ENTRIES.end())).contains(&pointer)
}

/// Each file entry has its own far address, where a CPC has one for all, so that a copy works anywhere.
fn far_address_of(file_entry: u16) -> u16 {
    FAR_ADDRESSES + (file_entry - FILE_ENTRIES.start())
}

impl Machine {
    /// Puts back the original jumps at these addresses, as resetting a pack does with its indirections.
    pub(crate) fn restore_entries(&mut self, addresses: RangeInclusive<u16>) {
        for &(address, entry) in BY_ADDRESS.iter().filter(|(address, _)| addresses.contains(address)) {
            self.ram.write(address, &entry.jump_from(address));
            if FILE_ENTRIES.contains(&address) {
                let [low, high] = entry.routine.to_le_bytes();
                self.ram.write(far_address_of(address), &[low, high, LOWER_ROM_ONLY]);
            }
        }
    }

    /// Whether a program has changed anything that BASIC would call, so that BASIC must ask about each entry.
    #[doc(hidden)]
    pub fn has_patches(&self) -> bool {
        static ORIGINAL: LazyLock<Vec<u8>> =
            LazyLock::new(|| MAIN_JUMPBLOCK.step_by(3).flat_map(original_jump).collect());
        !self.ram.bytes()[usize::from(*MAIN_JUMPBLOCK.start())..].starts_with(&ORIGINAL) || self.has_detours()
    }

    /// Whether a program has changed the jump at this address of a jumpblock or of the indirections.
    #[doc(hidden)]
    pub fn is_patched(&self, address: u16) -> bool {
        Entry::at(address)
            .is_some_and(|entry| self.ram.bytes()[address.into()..][..3] != entry.jump_from(address))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_in_the_jumpblocks_has_one_row() {
        let places: Vec<u16> = MAIN_JUMPBLOCK.step_by(3).chain(INDIRECTIONS.step_by(3)).collect();
        let rows: Vec<u16> =
            BY_ADDRESS.iter().map(|&(address, _)| address).filter(|&at| at >= 0xBB00).collect();
        assert_eq!(rows, places);
    }

    #[test]
    fn an_entry_is_patched_once_one_of_its_bytes_differs() {
        let mut machine = Machine::default();
        assert!(!BY_ADDRESS.iter().any(|&(address, _)| machine.is_patched(address)));
        machine.ram[0xBB5C] ^= 1;
        assert!(machine.is_patched(0xBB5A) && !machine.is_patched(0xBB5D));
        machine.restore_entries(MAIN_JUMPBLOCK);
        assert!(!machine.is_patched(0xBB5A));
    }
}
