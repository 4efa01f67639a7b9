//! The disc ROM's commands, as machine code calls them once KL FIND COMMAND has found them.
//!
//! They take their arguments as an RSX does. Of those that work on sectors, only reading is served.

use crate::disc::{Disc, Failure, Files};
use crate::firmware::entries::{Context, Entry, Next, routine};

/// The commands from here on have the numbers 1 to 9 for names.
const FIRST_NUMBERED: u16 = 0xC033;

/// A sector passes the head in a ninth of a turn, at five turns a second.
const SECTOR_TIME: u64 = 22_000;
/// The controller's status for a sector that it cannot find.
const NO_DATA: u8 = 0x44;
/// The bit of a drive's status that says it has a disc.
const READY: u8 = 0x20;

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    routine(0xC009, "|CPM", 0, needs_controller),
    routine(0xC00C, "|DISC", 600, |cx| cx.with(|m, _| m.files.select_disc(true, true))),
    routine(0xC00F, "|DISC.IN", 300, |cx| cx.with(|m, _| m.files.select_disc(true, false))),
    routine(0xC012, "|DISC.OUT", 300, |cx| cx.with(|m, _| m.files.select_disc(false, true))),
    routine(0xC015, "|TAPE", 600, |cx| cx.with(|m, _| m.files.select_tape(true, true))),
    routine(0xC018, "|TAPE.IN", 300, |cx| cx.with(|m, _| m.files.select_tape(true, false))),
    routine(0xC01B, "|TAPE.OUT", 300, |cx| cx.with(|m, _| m.files.select_tape(false, true))),
    routine(0xC01E, "|A", 300, |cx| with_strings(cx, 0, |files, _, _| files.select_drive(b"A"))),
    routine(0xC021, "|B", 300, |cx| with_strings(cx, 0, |files, _, _| files.select_drive(b"B"))),
    routine(0xC024, "|DRIVE", 300, |cx| with_strings(cx, 1, |files, _, letters| files.select_drive(&letters[0]))),
    routine(0xC027, "|USER", 100, user),
    routine(0xC02A, "|DIR", 1000, directory),
    routine(0xC02D, "|ERA", 1000, |cx| with_strings(cx, 1, |files, disc, names| files.erase(disc, &names[0]))),
    routine(0xC030, "|REN", 1000, |cx| with_strings(cx, 2, |files, disc, names| files.rename(disc, &names[0], &names[1]))),
    routine(FIRST_NUMBERED, "BIOS SET MESSAGE", 20, |cx| exchange_setting(cx, 0xBE78)),
    routine(0xC036, "BIOS SETUP DISC", 200, prepare_drive),
    routine(0xC039, "BIOS SELECT FORMAT", 200, prepare_drive),
    routine(0xC03C, "BIOS READ SECTOR", SECTOR_TIME, read_sector),
    routine(0xC03F, "BIOS WRITE SECTOR", 0, needs_controller),
    routine(0xC042, "BIOS FORMAT TRACK", 0, needs_controller),
    routine(0xC045, "BIOS MOVE TRACK", 12_000, prepare_drive),
    routine(0xC048, "BIOS GET DR STATUS", 200, drive_status),
    routine(0xC04B, "BIOS SET RETRY COUNT", 20, |cx| exchange_setting(cx, 0xBE66)),
];

/// The address of the command that has this name.
pub(super) fn find(name: &[u8]) -> Option<u16> {
    match *name {
        [number @ 1..=9] => Some(FIRST_NUMBERED + 3 * u16::from(number - 1)),
        _ => ENTRIES
            .iter()
            .find(|entry| entry.name.strip_prefix('|').is_some_and(|it| it.as_bytes() == name))
            .map(|entry| entry.routine),
    }
}

fn needs_controller(_: &mut Context<'_>) -> Next {
    Next::Stop("needs the disc controller, which locobas does not have".into())
}

/// A disc image needs no motor, head or format set up before a sector is read, so these only report success.
fn prepare_drive(cx: &mut Context<'_>) -> Next {
    cx.with(|_, regs| regs.set_carry(true))
}

/// Gives in A the controller's status for drive A or B, which is always ready.
fn drive_status(cx: &mut Context<'_>) -> Next {
    cx.with(|_, regs| regs.report(Some(READY | regs.a & 1)))
}

/// Reads sector C of track D in drive E to HL.
fn read_sector(cx: &mut Context<'_>) -> Next {
    let disc = cx.bus.disc();
    disc.select_drive(b'A' + (cx.regs.e & 1));
    let sector = match disc.read_sector(cx.regs.d, cx.regs.c) {
        Ok(sector) => sector,
        Err(error) => return Next::Stop(format!("needs the disc controller here: {error}")),
    };
    cx.regs.a = if sector.is_some() { 0 } else { NO_DATA };
    cx.regs.set_outcome(sector.is_some(), sector.is_some());
    cx.write_bytes(cx.regs.hl(), &sector.unwrap_or_default());
    Next::Return
}

/// Stores A in one of the disc ROM's variables, and gives the old value.
fn exchange_setting(cx: &mut Context<'_>, address: u16) -> Next {
    cx.with(|machine, regs| std::mem::swap(&mut machine.ram[address], &mut regs.a))
}

/// Runs a command that takes `count` strings. If it fails, the disc system says so and the program goes on.
fn with_strings(
    cx: &mut Context<'_>,
    count: u8,
    action: impl FnOnce(&mut Files, &mut dyn Disc, &[Vec<u8>]) -> Result<(), Failure>,
) -> Next {
    let mut string = |from_last: u8| {
        let descriptor = cx.read_word(cx.regs.ix.wrapping_add(2 * u16::from(from_last)));
        let (length, text) = (cx.read(descriptor), cx.read_word(descriptor.wrapping_add(1)));
        cx.read_bytes(text, length.into())
    };
    let strings: Vec<Vec<u8>> = (0..count).rev().map(&mut string).collect();
    let outcome = if cx.regs.a == count {
        action(&mut cx.machine.files, cx.bus.disc(), &strings)
    } else {
        Err(Failure::bad_command(format!("this command takes {count} strings")))
    };
    report(cx, outcome)
}

fn report(cx: &mut Context<'_>, outcome: Result<(), Failure>) -> Next {
    cx.regs.set_carry(outcome.is_ok());
    if let Err(failure) = outcome {
        cx.machine.print_disc_text(&failure.message);
    }
    Next::Return
}

fn user(cx: &mut Context<'_>) -> Next {
    let number = if cx.regs.a == 1 { cx.read_word(cx.regs.ix) } else { u16::MAX };
    let outcome = cx.machine.files.select_user(number);
    report(cx, outcome)
}

fn directory(cx: &mut Context<'_>) -> Next {
    let (width, mut text) = (cx.machine.window_width().into(), Vec::new());
    let next = with_strings(cx, cx.regs.a.min(1), |files, disc, patterns| {
        text = files.list(disc, patterns.first().map_or(&[], Vec::as_slice), width)?;
        Ok(())
    });
    cx.machine.print_disc_text(&text);
    next
}
