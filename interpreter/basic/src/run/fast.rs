//! Full speed: the usual case of the commonest instructions, with no clock and no errors.
//!
//! An instruction that meets anything unusual is left undone, for [`Interpreter::step`] to do in full.

use super::control::{Activation, Frame, FrameKind};
use super::step::{pointed_at, pointer, series, truth};
use crate::Interpreter;
use crate::compile::{Binary, Branch, Element, Loop, Op, Target, Unary};
use crate::memory::{Cells, Shape, Slot};
use crate::number;

/// How many jumps a sprint takes before it lets the loop look up.
const JUMPS: u32 = 4096;

/// The work that uncounted code charges for an instruction done in full. Only the length of slices
/// depends on it.
pub(super) const WORK_PER_STEP: u32 = 100;

/// Adding this leaves a whole number in the low bits of the mantissa.
const SHIFT: f64 = (3_u64 << 51) as f64;

/// The value, if it is whole and from 0 to just under `limit`.
#[inline(always)]
fn below(value: f64, limit: u64) -> Option<u64> {
    let shifted = value + SHIFT;
    let whole = shifted.to_bits().wrapping_sub(SHIFT.to_bits());
    (whole < limit && shifted - SHIFT == value).then_some(whole)
}

/// The value, if it is an integer already.
#[inline(always)]
fn integer(value: f64) -> Option<i32> {
    let shifted = value + SHIFT;
    let whole = shifted.to_bits().wrapping_sub(SHIFT.to_bits());
    (whole.wrapping_add(0x8000) < 0x10000 && shifted - SHIFT == value).then_some(whole as i32)
}

/// The slot of an element of a declared array, if its subscripts are whole and in range.
#[inline(always)]
pub(super) fn element<const N: usize>(element: Element<N>, shapes: &[Shape], cells: &Cells) -> Option<Slot> {
    let shape = shapes.get(usize::from(element.array))?;
    let subscript =
        |index: usize, size: u16| below(cells[usize::from(element.subscripts[index])], size.into());
    let offset = match N {
        1 => subscript(0, shape.length)?,
        _ => subscript(0, shape.rows)? + subscript(1, shape.columns)? * u64::from(shape.rows),
    };
    Some(shape.first.wrapping_add(offset as Slot))
}

