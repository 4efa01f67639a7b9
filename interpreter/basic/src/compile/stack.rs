//! The CPC's control stack, as far as the compiler needs to know it.

use crate::syntax::tree::Position;

/// The size of the stack in bytes.
pub(crate) const CAPACITY: u16 = 507;

/// While no more than this is in use, ordinary expressions are sure to find room for what they borrow.
pub(crate) const SHALLOW: u16 = 384;

pub(crate) const FOR_INTEGER_BYTES: u16 = 16;
pub(crate) const FOR_REAL_BYTES: u16 = 22;

/// What the compiler asks about the frames that are open. A loop's `key` is the position of its NEXT or WEND.
pub(crate) trait OpenFrames {
    /// Whether a call of a DEF FN function is under way.
    fn is_in_function(&self) -> bool;
    fn has_room(&self, bytes: u16) -> bool;
    fn is_open(&self, key: Position) -> bool;
    /// The position of the WHILE whose loop this is, if the loop is open.
    fn while_start(&self, key: Position) -> Option<Position>;
}

/// The stack of a dry run, in which nothing is ever opened.
pub(super) struct NoFrames;

impl OpenFrames for NoFrames {
    fn is_in_function(&self) -> bool {
        false
    }

    fn has_room(&self, bytes: u16) -> bool {
        bytes <= CAPACITY
    }

    fn is_open(&self, _: Position) -> bool {
        false
    }

    fn while_start(&self, _: Position) -> Option<Position> {
        None
    }
}
