//! The text pack's entries, and the routines of the control codes.

use super::{Context, Entry, Next, entry, routine};
use crate::firmware::indirections::{
    NEXT_DEFERRED_CALL, PRINT_FOR_DISC, TXT_DRAW_CURSOR, TXT_OUT_ACTION, TXT_UNWRITE, next_deferred_call,
    print_for_disc,
};
use crate::firmware::screen::Roll;
use crate::firmware::text::{CONTROL_ROUTINES, CONTROL_TABLE, ORIGINAL_CONTROL_TABLE, Text, Window};
use crate::firmware::{Registers, font};
use crate::{GlyphTable, Machine};

/// The ROM address to which a patched TXT UNWRITE returns.
const AFTER_UNWRITE: u16 = 0x13B5;

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBB4E, 0x1074, "TXT INITIALISE", 2355, |cx| cx.with(|m, _| m.initialise_text())),
    entry(0xBB51, 0x1084, "TXT RESET", 800, |cx| cx.with(|m, _| m.reset_text())),
    entry(0xBB54, 0x1459, "TXT VDU ENABLE", 150, |cx| cx.with(|m, _| m.set_output(true))),
    entry(0xBB57, 0x1452, "TXT VDU DISABLE", 150, |cx| cx.with(|m, _| m.set_output(false))),
    entry(0xBB5A, 0x13FE, "TXT OUTPUT", 0, output),
    entry(0xBB5D, 0x1335, "TXT WR CHAR", 0, |cx| cx.with(|m, r| m.write_glyph(r.a))),
    entry(0xBB60, 0x13AC, "TXT RD CHAR", 0, read_char),
    entry(0xBB63, 0x13A8, "TXT SET GRAPHIC", 100, |cx| cx.with(|m, r| m.set_tag(r.a != 0))),
    entry(0xBB66, 0x1208, "TXT WIN ENABLE", 0, enable_window),
    entry(0xBB69, 0x1252, "TXT GET WINDOW", 100, get_window),
    entry(0xBB6C, 0x154F, "TXT CLEAR WINDOW", 0, |cx| cx.with(|m, _| m.clear_window())),
    entry(0xBB6F, 0x115A, "TXT SET COLUMN", 115, |cx| cx.with(|m, r| m.locate(r.a, m.raw_position().1))),
    entry(0xBB72, 0x1165, "TXT SET ROW", 115, |cx| cx.with(|m, r| m.locate(m.raw_position().0, r.a))),
    entry(0xBB75, 0x1170, "TXT SET CURSOR", 115, |cx| cx.with(|m, r| m.locate(r.h, r.l))),
    entry(0xBB78, 0x117C, "TXT GET CURSOR", 120, get_cursor),
    entry(0xBB7B, 0x1286, "TXT CUR ENABLE", 145, |cx| cx.with(|m, _| m.set_user_cursor(true))),
    entry(0xBB7E, 0x1297, "TXT CUR DISABLE", 120, |cx| cx.with(|m, _| m.set_user_cursor(false))),
    entry(0xBB81, 0x1276, "TXT CUR ON", 150, |cx| cx.with(|m, _| m.set_system_cursor(true))),
    entry(0xBB84, 0x127E, "TXT CUR OFF", 150, |cx| cx.with(|m, _| m.set_system_cursor(false))),
    entry(0xBB87, 0x11CA, "TXT VALIDATE", 190, validate),
    entry(0xBB8A, 0x1265, "TXT PLACE CURSOR", 0, |cx| cx.with(|m, _| m.invert_cursor_cell())),
    entry(0xBB8D, 0x1265, "TXT REMOVE CURSOR", 0, |cx| cx.with(|m, _| m.invert_cursor_cell())),
    entry(0xBB90, 0x12A6, "TXT SET PEN", 15, |cx| cx.with(|m, r| m.set_pen(r.a))),
    entry(0xBB93, 0x12BA, "TXT GET PEN", 280, |cx| cx.with(|m, r| r.a = m.screen.mode.decode(m.text.stream().pen, 0))),
    entry(0xBB96, 0x12AB, "TXT SET PAPER", 20, |cx| cx.with(|m, r| m.set_paper(r.a))),
    entry(0xBB99, 0x12C0, "TXT GET PAPER", 280, |cx| cx.with(|m, r| r.a = m.screen.mode.decode(m.text.stream().paper, 0))),
    entry(0xBB9C, 0x12C6, "TXT INVERSE", 135, |cx| cx.with(|m, _| m.swap_pen_and_paper())),
    entry(0xBB9F, 0x137B, "TXT SET BACK", 105, |cx| cx.with(|m, r| m.set_transparent(r.a != 0))),
    entry(0xBBA2, 0x1388, "TXT GET BACK", 100, get_back),
    entry(0xBBA5, 0x12D4, "TXT GET MATRIX", 135, get_matrix),
    entry(0xBBA8, 0x12F2, "TXT SET MATRIX", 145, set_matrix),
    entry(0xBBAB, 0x12FE, "TXT SET M TABLE", 130, set_matrix_table),
    entry(0xBBAE, 0x132B, "TXT GET M TABLE", 100, |cx| cx.with(|m, r| report_table(r, m.glyph_table()))),
    entry(0xBBB1, 0x14D4, "TXT GET CONTROLS", 90, |cx| cx.with(|_, r| r.set_hl(CONTROL_TABLE))),
    entry(0xBBB4, 0x10E4, "TXT STR SELECT", 100, |cx| cx.with(|m, r| r.a = m.select_stream(r.a))),
    entry(0xBBB7, 0x1103, "TXT SWAP STREAMS", 190, |cx| cx.with(|m, r| m.swap_streams(r.b, r.c))),
    entry(0xBD40, 0x1460, "TXT ASK STATE", 90, |cx| cx.with(|m, r| r.a = m.text.stream().switches())),
    entry(0xBDCD, 0x125F, "TXT DRAW CURSOR", 0, |cx| cx.with(|m, _| m.toggle_cursor())),
    entry(0xBDD0, 0x125F, "TXT UNDRAW CURSOR", 0, |cx| cx.with(|m, _| m.toggle_cursor())),
    entry(0xBDD3, 0x134B, "TXT WRITE CHAR", 0, |cx| cx.with(|m, r| m.paint(r.cell(), r.a))),
    entry(0xBDD6, 0x13BE, "TXT UNWRITE", 0, |cx| cx.with(|m, r| report_character(r, m.recognise(r.cell())))),
    entry(0xBDD9, 0x140A, "TXT OUT ACTION", 0, |cx| cx.with(|m, r| m.print(&[r.a]))),
    routine(PRINT_FOR_DISC, "the disc system's printing", 0, print_for_disc),
    routine(NEXT_DEFERRED_CALL, "the return from an indirection", 0, next_deferred_call),
    routine(AFTER_UNWRITE, "TXT RD CHAR", 0, after_unwrite),
    control::<0>("control code 0"),
    control::<7>("control code 7"),
    control::<8>("control code 8"),
    control::<9>("control code 9"),
    control::<10>("control code 10"),
    control::<11>("control code 11"),
    control::<13>("control code 13"),
    control::<16>("control code 16"),
    control::<17>("control code 17"),
    control::<18>("control code 18"),
    control::<19>("control code 19"),
    control::<20>("control code 20"),
    control::<22>("control code 22"),
    control::<25>("control code 25"),
    control::<26>("control code 26"),
    control::<27>("control code 27"),
    control::<28>("control code 28"),
    control::<29>("control code 29"),
    control::<30>("control code 30"),
    control::<31>("control code 31"),
];

