//! External commands: the RSXs that programs log, and those of the disc ROM.
//!
//! A command table is the address of its names, then three bytes of code for each command. The last
//! letter of a name has bit 7 set, and a 0 ends the names. Four bytes of link chain the tables, newest first.

use super::disc_rom;
use crate::firmware::Bus;
use crate::firmware::entries::{Context, Entry, Next, entry};
use crate::hardware::rom::DISC_ROM;
use crate::{Machine, Ram};

const NEWEST_LINK: u16 = 0xB8D3;
/// The firmware compares no more of a name than this.
const LONGEST_NAME: usize = 16;
const LAST_LETTER: u8 = 0x80;
/// The ROM number that stands for RAM.
const IN_RAM: u8 = 0xFF;
/// Tables or names beyond these limits have been overwritten, and may go on for ever.
const MOST_TABLES: usize = 128;
const MOST_NAME_BYTES: u16 = 4096;
/// What the disc ROM takes from the top of free memory.
const DISC_ROM_MEMORY: u16 = 0x504;

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBCCB, 0x0326, "KL ROM WALK", 9000, start_disc_rom),
    entry(0xBCCE, 0x0330, "KL INIT BACK", 6000, |cx| if cx.regs.c == DISC_ROM { start_disc_rom(cx) } else { Next::Return }),
    entry(0xBCD1, 0x02A0, "KL LOG EXT", 120, log_commands),
    entry(0xBCD4, 0x02B1, "KL FIND COMMAND", 600, find_command),
];

/// Whether a program has logged any RSX.
pub fn has_rsx(ram: &Ram) -> bool {
    ram.word(NEWEST_LINK) != 0
}

impl Machine {
    /// The address of the newest RSX that has this name, which is in capitals.
    #[doc(hidden)]
    pub fn find_rsx(&self, name: &[u8], bus: &mut dyn Bus) -> Option<u16> {
        let mut name = name[..name.len().min(LONGEST_NAME)].to_vec();
        *name.last_mut()? |= LAST_LETTER;
        let gated = bus.gated();
        let mut read =
            |address| if gated.contains(&address) { bus.read(address, &self.ram) } else { self.ram[address] };
        let mut link = NEWEST_LINK;
        for _ in 0..MOST_TABLES {
            let mut word = |address: u16| u16::from_le_bytes([read(address), read(address.wrapping_add(1))]);
            link = Some(word(link)).filter(|&link| link != 0)?;
            let table = word(link.wrapping_add(2));
            let names = word(table);
            if let Some(number) =
                place_among(&name, (0..MOST_NAME_BYTES).map(|at| read(names.wrapping_add(at))))
            {
                return Some(table.wrapping_add(2 + 3 * number));
            }
        }
        None
    }
}

/// How many names come before `name` in a list of them.
fn place_among(name: &[u8], names: impl Iterator<Item = u8>) -> Option<u16> {
    let (mut place, mut length, mut is_same) = (0, 0, true);
    for letter in names {
        if length == 0 && letter == 0 {
            break;
        }
        is_same &= name.get(length) == Some(&letter);
        length += 1;
        if letter & LAST_LETTER != 0 {
            if is_same {
                return Some(place);
            }
            (place, length, is_same) = (place + 1, 0, true);
        }
    }
    None
}

fn log_commands(cx: &mut Context<'_>) -> Next {
    let (link, older) = (cx.regs.hl(), cx.read_word(NEWEST_LINK));
    // Logging a link twice in a row would make a loop of the chain, and hide the older tables.
    if link != older {
        cx.write_word(link, older);
    }
    cx.write_word(link.wrapping_add(2), cx.regs.bc());
    cx.write_word(NEWEST_LINK, link);
    cx.regs.set_de(older);
    Next::Return
}

fn find_command(cx: &mut Context<'_>) -> Next {
    let mut name = cx.read_bytes(cx.regs.hl(), LONGEST_NAME as u16);
    name.truncate(
        name.iter().position(|letter| letter & LAST_LETTER != 0).map_or(LONGEST_NAME, |last| last + 1),
    );
    name.iter_mut().for_each(|letter| *letter &= !LAST_LETTER);
    let on_disc_rom = || disc_rom::find(&name).filter(|_| cx.machine.kernel.has_disc_commands);
    let found = match cx.machine.find_rsx(&name, cx.bus) {
        Some(address) => Some((address, IN_RAM)),
        None if name == b"BASIC" => return Next::Reset,
        None => on_disc_rom().map(|address| (address, DISC_ROM)),
    };
    cx.regs.set_carry(found.is_some());
    if let Some((address, rom)) = found {
        cx.regs.set_hl(address);
        cx.regs.c = rom;
    }
    Next::Return
}

/// HL is the last byte of free memory.
fn start_disc_rom(cx: &mut Context<'_>) -> Next {
    cx.regs.set_hl(cx.regs.hl().wrapping_sub(DISC_ROM_MEMORY));
    cx.machine.kernel.has_disc_commands = true;
    cx.machine.files.select_disc(true, true);
    _ = cx.machine.files.select_user(0);
    cx.machine.install_disc_variables();
    Next::Return
}
