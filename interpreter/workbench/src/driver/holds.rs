//! Keys that are held down between two machine times, for runs with nobody at the keyboard.

use std::collections::VecDeque;
use std::ops::Range;

use locobas_machine::keyboard::{CONTROL_KEY, SHIFT_KEY};
use locobas_machine::{Machine, Micros};

/// A key's number, as for INKEY, and when it is down, counted from the start of the run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hold {
    pub key: u8,
    pub time: Range<Micros>,
}

/// The presses and releases that are still to come, soonest first.
#[derive(Default)]
pub(super) struct Holds(VecDeque<Change>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Change {
    at: Micros,
    /// Of the changes at one time, releases come first, and then SHIFT and CONTROL go down before the keys they modify.
    is_press: bool,
    is_plain_key: bool,
    key: u8,
}

impl Holds {
    /// Holds of one key that overlap are one hold.
    pub(super) fn new(holds: &[Hold], start: Micros) -> Self {
        let mut holds = holds.to_vec();
        holds.sort_by_key(|hold| (hold.key, hold.time.start));
        holds.dedup_by(|later, earlier| {
            let overlaps = later.key == earlier.key && later.time.start <= earlier.time.end;
            if overlaps {
                earlier.time.end = earlier.time.end.max(later.time.end);
            }
            overlaps
        });
        let changes = |Hold { key, time }| {
            let is_plain_key = key != SHIFT_KEY && key != CONTROL_KEY;
            [(time.start, true), (time.end, false)].map(|(at, is_press)| Change {
                at: start + at,
                is_press,
                is_plain_key,
                key,
            })
        };
        let mut changes: Vec<Change> = holds.into_iter().flat_map(changes).collect();
        changes.sort();
        Self(changes.into())
    }

    /// When a key next goes down or comes up.
    pub(super) fn next_change(&self) -> Option<Micros> {
        self.0.front().map(|change| change.at)
    }

    /// Makes the changes that are due. A key that goes down also types, and repeats, as a real one does.
    pub(super) fn apply(&mut self, machine: &mut Machine) {
        while let Some(change) = self.0.pop_front_if(|change| change.at <= machine.clock.now()) {
            if change.is_press {
                machine.strike(change.key, None)
            } else {
                machine.keyboard.release(change.key)
            }
        }
    }
}
