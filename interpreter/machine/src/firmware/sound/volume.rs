//! Volume envelopes (ENV), which also time a note.

use super::{ENVELOPES, Note, pause_steps};
use crate::hardware::sound_chip::{Chip, HARDWARE_VOLUME};

/// A part of a volume envelope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum VolumeSection {
    /// Changes the volume and then pauses, so many times.
    Steps {
        /// 1-127; or 0, for one step that sets the volume to `size`.
        count: u8,
        /// Added to the volume, which wraps at 16.
        size: i8,
        /// Hundredths of a second; 0 stands for 256.
        pause: u8,
    },
    /// Hands the volume to the chip's own envelope generator, and takes no time.
    Hardware {
        /// The chip's register 13.
        shape: u8,
        /// The chip's registers 11 and 12.
        period: u16,
    },
}

/// What plays in place of an undefined envelope, and after one that a note outlasts.
const STEADY: VolumeSection = VolumeSection::Steps { count: 1, size: 0, pause: 200 };

/// A note's place in its volume envelope.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct VolumePlayer {
    /// Steps until the next change.
    pub pause: u64,
    pub level: u8,
    envelope: usize,
    section: usize,
    steps_taken: u8,
    /// If positive, the steps left after this pause; if negative, the passes left, this one included.
    duration: i16,
}

impl VolumePlayer {
    pub fn new(note: &Note, envelopes: &[Vec<VolumeSection>]) -> Self {
        let duration = if note.duration == 0 { -1 } else { note.duration };
        let envelope = usize::from(note.volume_envelope) % ENVELOPES;
        // A note that starts without its envelope does not take it up later.
        let envelope = if envelopes[envelope].is_empty() { 0 } else { envelope };
        Self { pause: 0, level: note.volume & 15, envelope, section: 0, steps_taken: 0, duration }
    }

    /// Makes the next change and starts its pause. Gives `false` if the note is over instead.
    pub fn step(
        &mut self,
        channel: usize,
        envelopes: &[Vec<VolumeSection>],
        chip: &mut Chip,
        spare: u64,
    ) -> bool {
        if self.duration == 0 {
            return false;
        }
        loop {
            let sections = self.sections(envelopes);
            match sections.get(self.section).copied().unwrap_or(STEADY) {
                VolumeSection::Hardware { shape, period } => {
                    self.level = HARDWARE_VOLUME;
                    chip.start_envelope(shape, period);
                    chip.set_volume(channel, self.level);
                    self.next_section(sections, spare);
                    if self.duration == 0 {
                        // The firmware means to hold the last level for no time, and 0 stands for 256.
                        self.pause = pause_steps(0);
                        return true;
                    }
                }
                VolumeSection::Steps { count, size, pause } => {
                    if count == 0 || size != 0 {
                        self.level = if count == 0 { 0 } else { self.level }.wrapping_add_signed(size) & 15;
                    }
                    chip.set_volume(channel, self.level);
                    self.start_pause(pause);
                    self.steps_taken += 1;
                    if self.steps_taken >= count {
                        self.next_section(sections, spare);
                    }
                    return true;
                }
            }
        }
    }

    /// The steps to the end of the note, leaving out what remains of this pass of the envelope.
    pub fn least_steps_left(&self, envelopes: &[Vec<VolumeSection>]) -> u64 {
        let later = u64::from(self.duration.unsigned_abs());
        self.pause
            + if self.duration < 0 { (later - 1) * pass_steps(self.sections(envelopes)) } else { later }
    }

    fn sections<'a>(&self, envelopes: &'a [Vec<VolumeSection>]) -> &'a [VolumeSection] {
        if envelopes[self.envelope].is_empty() { &[STEADY] } else { &envelopes[self.envelope] }
    }

    fn start_pause(&mut self, pause: u8) {
        let mut steps = pause_steps(pause);
        if let Ok(left) = u64::try_from(self.duration) {
            steps = steps.min(left);
            self.duration -= steps as i16;
        }
        self.pause += steps;
    }

    fn next_section(&mut self, sections: &[VolumeSection], spare: u64) {
        (self.section, self.steps_taken) = (self.section + 1, 0);
        if self.section < sections.len() {
            return;
        }
        self.section = 0;
        if self.duration < 0 {
            self.duration += 1;
            self.skip_passes(sections, spare);
        } else {
            self.envelope = 0;
        }
    }

    /// Folds into the pause the passes that fit in `spare` steps, all but the note's last.
    fn skip_passes(&mut self, sections: &[VolumeSection], spare: u64) {
        let length = pass_steps(sections);
        let fitting = spare.saturating_sub(self.pause).checked_div(length).unwrap_or(u64::MAX);
        let passes = fitting.min(self.duration.unsigned_abs().saturating_sub(1).into());
        self.pause += passes * length;
        self.duration += passes as i16;
        // A pass that sets the volume outright always ends at the same level.
        let rise = sections.iter().try_fold(0u8, |rise, section| match *section {
            VolumeSection::Steps { count: count @ 1.., size, .. } => {
                Some(rise.wrapping_add(count.wrapping_mul(size as u8)))
            }
            _ => None,
        });
        if let (Some(rise), 1..) = (rise, passes) {
            self.level = self.level.wrapping_add(rise.wrapping_mul(passes as u8)) & 15;
        }
    }
}

fn pass_steps(sections: &[VolumeSection]) -> u64 {
    let steps = |section: &VolumeSection| match *section {
        VolumeSection::Steps { count, pause, .. } => u64::from(count.max(1)) * pause_steps(pause),
        VolumeSection::Hardware { .. } => 0,
    };
    sections.iter().map(steps).sum()
}
