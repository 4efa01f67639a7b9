//! The costs of finding and making variables, arrays and strings.

use crate::memory::Collection;

/// Copying one byte.
pub(crate) const COPY: u32 = 6;

const NAME: u32 = 85;
const SEARCH: u32 = 226;
const SEARCH_LETTER: u32 = 14;
const SEARCH_RIVAL: u32 = 53;
/// Noting in the program's text where a name was found.
pub(crate) const BIND: u32 = 114;
/// A function's parameter is searched for every time.
pub(crate) const FIND_PARAMETER: u32 = 159;
const CREATE: u32 = 332;

const ELEMENT: u32 = 71;
const SUBSCRIPT: u32 = 395;
/// The multiplication that each subscript after the first needs.
const STRIDE: u32 = 31;
const CREATE_ARRAY: u32 = 479;

const ALLOCATE: u32 = 144;
/// Copying a variable's string for another to keep.
pub(super) const DUPLICATE: u32 = 40;
pub(crate) const INSTR_PLACE: u32 = 43;

const COLLECT: u32 = 1966;
const COLLECT_DESCRIPTOR: u32 = 64;
const COLLECT_LIVE: u32 = 129;
const COLLECT_DEAD: u32 = 38;

/// Stepping over a name that has been looked up before.
pub(crate) fn name(length: usize) -> u32 {
    NAME + 8 * length as u32
}

/// Looking a name up in a list that has so many `rivals` before it.
pub(crate) fn search(length: usize, rivals: usize) -> u32 {
    SEARCH + SEARCH_LETTER * length as u32 + SEARCH_RIVAL * rivals as u32
}

/// A new variable pushes all the arrays up.
pub(crate) fn create_variable(array_bytes: u16) -> u32 {
    CREATE + COPY * u32::from(array_bytes)
}

pub(crate) fn element(dimensions: usize) -> u32 {
    let dimensions = dimensions as u32;
    ELEMENT + SUBSCRIPT * dimensions + STRIDE * dimensions.saturating_sub(1)
}

pub(crate) fn create_array(bytes: u16) -> u32 {
    CREATE_ARRAY + 12 * u32::from(bytes)
}

/// Making a string, at `rate` for each byte. An empty one needs no room.
pub(super) fn new_text(length: u8, rate: u32) -> u32 {
    if length == 0 { 0 } else { ALLOCATE + rate * u32::from(length) }
}

/// The collector marks the live strings from their descriptors, and then moves each of them twice.
pub(crate) fn collection(Collection { descriptors, live, dead, bytes }: Collection) -> u32 {
    COLLECT + COLLECT_DESCRIPTOR * descriptors + COLLECT_LIVE * live + COLLECT_DEAD * dead + 2 * COPY * bytes
}
