//! The whole interpreter as plain data, for a saved state.
//!
//! Compiled code is left out, since the next release may compile differently. The place to go on from is kept as a
//! position in the program's text, and a statement that was waiting is compiled again.

use locobas_machine::Machine;
use serde::{Deserialize, Serialize};

use super::{Activity, Waiting, control, events, machine_code, prompt, traps};
use crate::Interpreter;
use crate::compile::{Boundary, Cache, Callee, LinkState, Op, Operand, Target};
use crate::memory::{Memory, Slot};
use crate::number::{Angle, Random};
use crate::statements::{data, input, output, using};
use crate::syntax::tree::Position;

/// A statement that needs more instructions than this to finish is saved as not yet begun.
const MOST_INSTRUCTIONS: usize = 100_000;

/// The names of these fields, and of all those inside them, are the format of a saved state. A field that is added
/// needs `#[serde(default)]`, and one that is renamed needs `#[serde(alias)]`.
#[doc(hidden)]
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedInterpreter {
    machine: Machine,
    memory: Memory,
    links: LinkState,
    control: control::Control,
    traps: traps::Traps,
    events: events::Events,
    data: data::Pointer,
    output: output::Output,
    input: input::Line,
    template: using::Template,
    random: Random,
    angle: Angle,
    tracing: bool,
    protected: bool,
    prompt: prompt::Prompt,
    machine_code: machine_code::MachineCode,
    activity: Activity,
    next: ResumePoint,
}

#[derive(Clone, Serialize, Deserialize)]
enum ResumePoint {
    /// Between two statements.
    Before(Position),
    /// Within a statement, after so many of its calls of statement routines.
    Within {
        statement: Position,
        calls_made: usize,
        /// The array elements that it has found for its later calls, as LINE INPUT does before it waits.
        elements: Vec<u64>,
    },
}

