//! The instructions that statements compile to. Each names the slots that it reads and writes.

use crate::cost::Meter;
use crate::memory::{ArrayId, Slot};
use crate::syntax::tree::Position;

/// Where execution goes: an instruction, or a place in the text that has yet to be compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target(u32);

/// A target is saved as its place in the text, so it must not be an instruction.
impl serde::Serialize for Target {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let position =
            self.position().ok_or_else(|| serde::ser::Error::custom("compiled code cannot be saved"))?;
        serializer.serialize_u16(position)
    }
}

impl<'de> serde::Deserialize<'de> for Target {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Position::deserialize(deserializer).map(Self::text)
    }
}

impl Target {
    /// This bit puts a target beyond any instruction, so a fetch's bounds check also finds uncompiled text.
    const TEXT: u32 = 1 << 31;

    #[inline]
    pub(crate) fn op(index: usize) -> Self {
        Self(index as u32)
    }

    pub(crate) fn text(position: Position) -> Self {
        Self(Self::TEXT | u32::from(position))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn position(self) -> Option<Position> {
        (self.0 >= Self::TEXT).then_some(self.0 as Position)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unary {
    pub(crate) out: Slot,
    pub(crate) a: Slot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Binary {
    pub(crate) out: Slot,
    pub(crate) a: Slot,
    pub(crate) b: Slot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(Rust, packed(2))]
pub(crate) struct Branch {
    pub(crate) a: Slot,
    pub(crate) b: Slot,
    pub(crate) target: Target,
}

/// An element of an array with so many dimensions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Element<const N: usize> {
    pub(crate) array: ArrayId,
    pub(crate) subscripts: [Slot; N],
}

/// The other two comparisons are these with their operands exchanged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Relation {
    Less,
    NotGreater,
    Equal,
    Unequal,
}

/// The functions that are worked out as a series.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Series {
    Sin,
    Cos,
    Tan,
    Atn,
    Sqr,
    Exp,
    Log,
    Log10,
}

/// A FOR statement once its three values are known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Loop {
    pub(crate) counter: Slot,
    pub(crate) start: Slot,
    pub(crate) limit: Slot,
    pub(crate) step: Slot,
    /// The position of its NEXT.
    pub(crate) key: Position,
}

/// A string operand is a slot that holds a descriptor, or `STACK`. A string result goes on the stack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Op {
    /// Advances the clock by what a CPC spends whatever the operands are.
    Charge(u32),
    /// Advances the clock by what depends on these operands.
    Meter(Meter, Slot, Slot),
    /// Shows a line's number, for TRON.
    Trace(u16),
    /// Fails unless the control stack has so many bytes to lend.
    Reserve(u16),
    /// Raises the error with this index in the cache.
    Fail(u32),
    /// The program, or the direct command, has run out.
    End,

    Move(Unary),
    /// Rounds to an integer, which must lie between the two bounds.
    Narrow(Unary, i16, i16),
    /// Rounds to an unsigned 16-bit number.
    ToAddress(Unary),
    Negate(Unary),
    Absolute(Unary),
    Sign(Unary),
    Floor(Unary),
    Truncate(Unary),
    Series(Series, Unary),
    Add(Binary),
    Subtract(Binary),
    Multiply(Binary),
    Divide(Binary),
    Power(Binary),
    /// These three have whole results that are known to need no rounding.
    AddWhole(Binary),
    SubtractWhole(Binary),
    MultiplyWhole(Binary),
    Quotient(Binary),
    Modulo(Binary),
    And(Binary),
    Or(Binary),
    Xor(Binary),
    Less(Binary),
    NotGreater(Binary),
    Equal(Binary),
    Unequal(Binary),

    /// Finds an element, and puts the number of its slot in the slot given.
    Find1(Slot, Element<1>),
    Find2(Slot, Element<2>),
    Find3(Slot, Element<3>),
    /// Finds an element that has any number of subscripts, which stand in a run of slots.
    Find {
        out: Slot,
        array: ArrayId,
        first: Slot,
        count: u8,
    },
    Load1(Slot, Element<1>),
    Load2(Slot, Element<2>),
    Store1(Slot, Element<1>),
    Store2(Slot, Element<2>),
    /// Reads from the slot whose number is in `a`.
    LoadFound(Unary),
    /// Writes to the slot whose number is in `out`.
    StoreFound(Unary),

    /// Puts a descriptor on the stack, where the garbage collector sees it.
    PushText(Slot),
    /// Pushes a string parameter of the running function, which has so many strings above it.
    PushParameter(u8),
    /// Drops a function's string parameters from under its result, if that is a string.
    DropParameters {
        count: u8,
        text_result: bool,
    },
    /// Pushes a string that no variable can change.
    OwnText(Slot),
    AssignText(Unary),
    AssignTextFound(Unary),
    Join(Slot, Slot),
    /// Gives -1, 0 or 1.
    CompareText(Binary),
    Length(Unary),
    Asc(Unary),
    Chr(Slot),
    Mid {
        text: Slot,
        start: Slot,
        count: Slot,
    },
    Left(Slot, Slot),
    Right(Slot, Slot),

    Jump(Target),
    JumpIfLess(Branch),
    JumpIfNotGreater(Branch),
    JumpIfEqual(Branch),
    JumpIfUnequal(Branch),
    /// Goes to one of the `count` instructions that follow, or past them all.
    On {
        selector: Slot,
        count: u8,
    },
    Gosub {
        target: Target,
        back: Target,
    },
    Return,
    ForInteger(Loop),
    ForReal(Loop),
    /// Steps the loop whose NEXT is at this position.
    Next(Position),
    /// Opens a loop, known by the position of its WEND.
    While {
        key: Position,
        start: Position,
    },
    /// Makes sure that loop is the innermost.
    Wend(Position),
    /// Closes the innermost loop.
    LeaveLoop,
    /// Calls a function of DEF FN, which borrows `bytes` of the control stack.
    Call {
        target: Target,
        out: Slot,
        bytes: u16,
    },
    /// Returns from such a function with the number in this slot.
    Leave(Slot),

    /// Sends output to the stream in this slot.
    Select(Slot),
    /// Runs the built-in routine with this index in the cache.
    Builtin(u32),
}

