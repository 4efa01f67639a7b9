//! The host's time, told in machine time.

use locobas_machine::Micros;

use crate::time::HostClock;

/// A clock that runs at the pace of the real world from a given machine time.
pub struct WallClock {
    host_start: Micros,
    machine_start: Micros,
}

impl WallClock {
    pub fn starting_at(machine_start: Micros, host: &dyn HostClock) -> Self {
        Self { host_start: host.now(), machine_start }
    }

    pub fn now(&self, host: &dyn HostClock) -> Micros {
        self.machine_start + host.now().saturating_sub(self.host_start)
    }
}
