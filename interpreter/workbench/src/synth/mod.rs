//! The AY-3-8912 as the CPC wires it: clocked at 1 MHz, with A to the left and C to the right.

pub mod playback;

use locobas_machine::sound::RegisterWrite;
use psg::{ChipType, PSG};

pub const SAMPLE_RATE: u32 = 44_100;
pub const CHANNELS: u16 = 2;
const CLOCK_HZ: f64 = 1e6;
/// Narrower than the real socket's hard left and right, which is tiring in headphones.
const PANNING: [f64; 3] = [0.3, 0.5, 0.7];
/// Keeps three channels at full volume clear of clipping.
const GAIN: f64 = 0.55;
/// Frames of silence after which the chip's filters, which remove its DC level, have settled.
const SETTLING: u32 = 2048;
const VOLUMES: std::ops::Range<usize> = 8..11;

pub struct Synth {
    chip: PSG,
    registers: [u8; 14],
    frames_to_settle: u32,
}

impl Default for Synth {
    fn default() -> Self {
        let mut chip = PSG::new(CLOCK_HZ, SAMPLE_RATE).expect("the clock is slow enough for the sample rate");
        chip.set_chip_type(ChipType::AY);
        chip.set_mixer(0x3F);
        for (channel, balance) in (0..).zip(PANNING) {
            chip.channel_mut(channel).set_panning(balance, false);
        }
        Self { chip, registers: [0; 14], frames_to_settle: 0 }
    }
}

impl Synth {
    pub fn write(&mut self, RegisterWrite { register, value, .. }: RegisterWrite) {
        self.registers[usize::from(register)] = value;
        let pair = |low: u8| u16::from_le_bytes([0, 1].map(|half| self.registers[usize::from(low + half)]));
        // Periods go in whole: the model turns a period of 0 into 1, which would spoil the other half.
        match register {
            0..6 => self.chip.set_tone_period(register / 2, pair(register & !1)),
            11 | 12 => self.chip.set_envelope_period(pair(11)),
            _ => self.chip.set_register(register, value),
        }
    }

    pub fn is_silent(&self) -> bool {
        self.registers[VOLUMES] == [0; 3]
    }

    /// The next left and right samples. Silence costs almost nothing.
    pub fn frame(&mut self) -> [f32; 2] {
        self.frames_to_settle =
            if self.is_silent() { self.frames_to_settle.saturating_sub(1) } else { SETTLING };
        if self.frames_to_settle == 0 {
            return [0.0; 2];
        }
        <[f64; 2]>::from(self.chip.render()).map(|level| (level * GAIN) as f32)
    }
}

/// Whether a write turns a channel's volume up.
pub fn is_audible(write: &RegisterWrite) -> bool {
    VOLUMES.contains(&write.register.into()) && write.value != 0
}

pub fn to_pcm(sample: f32) -> i16 {
    (sample * f32::from(i16::MAX)) as i16
}
