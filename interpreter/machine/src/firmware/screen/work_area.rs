//! The screen pack's variables, as a CPC lays them out in RAM.

use super::palette::{colour_of_hardware, hardware_colour};
use super::{BORDER, Mode};
use crate::Machine;
use crate::firmware::work_area::Mirror;

/// The mode, offset and base; the flash periods; and two sets of colours, each with the border's first.
pub(crate) const MIRROR: Mirror = Mirror { start: 0xB7C3, length: FIRST_COLOURS + 17, store, load };

const SECOND_PERIOD: usize = 15;
const FIRST_PERIOD: usize = 16;
const SECOND_COLOURS: usize = 17;
const FIRST_COLOURS: usize = SECOND_COLOURS + 17;

/// Each palette entry, after its place in a set of colours.
fn entries() -> impl Iterator<Item = (usize, usize)> {
    [BORDER].into_iter().chain(0..BORDER).enumerate()
}

fn store(machine: &Machine, bytes: &mut [u8]) {
    let (page, offset) = machine.screen.location();
    let [low, high] = offset.to_le_bytes();
    bytes[..4].copy_from_slice(&[machine.mode(), low, high, page]);
    [bytes[FIRST_PERIOD], bytes[SECOND_PERIOD]] = machine.screen.palette.lengths();
    for (place, entry) in entries() {
        [bytes[FIRST_COLOURS + place], bytes[SECOND_COLOURS + place]] =
            machine.screen.palette.get(entry).map(hardware_colour);
    }
}

/// The mode and the location change where the firmware draws, and not what the monitor shows.
fn load(machine: &mut Machine, bytes: &[u8]) {
    let screen = &mut machine.screen;
    screen.mode = Mode::from_number(bytes[0]).unwrap_or(Mode::Two);
    screen.draw_from(u16::from_le_bytes([bytes[1], bytes[2]]));
    screen.draw_at(bytes[3]);
    machine.set_flashing(bytes[FIRST_PERIOD], bytes[SECOND_PERIOD]);
    for (place, entry) in entries() {
        let colours = [bytes[FIRST_COLOURS + place], bytes[SECOND_COLOURS + place]].map(colour_of_hardware);
        if colours != machine.screen.palette.get(entry) {
            machine.screen.palette.set(entry, colours);
        }
    }
}
