//! What each instruction does, in full: every error.

use super::control::{Activation, Frame, FrameKind};
use crate::basic_error::{BasicError, Fallible};
use crate::compile::stack::OpenFrames;
use crate::compile::{Binary, Branch, Element, Op, Series, Target, Unary};
use crate::error::ErrorCode;
use crate::memory::{ArrayId, Slot, Text, Workspace, address, integer, within};
use crate::number::{self, MathResult};
use crate::{Interpreter, cost};

/// A slot's number, as another slot holds it.
#[inline]
pub(super) fn pointer(slot: Slot) -> f64 {
    f64::from_bits(slot.into())
}

#[inline]
pub(crate) fn pointed_at(pointer: f64) -> Slot {
    pointer.to_bits() as Slot
}

#[inline]
pub(super) fn truth(holds: bool) -> f64 {
    f64::from(-i32::from(holds))
}

#[inline]
pub(super) fn sign(value: f64) -> f64 {
    f64::from(i32::from(value > 0.0) - i32::from(value < 0.0))
}

#[inline]
pub(super) fn series(function: Series, value: f64, angle: number::Angle) -> MathResult {
    match function {
        Series::Sin => number::sin(value, angle),
        Series::Cos => number::cos(value, angle),
        Series::Tan => number::tan(value, angle),
        Series::Atn => number::atn(value, angle),
        Series::Sqr => number::sqr(value),
        Series::Exp => number::exp(value),
        Series::Log => number::log(value),
        Series::Log10 => number::log10(value),
    }
}

