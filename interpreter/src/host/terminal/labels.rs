//! Text that stands off the grid of character cells, as text printed with TAG does.

use std::sync::LazyLock;

use locobas_machine::{Picture, glyph};

/// Letters and digits by their [`edges`], in order. Other glyphs are too like stray pixels to be looked for alone.
static SHAPES: LazyLock<Vec<(u64, u8)>> = LazyLock::new(|| {
    let mut shapes: Vec<_> =
        (b'0'..=b'z').filter(u8::is_ascii_alphanumeric).map(|code| (edges(code), code)).collect();
    shapes.sort_unstable();
    shapes
});

/// Characters side by side. Its place is that of its top left corner, in the picture's own units.
pub(super) struct Label {
    pub x: usize,
    pub y: usize,
    pub text: String,
    pub pen: u8,
    pub paper: u8,
}

/// Finds the labels in a picture whose pixels are `pixel_width` wide. `may_hold` says which cells, by column and
/// row, are worth searching.
pub(super) fn find(
    picture: &Picture,
    pixel_width: usize,
    may_hold: impl Fn(usize, usize) -> bool,
) -> Vec<Label> {
    let width = Picture::WIDTH / pixel_width;
    let mut labels: Vec<Label> = Vec::new();
    // For each column, this holds the edges of the square that ends on the present line.
    let mut squares = vec![0_u64; width - 7];
    for bottom in 0..Picture::LINES {
        let (line, mut row, mut resume) = (picture.line(bottom), 0_u8, 0);
        for right in 1..width {
            row = (row << 1 | u8::from(line[right * pixel_width] != line[(right - 1) * pixel_width])) & 0x7F;
            let Some(x) = right.checked_sub(7) else { continue };
            squares[x] = squares[x] << 8 | u64::from(row);
            if squares[x] != 0
                && x >= resume
                && let Some(y) = bottom.checked_sub(7)
                && may_hold((x + 4) / 8, (y + 4) / 8)
                && let Ok(place) = SHAPES.binary_search_by_key(&squares[x], |&(edges, _)| edges)
                && let Some(label) = read(picture, pixel_width, (x * pixel_width, y), SHAPES[place].1)
            {
                resume = x + 8 * label.text.len();
                labels.push(label);
            }
        }
    }
    labels
}

/// Where each pixel of a glyph differs from the next. That does not depend on its colours.
fn edges(code: u8) -> u64 {
    u64::from_be_bytes(glyph(code).map(|row| (row ^ row >> 1) & 0x7F))
}

/// Reads the label that starts at a place, if the glyph of `first` is really there in two colours.
fn read(picture: &Picture, pixel_width: usize, (x, y): (usize, usize), first: u8) -> Option<Label> {
    let pixels = |left: usize, code: u8| {
        let rows = glyph(code);
        (0..64).map(move |at| {
            (rows[at / 8] << (at % 8) >= 0x80, picture.line(y + at / 8)[left + at % 8 * pixel_width])
        })
    };
    let colour = |lit| pixels(x, first).find(|&(is_lit, _)| is_lit == lit).map(|(_, colour)| colour);
    let (pen, paper) = (colour(true)?, colour(false)?);
    let is_at =
        |left, code| pixels(left, code).all(|(is_lit, colour)| colour == if is_lit { pen } else { paper });
    let lefts = (x..=Picture::WIDTH - 8 * pixel_width).step_by(8 * pixel_width);
    let text: String =
        lefts.map_while(|left| (b'!'..=b'~').find(|&code| is_at(left, code))).map(char::from).collect();
    (!text.is_empty()).then_some(Label { x, y, text, pen, paper })
}
