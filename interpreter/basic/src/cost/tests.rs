//! The formulas are given whatever a program can compute, and must stay in range for all of it.

use locobas_machine::Ram;

use super::Meter;
use crate::memory::Memory;
use crate::number::{Angle, from_bytes};
use crate::syntax::keywords::{Keyword, Operator};

/// No operation on numbers takes a CPC this long.
const TENTH_OF_A_SECOND: u32 = 100_000;

fn awkward_numbers() -> Vec<f64> {
    let extremes = [1, 2, 96, 128, 129, 135, 144, 145, 160, 161, 255]
        .into_iter()
        .flat_map(|exponent| [[0, 0, 0, 0, exponent], [255, 255, 255, 127, exponent]].map(from_bytes));
    let sizes = extremes.chain([3.0, 38.0, 39.0, 90.0, 255.0, 32767.0, 1e9]);
    sizes.flat_map(|size| [size, -size]).chain([0.0]).collect()
}

#[test]
fn no_numbers_make_a_meter_overflow_or_run_away() {
    let mut meters = vec![Meter::ToReal, Meter::ToInteger, Meter::IntegerDigits, Meter::RealDigits];
    meters
        .extend(Operator::ALL.iter().flat_map(|&operator| [Meter::Integer(operator), Meter::Real(operator)]));
    meters.extend(Keyword::ALL.iter().map(|&keyword| Meter::RealFunction(keyword)));
    let (mut memory, mut ram, numbers) = (Memory::default(), Ram::default(), awkward_numbers());
    for meter in meters {
        for (&a, &b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
            // The places of ROUND have been checked by then.
            let b = if meter == Meter::RealFunction(Keyword::Round) { b.clamp(-39.0, 39.0) } else { b };
            (memory.slots[0], memory.slots[1]) = (a, b);
            assert!(
                meter.read(0, 1, &mut memory, &mut ram, Angle::Radians) < TENTH_OF_A_SECOND,
                "{meter:?} of {a} and {b}"
            );
        }
    }
}
