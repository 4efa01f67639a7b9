//! RND and RANDOMIZE: the firmware's congruential generator, short period and all.

use super::real::to_bytes;

const POWER_ON: u32 = 0x8965_6C07;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Random {
    state: u32,
}

impl Default for Random {
    fn default() -> Self {
        Self { state: POWER_ON }
    }
}

impl Random {
    /// RND.
    #[inline]
    pub(crate) fn next(&mut self) -> f64 {
        let (high, low) = (self.state >> 16, self.state & 0xFFFF);
        self.state = (low * 0x8965).wrapping_add((high * 0xF56C) << 16).wrapping_add(0x6C07_8965);
        self.last()
    }

    /// RND(0).
    #[inline]
    pub(crate) fn last(&self) -> f64 {
        f64::from(self.state) / (1_u64 << 32) as f64
    }

    /// RANDOMIZE. Only the sign and the mantissa count, so 1, 2 and 4 are the same seed.
    pub(crate) fn seed(&mut self, seed: f64) {
        let [mantissa @ .., _exponent] = to_bytes(seed);
        self.state = POWER_ON ^ u32::from_le_bytes(mantissa);
    }
}
