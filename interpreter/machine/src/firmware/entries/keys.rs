//! The key manager's entries.

use super::{Context, Next};
use super::{Entry, entry, missing};
use crate::Machine;

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBB00, 0x1B5C, "KM INITIALISE", 0, |cx| cx.with(|m, _| m.initialise_keyboard())),
    entry(0xBB03, 0x1B98, "KM RESET", 0, |cx| cx.with(|m, _| m.keyboard.reset())),
    entry(0xBB06, 0x1BBF, "KM WAIT CHAR", 0, wait_char),
    entry(0xBB09, 0x1BC5, "KM READ CHAR", 0, |cx| cx.with(|m, _| _ = m.read_character())),
    entry(0xBB0C, 0x1BFA, "KM CHAR RETURN", 0, |cx| cx.with(|m, r| m.keyboard.put_back(r.a))),
    entry(0xBB0F, 0x1C46, "KM SET EXPAND", 0, missing),
    entry(0xBB12, 0x1CB3, "KM GET EXPAND", 0, missing),
    entry(0xBB15, 0x1C04, "KM EXP BUFFER", 0, missing),
    entry(0xBB18, 0x1CDB, "KM WAIT KEY", 0, wait_key),
    entry(0xBB1B, 0x1CE1, "KM READ KEY", 0, |cx| cx.with(|m, _| _ = m.read_key())),
    entry(0xBB1E, 0x1E45, "KM TEST KEY", 0, missing),
    entry(0xBB21, 0x1D38, "KM GET STATE", 0, missing),
    entry(0xBB24, 0x1DE5, "KM GET JOYSTICK", 0, missing),
    entry(0xBB27, 0x1ED8, "KM SET TRANSLATE", 0, missing),
    entry(0xBB2A, 0x1EC4, "KM GET TRANSLATE", 0, missing),
    entry(0xBB2D, 0x1EDD, "KM SET SHIFT", 0, missing),
    entry(0xBB30, 0x1EC9, "KM GET SHIFT", 0, missing),
    entry(0xBB33, 0x1EE2, "KM SET CONTROL", 0, missing),
    entry(0xBB36, 0x1ECE, "KM GET CONTROL", 0, missing),
    entry(0xBB39, 0x1E34, "KM SET REPEAT", 0, missing),
    entry(0xBB3C, 0x1E2F, "KM GET REPEAT", 0, missing),
    entry(0xBB3F, 0x1DF6, "KM SET DELAY", 0, missing),
    entry(0xBB42, 0x1DF2, "KM GET DELAY", 0, missing),
    entry(0xBB45, 0x1DFA, "KM ARM BREAK", 0, missing),
    entry(0xBB48, 0x1E0B, "KM DISARM BREAK", 0, |cx| cx.with(|m, _| m.keyboard.set_break_armed(false))),
    entry(0xBB4B, 0x1E19, "KM BREAK EVENT", 0, |cx| cx.with(|m, _| _ = m.keyboard.request_break())),
    entry(0xBD3A, 0x1D3C, "KM SET LOCKS", 0, missing),
    entry(0xBD3D, 0x1BFE, "KM FLUSH", 0, |cx| cx.with(|m, _| m.keyboard.clear_input())),
    entry(0xBD5E, 0x2C02, "TEXT INPUT", 0, missing),
    entry(0xBDEE, 0x1DB8, "KM TEST BREAK", 0, missing),
    entry(0xBDF4, 0x1D40, "KM SCAN KEYS", 0, missing),
];

fn wait_char(cx: &mut Context<'_>) -> Next {
    wait(cx, Machine::read_character)
}

fn wait_key(cx: &mut Context<'_>) -> Next {
    wait(cx, Machine::read_key)
}

fn wait(cx: &mut Context<'_>, read: fn(&mut Machine) -> Option<u8>) -> Next {
    let Some(code) = cx.machine.wait(read) else { return Next::WaitForKey };
    cx.regs.a = code;
    cx.regs.set_carry(true);
    Next::Return
}
