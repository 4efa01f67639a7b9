//! Full speed: the usual case of the commonest instructions, with no clock and no errors.
//!
//! An instruction that meets anything unusual is left undone, for [`Interpreter::step`] to do in full.

use super::control::{Activation, Frame, FrameKind};
use super::execute::Turn;
use super::step::{pointed_at, pointer, series, sign, truth};
use crate::builtin::PureCall;
use crate::compile::stack::OpenFrames;
use crate::compile::{Binary, Branch, BuiltinCall, Callee, Loop, Op, Part, Target, Unary};
use crate::memory::{Text, Workspace};
use crate::number::{self, to_integer};
use crate::{Interpreter, functions};

/// How many jumps the fast loop takes before it lets the main loop poll for events.
const JUMPS: u32 = 4096;

/// The work that uncounted code charges for an instruction done in full. Only the length of slices
/// depends on it.
pub(super) const WORK_PER_STEP: u32 = 100;

/// The work that uncounted code charges for compiling a statement.
pub(super) const WORK_PER_COMPILATION: u32 = 50_000;

#[inline(always)]
fn byte(value: f64) -> Option<u8> {
    number::to_index(value, 256).map(|byte| byte as u8)
}

impl Interpreter {
    /// Runs until an instruction needs the full loop, or until it is time to poll for events.
    #[inline(never)]
    pub(super) fn run_fast(&mut self) -> Turn {
        let ops = &self.cache.ops[..];
        let control = &mut self.control;
        let limits = self.memory.limits();
        let (arrays, strings, ram) = (&self.memory.arrays, &mut self.memory.strings, &mut self.machine.ram);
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
        macro_rules! element {
            ($element:expr) => {
                usual!(arrays.quick_element($element.array, &$element.subscripts.map(|slot| cell!(slot))))
            };
        }
        macro_rules! texts {
            () => {
                Workspace { cells: &mut *cells, strings: &mut *strings, ram: &mut *ram, limits }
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
                cell!(out) = usual!(operation(
                    usual!(to_integer(cell!(a))).into(),
                    usual!(to_integer(cell!(b))).into()
                ))
                .into();
            }};
        }

