//! The key manager's entries, and the line editor's.

use super::{Context, Entry, Next, entry};
use crate::Machine;
use crate::firmware::Registers;
use crate::firmware::editor::{Edited, LineEditor};
use crate::firmware::indirections::{KM_SCAN_KEYS, KM_TEST_BREAK};
use crate::firmware::kernel::SYNCHRONOUS_LIST;
use crate::firmware::keyboard::Modifier::{Control, Plain, Shift};
use crate::firmware::keyboard::{BreakEvent, CAPS_LOCK_ADDRESS, ESCAPE, ESCAPE_KEY, SHIFT_LOCK_ADDRESS};

/// The event block that KM ARM BREAK sets up, and its class: express and synchronous.
pub(super) const BREAK_EVENT_BLOCK: u16 = 0xB657;
const BREAK_EVENT_CLASS: u8 = 0x40;

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBB00, 0x1B5C, "KM INITIALISE", 2475, |cx| cx.with(|m, _| m.initialise_keyboard())),
    entry(0xBB03, 0x1B98, "KM RESET", 705, |cx| cx.with(|m, _| m.reset_keyboard())),
    entry(0xBB06, 0x1BBF, "KM WAIT CHAR", 0, |cx| wait(cx, Machine::read_character)),
    entry(0xBB09, 0x1BC5, "KM READ CHAR", 0, read_char),
    entry(0xBB0C, 0x1BFA, "KM CHAR RETURN", 90, |cx| cx.with(|m, r| m.keyboard.put_back(r.a))),
    entry(0xBB0F, 0x1C46, "KM SET EXPAND", 370, set_expand),
    entry(0xBB12, 0x1CB3, "KM GET EXPAND", 160, get_expand),
    entry(0xBB15, 0x1C04, "KM EXP BUFFER", 485, |cx| cx.with(|m, r| r.set_carry(m.keyboard.resize_expansions(r.hl())))),
    entry(0xBB18, 0x1CDB, "KM WAIT KEY", 130, |cx| wait(cx, Machine::read_key)),
    entry(0xBB1B, 0x1CE1, "KM READ KEY", 120, |cx| cx.with(|m, r| r.report(m.read_key()))),
    entry(0xBB1E, 0x1E45, "KM TEST KEY", 150, test_key),
    entry(0xBB21, 0x1D38, "KM GET STATE", 90, |cx| cx.with(|m, r| r.set_hl(m.ram.word(SHIFT_LOCK_ADDRESS)))),
    entry(0xBB24, 0x1DE5, "KM GET JOYSTICK", 105, get_joystick),
    entry(0xBB27, 0x1ED8, "KM SET TRANSLATE", 105, |cx| cx.with(|m, r| m.keyboard.set_code(r.a, Plain, r.b))),
    entry(0xBB2A, 0x1EC4, "KM GET TRANSLATE", 100, |cx| cx.with(|m, r| r.a = m.keyboard.code(r.a, Plain))),
    entry(0xBB2D, 0x1EDD, "KM SET SHIFT", 105, |cx| cx.with(|m, r| m.keyboard.set_code(r.a, Shift, r.b))),
    entry(0xBB30, 0x1EC9, "KM GET SHIFT", 105, |cx| cx.with(|m, r| r.a = m.keyboard.code(r.a, Shift))),
    entry(0xBB33, 0x1EE2, "KM SET CONTROL", 115, |cx| cx.with(|m, r| m.keyboard.set_code(r.a, Control, r.b))),
    entry(0xBB36, 0x1ECE, "KM GET CONTROL", 100, |cx| cx.with(|m, r| r.a = m.keyboard.code(r.a, Control))),
    entry(0xBB39, 0x1E34, "KM SET REPEAT", 150, |cx| cx.with(|m, r| m.keyboard.set_repeats(r.a, r.b != 0))),
    entry(0xBB3C, 0x1E2F, "KM GET REPEAT", 145, |cx| cx.with(|m, r| report_key(r, m.keyboard.repeats(r.a)))),
    entry(0xBB3F, 0x1DF6, "KM SET DELAY", 90, |cx| cx.with(|m, r| m.keyboard.set_repeat_speed(r.h, r.l))),
    entry(0xBB42, 0x1DF2, "KM GET DELAY", 90, |cx| cx.with(|m, r| [r.h, r.l] = m.keyboard.repeat_speed())),
    entry(0xBB45, 0x1DFA, "KM ARM BREAK", 200, arm_break),
    entry(0xBB48, 0x1E0B, "KM DISARM BREAK", 165, disarm_break),
    entry(0xBB4B, 0x1E19, "KM BREAK EVENT", 90, |cx| cx.with(|m, _| _ = m.keyboard.request_break())),
    entry(0xBD3A, 0x1D3C, "KM SET LOCKS", 90, set_locks),
    entry(0xBD3D, 0x1BFE, "KM FLUSH", 165, |cx| cx.with(|m, _| m.keyboard.clear_input())),
    entry(0xBD5E, 0x2C02, "TEXT INPUT", 90, text_input),
    entry(0xBDEE, 0x1DB8, "KM TEST BREAK", 90, test_break),
    entry(0xBDF4, 0x1D40, "KM SCAN KEYS", 90, |cx| cx.with(|m, _| m.scan_keys())),
];