/// The row of a control code that has no entry in the jumpblock. HL points at the code and its parameters.
const fn control<const CODE: u8>(name: &'static str) -> Entry {
    routine(CONTROL_ROUTINES[CODE as usize].1, name, 0, |cx| {
        let mut sequence = cx.read_bytes(cx.regs.hl(), 1 + u16::from(CONTROL_ROUTINES[usize::from(CODE)].0));
        sequence[0] = CODE;
        cx.with(|machine, _| machine.obey(&sequence))
    })
}

impl Machine {
    /// Resets every stream, and does away with the user glyphs.
    pub(crate) fn initialise_text(&mut self) {
        self.text = Text::new(self.screen.mode);
        self.reset_text();
    }

    /// Restores the pack's indirections and the control code table.
    pub(crate) fn reset_text(&mut self) {
        self.text.forget_control_code();
        self.restore_entries(TXT_DRAW_CURSOR..=TXT_OUT_ACTION);
        self.ram.write(CONTROL_TABLE, ORIGINAL_CONTROL_TABLE.as_flattened());
    }
}

/// Every register is preserved, whatever a patched TXT OUT ACTION does with them.
fn output(cx: &mut Context<'_>) -> Next {
    cx.with(|machine, regs| {
        if !machine.defer(TXT_OUT_ACTION, |arguments| *arguments = *regs) {
            machine.print(&[regs.a]);
        }
    })
}

