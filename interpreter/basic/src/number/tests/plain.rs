//! The firmware's functions, one rounded operation at a time in the integer model.

use crate::number::exponential::{
    EXP_EVEN, EXP_FLOOR, EXP_LIMIT, EXP_NEGLIGIBLE, EXP_ODD, LN_2, LOG, LOG2_E, ROOT_HALF,
};
use crate::number::real::{BIAS, LARGEST, Real, add, divide, multiply};
use crate::number::series::stepwise;
use crate::number::trigonometry::{ARCTANGENT, DEGREES_PER_RADIAN, RADIANS_PER_DEGREE, SINE};
use crate::number::{Angle, MathError, MathResult, PI};

fn odd(coefficients: &[f64], x: f64) -> MathResult {
    multiply(stepwise(coefficients, x), x)
}

pub(super) fn log(x: f64) -> MathResult {
    if x <= 0.0 {
        return Err(MathError::Overflow(x));
    }
    let real = Real::of(x);
    let (m, n) = (Real { exponent: BIAS, ..real }.value(), real.exponent - BIAS);
    let (m, n) = if m < ROOT_HALF { (m * 2.0, n - 1) } else { (m, n) };
    let t = divide(add(m, -1.0)?, add(m, 1.0)?)?;
    multiply(add(odd(&LOG, t)?, n.into())?, LN_2)
}

pub(super) fn exp(x: f64) -> MathResult {
    match x {
        _ if x.abs() < EXP_NEGLIGIBLE => return Ok(1.0),
        EXP_LIMIT.. => return Err(MathError::Overflow(LARGEST)),
        ..EXP_FLOOR => return Ok(0.0),
        _ => {}
    }
    let y = multiply(x, LOG2_E)?;
    let f = add(y, -y.round())?;
    let (p, q) = (odd(&EXP_ODD, f)?, stepwise(&EXP_EVEN, f));
    let half = Real::of(add(divide(p, add(q, -p)?)?, 0.5)?);
    Ok(Real { exponent: (half.exponent + y.round() as i32 + 1) % 256, ..half }.value())
}

pub(super) fn sqr(x: f64) -> MathResult {
    match x {
        ..0.0 => Err(MathError::ImproperArgument),
        0.0 => Ok(0.0),
        _ => exp(multiply(log(x)?, 0.5)?),
    }
}

fn sine(y: f64) -> MathResult {
    let n = y.round();
    if n.abs() > 65535.0 {
        return Err(MathError::ImproperArgument);
    }
    let f = add(y, -n)?;
    if f.abs() < 0.5_f64.powi(24) {
        return Ok(0.0);
    }
    odd(&SINE, if n % 2.0 == 0.0 { f * 2.0 } else { f * -2.0 })
}

pub(super) fn sin(x: f64, angle: Angle) -> MathResult {
    match (x.abs() < angle.negligible(), angle) {
        (true, Angle::Radians) => Ok(x),
        (true, Angle::Degrees) => multiply(x, RADIANS_PER_DEGREE),
        (false, _) => sine(multiply(x, angle.half_turns())?),
    }
}

pub(super) fn cos(x: f64, angle: Angle) -> MathResult {
    if x.abs() < angle.negligible() {
        Ok(1.0)
    } else {
        sine(add(multiply(x.abs(), angle.half_turns())?, 0.5)?)
    }
}

pub(super) fn tan(x: f64, angle: Angle) -> MathResult {
    divide(sin(x, angle)?, cos(x, angle)?)
}

pub(super) fn atn(x: f64, angle: Angle) -> MathResult {
    if x < 0.0 {
        return atn(-x, angle).map(|result| -result);
    }
    let radians = match x {
        _ if x < 0.5_f64.powi(16) => x,
        ..1.0 => odd(&ARCTANGENT, x)?,
        _ => add(PI / 2.0, -odd(&ARCTANGENT, divide(1.0, x)?)?)?,
    };
    if angle == Angle::Degrees { multiply(radians, DEGREES_PER_RADIAN) } else { Ok(radians) }
}
