//! The loop that runs a program for a slice of time.
//!
//! Whatever needs attention (the end of the slice, a timer, a break, code that has gone stale) lowers
//! `deadline`, so that the loop has one thing to test.

use locobas_machine::{Micros, Speed};

use super::{Activity, Stop, Waiting, fast};
use crate::Interpreter;
use crate::compile::{Boundary, Cache, Context, Op, Style, Target, compile};
use crate::statements::data::KnownItems;
use crate::syntax::tree::Position;

/// The CPC's work in one slice, which takes the host about a millisecond.
const SLICE: Micros = 10_000_000;

/// The ends of one call of `run`.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    pub(super) until: Micros,
    work: Micros,
}

/// What the loop is to do next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    /// Run the next instruction in full.
    Step,
    /// Start the turn again, because the next instruction or the deadline may have changed.
    Restart,
    /// Return to the host.
    Pause,
}

/// An instruction failed, and its error has been trapped or reported.
pub(super) struct Raised;

impl Interpreter {
    /// Runs until the machine time `until`, or until there is a reason to return sooner.
    pub fn run(&mut self, until: Micros) -> Stop {
        let slice = Slice { until, work: self.machine.clock.work().saturating_add(SLICE) };
        self.deadline = 0;
        self.inspector.resume();
        self.machine_code.has_patches = self.machine.has_patches();
        let stop = loop {
            if self.machine.is_in_machine_code() {
                match self.continue_machine_code(slice) {
                    Some(stop) => break stop,
                    None => continue,
                }
            }
            let stop = match std::mem::replace(&mut self.activity, Activity::Running) {
                Activity::Running => self.execute(slice),
                Activity::Waiting(waiting) => self.wait(waiting, slice),
                Activity::Idle => self.idle(),
                Activity::Finished(ending) => {
                    self.activity = Activity::Idle;
                    Some(Stop::Finished(ending))
                }
            };
            if let Some(stop) = stop {
                break stop;
            }
        };
        self.machine.sound.advance(self.machine.clock.now());
        stop
    }

    fn execute(&mut self, slice: Slice) -> Option<Stop> {
        while matches!(self.activity, Activity::Running) {
            let turn = if self.machine.clock.work() < self.deadline {
                if self.cache.style.counted { Turn::Step } else { self.run_fast() }
            } else if self.slice_is_over(slice) {
                Turn::Pause
            } else if self.inspector.is_on {
                self.inspect(slice)
            } else {
                self.poll_events(slice)
            };
            match turn {
                Turn::Step => match self.cache.ops.get(self.next.index()) {
                    Some(&op) => _ = self.perform(op),
                    None => self.resolve(),
                },
                Turn::Restart => {}
                Turn::Pause => return Some(Stop::Paused),
            }
        }
        None
    }

    pub(super) fn slice_is_over(&self, slice: Slice) -> bool {
        self.machine.clock.work() >= slice.work
            || self.machine.clock.now() >= slice.until
            || self.has_missed_key()
    }

    pub(super) fn perform(&mut self, op: Op) -> Result<(), Raised> {
        let index = self.next.index();
        self.next = Target::op(index + 1);
        self.step(op).map_err(|error| {
            self.raise(error, self.site_of(index));
            Raised
        })
    }

    /// Finds the code for the text that comes next, or makes it.
    pub(super) fn resolve(&mut self) {
        let position = self.cache.position(self.next);
        if self.cache.is_nearly_full() && !self.is_in_function() {
            self.drop_code();
        }
        self.next = match self.cache.target(position) {
            target if target.position().is_some() => {
                self.charge(if self.cache.style.counted { 0 } else { fast::WORK_PER_COMPILATION });
                self.compile(position)
            }
            target => target,
        };
    }

    pub(super) fn compile(&mut self, position: Position) -> Target {
        let context = Context {
            cache: &mut self.cache,
            links: &mut self.links,
            memory: &mut self.memory,
            ram: &mut self.machine.ram,
            frames: &self.control,
            commands: &self.extensions.descriptions,
        };
        let compiled = compile(context, position);
        self.machine.clock.charge(compiled.first_time_work);
        if self.cache.stale {
            self.request_poll();
        }
        compiled.entry
    }

    /// Handles whatever has lowered the deadline, as far as this point in the program allows. Until all of it
    /// is handled the deadline stays low, and instructions run one at a time.
    pub(super) fn poll_events(&mut self, slice: Slice) -> Turn {
        if self.machine.is_in_machine_code() {
            return self.wait_for_machine_code();
        }
        if self.is_in_function() {
            return self.break_out_of_function();
        }
        let site = self.cache.sites.get(self.next.index()).copied();
        let boundary = site.map_or(Boundary::Resumable, |site| site.boundary);
        if boundary != Boundary::None && (self.cache.stale || self.cache.style != self.style()) {
            self.drop_code();
            return Turn::Restart;
        }
        let Some(site) = site.filter(|_| boundary == Boundary::Statement) else { return Turn::Step };
        self.machine_code.files.reading_since = None;
        if self.interrupt(site) == Turn::Restart {
            return Turn::Restart;
        }
        if self.is_misnumbered(site.start) {
            return Turn::Step;
        }
        if self.begin_background(Some(site)) {
            return self.wait_for_machine_code();
        }
        let until = [self.next_event(), self.machine.next_interrupt()]
            .into_iter()
            .flatten()
            .fold(slice.until, Micros::min);
        self.deadline = self.machine.clock.work_at(until).min(slice.work);
        Turn::Step
    }

    fn wait_for_machine_code(&mut self) -> Turn {
        self.activity = Activity::Waiting(Waiting::MachineCode);
        Turn::Restart
    }

    pub(super) fn style(&self) -> Style {
        Style {
            counted: self.machine.clock.speed() != Speed::Max || self.tracing || self.inspector.is_on,
            traced: self.tracing,
            deep: self.control.has_been_deep(),
        }
    }

    /// Forgets all compiled code. This may be done only between statements.
    pub(super) fn drop_code(&mut self) {
        self.control.detach_from(&self.cache);
        self.next = Target::text(self.cache.position(self.next));
        self.known_items = KnownItems::default();
        self.links.unset.clear();
        self.cache = Cache::new(self.style());
        self.discard_sound_cost();
    }
}
