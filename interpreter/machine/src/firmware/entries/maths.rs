//! The maths pack's entries.

use super::{Context, Next};
use super::{Entry, entry, missing};

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBD61, 0x2F91, "MOVE REAL", 0, calculate),
    entry(0xBD64, 0x2F9F, "INTEGER TO REAL", 0, calculate),
    entry(0xBD67, 0x2FC8, "BINARY TO REAL", 0, calculate),
    entry(0xBD6A, 0x2FD9, "REAL TO INTEGER", 0, calculate),
    entry(0xBD6D, 0x3001, "REAL TO BINARY", 0, calculate),
    entry(0xBD70, 0x3014, "REAL FIX", 0, calculate),
    entry(0xBD73, 0x3055, "REAL INT", 0, calculate),
    entry(0xBD76, 0x305F, "REAL TO DECIMAL", 0, calculate),
    entry(0xBD79, 0x30C6, "REAL TIMES POWER OF TEN", 0, calculate),
    entry(0xBD7C, 0x34A2, "REAL ADDITION", 0, calculate),
    entry(0xBD7F, 0x3159, "REAL RND", 0, calculate),
    entry(0xBD82, 0x349E, "REAL REVERSE SUBTRACTION", 0, calculate),
    entry(0xBD85, 0x3577, "REAL MULTIPLICATION", 0, calculate),
    entry(0xBD88, 0x3604, "REAL DIVISION", 0, calculate),
    entry(0xBD8B, 0x3188, "REAL LAST RND", 0, calculate),
    entry(0xBD8E, 0x36DF, "REAL COMPARISON", 0, calculate),
    entry(0xBD91, 0x3731, "REAL UNARY MINUS", 0, calculate),
    entry(0xBD94, 0x3727, "REAL SIGNUM", 0, calculate),
    entry(0xBD97, 0x3345, "SET ANGLE MODE", 0, calculate),
    entry(0xBD9A, 0x2F73, "REAL PI", 0, calculate),
    entry(0xBD9D, 0x32AC, "REAL SQR", 0, calculate),
    entry(0xBDA0, 0x32AF, "REAL POWER", 0, calculate),
    entry(0xBDA3, 0x31B6, "REAL LOG", 0, calculate),
    entry(0xBDA6, 0x31B1, "REAL LOG 10", 0, calculate),
    entry(0xBDA9, 0x322F, "REAL EXP", 0, calculate),
    entry(0xBDAC, 0x3353, "REAL SINE", 0, calculate),
    entry(0xBDAF, 0x3349, "REAL COSINE", 0, calculate),
    entry(0xBDB2, 0x33C8, "REAL TANGENT", 0, calculate),
    entry(0xBDB5, 0x33D8, "REAL ARCTANGENT", 0, calculate),
    entry(0xBDB8, 0x2FD1, "FIVE BYTES TO REAL", 0, calculate),
    entry(0xBDBB, 0x3136, "RND INITIALISE", 0, calculate),
    entry(0xBDBE, 0x3143, "RND SEED", 0, calculate),
];

fn calculate(cx: &mut Context<'_>) -> Next {
    let is_done = cx.entry.address.is_some_and(|entry| cx.bus.calculate(entry, &mut cx.regs, cx.machine));
    if is_done { Next::Return } else { missing(cx) }
}
