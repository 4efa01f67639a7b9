//! The cassette manager's entries.

use super::{Entry, entry, missing};

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBC65, 0x24BC, "CAS INITIALISE", 0, missing),
    entry(0xBC68, 0x24CE, "CAS SET SPEED", 0, missing),
    entry(0xBC6B, 0x24E1, "CAS NOISY", 0, missing),
    entry(0xBC6E, 0x2BBB, "CAS START MOTOR", 0, missing),
    entry(0xBC71, 0x2BBF, "CAS STOP MOTOR", 0, missing),
    entry(0xBC74, 0x2BC1, "CAS RESTORE MOTOR", 0, missing),
    entry(0xBC77, 0x24E5, "CAS IN OPEN", 0, missing),
    entry(0xBC7A, 0x2550, "CAS IN CLOSE", 0, |cx| cx.with(|m, _| m.files.close_input())),
    entry(0xBC7D, 0x2557, "CAS IN ABANDON", 0, |cx| cx.with(|m, _| m.files.close_input())),
    entry(0xBC80, 0x25A0, "CAS IN CHAR", 0, missing),
    entry(0xBC83, 0x2618, "CAS IN DIRECT", 0, missing),
    entry(0xBC86, 0x2607, "CAS RETURN", 0, missing),
    entry(0xBC89, 0x2603, "CAS TEST EOF", 0, missing),
    entry(0xBC8C, 0x24FE, "CAS OUT OPEN", 0, missing),
    entry(0xBC8F, 0x257F, "CAS OUT CLOSE", 0, missing),
    entry(0xBC92, 0x2599, "CAS OUT ABANDON", 0, missing),
    entry(0xBC95, 0x25C6, "CAS OUT CHAR", 0, missing),
    entry(0xBC98, 0x2653, "CAS OUT DIRECT", 0, missing),
    entry(0xBC9B, 0x2692, "CAS CATALOG", 0, missing),
    entry(0xBC9E, 0x29AF, "CAS WRITE", 0, missing),
    entry(0xBCA1, 0x29A6, "CAS READ", 0, missing),
    entry(0xBCA4, 0x29C1, "CAS CHECK", 0, missing),
];
