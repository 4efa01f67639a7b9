//! The time that a BASIC player is given.

use locobas_machine::Micros;

/// An hour suits the slowest honest search, but an endless loop must not get thousands of them.
const GENEROUS: Micros = 3_600_000_000;
const GENEROUS_OVERRUNS: u32 = 20;
const CUT: Micros = 36_000_000;

#[derive(Clone, Copy)]
pub struct Limits {
    /// The CPC time for a position, if the user chose one.
    pub max_time: Option<Micros>,
    /// The host's time for all of a player's positions. A native search takes the host about as long as
    /// it is charged, so CPC time alone is no limit.
    pub time_limit: Micros,
}

pub(super) struct Allowance {
    left: Limits,
    overruns: u32,
}

impl Allowance {
    pub(super) fn new(limits: Limits) -> Self {
        Self { left: limits, overruns: 0 }
    }

    /// The CPC time for the next position.
    pub(super) fn cpc_time(&self) -> Micros {
        self.left.max_time.unwrap_or(if self.overruns < GENEROUS_OVERRUNS { GENEROUS } else { CUT })
    }

    pub(super) fn note_overrun(&mut self) {
        self.overruns += 1;
    }

    pub(super) fn spend(&mut self, host_time: Micros) {
        self.left.time_limit = self.left.time_limit.saturating_sub(host_time);
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.left.time_limit == 0
    }
}
