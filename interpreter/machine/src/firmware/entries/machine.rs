//! The machine pack's entries, which drive the hardware and the printer directly.

use super::{Context, Entry, Next, entry};
use crate::Machine;
use crate::firmware::indirections::MC_WAIT_PRINTER;
use crate::firmware::screen::BORDER;

/// A count, then pairs of a character and what the printer is sent in its place.
const TRANSLATIONS: u16 = 0xB804;
const MOST_TRANSLATIONS: u8 = 20;
/// These send accented letters and signs as the ASCII codes that national printers have for them.
const ORIGINAL_TRANSLATIONS: &[u8] = b"\x0A\xA0^\xA1\\\xA2{\xA3#\xA6@\xAB|\xAC}\xAD~\xAE]\xAF[";
/// A character that is translated to this is not printed.
const IGNORED: u8 = 0xFF;

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBD1C, 0x0776, "MC SET MODE", 98, |cx| cx.with(|m, r| m.show_mode(r.a))),
    entry(0xBD1F, 0x07C0, "MC SCREEN OFFSET", 130, screen_offset),
    entry(0xBD22, 0x0786, "MC CLEAR INKS", 645, |cx| send_inks(cx, |entry| entry.min(1))),
    entry(0xBD25, 0x078C, "MC SET INKS", 645, |cx| send_inks(cx, |entry| entry)),
    entry(0xBD28, 0x07E0, "MC RESET PRINTER", 260, |cx| cx.with(|m, _| m.reset_printer())),
    entry(0xBD2B, 0x081B, "MC PRINT CHAR", 0, print_char),
    entry(0xBD2E, 0x0858, "MC BUSY PRINTER", 90, |cx| cx.with(|_, r| r.set_carry(false))),
    entry(0xBD31, 0x0844, "MC SEND PRINTER", 0, send_printer),
    entry(0xBD34, 0x0863, "MC SOUND REGISTER", 135, |cx| cx.with(|m, r| m.write_sound_register(r.a, r.c))),
    entry(0xBD58, 0x080C, "MC PRINT TRANSLATION", 340, set_translations),
    entry(0xBDF1, 0x0835, "MC WAIT PRINTER", 0, send_printer),
];

impl Machine {
    /// Restores the printer's translations and its indirection.
    pub(crate) fn reset_printer(&mut self) {
        self.ram.write(TRANSLATIONS, ORIGINAL_TRANSLATIONS);
        self.restore_entries(MC_WAIT_PRINTER..=MC_WAIT_PRINTER);
    }
}

/// A is the high byte of the screen's address, and HL its offset.
fn screen_offset(cx: &mut Context<'_>) -> Next {
    cx.with(|machine, regs| machine.show_memory(usize::from(regs.a & 0xC0) << 8, (regs.hl() & 0x7FE).into()))
}

/// DE points at hardware colours, the border's first. `place` picks one for each of the 17.
fn send_inks(cx: &mut Context<'_>, place: fn(u16) -> u16) -> Next {
    for (number, pen) in (0..).zip([BORDER].into_iter().chain(0..BORDER)) {
        let colour = cx.read(cx.regs.de().wrapping_add(place(number)));
        cx.machine.send_colour(pen, colour);
    }
    Next::Return
}

fn print_char(cx: &mut Context<'_>) -> Next {
    let count = cx.read(TRANSLATIONS);
    let pairs = cx.read_bytes(TRANSLATIONS + 1, 2 * u16::from(count));
    let translation = pairs.chunks(2).find(|pair| pair[0] == cx.regs.a).map(|pair| pair[1]);
    let character = translation.unwrap_or(cx.regs.a);
    if translation != Some(IGNORED) && !cx.machine.defer(MC_WAIT_PRINTER, |regs| regs.a = character) {
        send(cx.machine, character);
    }
    cx.with(|_, regs| regs.set_carry(true))
}

fn send_printer(cx: &mut Context<'_>) -> Next {
    send(cx.machine, cx.regs.a);
    cx.with(|_, regs| regs.set_carry(true))
}

/// The printer's port has seven bits.
fn send(machine: &mut Machine, character: u8) {
    machine.send_to_printer(&[character & 0x7F]);
}

/// HL points at a new table of translations. The carry is clear if it is too long.
fn set_translations(cx: &mut Context<'_>) -> Next {
    let count = cx.read(cx.regs.hl());
    if count <= MOST_TRANSLATIONS {
        let table = cx.read_bytes(cx.regs.hl(), 1 + 2 * u16::from(count));
        cx.write_bytes(TRANSLATIONS, &table);
    }
    cx.with(|_, regs| regs.set_carry(count <= MOST_TRANSLATIONS))
}
