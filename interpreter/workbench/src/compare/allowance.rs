//! The time that a BASIC player is given.

use locobas_machine::Micros;

/// An hour suits the slowest honest search, but an endless loop must not get thousands of them.
const GENEROUS: Micros = 3_600_000_000;
const GENEROUS_OVERRUNS: u32 = 20;
const CUT: Micros = 36_000_000;

pub(super) struct Allowance {
    /// The CPC time for a position, if the user chose one.
    chosen: Option<Micros>,
    overruns: u32,
    /// A native search takes the host about as long as it is charged, so CPC time alone is no limit.
    give_up: Micros,
}

impl Allowance {
    /// `give_up` is the host's time at which the player is asked no more.
    pub(super) fn new(chosen: Option<Micros>, give_up: Micros) -> Self {
        Self { chosen, overruns: 0, give_up }
    }

    /// The CPC time for the next position.
    pub(super) fn time(&self) -> Micros {
        self.chosen.unwrap_or(if self.overruns < GENEROUS_OVERRUNS { GENEROUS } else { CUT })
    }

    pub(super) fn note_overrun(&mut self) {
        self.overruns += 1;
    }

    pub(super) fn is_exhausted(&self, host_time: Micros) -> bool {
        host_time >= self.give_up
    }
}
