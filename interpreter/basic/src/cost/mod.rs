//! What BASIC's own work costs a real CPC. The firmware's screen, keys and sound are the machine's to charge.
//!
//! Figures are microseconds of the processor's undivided attention: [`with_interrupts`] adds the rest.
//! Named ones are fitted to timings of the ROM, and the small numbers in formulas are the lengths of its
//! inner loops. Most of a statement's cost is added up once, when it is compiled. A [`Meter`] gives the
//! part that depends on values.
//!
//! Only sums can be timed, so a fitted figure may hold a little of a neighbour that it always comes with.

mod arithmetic;
mod digits;
mod meter;
mod series;
mod storage;
mod syntax;
#[cfg(test)]
mod tests;
mod walk;

use locobas_machine::Micros;

pub(crate) use arithmetic::{add, compare, to_real};
pub(crate) use digits::text_to_number;
pub(crate) use meter::{Meter, function, real_operation};
pub(crate) use storage::*;
pub(crate) use syntax::*;
pub(crate) use walk::Walk;

/// The 300 Hz interrupt, which scans the keyboard and flashes the inks, stretches all work by this much.
const STRETCH_PER_1024: Micros = 1122;

#[inline]
pub(crate) fn with_interrupts(cost: u32) -> Micros {
    (Micros::from(cost) * STRETCH_PER_1024 + 512) / 1024
}