fn read_char(cx: &mut Context<'_>) -> Next {
    if !cx.machine.is_patched(TXT_UNWRITE) {
        return cx.with(|machine, regs| report_character(regs, machine.copy_character()));
    }
    cx.machine.toggle_cursor();
    let cell = cx.machine.bring_cursor_in();
    [cx.regs.hl(), cx.regs.de(), cx.regs.bc()].into_iter().for_each(|pair| cx.push(pair));
    [cx.regs.h, cx.regs.l] = [cell.column, cell.row].map(i8::cast_unsigned);
    Next::Call { address: TXT_UNWRITE, then: AFTER_UNWRITE }
}

fn after_unwrite(cx: &mut Context<'_>) -> Next {
    let [bc, de, hl] = [(); 3].map(|()| cx.pop());
    cx.regs.set_bc(bc);
    cx.regs.set_de(de);
    cx.regs.set_hl(hl);
    cx.with(|machine, _| machine.toggle_cursor())
}

fn report_character(regs: &mut Registers, character: Option<u8>) {
    regs.a = character.unwrap_or(0);
    regs.set_outcome(character.is_some(), character.is_none());
}

/// H and D are the left and right columns, and L and E the top and bottom rows, counted from 0.
fn enable_window(cx: &mut Context<'_>) -> Next {
    let [left, right, top, bottom] =
        [cx.regs.h, cx.regs.d, cx.regs.l, cx.regs.e].map(|edge| edge.wrapping_add(1));
    cx.with(|machine, _| machine.set_window(left, right, top, bottom))
}

/// The carry is set if the window is less than the whole screen.
fn get_window(cx: &mut Context<'_>) -> Next {
    cx.with(|machine, regs| {
        let window = machine.text.stream().window;
        [regs.h, regs.d, regs.l, regs.e] =
            [window.left, window.right, window.top, window.bottom].map(i8::cast_unsigned);
        regs.set_carry(window != Window::whole(machine.screen.mode));
    })
}

fn get_cursor(cx: &mut Context<'_>) -> Next {
    (cx.regs.h, cx.regs.l) = cx.machine.raw_position();
    cx.with(|machine, regs| regs.a = machine.text.stream().rolls.cast_unsigned())
}

/// Gives the place where a character at H, L would go. If that takes a scroll, the carry is clear and B says which way.
fn validate(cx: &mut Context<'_>) -> Next {
    cx.with(|machine, regs| {
        let (cell, roll) = machine.text.stream().window.validate(machine.window_cell(regs.h, regs.l));
        (regs.h, regs.l) = machine.within_window(cell);
        regs.b = roll.map_or(regs.b, |roll| if roll == Roll::Up { 0xFF } else { 0 });
        regs.set_carry(roll.is_none());
    })
}

fn get_back(cx: &mut Context<'_>) -> Next {
    cx.regs.a = cx.machine.text.stream().transparent.into();
    cx.with(|_, regs| regs.set_zero(regs.a == 0))
}

/// The carry is set for a user glyph. Any other is in the lower ROM.
fn get_matrix(cx: &mut Context<'_>) -> Next {
    cx.with(|machine, regs| {
        let address = machine.glyph_address(regs.a);
        regs.set_hl(address.unwrap_or(font::ROM_ADDRESS + 8 * u16::from(regs.a)));
        regs.set_carry(address.is_some());
    })
}

fn set_matrix(cx: &mut Context<'_>) -> Next {
    let glyph = cx.read_glyph(cx.regs.hl());
    cx.with(|machine, regs| regs.set_carry(machine.define_glyph(regs.a, glyph)))
}

/// DE is the first character of the table at HL. From 256 up, there is no table.
fn set_matrix_table(cx: &mut Context<'_>) -> Next {
    cx.with(|machine, regs| {
        let old = machine.glyph_table();
        machine.move_glyph_table((regs.d == 0).then_some(GlyphTable { first: regs.e, address: regs.hl() }));
        report_table(regs, old);
    })
}

fn report_table(regs: &mut Registers, table: Option<GlyphTable>) {
    regs.report(table.map(|table| table.first));
    regs.set_hl(table.map_or(0, |table| table.address));
}
