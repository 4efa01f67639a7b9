//! The list of changes in what each channel plays, for a run's report.

use crate::Micros;
use crate::firmware::sound::Channel;

const LIMIT: usize = 10_000;
/// Recording goes on a little past the limit, since the last changes may yet be merged away.
const SLACK: usize = 8;
/// Changes to one channel that lie closer than this are one change.
const MERGE_WITHIN: Micros = 4_000;

/// A channel's period, volume and noise.
pub(super) type Voice = (u16, u8, u8);

/// What a channel plays from some moment on. Silence is a period, volume and noise of 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Change {
    /// The machine time.
    pub at: Micros,
    /// The channel that changed.
    pub channel: Channel,
    /// The period of the tone, or 0 if it is off.
    pub period: u16,
    /// 0-15, or 16 under a hardware envelope.
    pub volume: u8,
    /// The period of the noise, or 0 if it is off.
    pub noise: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct Log {
    changes: Vec<Change>,
    voices: [Voice; 3],
    /// For each channel, its voice before its latest entry, while that entry may still be revised.
    earlier: [Option<Voice>; 3],
}

impl Log {
    pub fn changes(&self) -> &[Change] {
        &self.changes[..self.changes.len().min(LIMIT)]
    }

    pub fn is_full(&self) -> bool {
        self.changes.len() == LIMIT + SLACK
    }

    pub fn record(&mut self, now: Micros, number: usize, voice: Voice) {
        if self.voices[number] == voice || self.is_full() {
            return;
        }
        let channel = Channel::ALL[number];
        let before = std::mem::replace(&mut self.voices[number], voice);
        let (period, volume, noise) = voice;
        let change = |at| Change { at, channel, period, volume, noise };
        let mut recent =
            self.changes.iter().enumerate().rev().take_while(|(_, entry)| now - entry.at < MERGE_WITHIN);
        match (recent.find(|(_, entry)| entry.channel == channel), self.earlier[number]) {
            (Some((index, _)), Some(earlier)) if earlier == voice => {
                self.changes.remove(index);
                self.earlier[number] = None;
            }
            (Some((index, entry)), Some(_)) => self.changes[index] = change(entry.at),
            _ => {
                self.changes.push(change(now));
                self.earlier[number] = Some(before);
            }
        }
    }
}
