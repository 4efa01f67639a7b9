//! The built-in glyphs, drawn for this project in the order of the CPC's character set.
//!
//! Most are in `glyphs.txt`, in bands of eight. A band is a line that starts with the first
//! character's number, then eight lines of pixels. The regular patterns are computed.

use std::sync::LazyLock;

/// Eight rows, from the top, with the leftmost pixel in bit 7.
pub(crate) type Glyph = [u8; 8];

/// Where the lower ROM has the glyphs.
pub(crate) const ROM_ADDRESS: u16 = 0x3800;

static FONT: LazyLock<[Glyph; 256]> = LazyLock::new(|| {
    let mut font = std::array::from_fn(|code| {
        let row = |y| (0..8).fold(0, |bits, x| bits << 1 | u8::from(pattern(code as u8, x, y)));
        std::array::from_fn(|y| row(y as u8))
    });
    let lines: Vec<&str> = include_str!("glyphs.txt").lines().collect();
    for band in lines.chunks(9) {
        let first = band[0].split(' ').next().and_then(|number| number.parse::<usize>().ok());
        let glyphs = &mut font[first.expect("each band of the font starts with a number")..];
        for (y, line) in band[1..].iter().enumerate() {
            for (glyph, row) in glyphs.iter_mut().zip(line.split(' ')) {
                glyph[y] = row.bytes().fold(0, |bits, pixel| bits << 1 | u8::from(pixel == b'#'));
            }
        }
    }
    font
});

/// The shape that a character has at power-on: eight rows, from the top, with the leftmost pixel in bit 7.
pub fn glyph(code: u8) -> [u8; 8] {
    FONT[usize::from(code)]
}

/// Whether a computed glyph has the pixel `x` across and `y` down.
fn pattern(code: u8, x: u8, y: u8) -> bool {
    let has = |bit: u8| code >> bit & 1 == 1;
    let chequered = (x + y).is_multiple_of(2);
    // Clockwise: the top, right, bottom and left, or the corners from the top left.
    let side = usize::from(code % 4);
    let from_edge = [y, 7 - x, 7 - y, x][side];
    let in_corner = [x + y <= 7, x >= y, x + y >= 7, x <= y][side];
    match code {
        // One bit for each quarter of the cell.
        128..144 => has(x / 4 + y / 4 * 2),
        // One bit for each arm from the centre: up, right, down, left.
        144..160 => match (x, y) {
            (3..5, 3..5) => true,
            (3..5, _) => has(if y < 3 { 0 } else { 2 }),
            (_, 3..5) => has(if x < 3 { 3 } else { 1 }),
            _ => false,
        },
        // Sides of a diamond, one bit for each quarter as above.
        192..203 => {
            let quarters = [1, 2, 8, 4, 3, 10, 12, 5, 9, 6, 15][usize::from(code - 192)];
            quarters >> (x / 4 + y / 4 * 2) & 1 == 1 && (3..5).contains(&(x.min(7 - x) + y.min(7 - y)))
        }
        203 => pattern(204, x, y) || pattern(205, x, y),
        204 => (x + y).abs_diff(7) <= 1,
        205 => x.abs_diff(y) <= 1,
        206 => (x / 2 + y / 2).is_multiple_of(2),
        207 => chequered,
        208..212 => from_edge < 2,
        212..216 => in_corner,
        216..220 => from_edge < 4 && chequered,
        220..224 => in_corner && chequered,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_two_blank_glyphs_are_alike() {
        let twins: Vec<(u8, u8)> = (0..=u8::MAX)
            .flat_map(|a| (0..a).map(move |b| (b, a)))
            .filter(|&(a, b)| glyph(a) == glyph(b))
            .collect();
        assert_eq!(twins, [(32, 128)]);
    }

    #[test]
    fn every_band_is_eight_glyphs_of_eight_by_eight() {
        for (number, line) in include_str!("glyphs.txt").lines().enumerate().filter(|(n, _)| n % 9 != 0) {
            let widths: Vec<usize> = line.split(' ').map(str::len).collect();
            assert_eq!(widths, [8; 8], "line {}", number + 1);
        }
    }
}
