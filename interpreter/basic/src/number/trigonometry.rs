//! SIN, COS, TAN and ATN, by the firmware's algorithms and with its rounding.

use super::arithmetic::{divide, multiply, product, quotient, sum};
use super::series::alternating;
use super::whole::{nearest, nearest_integer};
use super::{MathError, MathResult};

/// The real nearest to pi.
pub(crate) const PI: f64 = 3.1415926534682512;
pub(super) const RADIANS_PER_DEGREE: f64 = 0.017453292522986885;
pub(super) const DEGREES_PER_RADIAN: f64 = 57.29577951133251;

/// The sine of `x` right angles.
pub(super) const SINE: [f64; 6] = [
    -3.4287907295649234e-06,
    0.00016024702881622943,
    -0.004681651016653632,
    0.07969260125537403,
    -0.6459640953689814,
    PI / 2.0,
];

pub(super) const ARCTANGENT: [f64; 11] = [
    0.0010911154090536002,
    -0.007199404999482795,
    0.022274394395935815,
    -0.04435753387224395,
    0.0671610957942903,
    -0.08798772605950944,
    0.11054501275066286,
    -0.142791596299503,
    0.1999960463726893,
    -0.3333332393085584,
    0.9999999995343387,
];

/// The unit that DEG and RAD select.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Angle {
    #[default]
    Radians,
    Degrees,
}

impl Angle {
    /// How many half turns one unit is.
    pub(crate) fn half_turns(self) -> f64 {
        match self {
            Self::Radians => 0.31830988614819944,
            Self::Degrees => 0.005555555555474712,
        }
    }

    /// Below this an angle is its own sine, and its cosine is 1.
    pub(crate) fn negligible(self) -> f64 {
        match self {
            Self::Radians => 1.0 / 65536.0,
            Self::Degrees => 1.0 / 1024.0,
        }
    }
}

/// SIN. An angle of 65536 half turns or more is an Improper argument.
pub(crate) fn sin(x: f64, angle: Angle) -> MathResult {
    if x.abs() < angle.negligible() {
        return if angle == Angle::Degrees { multiply(x, RADIANS_PER_DEGREE) } else { Ok(x) };
    }
    let [sine] = alternating(&SINE, [right_angles(product(x, angle.half_turns()))?]);
    Ok(sine)
}

/// COS.
pub(crate) fn cos(x: f64, angle: Angle) -> MathResult {
    if x.abs() < angle.negligible() {
        return Ok(1.0);
    }
    let [cosine] = alternating(&SINE, [right_angles(sum(product(x.abs(), angle.half_turns()), 0.5))?]);
    Ok(cosine)
}

/// TAN, which is `SIN(x) / COS(x)`. A right angle is a division by zero.
pub(crate) fn tan(x: f64, angle: Angle) -> MathResult {
    if x.abs() < angle.negligible() {
        return sin(x, angle);
    }
    let half_turns = product(x, angle.half_turns());
    let arguments = [right_angles(half_turns)?, right_angles(sum(half_turns.abs(), 0.5))?];
    let [sine, cosine] = alternating(&SINE, arguments);
    divide(sine, cosine)
}

/// The angle from -1 to 1 right angles that has the same sine.
#[inline(always)]
fn right_angles(half_turns: f64) -> MathResult {
    if half_turns.abs() >= 65535.5 {
        return Err(MathError::ImproperArgument);
    }
    let fraction = half_turns - nearest(half_turns);
    if fraction.abs() < 1.0 / f64::from(1 << 24) {
        std::hint::cold_path();
        return Ok(0.0);
    }
    let sign_if_odd = nearest_integer(half_turns).cast_unsigned() << 63;
    Ok(f64::from_bits((fraction + fraction).to_bits() ^ sign_if_odd))
}

/// ATN.
pub(crate) fn atn(x: f64, angle: Angle) -> MathResult {
    let size = x.abs();
    let radians = if size < Angle::Radians.negligible() {
        size
    } else if size < 1.0 {
        alternating(&ARCTANGENT, [size])[0]
    } else {
        sum(PI / 2.0, -alternating(&ARCTANGENT, [quotient(1.0, size)])[0])
    };
    let result = if angle == Angle::Degrees { product(radians, DEGREES_PER_RADIAN) } else { radians };
    Ok(result.copysign(x))
}
