//! The sound chip's writes as a live stream of samples, for a host's loudspeaker.
//!
//! The chip renders without a break at the device's own rate, so pitch is exact and nothing clicks.
//! Only the *timing of the writes* is steered: a cursor in machine time trails the machine by a
//! short delay, and runs a little fast or slow to stay there.

use std::collections::VecDeque;

use locobas_machine::Micros;
use locobas_machine::sound::RegisterWrite;

use super::{CHANNELS, SAMPLE_RATE, Synth};

/// How far the cursor trails. This is enough to bridge a frame of the host and a buffer of the device.
const DELAY: Micros = 60_000;
/// When it is further behind than this, the cursor skips even through a sound.
const LONGEST_DELAY: Micros = 500_000;
/// The length of a block of samples. Its frames take a whole number of microseconds.
pub const BLOCK: Micros = 10_000;
const BLOCK_FRAMES: u64 = SAMPLE_RATE as u64 * BLOCK / 1_000_000;
/// The samples in a block, for both channels.
pub const BLOCK_SAMPLES: usize = BLOCK_FRAMES as usize * CHANNELS as usize;
/// The cursor corrects this fraction of its error in a block, up to a limit too small to hear.
const STEERING: i64 = 100;
const STEERING_LIMIT: i64 = BLOCK as i64 / 50;
/// The sound of a machine that has stopped fades away after so many blocks.
const BLOCKS_BEFORE_FADING: u32 = 30;
const FADE: f32 = 1.0 / BLOCK_FRAMES as f32;
/// The most writes that wait for a device that has stopped taking samples.
const BACKLOG: usize = 1 << 16;

/// What the machine has played, on its way to a device.
pub struct Playback {
    writes: VecDeque<RegisterWrite>,
    /// The machine time up to which the writes are known.
    now: Micros,
    is_closed: bool,
    synth: Synth,
    cursor: Micros,
    stalled_blocks: u32,
    gain: f32,
}

impl Default for Playback {
    fn default() -> Self {
        let (writes, synth) = (VecDeque::new(), Synth::default());
        Self { writes, now: 0, is_closed: false, synth, cursor: 0, stalled_blocks: 0, gain: 1.0 }
    }
}

impl Playback {
    /// Takes the chip's writes up to machine time `now`. Call it about once a frame, even with none.
    pub fn push(&mut self, writes: &[RegisterWrite], now: Micros) {
        if now < self.now || self.writes.len() > BACKLOG {
            self.forget_history();
        }
        self.writes.extend(writes);
        self.now = now;
    }

    /// Keeps only each register's last value, and makes that due at once.
    pub fn forget_history(&mut self) {
        let mut latest = [None; 14];
        for write in self.writes.drain(..) {
            latest[usize::from(write.register)] = Some(RegisterWrite { at: 0, ..write });
        }
        self.writes.extend(latest.into_iter().flatten());
    }

    /// Says that no more writes are coming.
    pub fn close(&mut self) {
        self.is_closed = true;
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Renders the next [`BLOCK`], left and right in turn. Returns `None` once it is closed and all has been played.
    pub fn next_block(&mut self) -> Option<Vec<f32>> {
        let start = self.move_cursor()?;
        let fade = if self.stalled_blocks < BLOCKS_BEFORE_FADING { FADE } else { -FADE };
        let mut samples = Vec::with_capacity(BLOCK_SAMPLES);
        for frame in 1..=BLOCK_FRAMES {
            self.write_until(start + (self.cursor - start) * frame / BLOCK_FRAMES);
            self.gain = (self.gain + fade).clamp(0.0, 1.0);
            samples.extend(self.synth.frame().map(|sample| sample * self.gain));
        }
        Some(samples)
    }

    /// Moves the cursor on by a block, and returns the time at which that block starts.
    fn move_cursor(&mut self) -> Option<Micros> {
        let target = self.now.saturating_sub(DELAY);
        let mut start = self.cursor;
        if start > self.now || self.now - start > LONGEST_DELAY {
            start = target;
        } else if self.synth.is_silent() {
            // Nobody hears a skip through silence.
            start = start.max(self.writes.front().map_or(target, |write| write.at.min(target)));
        }
        let correction = ((target as i64 - start as i64) / STEERING).clamp(-STEERING_LIMIT, STEERING_LIMIT);
        self.cursor = self.now.min((start + BLOCK).saturating_add_signed(correction));
        self.stalled_blocks = if self.cursor == start { self.stalled_blocks.saturating_add(1) } else { 0 };
        if self.is_closed && self.stalled_blocks > 0 {
            self.stalled_blocks = BLOCKS_BEFORE_FADING;
            return (self.gain > 0.0).then_some(start);
        }
        Some(start)
    }

    fn write_until(&mut self, time: Micros) {
        while let Some(write) = self.writes.pop_front_if(|write| write.at <= time) {
            self.synth.write(write);
        }
    }
}

#[cfg(test)]
mod tests {
    use locobas_machine::FRAME;
    use locobas_machine::sound::{Note, Sound};

    use super::*;

    /// A machine that plays one long note into a playback.
    struct Rig {
        sound: Sound,
        now: Micros,
        playback: Playback,
    }

    impl Rig {
        fn new() -> Self {
            let mut sound = Sound::default();
            assert!(sound.queue(0, Note { status: 2, period: 256, duration: i16::MAX, ..Note::default() }));
            Self { sound, now: 0, playback: Playback::default() }
        }

        fn run_frame(&mut self) {
            self.now += FRAME;
            self.sound.advance(self.now);
            self.playback.push(&self.sound.take_writes(), self.now);
        }

        fn loudest(&mut self, blocks: usize) -> f32 {
            (0..blocks).filter_map(|_| self.playback.next_block()).flatten().fold(0.0, f32::max)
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
                rig.playback.move_cursor().unwrap();
                rig.playback.write_until(rig.playback.cursor);
            }
            assert!((30_000..80_000).contains(&(rig.now - rig.playback.cursor)));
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
        rig.playback.close();
        assert!(rig.loudest(10) > 0.05);
        assert_eq!(rig.playback.next_block(), None);
    }
}
