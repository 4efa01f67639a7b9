//! What the compiler knows of a value, and the conversions between kinds of them.

use super::{Compiler, Op, Unary};
use crate::basic_error::{BasicError, Fallible};
use crate::cost::{self, Meter};
use crate::error::ErrorCode;
use crate::memory::{STACK, Slot, size_of_value};
use crate::syntax::token::Type;
use crate::syntax::tree::Expression;

/// How many intermediate strings a CPC can hold.
const MOST_TEMPORARIES: u8 = 10;

/// The least and the greatest that a whole number can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds(pub(super) f64, pub(super) f64);

impl Bounds {
    pub(super) const INTEGER: Self = Self::of(i16::MIN, i16::MAX);

    /// The whole numbers that a real holds exactly.
    const EXACT: Self = Self(-(u32::MAX as f64), u32::MAX as f64);

    pub(super) const fn of(low: i16, high: i16) -> Self {
        Self(low as f64, high as f64)
    }

    pub(super) fn within(self, other: Self) -> bool {
        other.0 <= self.0 && self.1 <= other.1
    }

    /// The bounds of a sum, difference or product, if no rounding can be needed.
    pub(super) fn combine(self, other: Self, operation: fn(f64, f64) -> f64) -> Option<Self> {
        let corners = [self.0, self.1].map(|a| [other.0, other.1].map(|b| operation(a, b)));
        let corners = corners.as_flattened().iter().copied();
        let bounds = Self(corners.clone().fold(f64::MAX, f64::min), corners.fold(f64::MIN, f64::max));
        bounds.within(Self::EXACT).then_some(bounds)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    pub(super) slot: Slot,
    /// Whether a CPC would most likely hold it as a real. This affects only time and stack room.
    pub(super) real: bool,
    /// The number's bounds, which are known only if it is certain to be whole.
    pub(super) bounds: Option<Bounds>,
    /// The slot was made for this one use.
    pub(super) temporary: bool,
}

impl Number {
    pub(super) fn variable(slot: Slot, of_type: Type) -> Self {
        let real = of_type == Type::Real;
        Self { slot, real, bounds: (!real).then_some(Bounds::INTEGER), temporary: false }
    }

    pub(super) fn size(self) -> u16 {
        size_of_value(if self.real { Type::Real } else { Type::Integer })
    }

    pub(super) fn within(self, bounds: Bounds) -> bool {
        self.bounds.is_some_and(|own| own.within(bounds))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Text {
    pub(crate) slot: Slot,
    /// Whether it is a literal or a result, of which a CPC can hold only ten at once.
    pub(super) temporary: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Value {
    Number(Number),
    Text(Text),
}

pub(super) fn mismatch(hint: &str) -> BasicError {
    BasicError::new(ErrorCode::TypeMismatch, hint)
}

impl Compiler<'_> {
    pub(super) fn constant_slot(&mut self, value: f64) -> Fallible<Slot> {
        let slot = self.context.cache.new_slot()?;
        self.context.memory.slots[slot] = value;
        Ok(slot)
    }

    pub(super) fn constant(&mut self, value: f64, real: bool) -> Fallible<Number> {
        let bounds =
            Some(Bounds(value, value)).filter(|bounds| value.fract() == 0.0 && bounds.within(Bounds::EXACT));
        Ok(Number { slot: self.constant_slot(value)?, real, bounds, temporary: false })
    }

    /// Emits an instruction that works out a number.
    pub(super) fn result(
        &mut self,
        real: bool,
        bounds: Option<Bounds>,
        op: impl FnOnce(Slot) -> Op,
    ) -> Fallible<Number> {
        let slot = self.context.cache.new_slot()?;
        self.emit(op(slot));
        Ok(Number { slot, real, bounds, temporary: true })
    }

    /// Accounts for a string that has come to be in `slot`, or on the stack.
    pub(super) fn hold_text(&mut self, slot: Slot, temporary: bool) -> Fallible<Text> {
        self.stacked += u8::from(slot == STACK);
        self.temporaries += u8::from(temporary);
        if self.temporaries > MOST_TEMPORARIES {
            return Err(ErrorCode::StringExpressionTooComplex.into());
        }
        Ok(Text { slot, temporary })
    }

    /// Emits an instruction that pushes a new string.
    pub(super) fn text_result(&mut self, op: Op) -> Fallible<Text> {
        self.emit(op);
        self.hold_text(STACK, true)
    }

    /// The operand for the one instruction that uses a string.
    pub(super) fn use_text(&mut self, text: Text) -> Slot {
        self.stacked -= u8::from(text.slot == STACK);
        self.temporaries -= u8::from(text.temporary);
        text.slot
    }

    pub(super) fn as_number(&self, value: Value) -> Fallible<Number> {
        match value {
            Value::Number(number) => Ok(number),
            Value::Text(_) => Err(mismatch("a number is needed here, and this is a string")),
        }
    }

    pub(super) fn as_text(&self, value: Value) -> Fallible<Text> {
        match value {
            Value::Text(text) => Ok(text),
            Value::Number(_) => Err(mismatch("a string is needed here, and this is a number")),
        }
    }

    pub(super) fn number(&mut self, expression: &Expression) -> Fallible<Number> {
        let value = self.expression(expression)?;
        self.as_number(value)
    }

    pub(super) fn text(&mut self, expression: &Expression) -> Fallible<Text> {
        let value = self.expression(expression)?;
        self.as_text(value)
    }

    /// Rounds to an integer. Beyond 16 bits that is an Overflow, and beyond the bounds an Improper argument.
    pub(super) fn narrow(&mut self, number: Number, low: i16, high: i16) -> Fallible<Number> {
        self.charge_to_integer(number);
        let bounds = Bounds::of(low, high);
        if number.within(bounds) {
            return Ok(Number { real: false, ..number });
        }
        self.result(false, Some(bounds), |out| Op::Narrow(Unary { out, a: number.slot }, low, high))
    }

    pub(super) fn charge_to_integer(&mut self, number: Number) {
        if number.real {
            self.meter(Meter::ToInteger, number.slot, number.slot);
        }
    }

    pub(super) fn charge_to_real(&mut self, number: Number) {
        if !number.real {
            self.meter(Meter::ToReal, number.slot, number.slot);
        }
    }

    pub(super) fn charge_to_digits(&mut self, number: Number) {
        let meter = if number.real { Meter::RealDigits } else { Meter::IntegerDigits };
        self.meter(meter, number.slot, number.slot);
    }

    /// Charges for the copy that is made if a variable's string is to be kept.
    pub(super) fn charge_to_keep(&mut self, text: Text) {
        if !text.temporary {
            self.meter(Meter::Duplicate, text.slot, text.slot);
        }
    }

    /// Makes a number fit for a variable of this type.
    pub(super) fn convert(&mut self, number: Number, of_type: Type) -> Fallible<Number> {
        self.cost += if number.real == (of_type == Type::Real) { 0 } else { cost::CONVERT };
        match of_type {
            Type::Integer => self.narrow(number, i16::MIN, i16::MAX),
            Type::Real => {
                self.charge_to_real(number);
                Ok(Number { real: true, ..number })
            }
            Type::String => Err(mismatch("a name that ends in $ holds a string, and this is a number")),
        }
    }

    /// Gets a number into `slot`, if possible by having it worked out there.
    pub(super) fn put(&mut self, slot: Slot, number: Number) {
        match self.last_op().and_then(Op::result_mut) {
            Some(out) if number.temporary && *out == number.slot => *out = slot,
            _ => self.emit(Op::Move(Unary { out: slot, a: number.slot })),
        }
    }
}
