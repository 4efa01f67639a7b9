//! The graphics pack's variables, as a CPC lays them out in RAM.

use super::{Point, Window};
use crate::Machine;
use crate::firmware::work_area::Mirror;

/// Words for the origin, the cursor and the window; then the inks, and at the end the style of lines.
pub(crate) const MIRROR: Mirror = Mirror { start: 0xB693, length: STYLE + 3, store, load };

const INKS: usize = 16;
const STYLE: usize = 31;

fn store(machine: &Machine, bytes: &mut [u8]) {
    let graphics = &machine.graphics;
    let (origin, cursor, Window { low, high }) = (graphics.origin, graphics.cursor, graphics.window);
    let [left, right, top, bottom] = [low[0], high[0], high[1], low[1]].map(|edge| edge as i16);
    let words = [origin.x, origin.y, cursor.x, cursor.y, left, right, top, bottom];
    bytes[..INKS].copy_from_slice(words.map(i16::to_le_bytes).as_flattened());
    bytes[INKS..][..2].copy_from_slice(&[graphics.pen, graphics.paper]);
    let flag = |on: bool| 0xFF * u8::from(on);
    bytes[STYLE..].copy_from_slice(&[flag(graphics.first_point), graphics.mask, flag(graphics.transparent)]);
}

fn load(machine: &mut Machine, bytes: &[u8]) {
    let graphics = &mut machine.graphics;
    let word = |index: usize| i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);
    let edge = |index, last: i16| i32::from(word(index).clamp(0, last));
    graphics.origin = Point { x: word(0), y: word(1) };
    graphics.cursor = Point { x: word(2), y: word(3) };
    graphics.window = Window { low: [edge(4, 639), edge(7, 199)], high: [edge(5, 639), edge(6, 199)] };
    (graphics.pen, graphics.paper) = (bytes[INKS], bytes[INKS + 1]);
    graphics.first_point = bytes[STYLE] != 0;
    graphics.mask = bytes[STYLE + 1];
    graphics.transparent = bytes[STYLE + 2] != 0;
}
