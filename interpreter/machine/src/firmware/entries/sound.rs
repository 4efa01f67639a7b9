//! The sound manager's entries.

use super::{Context, Entry, Next, entry};
use crate::firmware::Registers;
use crate::firmware::sound::{Channel, ENVELOPE_BYTES, Note, TONE_ENVELOPES, VOLUME_ENVELOPES};

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBCA7, 0x1FE9, "SOUND RESET", 2110, |cx| cx.with(|m, _| m.sound.reset(m.clock.now()))),
    entry(0xBCAA, 0x2114, "SOUND QUEUE", 250, queue),
    entry(0xBCAD, 0x21CE, "SOUND CHECK", 120, check),
    entry(0xBCB0, 0x21EB, "SOUND ARM EVENT", 90, arm_event),
    entry(0xBCB3, 0x21AC, "SOUND RELEASE", 160, |cx| cx.with(|m, r| m.sound.release(m.clock.now(), r.a))),
    entry(0xBCB6, 0x2050, "SOUND HOLD", 105, hold),
    entry(0xBCB9, 0x206B, "SOUND CONTINUE", 100, |cx| cx.with(|m, _| m.sound.resume(m.clock.now()))),
    entry(0xBCBC, 0x2495, "SOUND AMPL ENVELOPE", 210, |cx| define_envelope(cx, VOLUME_ENVELOPES)),
    entry(0xBCBF, 0x249A, "SOUND TONE ENVELOPE", 220, |cx| define_envelope(cx, TONE_ENVELOPES)),
    entry(0xBCC2, 0x24A6, "SOUND A ADDRESS", 115, |cx| cx.with(|_, r| find_envelope(r, VOLUME_ENVELOPES))),
    entry(0xBCC5, 0x24AB, "SOUND T ADDRESS", 105, |cx| cx.with(|_, r| find_envelope(r, TONE_ENVELOPES))),
];

/// HL points at the note's nine bytes. The carry is clear if a queue was full.
fn queue(cx: &mut Context<'_>) -> Next {
    let bytes = cx.read_bytes(cx.regs.hl(), 9);
    let note = Note {
        status: bytes[0],
        volume_envelope: bytes[1] & 15,
        tone_envelope: bytes[2] & 15,
        period: u16::from_le_bytes([bytes[3], bytes[4] & 15]),
        noise: bytes[5] & 31,
        volume: bytes[6] & 15,
        duration: i16::from_le_bytes([bytes[7], bytes[8]]),
    };
    cx.with(|machine, regs| regs.set_carry(machine.sound.queue(machine.clock.now(), note)))
}

/// The channel of the lowest bit that is set.
fn channel(bits: u8) -> Option<Channel> {
    Channel::ALL.get(bits.trailing_zeros() as usize).copied()
}

fn check(cx: &mut Context<'_>) -> Next {
    cx.with(|machine, regs| {
        regs.a = channel(regs.a).map_or(0, |channel| machine.sound.check(machine.clock.now(), channel))
    })
}

/// HL is the event block to kick when channel A's queue has room.
fn arm_event(cx: &mut Context<'_>) -> Next {
    if let Some(channel) = channel(cx.regs.a) {
        cx.machine.sound.arm_with(cx.machine.clock.now(), channel, Some(cx.regs.hl()));
    }
    Next::Return
}

/// The carry says whether anything was playing.
fn hold(cx: &mut Context<'_>) -> Next {
    let now = cx.machine.clock.now();
    cx.regs.set_carry(cx.machine.sound.is_playing(now));
    cx.with(|machine, _| machine.sound.hold(now))
}

/// Gives the address and the size of envelope A in HL and BC. The carry is clear unless A is from 1 to 15.
fn find_envelope(regs: &mut Registers, first: u16) {
    regs.set_carry((1..=15).contains(&regs.a));
    if regs.carry() {
        regs.set_hl(first + u16::from(regs.a - 1) * ENVELOPE_BYTES as u16);
        regs.set_bc(ENVELOPE_BYTES as u16);
    }
}

/// Copies the envelope at HL into the work area, from where the sound manager takes it.
fn define_envelope(cx: &mut Context<'_>, first: u16) -> Next {
    let mut place = cx.regs;
    find_envelope(&mut place, first);
    if place.carry() {
        let bytes = cx.read_bytes(cx.regs.hl(), place.bc());
        cx.write_bytes(place.hl(), &bytes);
        cx.regs.set_hl(cx.regs.hl().wrapping_add(place.bc()));
    }
    cx.with(|_, regs| regs.set_carry(place.carry()))
}
