//! The registers of the AY-3-8912, and the record of what was written to them.

mod log;

pub use log::Change;
use log::{Log, Voice};

use crate::Micros;

const NOISE: usize = 6;
const MIXER: usize = 7;
const VOLUME: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const ENVELOPE_SHAPE: usize = 13;
/// The volume that stands for the chip's envelope generator.
pub(crate) const HARDWARE_VOLUME: u8 = 16;
/// The bits that each register has.
const REGISTER_BITS: [u8; 14] = [255, 15, 255, 15, 255, 15, 31, 255, 31, 31, 31, 255, 255, 15];
/// The most writes kept for a host that does not take them.
const WRITE_LIMIT: usize = 1 << 16;

/// A write to one of the sound chip's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct RegisterWrite {
    /// The machine time.
    pub at: Micros,
    /// 0-13.
    pub register: u8,
    /// The register's new contents.
    pub value: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Chip {
    time: Micros,
    registers: [u8; 14],
    /// `None` once too many have piled up.
    writes: Option<Vec<RegisterWrite>>,
    log: Log,
}

impl Default for Chip {
    fn default() -> Self {
        let mut registers = [0; 14];
        registers[MIXER] = 0x3F;
        // A listener may have heard another chip before the machine was reset.
        Self { time: 0, registers, writes: Some(setting_all(registers, 0)), log: Log::default() }
    }
}

impl Chip {
    pub fn time(&self) -> Micros {
        self.time
    }

    pub fn set_time(&mut self, time: Micros) {
        self.time = self.time.max(time);
    }

    pub fn set_period(&mut self, channel: usize, period: u16) {
        self.write_pair(2 * channel, period & 0xFFF);
        self.note_change(channel);
    }

    pub fn set_volume(&mut self, channel: usize, volume: u8) {
        self.write(VOLUME + channel, volume);
        self.note_change(channel);
    }

    /// There is one noise generator for all three channels.
    pub fn set_noise(&mut self, period: u8) {
        self.write(NOISE, period & 31);
        (0..3).for_each(|channel| self.note_change(channel));
    }

    /// Connects a channel to its tone and to the noise. With neither, its volume drops to 0.
    pub fn mix(&mut self, channel: usize, tone: bool, noise: bool) {
        let off = u8::from(!tone) | u8::from(!noise) << 3;
        if !tone && !noise {
            self.write(VOLUME + channel, 0);
        }
        self.write(MIXER, self.registers[MIXER] & !(0b1001 << channel) | off << channel);
        self.note_change(channel);
    }

    pub fn start_envelope(&mut self, shape: u8, period: u16) {
        self.write_pair(ENVELOPE_PERIOD, period);
        self.write(ENVELOPE_SHAPE, shape & 15);
    }

    pub fn register(&self, register: u8) -> Option<u8> {
        self.registers.get(usize::from(register)).copied()
    }

    /// A write by a program. Registers 14 and 15 are ports, and make no sound.
    pub fn set_register(&mut self, register: u8, value: u8) {
        if let Some(bits) = REGISTER_BITS.get(usize::from(register)) {
            self.write(register.into(), value & bits);
            (0..3).for_each(|channel| self.note_change(channel));
        }
    }

    /// Makes the next writes that are taken set every register.
    pub fn repeat_registers(&mut self) {
        self.writes = None;
    }

    pub fn take_writes(&mut self) -> Vec<RegisterWrite> {
        self.writes.replace(Vec::new()).unwrap_or_else(|| setting_all(self.registers, self.time))
    }

    pub fn changes(&self) -> &[Change] {
        self.log.changes()
    }

    /// Whether nothing that happens now will be recorded.
    pub fn is_unobserved(&self) -> bool {
        self.writes.is_none() && self.log.is_full()
    }

    fn write_pair(&mut self, register: usize, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.write(register, low);
        self.write(register + 1, high);
    }

    fn write(&mut self, register: usize, value: u8) {
        // Writing the shape restarts the envelope, so it counts even when it changes nothing.
        if std::mem::replace(&mut self.registers[register], value) == value && register != ENVELOPE_SHAPE {
            return;
        }
        self.writes.take_if(|writes| writes.len() == WRITE_LIMIT);
        if let Some(writes) = &mut self.writes {
            writes.push(RegisterWrite { at: self.time, register: register as u8, value });
        }
    }

    fn note_change(&mut self, channel: usize) {
        let on = |bit: usize| self.registers[MIXER] >> (bit + channel) & 1 == 0;
        let (tone, noise, volume) = (on(0), on(3), self.registers[VOLUME + channel]);
        let mut voice = Voice::default();
        if volume != 0 && (tone || noise) {
            let period = u16::from_le_bytes([self.registers[2 * channel], self.registers[2 * channel + 1]]);
            voice = (if tone { period } else { 0 }, volume, if noise { self.registers[NOISE] } else { 0 });
        }
        self.log.record(self.time, channel, voice);
    }
}

fn setting_all(registers: [u8; 14], at: Micros) -> Vec<RegisterWrite> {
    (0..).zip(registers).map(|(register, value)| RegisterWrite { at, register, value }).collect()
}