        while let Some(op) = ops.get(index) {
            match *op {
                Op::Reserve(bytes) => usual!(control.has_room(bytes).then_some(())),
                Op::Move(Unary { out, a }) => cell!(out) = cell!(a),
                Op::Narrow(Unary { out, a }, low, high) => {
                    cell!(out) =
                        usual!(to_integer(cell!(a)).filter(|whole| (low..=high).contains(whole))).into();
                }
                Op::ToAddress(Unary { out, a }) => cell!(out) = usual!(number::to_address(cell!(a))).into(),
                Op::Sign(Unary { out, a }) => cell!(out) = sign(cell!(a)),
                Op::Truncate(Unary { out, a }) => cell!(out) = number::fix(cell!(a)),
                Op::Negate(Unary { out, a }) => cell!(out) = number::negate(cell!(a)),
                Op::Absolute(Unary { out, a }) => cell!(out) = cell!(a).abs(),
                Op::Floor(Unary { out, a }) => cell!(out) = number::int(cell!(a)),
                Op::Series(function, Unary { out, a }) => {
                    cell!(out) = usual!(series(function, cell!(a), self.angle).ok());
                }
                Op::Add(Binary { out, a, b }) => cell!(out) = usual!(number::try_add(cell!(a), cell!(b))),
                Op::Subtract(Binary { out, a, b }) => {
                    cell!(out) = usual!(number::try_add(cell!(a), -cell!(b)));
                }
                Op::Multiply(Binary { out, a, b }) => {
                    cell!(out) = usual!(number::try_multiply(cell!(a), cell!(b)))
                }
                Op::Divide(Binary { out, a, b }) => {
                    cell!(out) = usual!(number::try_divide(cell!(a), cell!(b)))
                }
                Op::Power(Binary { out, a, b }) => {
                    cell!(out) = usual!(number::power(cell!(a), cell!(b)).ok())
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

                Op::Find1(out, wanted) => cell!(out) = pointer(element!(wanted)),
                Op::Find2(out, wanted) => cell!(out) = pointer(element!(wanted)),
                Op::Find3(out, wanted) => cell!(out) = pointer(element!(wanted)),
                Op::Find { out, array, first, count } => {
                    let subscripts = usual!(cells[first.into()..].get(..count.into()));
                    cell!(out) = pointer(usual!(arrays.quick_element(array, subscripts)));
                }
                Op::Load1(out, wanted) => cell!(out) = cell!(element!(wanted)),
                Op::Load2(out, wanted) => cell!(out) = cell!(element!(wanted)),
                Op::Store1(value, wanted) => cell!(element!(wanted)) = cell!(value),
                Op::Store2(value, wanted) => cell!(element!(wanted)) = cell!(value),
                Op::LoadFound(Unary { out, a }) => cell!(out) = cell!(pointed_at(cell!(a))),
                Op::StoreFound(Unary { out, a }) => cell!(pointed_at(cell!(out))) = cell!(a),

                Op::PushText(slot) => strings.push(Text::from_slot(cell!(slot))),
                Op::PushParameter(depth) => strings.push_again(depth),
                Op::DropParameters { count, text_result } => {
                    strings.drop_under(text_result.into(), count.into())
                }
                Op::OwnText(text) => usual!(texts!().push_owned(text)),
                Op::AssignText(Unary { out, a }) => usual!(texts!().assign(out, a)),
                Op::AssignTextFound(Unary { out, a }) => {
                    let slot = pointed_at(cell!(out));
                    usual!(texts!().assign(slot, a));
                }
                Op::Join(left, right) => usual!(texts!().join(left, right)),
                Op::CompareText(Binary { out, a, b }) => cell!(out) = texts!().compare(a, b),
                Op::Length(Unary { out, a }) => cell!(out) = texts!().take(a).length.into(),
                Op::Asc(Unary { out, a }) => {
                    let text = texts!().peek(a, 0);
                    let first = *usual!(text.bytes(ram).first());
                    texts!().take(a);
                    cell!(out) = first.into();
                }
                Op::Chr(code) => {
                    let code = usual!(byte(cell!(code)));
                    usual!(texts!().push_bytes(&[code]));
                }
                Op::Mid { text, start, count } => {
                    let skip = usual!(usual!(byte(cell!(start))).checked_sub(1));
                    let count = usual!(byte(cell!(count)));
                    usual!(texts!().slice(text, skip, count));
                }
                Op::Left(text, count) => {
                    let count = usual!(byte(cell!(count)));
                    usual!(texts!().slice(text, 0, count));
                }
                Op::Right(text, count) => {
                    let count = usual!(byte(cell!(count)));
                    usual!(texts!().right(text, count));
                }

                Op::On { selector, count } => {
                    index += usize::from(usual!(byte(cell!(selector))).wrapping_sub(1).min(count))
                }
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
                Op::Builtin(call) => {
                    let BuiltinCall { callee, operands } = &self.cache.calls[call as usize];
                    match *callee {
                        Callee::Pure(keyword, out) => {
                            let mut call = PureCall::new(texts!(), operands, &mut self.random);
                            let value = usual!(functions::pure(keyword)(&mut call).ok());
                            call.release();
                            cell!(out) = value;
                        }
                        Callee::Part(Part::ExpectData) => {
                            usual!(self.known_items.expect(&self.data, cells, operands))
                        }
                        Callee::Part(Part::ReadData) => {
                            usual!(self.known_items.read(&mut self.data, cells, operands))
                        }
                        _ => break,
                    }
                }
                Op::Charge(_) | Op::Meter(..) | Op::Trace(_) | Op::Fail(_) | Op::End | Op::Select(_) => break,
            }
            index += 1;
        }
        self.next = Target::op(index);
        self.charge((JUMPS - jumps) * WORK_PER_STEP);
        if jumps == 0 { Turn::Restart } else { Turn::Step }
    }
}
