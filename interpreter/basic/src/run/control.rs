//! The control stack: open GOSUBs, loops and function calls, in the 507 bytes that a CPC has for them.

use std::cmp::Ordering;

use super::events::Interruption;
use crate::basic_error::{BasicError, Fallible};
use crate::compile::stack::{CAPACITY, FOR_INTEGER_BYTES, FOR_REAL_BYTES, OpenFrames, SHALLOW};
use crate::compile::{Cache, Loop, Target};
use crate::error::ErrorCode;
use crate::memory::{Slot, integer};
use crate::syntax::token::Token;
use crate::syntax::tree::Position;
use crate::{Interpreter, cost, number};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum FrameKind {
    Gosub,
    /// A GOSUB made by a timer, a sound queue or a break.
    Handler(Interruption),
    While,
    ForInteger,
    ForReal,
}

impl FrameKind {
    #[inline]
    pub(crate) const fn bytes(self) -> u16 {
        match self {
            Self::Gosub | Self::Handler(_) => 6,
            Self::While => 7,
            Self::ForInteger => FOR_INTEGER_BYTES,
            Self::ForReal => FOR_REAL_BYTES,
        }
    }

    pub(super) fn is_call(self) -> bool {
        matches!(self, Self::Gosub | Self::Handler(_))
    }
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Frame {
    pub(crate) kind: FrameKind,
    /// The position of a loop's NEXT or WEND. A call has 0, where no text can be.
    pub(crate) key: Position,
    /// The body of a FOR, the start of a WHILE, or where a call returns to.
    pub(crate) resume: Target,
    pub(crate) counter: Slot,
    pub(crate) limit: f64,
    pub(crate) step: f64,
}

impl Frame {
    #[inline]
    pub(super) fn new(kind: FrameKind, key: Position, resume: Target) -> Self {
        Self { kind, key, resume, counter: 0, limit: 0.0, step: 0.0 }
    }

    /// A loop ends when the counter lies beyond the limit in the direction of the step, and with a step
    /// of 0 when it equals the limit.
    #[inline]
    pub(super) fn goes_on(&self, counter: f64) -> bool {
        match self.step.partial_cmp(&0.0) {
            Some(Ordering::Greater) => counter <= self.limit,
            Some(Ordering::Less) => counter >= self.limit,
            _ => counter != self.limit,
        }
    }
}

/// A call of a DEF FN function.
#[derive(Clone, Copy)]
pub(super) struct Activation {
    pub(super) back: Target,
    pub(super) out: Slot,
    pub(super) bytes: u16,
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Control {
    frames: Vec<Frame>,
    /// None is open when a state is saved.
    #[serde(skip)]
    calls: Vec<Activation>,
    /// The bytes that the frames and the calls take up.
    used: u16,
    deep: bool,
    /// Calls made since the last statement boundary that had none open.
    pub(super) calls_made: u32,
}

impl Control {
    pub(super) fn frames(&self) -> &[Frame] {
        &self.frames
    }

    #[inline]
    pub(super) fn top(&self) -> Option<&Frame> {
        self.frames.last()
    }

    /// Pushes a frame if the stack stays shallow, or else is known to be deep and has room.
    #[inline]
    pub(super) fn try_push(&mut self, frame: Frame) -> bool {
        let used = self.used + frame.kind.bytes();
        let fits = used <= if self.deep { CAPACITY } else { SHALLOW };
        if fits {
            self.used = used;
            self.frames.push(frame);
        }
        fits
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Frame> {
        let frame = self.frames.pop()?;
        self.used -= frame.kind.bytes();
        Some(frame)
    }

    #[inline]
    pub(super) fn try_call(&mut self, activation: Activation) -> bool {
        let fits = self.has_room(activation.bytes);
        if fits {
            self.calls_made = if self.calls.is_empty() { 0 } else { self.calls_made.saturating_add(1) };
            self.used += activation.bytes;
            self.calls.push(activation);
        }
        fits
    }

    #[inline]
    pub(super) fn leave(&mut self) -> Option<Activation> {
        let activation = self.calls.pop()?;
        self.used -= activation.bytes;
        Some(activation)
    }

    pub(super) fn leave_functions(&mut self) {
        while self.leave().is_some() {}
    }

    /// The index of the instruction that made the first of the open function calls.
    pub(super) fn outermost_call(&self) -> Option<usize> {
        self.calls.first().map(|activation| activation.back.index() - 1)
    }

    pub(super) fn has_been_deep(&self) -> bool {
        self.deep
    }

    /// A loop that was opened outside the present subroutine cannot be seen.
    #[inline]
    fn find(&self, key: Position) -> Option<usize> {
        let index = self.frames.iter().rposition(|frame| frame.key == key || frame.kind.is_call())?;
        (self.frames[index].key == key).then_some(index)
    }

    fn truncate(&mut self, length: usize) {
        while self.frames.len() > length {
            self.pop();
        }
    }

    /// Drops the frames above a loop's, and gives that.
    fn unwind_to(&mut self, key: Position) -> Option<Frame> {
        self.truncate(self.find(key)? + 1);
        self.top().copied()
    }

    /// Points every frame at the text, since the code in `cache` is about to be dropped.
    pub(super) fn detach_from(&mut self, cache: &Cache) {
        for frame in &mut self.frames {
            frame.resume = Target::text(match frame.kind {
                FrameKind::Handler(_) | FrameKind::While => cache.position(frame.resume),
                _ => cache.resume_position(frame.resume),
            });
        }
    }
}

impl OpenFrames for Control {
    fn is_in_function(&self) -> bool {
        !self.calls.is_empty()
    }

