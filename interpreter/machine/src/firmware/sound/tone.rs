//! Tone envelopes (ENT).

use super::{ENVELOPES, Note, pause_steps};
use crate::hardware::sound_chip::Chip;

/// A part of a tone envelope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum ToneSection {
    /// Changes the period and then pauses, so many times.
    Steps {
        /// 1-239; 0 acts as 1.
        count: u8,
        /// Added to the period, which wraps at 4096.
        size: i8,
        /// Hundredths of a second; 0 stands for 256.
        pause: u8,
    },
    /// Sets the period and then pauses.
    Absolute {
        /// 0-4095.
        period: u16,
        /// Hundredths of a second; 0 stands for 256.
        pause: u8,
    },
}

impl ToneSection {
    fn count_and_pause(self) -> (u8, u64) {
        match self {
            Self::Steps { count, pause, .. } => (count.max(1), pause_steps(pause)),
            Self::Absolute { pause, .. } => (1, pause_steps(pause)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct ToneEnvelope {
    pub sections: Vec<ToneSection>,
    pub repeats: bool,
}

/// A note's place in its tone envelope.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct TonePlayer {
    /// Steps until the next change.
    pub pause: u64,
    period: u16,
    envelope: usize,
    section: usize,
    steps_taken: u8,
}

impl TonePlayer {
    pub fn new(note: &Note) -> Self {
        let envelope = usize::from(note.tone_envelope) % ENVELOPES;
        Self { pause: 0, period: note.period, envelope, section: 0, steps_taken: 0 }
    }

    /// Makes the next change and starts its pause. Gives `false` once the envelope is over.
    pub fn step(&mut self, channel: usize, envelopes: &[ToneEnvelope], chip: &mut Chip, spare: u64) -> bool {
        let envelope = &envelopes[self.envelope];
        let Some(&section) = envelope.sections.get(self.section) else { return false };
        self.period = match section {
            ToneSection::Steps { size, .. } => self.period.wrapping_add_signed(size.into()),
            ToneSection::Absolute { period, .. } => period,
        };
        chip.set_period(channel, self.period);
        let count;
        (count, self.pause) = section.count_and_pause();
        self.steps_taken += 1;
        if self.steps_taken >= count {
            (self.section, self.steps_taken) = (self.section + 1, 0);
        }
        if envelope.repeats && self.section == envelope.sections.len() {
            self.section = 0;
            self.skip_passes(&envelope.sections, spare);
        }
        true
    }

    /// Folds into the pause the passes that fit in `spare` steps.
    fn skip_passes(&mut self, sections: &[ToneSection], spare: u64) {
        let length: u64 = sections
            .iter()
            .map(|section| section.count_and_pause())
            .map(|(n, pause)| u64::from(n) * pause)
            .sum();
        let passes = spare.saturating_sub(self.pause) / length;
        self.pause += passes * length;
        // A pass that sets the period outright always ends at the same one.
        let rise = sections.iter().try_fold(0u16, |rise, section| match *section {
            ToneSection::Steps { count, size, .. } => {
                Some(rise.wrapping_add_signed(i16::from(count.max(1)) * i16::from(size)))
            }
            ToneSection::Absolute { .. } => None,
        });
        self.period = self.period.wrapping_add(rise.unwrap_or(0).wrapping_mul(passes as u16));
    }
}