impl Interpreter {
    /// Runs as far as it can. Says whether it stopped only to let the loop look up.
    #[inline(never)]
    pub(super) fn sprint(&mut self) -> bool {
        let ops = &self.cache.ops[..];
        let control = &mut self.control;
        let shapes = self.memory.arrays.shapes();
        let cells = self.memory.slots.cells();
        let mut index = self.next.index();
        let mut jumps = JUMPS;

        macro_rules! cell {
            ($slot:expr) => {
                cells[usize::from($slot)]
            };
        }
        macro_rules! usual {
            ($option:expr) => {
                match $option {
                    Some(value) => value,
                    None => break,
                }
            };
        }
        macro_rules! jump {
            ($target:expr) => {{
                index = $target.index();
                jumps -= 1;
                if jumps == 0 {
                    break;
                }
                continue;
            }};
        }
        macro_rules! jump_if {
            ($branch:expr, $relation:tt) => {{
                let Branch { a, b, target } = $branch;
                if cell!(a) $relation cell!(b) {
                    jump!(target)
                }
            }};
        }
        macro_rules! integers {
            ($operands:expr, $operation:expr) => {{
                let Binary { out, a, b } = $operands;
                let operation: fn(i32, i32) -> Option<i32> = $operation;
                cell!(out) = usual!(operation(usual!(integer(cell!(a))), usual!(integer(cell!(b))))).into();
            }};
        }

        while let Some(op) = ops.get(index) {
            match *op {
                Op::Move(Unary { out, a }) => cell!(out) = cell!(a),
                Op::Narrow(Unary { out, a }, low, high) => {
                    let value = cell!(a);
                    usual!(integer(value).filter(|whole| (low.into()..=high.into()).contains(whole)));
                    cell!(out) = value;
                }
                Op::Negate(Unary { out, a }) => cell!(out) = number::negate(cell!(a)),
                Op::Absolute(Unary { out, a }) => cell!(out) = cell!(a).abs(),
                Op::Floor(Unary { out, a }) => cell!(out) = number::int(cell!(a)),
                Op::Series(function, Unary { out, a }) => {
                    cell!(out) = usual!(series(function, cell!(a), self.angle).ok());
                }
                Op::Add(Binary { out, a, b }) => cell!(out) = usual!(number::try_add(cell!(a), cell!(b))),
                Op::Subtract(Binary { out, a, b }) => {
                    cell!(out) = usual!(number::try_add(cell!(a), number::negate(cell!(b))));
                }
                Op::Multiply(Binary { out, a, b }) => {
                    cell!(out) = usual!(number::try_multiply(cell!(a), cell!(b)))
                }
                Op::Divide(Binary { out, a, b }) => {
                    cell!(out) = usual!(number::try_divide(cell!(a), cell!(b)))
                }
                Op::AddWhole(Binary { out, a, b }) => cell!(out) = cell!(a) + cell!(b),
                Op::SubtractWhole(Binary { out, a, b }) => cell!(out) = cell!(a) - cell!(b),
                Op::MultiplyWhole(Binary { out, a, b }) => cell!(out) = cell!(a) * cell!(b) + 0.0,
                Op::Quotient(operands) => integers!(operands, i32::checked_div),
                Op::Modulo(operands) => integers!(operands, i32::checked_rem),
                Op::And(operands) => integers!(operands, |a, b| Some(a & b)),
                Op::Or(operands) => integers!(operands, |a, b| Some(a | b)),
                Op::Xor(operands) => integers!(operands, |a, b| Some(a ^ b)),
                Op::Less(Binary { out, a, b }) => cell!(out) = truth(cell!(a) < cell!(b)),
                Op::NotGreater(Binary { out, a, b }) => cell!(out) = truth(cell!(a) <= cell!(b)),
                Op::Equal(Binary { out, a, b }) => cell!(out) = truth(cell!(a) == cell!(b)),
                Op::Unequal(Binary { out, a, b }) => cell!(out) = truth(cell!(a) != cell!(b)),

                Op::Find1(out, wanted) => cell!(out) = pointer(usual!(element(wanted, shapes, cells))),
                Op::Find2(out, wanted) => cell!(out) = pointer(usual!(element(wanted, shapes, cells))),
                Op::Load1(out, wanted) => cell!(out) = cell!(usual!(element(wanted, shapes, cells))),
                Op::Load2(out, wanted) => cell!(out) = cell!(usual!(element(wanted, shapes, cells))),
                Op::Store1(value, wanted) => cell!(usual!(element(wanted, shapes, cells))) = cell!(value),
                Op::Store2(value, wanted) => cell!(usual!(element(wanted, shapes, cells))) = cell!(value),
                Op::StoreFound(Unary { out, a }) => cell!(pointed_at(cell!(out))) = cell!(a),

                Op::Jump(target) => jump!(target),
                Op::JumpIfLess(branch) => jump_if!(branch, <),
                Op::JumpIfNotGreater(branch) => jump_if!(branch, <=),
                Op::JumpIfEqual(branch) => jump_if!(branch, ==),
                Op::JumpIfUnequal(branch) => jump_if!(branch, !=),
                Op::Gosub { target, back } => {
                    usual!(control.try_push(Frame::new(FrameKind::Gosub, 0, back)).then_some(()));
                    jump!(target)
                }
                Op::Return => {
                    let back = usual!(control.top().filter(|frame| frame.kind == FrameKind::Gosub)).resume;
                    control.pop();
                    jump!(back)
                }
                Op::ForInteger(values) | Op::ForReal(values) => {
                    let Loop { counter, start, limit, step, key } = values;
                    let kind =
                        if matches!(op, Op::ForReal(_)) { FrameKind::ForReal } else { FrameKind::ForInteger };
                    let resume = Target::op(index + 1);
                    let frame = Frame { kind, key, resume, counter, limit: cell!(limit), step: cell!(step) };
                    if !(frame.goes_on(cell!(start)) && !control.is_open(key) && control.try_push(frame)) {
                        break;
                    }
                    cell!(counter) = cell!(start);
                }
                Op::Next(key) => {
                    let frame = usual!(control.top().filter(|frame| frame.key == key));
                    let counter = cell!(frame.counter);
                    let counter = match frame.kind {
                        FrameKind::ForInteger => {
                            usual!(Some(counter + frame.step).filter(|sum| sum.abs() < 32768.0))
                        }
                        _ => usual!(number::try_add(counter, frame.step)),
                    };
                    cell!(frame.counter) = counter;
                    if frame.goes_on(counter) {
                        jump!(frame.resume)
                    }
                    control.pop();
                }
                Op::While { key, start } => {
                    let frame = Frame::new(FrameKind::While, key, Target::text(start));
                    usual!((!control.is_open(key) && control.try_push(frame)).then_some(()));
                }
                Op::Wend(key) => drop(usual!(control.top().filter(|frame| frame.key == key))),
                Op::LeaveLoop => drop(control.pop()),
                Op::Call { target, out, bytes } => {
                    usual!(
                        control
                            .try_call(Activation { back: Target::op(index + 1), out, bytes })
                            .then_some(())
                    );
                    jump!(target)
                }
                Op::Leave(result) => {
                    let Activation { back, out, .. } = usual!(control.leave());
                    cell!(out) = cell!(result);
                    jump!(back)
                }
                _ => break,
            }
            index += 1;
        }
        self.next = Target::op(index);
        self.charge((JUMPS - jumps) * WORK_PER_STEP);
        jumps == 0
    }
}
