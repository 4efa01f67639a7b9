//! The loop that runs a program for a slice of time.
//!
//! Whatever needs attention (the end of the slice, a timer, a break, code that has gone stale) lowers
//! `deadline`, so that the loop has one thing to test.

use locobas_machine::{Micros, Speed};

use super::{Activity, Stop, fast};
use crate::Interpreter;
use crate::compile::{Boundary, Cache, Op, Style, Target, compile};

/// The CPC's work in one slice, which takes the host about a millisecond.
const SLICE: Micros = 10_000_000;

/// The ends of one call of `run`.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    pub(super) until: Micros,
    work: Micros,
}

impl Interpreter {
    /// Runs until the machine time `until`, or until there is a reason to return sooner.
    pub fn run(&mut self, until: Micros) -> Stop {
        let slice = Slice { until, work: self.machine.clock.work().saturating_add(SLICE) };
        self.deadline = 0;
        self.inspector.set_off();
        let stop = loop {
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
            if self.machine.clock.work() >= self.deadline {
                if self.is_over(slice) {
                    return Some(Stop::Paused);
                }
                if self.inspector.is_on {
                    if self.inspect(slice) {
                        return Some(Stop::Paused);
                    }
                    continue;
                }
                if self.attend(slice) {
                    continue;
                }
            } else if !self.cache.style.counted && self.sprint() {
                continue;
            }
            match self.cache.ops.get(self.next.index()) {
                Some(&op) => _ = self.perform(op),
                None => self.resolve(),
            }
        }
        None
    }

    pub(super) fn is_over(&self, slice: Slice) -> bool {
        self.machine.clock.work() >= slice.work
            || self.machine.clock.now() >= slice.until
            || self.has_missed_key()
    }

    /// Says whether it went without a fault.
    pub(super) fn perform(&mut self, op: Op) -> bool {
        let index = self.next.index();
        self.next = Target::op(index + 1);
        self.step(op).map_err(|fault| self.raise(fault, self.site_of(index))).is_ok()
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
                compile(self, position)
            }
            target => target,
        };
    }

    /// Sees to whatever has lowered the deadline, as far as this point in the program allows. Until it
    /// is all done the deadline stays, and instructions run one at a time. Says whether `next` moved.
    pub(super) fn attend(&mut self, slice: Slice) -> bool {
        if self.is_in_function() {
            return self.break_out_of_function();
        }
        let site = self.cache.sites.get(self.next.index()).copied();
        let boundary = site.map_or(Boundary::Resumable, |site| site.boundary);
        if boundary != Boundary::None && (self.cache.stale || self.cache.style != self.style()) {
            self.drop_code();
            return true;
        }
        let Some(site) = site.filter(|_| boundary == Boundary::Statement) else { return false };
        if self.interrupt(site) {
            return true;
        }
        let until = self.next_event().map_or(slice.until, |event| event.min(slice.until));
        self.deadline = self.machine.clock.work_at(until).min(slice.work);
        false
    }

    pub(super) fn style(&self) -> Style {
        Style {
            counted: self.machine.clock.speed() != Speed::Max || self.tracing || self.inspector.is_on,
            traced: self.tracing,
            deep: self.control.has_been_deep(),
        }
    }

    /// Only between statements.
    pub(super) fn drop_code(&mut self) {
        let as_text = |target| Target::text(self.cache.position(target));
        self.control.map_targets(as_text);
        self.next = as_text(self.next);
        self.cache = Cache::new(self.style());
        self.forgive_sound();
    }
}
