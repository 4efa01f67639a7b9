//! Seeded properties, on operands biased towards ties, carries and the exponent limits.

use locobas_seeded::seeded;
use proptest::prelude::*;

use super::plain;
use crate::number::decimal::Decimal;
use crate::number::real::{self, BIAS, Real, TOP_BIT};
use crate::number::*;

/// Random bits, or runs of zeros and ones in any position.
fn mantissa() -> impl Strategy<Value = u32> {
    (any::<u32>(), 0..32, 0..32, 0..8).prop_map(|(bits, i, j, shape): (u32, i32, i32, i32)| match shape {
        0 => bits >> i,
        1 => !(bits >> i),
        2 => bits << i,
        3 => !(bits << i),
        4 => (1_u32 << i).wrapping_sub(1 << j),
        _ => bits,
    })
}

fn real_with(exponent: impl Strategy<Value = i32>) -> impl Strategy<Value = f64> {
    (any::<bool>(), exponent, mantissa())
        .prop_map(|(negative, exponent, mantissa)| Real { negative, exponent, mantissa }.value())
}

fn number() -> impl Strategy<Value = f64> {
    real_with(
        prop_oneof![4 => BIAS - 6..BIAS + 8, 3 => BIAS - 36..BIAS + 36, 1 => 0..256, 1 => 0..3, 1 => 253..256],
    )
}

/// The number that gives `low_bits` when multiplied by `odd`, modulo 2^32.
fn factor_giving(low_bits: u32, odd: u32) -> u32 {
    // Newton's iteration for the inverse.
    let inverse = (0..4).fold(odd, |x, _| x.wrapping_mul(2_u32.wrapping_sub(odd.wrapping_mul(x))));
    inverse.wrapping_mul(low_bits)
}

/// Tells 0 from -0.0.
fn bits(result: MathResult) -> Result<u64, MathError> {
    result.map(f64::to_bits)
}

proptest! {
    #![proptest_config(seeded(15_000))]

    #[test]
    fn arithmetic_matches_the_model(a in number(), b in number()) {
        prop_assert_eq!(bits(add(a, b)), bits(real::add(a, b)));
        prop_assert_eq!(bits(subtract(a, b)), bits(real::add(a, negate(b))));
        prop_assert_eq!(bits(multiply(a, b)), bits(real::multiply(a, b)));
        prop_assert_eq!(bits(divide(a, b)), bits(real::divide(a, b)));
    }

    #[test]
    fn sums_match_the_model_at_every_gap(
        a in prop_oneof![Just(0.5), real_with(Just(BIAS))],
        b in real_with(BIAS - 35..=BIAS),
    ) {
        prop_assert_eq!(bits(add(a, b)), bits(real::add(a, b)));
    }

    #[test]
    fn products_just_below_a_tie_match_the_model(m in TOP_BIT.., gap in 0..1_u32 << 14, tie_bit in 30..32_u32) {
        let (a, b) = (f64::from(m | 1), f64::from(factor_giving((1 << tie_bit) - gap, m | 1)));
        prop_assert_eq!(multiply(a, b), real::multiply(a, b));
    }

    #[test]
    fn quotients_just_below_a_tie_match_the_model(m in TOP_BIT.., gap in 0..1_u32 << 14) {
        let tie = 1 << 32 | u128::from(factor_giving(gap | 1, m | 1));
        let a = real::rounded(false, ((tie * u128::from(m | 1)) >> 32) as u64, BIAS).unwrap();
        prop_assert_eq!(divide(a, (m | 1).into()), real::divide(a, (m | 1).into()));
    }

    #[test]
    fn small_whole_numbers_stay_on_the_fast_path(a in -999..999_i32, b in -999..999_i32) {
        prop_assert_eq!(try_add(a.into(), b.into()), Some(f64::from(a + b)));
        prop_assert_eq!(try_multiply(a.into(), b.into()), Some(f64::from(a * b)));
        prop_assert_eq!(try_divide((a * b).into(), b.into()), (b != 0).then_some(f64::from(a)));
    }

    #[test]
    fn exponentials_match_the_model(x in number()) {
        prop_assert_eq!(bits(log(x)), bits(plain::log(x)));
        prop_assert_eq!(bits(exp(x)), bits(plain::exp(x)));
        prop_assert_eq!(bits(sqr(x)), bits(plain::sqr(x)));
    }

    #[test]
    fn trigonometry_matches_the_model(x in number(), degrees: bool) {
        let angle = if degrees { Angle::Degrees } else { Angle::Radians };
        prop_assert_eq!(bits(sin(x, angle)), bits(plain::sin(x, angle)));
        prop_assert_eq!(bits(cos(x, angle)), bits(plain::cos(x, angle)));
        prop_assert_eq!(bits(tan(x, angle)), bits(plain::tan(x, angle)));
        prop_assert_eq!(bits(atn(x, angle)), bits(plain::atn(x, angle)));
    }

    #[test]
    fn whole_numbers_match_the_library(x in number()) {
        prop_assert_eq!(int(x).to_bits(), (x.floor() + 0.0).to_bits());
        prop_assert_eq!(fix(x).to_bits(), (x.trunc() + 0.0).to_bits());
        let whole = x.round() as i64;
        prop_assert_eq!(to_integer(x), i16::try_from(whole).ok());
        prop_assert_eq!(to_address(x), (-32768..65536).contains(&whole).then_some(whole as u16));
    }

    #[test]
    fn stored_bytes_keep_the_value(x in number()) {
        prop_assert_eq!(from_bytes(to_bytes(x)).to_bits(), x.to_bits());
    }

    #[test]
    fn whole_numbers_print_the_digits_that_scaling_gives(whole in 1..1_000_000_000_u32, shift in 0..30_u32) {
        let value = f64::from((whole >> shift).max(1));
        let decimal = Decimal::of(value);
        let mut digits = Vec::new();
        decimal.write_digits(&mut digits, decimal.whole_digits(), 0);
        prop_assert_eq!(&full_text(value), &digits);
        prop_assert_eq!(read(&digits).unwrap().value, value);
    }
}
