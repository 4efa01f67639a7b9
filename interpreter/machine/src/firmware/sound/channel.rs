//! One channel: the note that it plays and the four that wait.

use std::collections::VecDeque;

use super::tone::{ToneEnvelope, TonePlayer};
use super::volume::{VolumePlayer, VolumeSection};
use crate::Micros;
use crate::firmware::cost;
use crate::hardware::sound_chip::Chip;

/// Among a note's conditions, the bit for a hold. The three below it name partners in a rendezvous.
pub(super) const HOLD: u8 = 8;
const PLACES: usize = 4;

/// One of the sound chip's three voices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Channel {
    /// On the left.
    A,
    /// In the middle.
    B,
    /// On the right.
    C,
}

impl Channel {
    /// The channels in order.
    pub const ALL: [Self; 3] = [Self::A, Self::B, Self::C];

    /// The channel that BASIC calls 1, 2 or 4.
    pub fn from_bit(bit: i16) -> Option<Self> {
        Self::ALL.into_iter().find(|&channel| bit == 1 << channel as u8)
    }

    /// The channel's name.
    pub fn letter(self) -> char {
        char::from(b'A' + self as u8)
    }
}

/// The arguments of SOUND. The default has BASIC's default duration and volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Note {
    /// Bits 0-2 are channels, 3-5 partners in a rendezvous, 6 a hold and 7 a flush.
    pub status: u8,
    /// 62,500 divided by the pitch in hertz, up to 4095; 0 for no tone.
    pub period: u16,
    /// Hundredths of a second; 0 plays the volume envelope once, and -n plays it n times.
    pub duration: i16,
    /// The volume before the envelope's first step, 0-15.
    pub volume: u8,
    /// 1-15, or 0 for none.
    pub volume_envelope: u8,
    /// 1-15, or 0 for none.
    pub tone_envelope: u8,
    /// The period of the noise, 1-31, or 0 for none.
    pub noise: u8,
}

impl Default for Note {
    fn default() -> Self {
        Self {
            status: 0,
            period: 0,
            duration: 20,
            volume: 12,
            volume_envelope: 0,
            tone_envelope: 0,
            noise: 0,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) enum Status {
    #[default]
    Idle,
    Held,
    /// Waiting for the channels whose bits are set.
    Awaiting(u8),
    Playing(VolumePlayer, Option<TonePlayer>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct Queue {
    pub status: Status,
    /// Whether the next free place fires an event.
    pub armed: bool,
    /// Each note, after the conditions that it has yet to meet.
    waiting: VecDeque<(u8, Note)>,
}

impl Queue {
    pub fn room(&self) -> usize {
        PLACES - self.waiting.len()
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.status, Status::Playing(..))
    }

    pub fn awaits(&self, channel: usize) -> bool {
        matches!(self.status, Status::Awaiting(partners) if partners >> channel & 1 != 0)
    }

    /// The value of SQ.
    pub fn report(&self) -> u8 {
        let state = match self.status {
            Status::Idle => 0,
            Status::Awaiting(partners) => partners,
            Status::Held => HOLD,
            Status::Playing(..) => 0x10,
        };
        state << 3 | self.room() as u8
    }

    pub fn push(&mut self, conditions: u8, note: Note) {
        self.waiting.push_back((conditions, note));
    }

    /// Removes the first note's next condition: its hold if it has one, otherwise its partners.
    pub fn take_condition(&mut self) -> Option<u8> {
        let (conditions, _) = self.waiting.front_mut()?;
        let next = if *conditions & HOLD == 0 { *conditions } else { HOLD };
        *conditions &= !next;
        Some(next)
    }

    pub fn play_head(
        &mut self,
        channel: usize,
        volumes: &[Vec<VolumeSection>],
        tones: &[ToneEnvelope],
        chip: &mut Chip,
    ) {
        let Some((_, note)) = self.waiting.pop_front() else { return };
        // Naming a tone envelope turns the tone on, even with a period of 0.
        let has_tone = note.period != 0 || note.tone_envelope != 0;
        if has_tone {
            chip.set_period(channel, note.period);
        }
        if note.noise != 0 {
            chip.set_noise(note.noise);
        }
        chip.mix(channel, has_tone, note.noise != 0);
        self.status = Status::Playing(VolumePlayer::new(&note, volumes), Some(TonePlayer::new(&note)));
        self.step(channel, volumes, tones, chip, 0);
    }

    /// Moves on the envelopes whose pauses are over. The channel falls idle at the end of its note.
    pub fn step(
        &mut self,
        channel: usize,
        volumes: &[Vec<VolumeSection>],
        tones: &[ToneEnvelope],
        chip: &mut Chip,
        spare: u64,
    ) {
        let Status::Playing(volume, tone) = &mut self.status else { return };
        // A silent note may be heard again at its very end, so the tone skips no further than the volume can.
        let tone_spare = if spare == 0 { 0 } else { spare.min(volume.least_steps_left(volumes)) };
        tone.take_if(|tone| tone.pause == 0 && !tone.step(channel, tones, chip, tone_spare));
        if volume.pause == 0 && !volume.step(channel, volumes, chip, spare) {
            self.status = Status::Idle;
        }
    }

    pub fn count_down(&mut self, steps: u64) {
        if let Status::Playing(volume, tone) = &mut self.status {
            volume.pause -= steps;
            if let Some(tone) = tone {
                tone.pause -= steps;
            }
        }
    }

    /// What moving on the envelopes whose pauses are over will cost.
    pub fn work_due(&self) -> Micros {
        let Status::Playing(volume, tone) = &self.status else { return 0 };
        let tone_is_due = tone.as_ref().is_some_and(|tone| tone.pause == 0);
        cost::VOLUME_STEP * Micros::from(volume.pause == 0) + cost::TONE_STEP * Micros::from(tone_is_due)
    }

    pub fn steps_to_change(&self) -> u64 {
        match &self.status {
            Status::Playing(volume, tone) => {
                tone.as_ref().map_or(volume.pause, |tone| tone.pause.min(volume.pause))
            }
            _ => u64::MAX,
        }
    }

    pub fn least_steps_left(&self, volumes: &[Vec<VolumeSection>]) -> u64 {
        match &self.status {
            Status::Playing(volume, _) => volume.least_steps_left(volumes),
            _ => u64::MAX,
        }
    }

    pub fn restore_volume(&self, channel: usize, chip: &mut Chip) {
        if let Status::Playing(volume, _) = &self.status {
            chip.set_volume(channel, volume.level);
        }
    }
}
