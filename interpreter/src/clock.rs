//! The operating system's clock, for the workbench.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use locobas_machine::Micros;
use locobas_workbench::time::HostClock;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

pub(crate) struct SystemClock;

impl HostClock for SystemClock {
    fn now(&self) -> Micros {
        START.elapsed().as_micros() as Micros
    }
}

pub(crate) fn sleep(time: Micros) {
    std::thread::sleep(Duration::from_micros(time));
}
