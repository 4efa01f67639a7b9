//! The control stack, as a debugger shows it.

use super::{Assignment, Value};
use crate::Interpreter;
use crate::run::control::FrameKind;

/// A subroutine or a loop that has begun and not ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// What began it.
    pub opened: Opened,
    /// The line that RETURN, NEXT or WEND goes back to, unless that is the direct command.
    pub line: Option<u16>,
}

/// What began a [`Frame`].
#[derive(Clone, Debug, PartialEq)]
pub enum Opened {
    /// GOSUB.
    Gosub,
    /// A timer, a sound queue or the break key, which called its subroutine.
    Event,
    /// WHILE.
    While,
    /// FOR.
    For {
        /// The loop's variable, as it is now.
        counter: Assignment,
        /// What follows TO.
        limit: Value,
        /// What follows STEP.
        step: Value,
    },
}

impl Interpreter {
    /// The open subroutines and loops, outermost first.
    pub fn frames(&self) -> Vec<Frame> {
        let frames = self.control.frames().iter().filter_map(|frame| {
            let opened = match frame.kind {
                FrameKind::Gosub => Opened::Gosub,
                FrameKind::Handler(_) => Opened::Event,
                FrameKind::While => Opened::While,
                FrameKind::ForInteger | FrameKind::ForReal => Opened::For {
                    counter: self.assignment(frame.counter)?,
                    limit: Value::Number(frame.limit),
                    step: Value::Number(frame.step),
                },
            };
            let line = self.line_holding(self.cache.position(frame.resume));
            Some(Frame { opened, line: line.map(|line| line.number) })
        });
        frames.collect()
    }

    /// How many of the [`frames`](Self::frames) are subroutines.
    pub fn subroutine_depth(&self) -> usize {
        self.control.frames().iter().filter(|frame| frame.kind.is_call()).count()
    }
}
