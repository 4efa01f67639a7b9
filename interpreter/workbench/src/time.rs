//! Seconds and microseconds, and the host's clock as the workbench sees it.

use anyhow::Context;
use locobas_machine::Micros;

pub const SECOND: Micros = 1_000_000;
const MOST_SECONDS: f64 = 1e9;

/// Real time, which only a host can read.
pub trait HostClock {
    /// The microseconds since some fixed moment. It never goes back.
    fn now(&self) -> Micros;
}

/// Reads a time such as `2.5`.
pub fn parse_seconds(text: &str) -> anyhow::Result<Micros> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds));
    let seconds: f64 = seconds.with_context(|| format!("expected seconds, from 0 to {MOST_SECONDS}"))?;
    Ok((seconds * SECOND as f64).round() as Micros)
}

pub fn to_seconds(time: Micros) -> f64 {
    time as f64 / SECOND as f64
}
