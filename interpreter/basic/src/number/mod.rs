//! The CPC's numbers, bit for bit: arithmetic, functions, RND and conversion to and from text.
//!
//! A number is an `f64` that holds exactly a CPC integer or five-byte real. It is never -0.0, NaN
//! or infinite. `real` is the specification, in integers; `arithmetic` and `series` are faster ways
//! to the same bits.

mod arithmetic;
mod decimal;
mod exponential;
mod random;
mod read;
mod real;
mod series;
#[cfg(test)]
mod tests;
mod text;
mod trigonometry;
mod using;
mod whole;

pub(crate) use arithmetic::{add, divide, multiply, negate, subtract, try_add, try_divide, try_multiply};
pub(crate) use decimal::{Decimal, round, scale};
pub(crate) use exponential::{LOG2_E, MULTIPLIED_POWERS, ROOT_HALF, exp, log, log10, power, sqr};
pub(crate) use random::Random;
pub(crate) use read::{Radix, ReadFailure, read};
pub(crate) use real::{from_bytes, nearest_real, to_bytes};
pub(crate) use text::{binary_text, full_text, hex_text, print_text};
pub(crate) use trigonometry::{Angle, PI, atn, cos, sin, tan};
pub(crate) use using::NumberField;
pub(crate) use whole::{fix, int, to_address, to_index, to_integer};

/// Why an operation failed. The first two only warn unless ON ERROR GOTO is set, so they carry the
/// value that the program goes on with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MathError {
    Overflow(f64),
    DivisionByZero(f64),
    ImproperArgument,
}

pub(crate) type MathResult = Result<f64, MathError>;