impl Interpreter {
    pub(super) fn step(&mut self, op: Op) -> Fallible<()> {
        match op {
            Op::Charge(cost) => {
                let sound = self.machine.sound.take_work(self.now());
                self.machine.clock.charge(sound + cost::with_interrupts(cost));
            }
            Op::Meter(meter, a, b) => {
                let cost = meter.read(a, b, &mut self.memory, &mut self.machine.ram, self.angle);
                self.charge(cost);
            }
            Op::Trace(line) => self.print_text(format!("[{line}]").as_bytes())?,
            Op::Reserve(bytes) if self.control.has_room(bytes) => {}
            Op::Reserve(_) => return Err(self.stack_overflow()),
            Op::Fail(index) => return Err(self.compiled_error(index)),
            Op::End => self.run_out()?,

            Op::Move(operands) => self.unary(operands, Ok)?,
            Op::Narrow(operands, low, high) => self.unary(operands, |a| Ok(within(a, low, high)?.into()))?,
            Op::ToAddress(operands) => self.unary(operands, |a| Ok(address(a)?.into()))?,
            Op::Negate(operands) => self.unary(operands, |a| Ok(number::negate(a)))?,
            Op::Absolute(operands) => self.unary(operands, |a| Ok(a.abs()))?,
            Op::Sign(operands) => self.unary(operands, |a| Ok(sign(a)))?,
            Op::Truncate(operands) => self.unary(operands, |a| Ok(number::fix(a)))?,
            Op::Floor(operands) => self.unary(operands, |a| Ok(number::int(a)))?,
            Op::Series(function, Unary { out, a }) => {
                let a = self.memory.slots[a];
                self.memory.slots[out] = self.checked(series(function, a, self.angle))?;
            }
            Op::Add(operands) => self.real(operands, number::add)?,
            Op::Subtract(operands) => self.real(operands, number::subtract)?,
            Op::Multiply(operands) => self.real(operands, number::multiply)?,
            Op::Divide(operands) => self.real(operands, number::divide)?,
            Op::Power(operands) => self.real(operands, number::power)?,
            Op::AddWhole(operands) => self.exact(operands, |a, b| a + b),
            Op::SubtractWhole(operands) => self.exact(operands, |a, b| a - b),
            // Adding zero turns a negative zero into the only one that a CPC has.
            Op::MultiplyWhole(operands) => self.exact(operands, |a, b| a * b + 0.0),
            Op::Quotient(operands) => self.integers(operands, i32::checked_div)?,
            Op::Modulo(operands) => self.integers(operands, i32::checked_rem)?,
            Op::And(operands) => self.integers(operands, |a, b| Some(a & b))?,
            Op::Or(operands) => self.integers(operands, |a, b| Some(a | b))?,
            Op::Xor(operands) => self.integers(operands, |a, b| Some(a ^ b))?,
            Op::Less(operands) => self.exact(operands, |a, b| truth(a < b)),
            Op::NotGreater(operands) => self.exact(operands, |a, b| truth(a <= b)),
            Op::Equal(operands) => self.exact(operands, |a, b| truth(a == b)),
            Op::Unequal(operands) => self.exact(operands, |a, b| truth(a != b)),

            Op::Find1(out, element) => self.memory.slots[out] = pointer(self.element(element)?),
            Op::Find2(out, element) => self.memory.slots[out] = pointer(self.element(element)?),
            Op::Find3(out, element) => self.memory.slots[out] = pointer(self.element(element)?),
            Op::Find { out, array, first, count } => {
                self.memory.slots[out] = pointer(self.find(array, first..first + Slot::from(count))?);
            }
            Op::Load1(out, element) => self.element(element).map(|found| self.copy(out, found))?,
            Op::Load2(out, element) => self.element(element).map(|found| self.copy(out, found))?,
            Op::Store1(value, element) => self.element(element).map(|found| self.copy(found, value))?,
            Op::Store2(value, element) => self.element(element).map(|found| self.copy(found, value))?,
            Op::LoadFound(Unary { out, a }) => self.copy(out, pointed_at(self.memory.slots[a])),
            Op::StoreFound(Unary { out, a }) => self.copy(pointed_at(self.memory.slots[out]), a),

            Op::PushText(slot) => self.memory.strings.push(Text::from_slot(self.memory.slots[slot])),
            Op::PushParameter(depth) => self.memory.strings.push_again(depth),
            Op::DropParameters { count, text_result } => {
                self.memory.strings.drop_under(text_result.into(), count.into());
            }
            Op::OwnText(text) => self.make(|texts| texts.push_owned(text))?,
            Op::AssignText(Unary { out, a }) => self.assign_text(out, a)?,
            Op::AssignTextFound(Unary { out, a }) => {
                self.assign_text(pointed_at(self.memory.slots[out]), a)?
            }
            Op::Join(left, right) => self.memory.join(left, right, &mut self.machine.ram)?,
            Op::CompareText(Binary { out, a, b }) => self.memory.slots[out] = self.texts().compare(a, b),
            Op::Length(Unary { out, a }) => self.memory.slots[out] = self.texts().take(a).length.into(),
            Op::Asc(Unary { out, a }) => {
                let text = self.texts().take(a);
                self.memory.slots[out] = self.first_character(text)?.into();
            }
            Op::Chr(code) => self.memory.push_bytes(&[self.byte(code, 0)?], &mut self.machine.ram)?,
            Op::Mid { text, start, count } => {
                let (skip, count) = (self.byte(start, 1)? - 1, self.byte(count, 0)?);
                self.make(|texts| texts.slice(text, skip, count))?;
            }
            Op::Left(text, count) => {
                let count = self.byte(count, 0)?;
                self.make(|texts| texts.slice(text, 0, count))?;
            }
            Op::Right(text, count) => {
                let count = self.byte(count, 0)?;
                self.make(|texts| texts.right(text, count))?;
            }

            Op::Jump(target) => self.next = target,
            Op::JumpIfLess(branch) => self.branch(branch, |a, b| a < b),
            Op::JumpIfNotGreater(branch) => self.branch(branch, |a, b| a <= b),
            Op::JumpIfEqual(branch) => self.branch(branch, |a, b| a == b),
            Op::JumpIfUnequal(branch) => self.branch(branch, |a, b| a != b),
            Op::On { selector, count } => {
                let skipped = self.byte(selector, 0)?.wrapping_sub(1).min(count);
                self.next = Target::op(self.next.index() + usize::from(skipped));
            }
            Op::Gosub { target, back } => {
                self.push_frame(Frame::new(FrameKind::Gosub, 0, back))?;
                self.next = target;
            }
            Op::Return => self.return_from_gosub()?,
            Op::ForInteger(values) => self.start_for(FrameKind::ForInteger, values)?,
            Op::ForReal(values) => self.start_for(FrameKind::ForReal, values)?,
            Op::Next(key) => self.step_loop(key)?,
            Op::While { key, start } => {
                self.open_loop(Frame::new(FrameKind::While, key, Target::text(start)))?
            }
            Op::Wend(key) => self.reach_wend(key)?,
            Op::LeaveLoop => drop(self.control.pop()),
            Op::Call { target, out, bytes } => {
                if !self.control.try_call(Activation { back: self.next, out, bytes }) {
                    return Err(self.stack_overflow());
                }
                self.next = target;
            }
            Op::Leave(result) => {
                if let Some(Activation { back, out, .. }) = self.control.leave() {
                    self.copy(out, result);
                    self.next = back;
                }
            }

            Op::Select(stream) => self.select_stream(self.byte(stream, 0)?),
            Op::Builtin(index) => self.call_builtin(index as usize)?,
        }
        if !self.cache.style.counted {
            // Uncounted code must still use up its slice.
            self.charge(super::fast::WORK_PER_STEP);
        }
        Ok(())
    }

