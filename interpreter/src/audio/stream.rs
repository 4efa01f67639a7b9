//! The machine's sound as a rodio source, for the audio thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use locobas_workbench::synth::playback::Playback;
use locobas_workbench::synth::{CHANNELS, SAMPLE_RATE};
use rodio::{ChannelCount, Sample, SampleRate, Source};

/// The playback that the machine's thread feeds and the audio thread drains. Neither waits for a device while it
/// holds the lock.
#[derive(Clone, Default)]
pub(super) struct SharedPlayback(Arc<Mutex<Playback>>);

impl SharedPlayback {
    pub(super) fn lock(&self) -> MutexGuard<'_, Playback> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Stream {
    playback: SharedPlayback,
    block: std::vec::IntoIter<Sample>,
}

impl Stream {
    pub(super) fn new(playback: SharedPlayback) -> Self {
        Self { playback, block: Vec::new().into_iter() }
    }
}

impl Iterator for Stream {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        if self.block.as_slice().is_empty() {
            self.block = self.playback.lock().next_block()?.into_iter();
        }
        self.block.next()
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(CHANNELS).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