impl Op {
    pub(crate) fn compare(relation: Relation, operands: Binary) -> Self {
        match relation {
            Relation::Less => Self::Less(operands),
            Relation::NotGreater => Self::NotGreater(operands),
            Relation::Equal => Self::Equal(operands),
            Relation::Unequal => Self::Unequal(operands),
        }
    }

    pub(crate) fn as_comparison(self) -> Option<(Relation, Binary)> {
        match self {
            Self::Less(operands) => Some((Relation::Less, operands)),
            Self::NotGreater(operands) => Some((Relation::NotGreater, operands)),
            Self::Equal(operands) => Some((Relation::Equal, operands)),
            Self::Unequal(operands) => Some((Relation::Unequal, operands)),
            _ => None,
        }
    }

    pub(crate) fn branch(relation: Relation, branch: Branch) -> Self {
        match relation {
            Relation::Less => Self::JumpIfLess(branch),
            Relation::NotGreater => Self::JumpIfNotGreater(branch),
            Relation::Equal => Self::JumpIfEqual(branch),
            Relation::Unequal => Self::JumpIfUnequal(branch),
        }
    }

    pub(crate) fn as_branch(self) -> Option<(Relation, Branch)> {
        match self {
            Self::JumpIfLess(branch) => Some((Relation::Less, branch)),
            Self::JumpIfNotGreater(branch) => Some((Relation::NotGreater, branch)),
            Self::JumpIfEqual(branch) => Some((Relation::Equal, branch)),
            Self::JumpIfUnequal(branch) => Some((Relation::Unequal, branch)),
            _ => None,
        }
    }

    /// The branch to `target` that is taken when this one is not.
    pub(crate) fn inverted(self, target: Target) -> Option<Self> {
        let (relation, Branch { a, b, .. }) = self.as_branch()?;
        Some(match relation {
            Relation::Less => Self::JumpIfNotGreater(Branch { a: b, b: a, target }),
            Relation::NotGreater => Self::JumpIfLess(Branch { a: b, b: a, target }),
            Relation::Equal => Self::JumpIfUnequal(Branch { a, b, target }),
            Relation::Unequal => Self::JumpIfEqual(Branch { a, b, target }),
        })
    }

    /// The same instruction with `change` applied to each of its targets.
    pub(crate) fn map_targets(self, mut change: impl FnMut(Target) -> Target) -> Self {
        match (self, self.as_branch()) {
            (_, Some((relation, branch))) => {
                Self::branch(relation, Branch { target: change(branch.target), ..branch })
            }
            (Self::Jump(target), _) => Self::Jump(change(target)),
            (Self::Gosub { target, back }, _) => Self::Gosub { target: change(target), back: change(back) },
            (Self::Call { target, out, bytes }, _) => Self::Call { target: change(target), out, bytes },
            _ => self,
        }
    }

    /// The slot that gets the number it works out, where that may be changed for another.
    pub(crate) fn result_mut(&mut self) -> Option<&mut Slot> {
        match self {
            Self::Narrow(Unary { out, .. }, ..)
            | Self::Negate(Unary { out, .. })
            | Self::Absolute(Unary { out, .. })
            | Self::Sign(Unary { out, .. })
            | Self::Floor(Unary { out, .. })
            | Self::Truncate(Unary { out, .. })
            | Self::Series(_, Unary { out, .. })
            | Self::Length(Unary { out, .. })
            | Self::Asc(Unary { out, .. })
            | Self::Add(Binary { out, .. })
            | Self::Subtract(Binary { out, .. })
            | Self::Multiply(Binary { out, .. })
            | Self::Divide(Binary { out, .. })
            | Self::Power(Binary { out, .. })
            | Self::AddWhole(Binary { out, .. })
            | Self::SubtractWhole(Binary { out, .. })
            | Self::MultiplyWhole(Binary { out, .. })
            | Self::Quotient(Binary { out, .. })
            | Self::Modulo(Binary { out, .. })
            | Self::And(Binary { out, .. })
            | Self::Or(Binary { out, .. })
            | Self::Xor(Binary { out, .. })
            | Self::Load1(out, _)
            | Self::Load2(out, _)
            | Self::Call { out, .. } => Some(out),
            _ => None,
        }
    }
}
