//! The sound chip as a live rodio source.
//!
//! The chip renders without a break at the device's own rate, so pitch is exact and nothing clicks.
//! Only the *timing of the writes* is steered: a cursor in machine time trails the machine by a
//! short delay, and runs a little fast or slow to stay there.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use locobas_machine::Micros;
use locobas_machine::sound::RegisterWrite;
use locobas_workbench::synth::{CHANNELS, SAMPLE_RATE, Synth};
use rodio::{ChannelCount, Sample, SampleRate, Source};

/// How far the cursor trails: enough to bridge a frame of the host and a buffer of the device.
const DELAY: Micros = 60_000;
/// Further behind than this, the cursor skips even through a sound.
const LONGEST_DELAY: Micros = 500_000;
/// A block is the time between looks at the feed. Its frames take a whole number of microseconds.
const BLOCK: Micros = 10_000;
const BLOCK_FRAMES: u64 = SAMPLE_RATE as u64 * BLOCK / 1_000_000;
/// The cursor corrects this fraction of its error in a block, up to a limit too small to hear.
const STEERING: i64 = 100;
const STEERING_LIMIT: i64 = BLOCK as i64 / 50;
/// Blocks after which the sound of a machine that has stopped fades away.
const MOST_STALLED_BLOCKS: u32 = 30;
const FADE: f32 = 1.0 / BLOCK_FRAMES as f32;
/// The most writes that wait for a device that has stopped taking samples.
const BACKLOG: usize = 1 << 16;

/// What the machine has played, on its way to the audio thread.
#[derive(Default)]
pub(super) struct Feed {
    writes: VecDeque<RegisterWrite>,
    now: Micros,
    /// No more is coming.
    pub closed: bool,
}

impl Feed {
    pub fn lock(feed: &Mutex<Self>) -> MutexGuard<'_, Self> {
        feed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn push(&mut self, writes: &[RegisterWrite], now: Micros) {
        if now < self.now || self.writes.len() > BACKLOG {
            self.forget_history();
        }
        self.writes.extend(writes);
        self.now = now;
    }

    /// Keeps only each register's last value, due at once.
    pub fn forget_history(&mut self) {
        let mut latest = [None; 14];
        for write in self.writes.drain(..) {
            latest[usize::from(write.register)] = Some(RegisterWrite { at: 0, ..write });
        }
        self.writes.extend(latest.into_iter().flatten());
    }
}

pub(super) struct Stream {
    feed: Arc<Mutex<Feed>>,
    synth: Synth,
    cursor: Micros,
    stalled_blocks: u32,
    gain: f32,
    samples: VecDeque<Sample>,
}

impl Stream {
    pub fn new(feed: Arc<Mutex<Feed>>) -> Self {
        Self {
            feed,
            synth: Synth::default(),
            cursor: 0,
            stalled_blocks: 0,
            gain: 1.0,
            samples: VecDeque::new(),
        }
    }

    /// Moves the cursor on by a block. Gives where the block starts, and its writes.
    fn next_block(&mut self) -> Option<(Micros, Vec<RegisterWrite>)> {
        let mut feed = Feed::lock(&self.feed);
        let target = feed.now.saturating_sub(DELAY);
        let mut start = self.cursor;
        if start > feed.now || feed.now - start > LONGEST_DELAY {
            start = target;
        } else if self.synth.is_silent() {
            // Nobody hears a skip through silence.
            start = start.max(feed.writes.front().map_or(target, |write| write.at.min(target)));
        }
        let correction = ((target as i64 - start as i64) / STEERING).clamp(-STEERING_LIMIT, STEERING_LIMIT);
        self.cursor = feed.now.min((start + BLOCK).saturating_add_signed(correction));
        self.stalled_blocks = if self.cursor == start { self.stalled_blocks.saturating_add(1) } else { 0 };
        if feed.closed && self.stalled_blocks > 0 && self.gain == 0.0 {
            return None;
        }
        if feed.closed && self.stalled_blocks > 0 {
            self.stalled_blocks = MOST_STALLED_BLOCKS;
        }
        let due = feed.writes.iter().take_while(|write| write.at <= self.cursor).count();
        Some((start, feed.writes.drain(..due).collect()))
    }

    fn render_block(&mut self) -> Option<()> {
        let (start, writes) = self.next_block()?;
        let mut writes = writes.into_iter().peekable();
        let fade = if self.stalled_blocks < MOST_STALLED_BLOCKS { FADE } else { -FADE };
        for frame in 1..=BLOCK_FRAMES {
            let time = start + (self.cursor - start) * frame / BLOCK_FRAMES;
            while let Some(write) = writes.next_if(|write| write.at <= time) {
                self.synth.write(write);
            }
            self.gain = (self.gain + fade).clamp(0.0, 1.0);
            self.samples.extend(self.synth.frame().map(|sample| sample * self.gain));
        }
        Some(())
    }
}

impl Iterator for Stream {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        if self.samples.is_empty() {
            self.render_block()?;
        }
        self.samples.pop_front()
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

#[cfg(test)]
mod tests {
    use locobas_machine::FRAME;
    use locobas_machine::sound::{Note, Sound};

    use super::*;

    /// A machine that plays one long note into a stream.
    struct Rig {
        sound: Sound,
        now: Micros,
        stream: Stream,
    }

    impl Rig {
        fn new() -> Self {
            let mut sound = Sound::default();
            assert!(sound.queue(0, Note { status: 2, period: 256, duration: i16::MAX, ..Note::default() }));
            Self { sound, now: 0, stream: Stream::new(Arc::default()) }
        }

        fn run_frame(&mut self) {
            self.now += FRAME;
            self.sound.advance(self.now);
            Feed::lock(&self.stream.feed).push(&self.sound.take_writes(), self.now);
        }

        fn loudest(&mut self, blocks: usize) -> f32 {
            self.stream.by_ref().take(blocks * 2 * BLOCK_FRAMES as usize).fold(0.0, f32::max)
        }
    }

    #[test]
    fn the_delay_holds_when_the_device_is_fast_or_slow() {
        for device_block in [9_950, 10_050] {
            let mut rig = Rig::new();
            for block in 0..20_000 {
                while rig.now < block * device_block {
                    rig.run_frame();
                }
                rig.stream
                    .next_block()
                    .unwrap()
                    .1
                    .into_iter()
                    .for_each(|write| rig.stream.synth.write(write));
            }
            assert!((30_000..80_000).contains(&(rig.now - rig.stream.cursor)));
        }
    }

    #[test]
    fn a_stopped_machine_falls_silent_until_it_runs_again() {
        let mut rig = Rig::new();
        rig.run_frame();
        assert!(rig.loudest(10) > 0.05);
        rig.loudest(30);
        assert_eq!(rig.loudest(5), 0.0);
        rig.run_frame();
        assert!(rig.loudest(5) > 0.05);
    }

    #[test]
    fn a_closed_stream_plays_what_it_has_and_ends() {
        let mut rig = Rig::new();
        rig.run_frame();
        Feed::lock(&rig.stream.feed).closed = true;
        assert!(rig.loudest(10) > 0.05);
        assert_eq!(rig.stream.next(), None);
    }
}
