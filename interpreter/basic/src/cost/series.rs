//! Powers and the transcendental functions, as the sums of the multiplications inside them.
//!
//! Those depend on the bits of the reduced argument, so the reduction is repeated here. The additions
//! between the terms of a polynomial vary little, and are part of each function's fixed figure.

use super::arithmetic::{add, divide, exponent, multiply, to_integer, to_real};
use crate::number::{self, Angle, LOG2_E, MULTIPLIED_POWERS, MathResult, ROOT_HALF};

const SINE_SERIES: u32 = 1808;
const ARCTANGENT: u32 = 3746;
const TO_DEGREES: u32 = 1202;
const LOGARITHM: u32 = 1814;
const LOGARITHM_OF_POWER_OF_TWO: u32 = 1837;
const EXPONENTIAL: u32 = 3193;
const EXPONENTIAL_TO_POWER_OF_TWO: u32 = 2784;
const WHOLE_POWER: u32 = 226;
const SQUARE: u32 = 73;

/// An operation that fails ends the function, so any value will do.
fn value(result: MathResult) -> f64 {
    result.unwrap_or(0.0)
}

fn product(a: f64, b: f64) -> f64 {
    value(number::multiply(a, b))
}

/// Squaring `x`, so many multiplications by that square, and a last one by `x`.
fn polynomial(x: f64, steps: u32) -> u32 {
    2 * multiply(x, x) + steps * multiply(product(x, x), 1.0)
}

/// Taking away the nearest whole number. Gives the cost and what is left.
fn reduce(x: f64) -> (u32, f64) {
    let whole = x.round();
    (to_integer(x) + to_real(whole) + add(x, -whole), x - whole)
}

/// SIN, or with a `phase` of half a half turn COS.
pub(super) fn sine(x: f64, angle: Angle, phase: f64) -> u32 {
    if x.abs() < angle.negligible() {
        return 0;
    }
    let half_turns = product(if phase == 0.0 { x } else { x.abs() }, angle.half_turns());
    let (reduction, fraction) = reduce(value(number::add(half_turns, phase)));
    let shifted = if phase == 0.0 { 0 } else { add(half_turns, phase) };
    let series = if exponent(fraction) < -23 { 0 } else { SINE_SERIES + polynomial(fraction, 5) };
    multiply(angle.half_turns(), x) + shifted + reduction + series
}

pub(super) fn tangent(x: f64, angle: Angle) -> u32 {
    let (opposite, adjacent) = (value(number::sin(x, angle)), value(number::cos(x, angle)));
    sine(x, angle, 0.0) + sine(x, angle, 0.5) + divide(opposite, adjacent)
}

pub(super) fn arctangent(x: f64, angle: Angle) -> u32 {
    let series = match x.abs() {
        0.0 => return 0,
        size if size < Angle::Radians.negligible() => 0,
        ..1.0 => ARCTANGENT + polynomial(x, 10),
        size => {
            let inverse = value(number::divide(1.0, size));
            ARCTANGENT + divide(1.0, size) + polynomial(inverse, 10) + add(1.5, -inverse)
        }
    };
    series + if angle == Angle::Degrees { TO_DEGREES } else { 0 }
}

pub(super) fn logarithm(x: f64) -> u32 {
    if x <= 0.0 {
        return 0;
    }
    let twos = exponent(x / ROOT_HALF) - 1;
    let near_one = x / 2_f64.powi(twos);
    let (below, above) = (near_one - 1.0, value(number::add(near_one, 1.0)));
    let ratio = value(number::divide(below, above));
    let series = if ratio == 0.0 { LOGARITHM_OF_POWER_OF_TWO } else { LOGARITHM + polynomial(ratio, 3) };
    let scaling = add(ratio, twos.into()) + multiply(std::f64::consts::LN_2, x - 1.0);
    add(near_one, -1.0) + divide(below, above) + series + scaling
}

pub(super) fn exponential(x: f64) -> u32 {
    if !(-30..8).contains(&exponent(x)) {
        return 0;
    }
    let (reduction, fraction) = reduce(product(x, LOG2_E));
    if fraction == 0.0 {
        return EXPONENTIAL_TO_POWER_OF_TWO + reduction;
    }
    EXPONENTIAL + reduction + polynomial(fraction, 3) + divide(fraction.exp2() - 1.0, 1.0)
}

/// A small whole power is done by squaring and multiplying, and any other through logarithms.
pub(super) fn power(base: f64, power: f64) -> u32 {
    if base == 0.0 || power == 0.0 {
        return 0;
    }
    let (base, count) = (base.abs(), power.abs() as u64);
    let inspection = to_integer(power);
    if power.fract() != 0.0 || count >= MULTIPLIED_POWERS {
        let log = value(number::log(base));
        return inspection + logarithm(base) + multiply(power, log) + exponential(product(log, power));
    }
    let (mut cost, mut result) = (inspection + WHOLE_POWER, base);
    for bit in (0..count.ilog2()).rev() {
        cost += SQUARE + multiply(result, result);
        result = product(result, result);
        if count >> bit & 1 == 1 {
            cost += multiply(base, result);
            result = product(result, base);
        }
    }
    cost + if power < 0.0 { SQUARE + divide(1.0, result) } else { 0 }
}
