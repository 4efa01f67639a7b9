//! The sound manager's entries.

use super::{Entry, entry, missing};

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBCA7, 0x1FE9, "SOUND RESET", 0, |cx| cx.with(|m, _| m.sound.reset(m.clock.now()))),
    entry(0xBCAA, 0x2114, "SOUND QUEUE", 0, missing),
    entry(0xBCAD, 0x21CE, "SOUND CHECK", 0, missing),
    entry(0xBCB0, 0x21EB, "SOUND ARM EVENT", 0, missing),
    entry(0xBCB3, 0x21AC, "SOUND RELEASE", 0, |cx| cx.with(|m, r| m.sound.release(m.clock.now(), r.a))),
    entry(0xBCB6, 0x2050, "SOUND HOLD", 0, |cx| cx.with(|m, _| m.sound.hold(m.clock.now()))),
    entry(0xBCB9, 0x206B, "SOUND CONTINUE", 0, |cx| cx.with(|m, _| m.sound.resume(m.clock.now()))),
    entry(0xBCBC, 0x2495, "SOUND AMPL ENVELOPE", 0, missing),
    entry(0xBCBF, 0x249A, "SOUND TONE ENVELOPE", 0, missing),
    entry(0xBCC2, 0x24A6, "SOUND A ADDRESS", 0, missing),
    entry(0xBCC5, 0x24AB, "SOUND T ADDRESS", 0, missing),
];