impl Machine {
    /// Empties the key buffer, and restores the expansions and the pack's indirections.
    pub(crate) fn reset_keyboard(&mut self) {
        self.keyboard.reset();
        self.restore_entries(KM_TEST_BREAK..=KM_TEST_BREAK);
        self.restore_entries(KM_SCAN_KEYS..=KM_SCAN_KEYS);
    }
}

fn wait(cx: &mut Context<'_>, read: fn(&mut Machine) -> Option<u8>) -> Next {
    let Some(code) = cx.machine.wait(read) else { return Next::WaitForKey };
    cx.with(|_, regs| regs.report(Some(code)))
}

/// With no character, A is 0. Many programs compare it without looking at the carry.
fn read_char(cx: &mut Context<'_>) -> Next {
    cx.regs.a = 0;
    cx.with(|machine, regs| regs.report(machine.read_character()))
}

/// B is the key's code, and HL and C are the address and length of its string.
fn set_expand(cx: &mut Context<'_>) -> Next {
    let text = cx.read_bytes(cx.regs.hl(), cx.regs.c.into());
    cx.with(|machine, regs| regs.set_carry(machine.keyboard.set_expansion(regs.b, &text)))
}

/// A is the key's code, and L counts along its string from 0.
fn get_expand(cx: &mut Context<'_>) -> Next {
    let character =
        cx.machine.keyboard.expansion(cx.regs.a).and_then(|text| text.get(usize::from(cx.regs.l)));
    cx.regs.report(character.copied());
    Next::Return
}

fn test_key(cx: &mut Context<'_>) -> Next {
    let is_held = cx.machine.keyboard.test_key(cx.regs.a).is_some();
    cx.regs.c = cx.machine.keyboard.modifier_bits();
    cx.with(|_, regs| report_key(regs, is_held))
}

/// The firmware looks key A up in a table of bits, and leaves that bit in A.
fn report_key(regs: &mut Registers, is_set: bool) {
    regs.a = u8::from(is_set) << (regs.a % 8);
    regs.set_outcome(false, !is_set);
}

fn get_joystick(cx: &mut Context<'_>) -> Next {
    let [first, second] = [0, 1].map(|number| cx.machine.keyboard.joystick(number));
    (cx.regs.a, cx.regs.h, cx.regs.l) = (first, first, second);
    cx.with(|_, regs| regs.set_outcome(false, first == 0))
}

fn set_locks(cx: &mut Context<'_>) -> Next {
    cx.with(|machine, regs| {
        (machine.ram[CAPS_LOCK_ADDRESS], machine.ram[SHIFT_LOCK_ADDRESS]) = (regs.h, regs.l)
    })
}

/// DE and C are the far address of the routine that ESC is to call.
fn arm_break(cx: &mut Context<'_>) -> Next {
    cx.with(|machine, regs| {
        machine.ram.write(BREAK_EVENT_BLOCK + 2, &[0, BREAK_EVENT_CLASS, regs.e, regs.d, regs.c]);
        machine.keyboard.set_break_armed(false);
        machine.keyboard.break_event = BreakEvent::Armed;
    })
}

fn test_break(cx: &mut Context<'_>) -> Next {
    if cx.machine.keyboard.is_held(ESCAPE_KEY) {
        cx.machine.keyboard.request_break();
    }
    Next::Return
}

/// Edits the line at HL, which ends with a zero. The carry is clear if ESC ended the edit.
fn text_input(cx: &mut Context<'_>) -> Next {
    let buffer = cx.regs.hl();
    let mut editor = cx.machine.line_editor.take().unwrap_or_else(|| {
        let bytes = cx.read_bytes(buffer, 255);
        LineEditor::new(cx.machine, bytes.split(|&byte| byte == 0).next().unwrap_or_default())
    });
    match editor.resume(cx.machine) {
        Some(Edited::Line(line)) => {
            cx.write_bytes(buffer, &[&line[..line.len().min(u8::MAX.into())], &[0]].concat());
            cx.regs.report(Some(b'\r'));
        }
        Some(Edited::Escaped) => {
            cx.regs.a = ESCAPE;
            cx.regs.set_outcome(false, true);
        }
        None => {
            cx.machine.line_editor = Some(editor);
            return Next::WaitForKey;
        }
    }
    Next::Return
}

/// Some copy protection builds its addresses from what a CPC happens to leave in AF and HL.
fn disarm_break(cx: &mut Context<'_>) -> Next {
    cx.machine.keyboard.set_break_armed(false);
    (cx.regs.a, cx.regs.f) = (0, 0x44);
    cx.with(|_, regs| regs.set_hl(SYNCHRONOUS_LIST))
}