impl Interpreter {
    /// All that is needed to go on from here. A statement that is half done is first run until it ends or waits.
    #[doc(hidden)]
    pub fn save(&mut self) -> SavedInterpreter {
        self.finish_statement();
        let mut copy = self.clone();
        let next = copy.resume_point();
        copy.control.detach_from(&copy.cache);
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            machine,
            memory,
            links,
            control,
            traps,
            events,
            data,
            output,
            input,
            template,
            random,
            angle,
            tracing,
            protected,
            prompt,
            machine_code,
            activity,
            disc: _,
            edit_state: _,
            extensions: _,
            cache: _,
            known_items: _,
            next: _,
            deadline: _,
            arguments: _,
            notices: _,
            missed_key: _,
            inspector: _,
        } = copy;
        SavedInterpreter {
            machine,
            memory,
            links,
            control,
            traps,
            events,
            data,
            output,
            input,
            template,
            random,
            angle,
            tracing,
            protected,
            prompt,
            machine_code,
            activity,
            next,
        }
    }

    /// Goes on from a saved state. The disc and the state of the `|COMMAND`s stay as they are.
    #[doc(hidden)]
    pub fn restore(&mut self, saved: SavedInterpreter) {
        let SavedInterpreter {
            machine,
            memory,
            links,
            control,
            traps,
            events,
            data,
            output,
            input,
            template,
            random,
            angle,
            tracing,
            protected,
            prompt,
            machine_code,
            activity,
            next,
        } = saved;
        self.extensions.cancel_job();
        let blank = Self::on(Machine::default(), self.disc.clone(), std::mem::take(&mut self.extensions));
        *self = Self {
            machine,
            memory,
            links,
            control,
            traps,
            events,
            data,
            output,
            input,
            template,
            random,
            angle,
            tracing,
            protected,
            prompt,
            machine_code,
            activity,
            ..blank
        };
        self.cache = Cache::new(self.style());
        match next {
            ResumePoint::Before(position) => self.next = Target::text(position),
            ResumePoint::Within { statement, calls_made, elements } => {
                if self.enter_statement(statement, calls_made, &elements).is_none() {
                    self.restart_statement(statement);
                }
            }
        }
    }

    /// Whether a command or a program is running, or waiting for something.
    #[doc(hidden)]
    pub fn is_busy(&self) -> bool {
        !matches!(self.activity, Activity::Idle) && !self.is_at_prompt()
    }

    fn is_between_statements(&self) -> bool {
        let site = self.cache.sites.get(self.next.index());
        !self.is_in_function() && site.is_none_or(|site| site.boundary != Boundary::None)
    }

    fn finish_statement(&mut self) {
        for _ in 0..MOST_INSTRUCTIONS {
            let is_running = matches!(self.activity, Activity::Running) && !self.machine.is_in_machine_code();
            if !is_running || self.is_between_statements() {
                return;
            }
            match self.cache.ops.get(self.next.index()) {
                Some(&op) => _ = self.perform(op),
                None => self.resolve(),
            }
        }
    }

    fn resume_point(&mut self) -> ResumePoint {
        let needs_its_statement = match &self.activity {
            Activity::Waiting(
                Waiting::Until(_) | Waiting::Paused(_) | Waiting::MachineCode | Waiting::Error(..),
            ) => false,
            Activity::Waiting(_) => self.is_busy(),
            _ => false,
        };
        if needs_its_statement || !self.is_between_statements() {
            let statement = self.site().start;
            // A job is a closure, which cannot be saved.
            let is_job = matches!(self.activity, Activity::Waiting(Waiting::Job));
            let calls = self.statement_calls(statement);
            match calls.iter().position(|&(index, _)| index + 1 == self.next.index()) {
                Some(last) if !is_job && !self.is_in_function() => {
                    let found = self.element_operands(&calls[last + 1..]);
                    let elements = found.into_iter().map(|slot| self.memory.slots[slot].to_bits()).collect();
                    return ResumePoint::Within { statement, calls_made: last + 1, elements };
                }
                _ => self.restart_statement(statement),
            }
        }
        ResumePoint::Before(self.cache.position(self.next))
    }

    fn enter_statement(&mut self, statement: Position, calls_made: usize, elements: &[u64]) -> Option<()> {
        // Whatever a CPC spends on a statement's first run was charged before the state was saved.
        let clock = self.machine.clock.clone();
        self.compile(statement);
        self.machine.clock = clock;
        let calls = self.statement_calls(statement);
        let (made, to_come) = calls.split_at_checked(calls_made)?;
        self.next = Target::op(made.last()?.0 + 1);
        for (slot, &bits) in self.element_operands(to_come).into_iter().zip(elements) {
            self.memory.slots[slot] = f64::from_bits(bits);
        }
        Some(())
    }

    fn restart_statement(&mut self, statement: Position) {
        self.activity = Activity::Running;
        self.jump(statement);
    }

    /// For each call of a statement routine in a statement's code: the index of the instruction, and of the call.
    fn statement_calls(&self, statement: Position) -> Vec<(usize, usize)> {
        let code = self
            .cache
            .ops
            .iter()
            .zip(&self.cache.sites)
            .enumerate()
            .skip(self.cache.target(statement).index());
        code.take_while(|(_, (_, site))| site.start == statement)
            .filter_map(
                |(index, (op, _))| {
                    if let Op::Builtin(call) = op { Some((index, *call as usize)) } else { None }
                },
            )
            .filter(|&(_, call)| {
                matches!(self.cache.calls[call].callee, Callee::Statement(..) | Callee::Part(_))
            })
            .collect()
    }

    fn element_operands(&self, calls: &[(usize, usize)]) -> Vec<Slot> {
        let operands = calls.iter().flat_map(|&(_, call)| &self.cache.calls[call].operands);
        operands
            .filter_map(|it| if let Operand::Element(found) = it { Some(found.slot) } else { None })
            .collect()
    }
}