    #[inline]
    fn has_room(&self, bytes: u16) -> bool {
        self.used + bytes <= CAPACITY
    }

    #[inline]
    fn is_open(&self, key: Position) -> bool {
        self.find(key).is_some()
    }

    fn while_start(&self, key: Position) -> Option<Position> {
        self.frames[self.find(key)?].resume.position()
    }
}

impl Interpreter {
    /// A CPC empties the stack when it overflows.
    #[cold]
    pub(super) fn stack_overflow(&mut self) -> BasicError {
        let hint = if self.control.calls.len() > 2 {
            "a function calls itself, or too many others"
        } else {
            "too many GOSUBs and loops are open; is a subroutine left by GOTO instead of RETURN?"
        };
        self.control.truncate(0);
        self.invalidate_code();
        BasicError::new(ErrorCode::MemoryFull, hint)
    }

    pub(super) fn push_frame(&mut self, frame: Frame) -> Fallible<()> {
        if self.control.try_push(frame) {
            return Ok(());
        }
        self.control.deep = true;
        self.request_poll();
        if self.control.try_push(frame) { Ok(()) } else { Err(self.stack_overflow()) }
    }

    /// Starting a loop again drops what is left of it, so that leaving one by GOTO does not leak.
    pub(super) fn open_loop(&mut self, frame: Frame) -> Fallible<()> {
        let loops = self.control.frames.iter().rev().take_while(|open| !open.kind.is_call()).count();
        self.charge(cost::FRAME_PASSED * loops as u32);
        if let Some(index) = self.control.find(frame.key) {
            self.control.truncate(index);
        }
        self.push_frame(frame)
    }

    pub(super) fn start_for(&mut self, kind: FrameKind, values: Loop) -> Fallible<()> {
        let Loop { counter, start, limit, step, key } = values;
        let [start, limit, step] = [start, limit, step].map(|slot| self.memory.slots[slot]);
        self.open_loop(Frame { kind, key, resume: self.next, counter, limit, step })?;
        self.memory.slots[counter] = start;
        if self.control.top().is_some_and(|frame| frame.goes_on(start)) {
            Ok(())
        } else {
            self.skip_loop(key)
        }
    }

    /// Goes to the NEXT of a loop that runs no times. Other loops named there are tested, but not stepped.
    fn skip_loop(&mut self, mut key: Position) -> Fallible<()> {
        loop {
            self.control.pop();
            let code = self.tokens();
            let after_name = match code.token(key) {
                (Token::Variable { .. }, after) => after,
                _ => key,
            };
            let (Token::Character(b','), after_comma) = code.token(after_name) else {
                self.next = self.cache.target(after_name);
                return Ok(());
            };
            key = code.skip_spaces(after_comma);
            let frame = self
                .control
                .unwind_to(key)
                .ok_or_else(|| BasicError::from(ErrorCode::UnexpectedNext).at(key))?;
            if frame.goes_on(self.memory.slots[frame.counter]) {
                self.next = frame.resume;
                return Ok(());
            }
        }
    }

    pub(super) fn step_loop(&mut self, key: Position) -> Fallible<()> {
        let frame = self.control.unwind_to(key).ok_or(ErrorCode::UnexpectedNext)?;
        let counter = self.memory.slots[frame.counter];
        let counter = if frame.kind == FrameKind::ForInteger {
            self.charge(cost::NEXT_INTEGER);
            integer(counter + frame.step)?.into()
        } else {
            let operands = cost::add(counter, frame.step) + cost::compare(counter + frame.step, frame.limit);
            self.charge(cost::NEXT_REAL + operands);
            self.checked(number::add(counter, frame.step))?
        };
        self.memory.slots[frame.counter] = counter;
        if frame.goes_on(counter) {
            self.next = frame.resume;
        } else {
            self.charge(cost::LEAVE_LOOP);
            self.control.pop();
        }
        Ok(())
    }

    pub(super) fn reach_wend(&mut self, key: Position) -> Fallible<()> {
        self.control.unwind_to(key).map(drop).ok_or_else(|| ErrorCode::UnexpectedWend.into())
    }

    pub(super) fn return_from_gosub(&mut self) -> Fallible<()> {
        let Some(index) = self.control.frames.iter().rposition(|frame| frame.kind.is_call()) else {
            let hint = "no GOSUB is open: the program ran on into a subroutine, or entered it by GOTO";
            return Err(BasicError::new(ErrorCode::UnexpectedReturn, hint));
        };
        let frame = self.control.frames[index];
        self.control.truncate(index);
        self.next = frame.resume;
        if let FrameKind::Handler(interruption) = frame.kind {
            self.end_handler(interruption);
        }
        Ok(())
    }
}