    /// An error that rests on something that can change must be looked at afresh next time.
    fn compiled_error(&mut self, index: u32) -> BasicError {
        let error = self.cache.errors[index as usize].clone();
        use ErrorCode::{MemoryFull, UnexpectedWend, UnknownUserFunction};
        if matches!(error.0.code, MemoryFull | UnexpectedWend | UnknownUserFunction) {
            self.invalidate_code();
        }
        error
    }

    fn byte(&self, slot: Slot, least: i16) -> Fallible<u8> {
        Ok(within(self.memory.slots[slot], least, 255)? as u8)
    }

    fn copy(&mut self, to: Slot, from: Slot) {
        self.memory.slots[to] = self.memory.slots[from];
    }

    fn unary(&mut self, Unary { out, a }: Unary, operation: impl Fn(f64) -> Fallible<f64>) -> Fallible<()> {
        self.memory.slots[out] = operation(self.memory.slots[a])?;
        Ok(())
    }

    fn exact(&mut self, Binary { out, a, b }: Binary, operation: impl Fn(f64, f64) -> f64) {
        self.memory.slots[out] = operation(self.memory.slots[a], self.memory.slots[b]);
    }

    fn real(
        &mut self,
        Binary { out, a, b }: Binary,
        operation: impl Fn(f64, f64) -> MathResult,
    ) -> Fallible<()> {
        let (a, b) = (self.memory.slots[a], self.memory.slots[b]);
        self.memory.slots[out] = self.checked(operation(a, b))?;
        Ok(())
    }

    fn integers(
        &mut self,
        Binary { out, a, b }: Binary,
        operation: impl Fn(i32, i32) -> Option<i32>,
    ) -> Fallible<()> {
        let (a, b) = (integer(self.memory.slots[a])?, integer(self.memory.slots[b])?);
        self.memory.slots[out] = operation(a.into(), b.into()).ok_or(ErrorCode::DivisionByZero)?.into();
        Ok(())
    }

    fn branch(&mut self, Branch { a, b, target }: Branch, holds: impl Fn(f64, f64) -> bool) {
        if holds(self.memory.slots[a], self.memory.slots[b]) {
            self.next = target;
        }
    }

    pub(super) fn element<const N: usize>(&mut self, element: Element<N>) -> Fallible<Slot> {
        let subscripts = element.subscripts.map(|slot| self.memory.slots[slot]);
        match self.memory.arrays.quick_element(element.array, &subscripts) {
            Some(slot) => Ok(slot),
            None => self.find(element.array, element.subscripts),
        }
    }

    fn find(&mut self, array: ArrayId, subscripts: impl IntoIterator<Item = Slot>) -> Fallible<Slot> {
        let subscript = |slot| Ok(within(self.memory.slots[slot], 0, i16::MAX)?.cast_unsigned());
        let subscripts = subscripts.into_iter().map(subscript).collect::<Fallible<Vec<u16>>>()?;
        let before = self.memory.arrays.bytes();
        let slot = self.memory.element(array, &subscripts, &mut self.machine.ram)?;
        if let created @ 1.. = self.memory.arrays.bytes() - before {
            self.charge(cost::create_array(created));
        }
        Ok(slot)
    }

    fn texts(&mut self) -> Workspace<'_> {
        self.memory.workspace(&mut self.machine.ram)
    }

    fn make<T>(&mut self, operation: impl Fn(&mut Workspace<'_>) -> Option<T>) -> Fallible<T> {
        self.memory.make(&mut self.machine.ram, operation)
    }

    fn assign_text(&mut self, slot: Slot, text: Slot) -> Fallible<()> {
        self.make(|texts| texts.assign(slot, text))?;
        self.charge_for_collection();
        Ok(())
    }

    pub(crate) fn charge_for_collection(&mut self) {
        if let Some(collection) = self.memory.strings.take_collection() {
            self.charge(cost::collection(collection));
        }
    }

    pub(crate) fn first_character(&self, text: Text) -> Fallible<u8> {
        let first = text.bytes(&self.machine.ram).first().copied();
        first.ok_or_else(|| {
            BasicError::new(ErrorCode::ImproperArgument, "an empty string has no first character")
        })
    }
}
