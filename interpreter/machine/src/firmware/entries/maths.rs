//! The maths pack's entries. The arithmetic is the language's, so the [`Bus`](crate::firmware::Bus) does the work.

use super::{Context, Entry, Next, entry, missing};

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBD61, 0x2F91, "MOVE REAL", 60, calculate),
    entry(0xBD64, 0x2F9F, "INTEGER TO REAL", 60, calculate),
    entry(0xBD67, 0x2FC8, "BINARY TO REAL", 60, calculate),
    entry(0xBD6A, 0x2FD9, "REAL TO INTEGER", 60, calculate),
    entry(0xBD6D, 0x3001, "REAL TO BINARY", 60, calculate),
    entry(0xBD70, 0x3014, "REAL FIX", 60, calculate),
    entry(0xBD73, 0x3055, "REAL INT", 60, calculate),
    entry(0xBD76, 0x305F, "REAL TO DECIMAL", 60, calculate),
    entry(0xBD79, 0x30C6, "REAL TIMES POWER OF TEN", 60, calculate),
    entry(0xBD7C, 0x34A2, "REAL ADDITION", 60, calculate),
    entry(0xBD7F, 0x3159, "REAL RND", 60, calculate),
    entry(0xBD82, 0x349E, "REAL REVERSE SUBTRACTION", 60, calculate),
    entry(0xBD85, 0x3577, "REAL MULTIPLICATION", 60, calculate),
    entry(0xBD88, 0x3604, "REAL DIVISION", 60, calculate),
    entry(0xBD8B, 0x3188, "REAL LAST RND", 60, calculate),
    entry(0xBD8E, 0x36DF, "REAL COMPARISON", 60, calculate),
    entry(0xBD91, 0x3731, "REAL UNARY MINUS", 60, calculate),
    entry(0xBD94, 0x3727, "REAL SIGNUM", 60, calculate),
    entry(0xBD97, 0x3345, "SET ANGLE MODE", 60, calculate),
    entry(0xBD9A, 0x2F73, "REAL PI", 60, calculate),
    entry(0xBD9D, 0x32AC, "REAL SQR", 60, calculate),
    entry(0xBDA0, 0x32AF, "REAL POWER", 60, calculate),
    entry(0xBDA3, 0x31B6, "REAL LOG", 60, calculate),
    entry(0xBDA6, 0x31B1, "REAL LOG 10", 60, calculate),
    entry(0xBDA9, 0x322F, "REAL EXP", 60, calculate),
    entry(0xBDAC, 0x3353, "REAL SINE", 60, calculate),
    entry(0xBDAF, 0x3349, "REAL COSINE", 60, calculate),
    entry(0xBDB2, 0x33C8, "REAL TANGENT", 60, calculate),
    entry(0xBDB5, 0x33D8, "REAL ARCTANGENT", 60, calculate),
    entry(0xBDB8, 0x2FD1, "FIVE BYTES TO REAL", 60, calculate),
    entry(0xBDBB, 0x3136, "RND INITIALISE", 60, calculate),
    entry(0xBDBE, 0x3143, "RND SEED", 60, calculate),
];

/// The reals are at HL and DE. Only bytes that change are written back, since not every routine takes both.
fn calculate(cx: &mut Context<'_>) -> Next {
    let addresses = [cx.regs.hl(), cx.regs.de()];
    let before = addresses.map(|address| [0, 1, 2, 3, 4].map(|offset| cx.read(address.wrapping_add(offset))));
    let mut reals = before;
    let Some(cost) = cx.entry.address.and_then(|entry| cx.bus.calculate(entry, &mut cx.regs, &mut reals))
    else {
        return missing(cx);
    };
    cx.machine.clock.charge(cost);
    for ((address, before), after) in addresses.into_iter().zip(before).zip(reals) {
        if after != before {
            cx.write_bytes(address, &after);
        }
    }
    Next::Return
}
