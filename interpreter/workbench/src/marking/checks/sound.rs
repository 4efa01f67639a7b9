//! The check of what each channel played.

use anyhow::Context;
use locobas_machine::sound::Change;

use crate::time::to_seconds;

/// The seconds by which a change may be out.
const TOLERANCE: f64 = 0.03;

/// A change in what a channel plays, so many seconds after the first on any channel.
pub(super) struct Note {
    at: f64,
    channel: char,
    period: u16,
    volume: u8,
    noise: u8,
}

impl Note {
    pub(super) fn parse(line: &str) -> anyhow::Result<Self> {
        let parse = || {
            let [at, channel, period, volume, noise] = line.split_whitespace().collect::<Vec<_>>()[..] else {
                return None;
            };
            Some(Self {
                at: at.parse().ok().filter(|at: &f64| at.is_finite())?,
                channel: channel.parse().ok().filter(|channel| matches!(channel, 'A'..='C'))?,
                period: period.parse().ok()?,
                volume: volume.parse().ok()?,
                noise: noise.parse().ok()?,
            })
        };
        parse().with_context(|| {
            format!("`{line}` is not seconds, channel (A, B or C), period, volume and noise")
        })
    }

    /// The line that [`parse`](Self::parse) reads.
    pub(super) fn line(&self) -> String {
        let Self { at, channel, period, volume, noise } = self;
        format!("{at:.2} {channel} {period} {volume} {noise}")
    }

    fn matches(&self, other: &Self) -> bool {
        (self.period, self.volume, self.noise) == (other.period, other.volume, other.noise)
            && (self.at - other.at).abs() <= TOLERANCE
    }
}

pub(super) fn notes(changes: &[Change]) -> Vec<Note> {
    let start = changes.iter().map(|change| change.at).min().unwrap_or(0);
    let to_note = |&Change { at, channel, period, volume, noise }| Note {
        at: to_seconds(at - start),
        channel: channel.letter(),
        period,
        volume,
        noise,
    };
    changes.iter().map(to_note).collect()
}

pub(super) fn difference(expected: &[Note], actual: &[Note]) -> Option<String> {
    ('A'..='C').find_map(|channel| {
        let [mut expected, mut actual] =
            [expected, actual].map(|notes| notes.iter().filter(move |note| note.channel == channel));
        loop {
            match (expected.next(), actual.next()) {
                (None, None) => return None,
                (Some(want), Some(got)) if want.matches(got) => {}
                (want, got) => {
                    return Some(format!(
                        "channel {channel}: expected {}, got {}",
                        describe(want),
                        describe(got)
                    ));
                }
            }
        }
    })
}

fn describe(note: Option<&Note>) -> String {
    note.map_or("no more changes".into(), |Note { at, period, volume, noise, .. }| {
        format!("period {period}, volume {volume} and noise {noise} at {at:.2}")
    })
}
