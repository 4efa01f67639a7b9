//! The settings that every property test in the workspace runs with.

use std::hash::{BuildHasher, RandomState};

use proptest::test_runner::{Config, RngSeed};

const SEED: u64 = 1986;

/// Settings for a property test that tries the same `cases` inputs on every run.
///
/// With `LOCOBAS_SEARCH=N` in the environment, the test tries N times as many inputs, from a new seed each run.
///
/// # Panics
///
/// Panics if that variable holds anything but a whole number above zero.
pub fn seeded(cases: u32) -> Config {
    let (factor, seed) = match std::env::var("LOCOBAS_SEARCH") {
        Ok(factor) => {
            let factor = factor.parse().ok().filter(|&factor| factor > 0);
            (
                factor.expect("LOCOBAS_SEARCH must be a whole number above zero"),
                RandomState::new().hash_one(()),
            )
        }
        Err(_) => (1, SEED),
    };
    let defaults = Config::default();
    Config {
        cases: cases.saturating_mul(factor),
        max_local_rejects: defaults.max_local_rejects.saturating_mul(factor),
        max_global_rejects: defaults.max_global_rejects.saturating_mul(factor),
        rng_seed: RngSeed::Fixed(seed),
        // A failing input belongs in a named test, where it outlives any change of strategy.
        failure_persistence: None,
        ..defaults
    }
}
