//! The envelopes, as a CPC lays them out in RAM: a count, then three bytes for each section.

use super::{ENVELOPES, SECTIONS, ToneSection, VolumeSection};
use crate::Machine;
use crate::firmware::work_area::Mirror;

pub(crate) const ENVELOPE_BYTES: usize = 1 + 3 * SECTIONS;
/// The addresses of the two envelopes numbered 1.
pub(crate) const VOLUME_ENVELOPES: u16 = 0xB2B6;
pub(crate) const TONE_ENVELOPES: u16 = 0xB3A6;

const LENGTH: usize = (ENVELOPES - 1) * ENVELOPE_BYTES;

pub(crate) const MIRRORS: [Mirror; 2] = [
    Mirror { start: VOLUME_ENVELOPES, length: LENGTH, store: store_volumes, load: load_volumes },
    Mirror { start: TONE_ENVELOPES, length: LENGTH, store: store_tones, load: load_tones },
];

/// These mark the first byte of a hardware section, of an absolute section, and of an envelope that repeats.
const HARDWARE: u8 = 0x80;
const ABSOLUTE: u8 = 0xF0;
const REPEATS: u8 = 0x80;

fn store(block: &mut [u8], flags: u8, sections: impl ExactSizeIterator<Item = [u8; 3]>) {
    block[0] = flags | sections.len() as u8;
    block[1..].as_chunks_mut().0.iter_mut().zip(sections).for_each(|(place, section)| *place = section);
}

/// What SOUND AMPL ENVELOPE takes.
pub fn volume_block(sections: &[VolumeSection]) -> [u8; ENVELOPE_BYTES] {
    let mut block = [0; ENVELOPE_BYTES];
    store_volume(&mut block, sections);
    block
}

/// What SOUND TONE ENVELOPE takes.
pub fn tone_block(repeats: bool, sections: &[ToneSection]) -> [u8; ENVELOPE_BYTES] {
    let mut block = [0; ENVELOPE_BYTES];
    store_tone(&mut block, repeats, sections);
    block
}

fn sections(block: &[u8]) -> impl Iterator<Item = [u8; 3]> {
    block[1..].as_chunks().0.iter().copied().take((block[0] & !REPEATS).into())
}

fn store_volume(block: &mut [u8], sections: &[VolumeSection]) {
    let encode = |section: &VolumeSection| match *section {
        VolumeSection::Steps { count, size, pause } => [count, size.cast_unsigned(), pause],
        VolumeSection::Hardware { shape, period } => [HARDWARE | shape, period as u8, (period >> 8) as u8],
    };
    store(block, 0, sections.iter().map(encode));
}

fn store_volumes(machine: &Machine, bytes: &mut [u8]) {
    for (block, envelope) in bytes.chunks_mut(ENVELOPE_BYTES).zip(&machine.sound.volume_envelopes[1..]) {
        store_volume(block, envelope);
    }
}

fn load_volumes(machine: &mut Machine, bytes: &[u8]) {
    let decode = |section: [u8; 3]| match section {
        [count @ ..HARDWARE, size, pause] => VolumeSection::Steps { count, size: size.cast_signed(), pause },
        [shape, low, high] => {
            VolumeSection::Hardware { shape: shape & 15, period: u16::from_le_bytes([low, high]) }
        }
    };
    for (number, block) in (1..).zip(bytes.chunks(ENVELOPE_BYTES)) {
        let sections: Vec<_> = sections(block).map(decode).collect();
        machine.sound.define_volume_envelope(machine.clock.now(), number, &sections);
    }
}

fn store_tone(block: &mut [u8], repeats: bool, sections: &[ToneSection]) {
    let encode = |section: &ToneSection| match *section {
        ToneSection::Steps { count, size, pause } => [count, size.cast_unsigned(), pause],
        ToneSection::Absolute { period, pause } => [ABSOLUTE | (period >> 8) as u8, period as u8, pause],
    };
    store(block, if repeats { REPEATS } else { 0 }, sections.iter().map(encode));
}

fn store_tones(machine: &Machine, bytes: &mut [u8]) {
    for (block, envelope) in bytes.chunks_mut(ENVELOPE_BYTES).zip(&machine.sound.tone_envelopes[1..]) {
        store_tone(block, envelope.repeats, &envelope.sections);
    }
}

fn load_tones(machine: &mut Machine, bytes: &[u8]) {
    let decode = |section: [u8; 3]| match section {
        [count @ ..ABSOLUTE, size, pause] => ToneSection::Steps { count, size: size.cast_signed(), pause },
        [high, low, pause] => ToneSection::Absolute { period: u16::from_le_bytes([low, high & 15]), pause },
    };
    for (number, block) in (1..).zip(bytes.chunks(ENVELOPE_BYTES)) {
        let sections: Vec<_> = sections(block).map(decode).collect();
        machine.sound.define_tone_envelope(machine.clock.now(), number, block[0] & REPEATS != 0, &sections);
    }
}
