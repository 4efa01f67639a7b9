//! The text pack's variables, as a CPC lays them out in RAM.

use super::{Cell, GlyphTable, Stream, Window};
use crate::Machine;
use crate::firmware::work_area::Mirror;

/// The stream's number, the eight streams, the selected one again, and the table of user glyphs.
pub(crate) const MIRROR: Mirror = Mirror { start: 0xB6B5, length: GLYPH_TABLE + 4, store, load };

const STREAM: usize = 14;
const SELECTED_STREAM: usize = 1 + 8 * STREAM;
const GLYPH_TABLE: usize = SELECTED_STREAM + STREAM;

/// A stream says whether it is transparent by the address of the ROM routine that writes its pixels.
const OPAQUE: [u8; 2] = 0x1392_u16.to_le_bytes();
const TRANSPARENT: [u8; 2] = 0x13A0_u16.to_le_bytes();

fn store(machine: &Machine, bytes: &mut [u8]) {
    let text = &machine.text;
    bytes[0] = text.selected;
    for (block, stream) in
        bytes[1..].as_chunks_mut().0.iter_mut().zip(text.streams.iter().chain([text.stream()]))
    {
        let (Window { left, right, top, bottom }, Cell { column, row }) = (stream.window, stream.cursor);
        let is_part = i8::from(stream.window != Window::whole(machine.screen.mode));
        let [a, b, c, d, e, f, g, h] =
            [row, column, is_part, top, left, bottom, right, stream.rolls].map(i8::cast_unsigned);
        let [low, high] = if stream.transparent { TRANSPARENT } else { OPAQUE };
        *block = [
            a,
            b,
            c,
            d,
            e,
            f,
            g,
            h,
            stream.switches(),
            stream.pen,
            stream.paper,
            low,
            high,
            stream.tag.into(),
        ];
    }
    if let Some(GlyphTable { first, address }) = text.glyph_table {
        let [low, high] = address.to_le_bytes();
        bytes[GLYPH_TABLE..].copy_from_slice(&[first, 0xFF, low, high]);
    }
}

fn load(machine: &mut Machine, bytes: &[u8]) {
    let (text, blocks) = (&mut machine.text, bytes[1..].as_chunks().0);
    text.selected = bytes[0] & 7;
    text.streams = std::array::from_fn(|number| stream(blocks[number]));
    *text.stream_mut() = stream(blocks[8]);
    let table = &bytes[GLYPH_TABLE..];
    let address = u16::from_le_bytes([table[2], table[3]]);
    text.glyph_table = (table[1] & 1 == 1).then_some(GlyphTable { first: table[0], address });
}

fn stream(block: [u8; STREAM]) -> Stream {
    let [row, column, _, top, left, bottom, right, rolls, switches, pen, paper, low, high, tag] = block;
    // A window may reach past the screen, but its edges must be in order and leave room for the cursor.
    let [left, right, top, bottom] = [left, right, top, bottom].map(|edge| edge.min(126).cast_signed());
    Stream {
        window: Window { left, right: right.max(left), top, bottom: bottom.max(top) },
        cursor: Cell { column: column.cast_signed(), row: row.cast_signed() },
        rolls: rolls.cast_signed(),
        pen,
        paper,
        transparent: [low, high] == TRANSPARENT,
        tag: tag != 0,
        output_on: switches & 0x80 == 0,
        user_cursor: switches & 1 == 0,
        system_cursor: switches & 2 == 0,
    }
}
