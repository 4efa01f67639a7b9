//! The host's time, told in machine time.

use std::time::{Duration, Instant};

use locobas_machine::Micros;

/// A clock that runs at the pace of the real world from a given machine time.
pub(super) struct WallClock {
    origin: Instant,
    start: Micros,
}

impl WallClock {
    pub(super) fn starting_at(start: Micros) -> Self {
        Self { origin: Instant::now(), start }
    }

    pub(super) fn now(&self) -> Micros {
        self.start + self.origin.elapsed().as_micros() as Micros
    }

    pub(super) fn sleep_until(&self, time: Micros) {
        std::thread::sleep(Duration::from_micros(time.saturating_sub(self.now())));
    }
}
