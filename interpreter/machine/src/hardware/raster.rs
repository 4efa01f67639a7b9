//! One frame as it was sent to the monitor: each line's bytes and mode, and each change of colour.
//!
//! Keeping this costs a copy of the screen's memory. Pixels are worked out only if a host asks.

use std::sync::LazyLock;

use super::crtc::Scan;
use super::gate_array::{BORDER, Colours};
use super::mode::Mode;
use crate::Ram;

/// What a monitor shows of a frame. A word is two bytes, 1 µs, and 16 pixels of mode 2.
pub(super) const LINES: usize = 272;
pub(super) const WORDS: usize = 48;
pub(super) const WORD_PIXELS: usize = 16;
/// The lines between the start of the vertical sync and the top of the monitor.
pub(super) const HIDDEN_LINES: usize = 36;
/// The monitor's left edge is so many words before the horizontal sync.
const WORDS_BEFORE_SYNC: isize = 50;
const LINE_WORDS: isize = 64;

/// For each mode and byte, the ink of each of eight pixels of mode 2.
static INKS: LazyLock<[[[u8; 8]; 256]; 4]> = LazyLock::new(|| {
    [(Mode::Zero, 15), (Mode::One, 3), (Mode::Two, 1), (Mode::Zero, 3)].map(|(mode, inks)| {
        std::array::from_fn(|byte| {
            std::array::from_fn(|x| mode.decode(byte as u8, x / mode.pixel_width()) & inks)
        })
    })
});

/// A place in a frame, in words from the monitor's top left corner, with 64 to a line.
#[derive(Clone, Copy)]
pub(super) struct Position(isize);

impl Position {
    /// Where the beam is, `elapsed` microseconds after the start of the line on which the vertical sync began.
    pub(super) fn new(elapsed: usize, horizontal_sync: u8) -> Self {
        Self(
            elapsed as isize - HIDDEN_LINES as isize * LINE_WORDS + WORDS_BEFORE_SYNC
                - isize::from(horizontal_sync),
        )
    }

    pub(super) fn is_visible(self) -> bool {
        (0..LINES as isize * LINE_WORDS).contains(&self.0)
    }
}

/// The words of a line that are not border.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Span {
    start: u8,
    end: u8,
    mode: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct ColourChange {
    position: u16,
    pen: u8,
    colour: u8,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Raster {
    /// The colours at the top of the monitor.
    colours: Colours,
    changes: Vec<ColourChange>,
    /// One for each line, or none if no line has been shown.
    spans: Vec<Span>,
    bytes: Vec<u8>,
    /// Whether anything was changed while the beam was in view.
    pub(super) is_split: bool,
}

impl Raster {
    /// Starts a frame that is all border.
    pub(super) fn begin(&mut self, colours: Colours) {
        self.changes.clear();
        self.spans.clear();
        (self.colours, self.is_split) = (colours, false);
    }

    pub(super) fn change_colour(&mut self, at: Position, pen: usize, colour: u8) {
        if at.is_visible() {
            // Late interrupts can write many times at one instant, so the list needs a limit.
            if self.changes.len() < LINES * WORDS {
                self.changes.push(ColourChange { position: at.0 as u16, pen: pen as u8, colour });
            }
            self.is_split = true;
        } else if at.0 < 0 {
            self.colours[pen] = colour;
        }
    }

    /// Records a line whose first word is shown at `at`, which may be left of the monitor's edge.
    pub(super) fn show(&mut self, at: Position, scan: Scan, mode: u8, ram: &Ram) {
        let line = (at.0 + LINE_WORDS - WORDS as isize).div_euclid(LINE_WORDS);
        let left = at.0 - line * LINE_WORDS;
        let Ok(line @ ..LINES) = usize::try_from(line) else { return };
        let [start, end] =
            [left, left + isize::from(scan.words)].map(|x| x.clamp(0, WORDS as isize) as usize);
        self.spans.resize(LINES, Span::default());
        self.bytes.resize(LINES * WORDS * 2, 0);
        self.spans[line] = Span { start: start as u8, end: end as u8, mode };
        let mut address = usize::from(scan.address) + (start as isize - left) as usize;
        let mut rest = &mut self.bytes[line * WORDS * 2..][start * 2..end * 2];
        // Addresses wrap round each 2 KB, and every fourth wrap carries into the next block.
        while !rest.is_empty() {
            let lines = &ram.video_block(address >> 12 & 3)[usize::from(scan.raster & 7) * 0x800..][..0x800];
            let source = &lines[address % 0x400 * 2..];
            let (part, later) = rest.split_at_mut(source.len().min(rest.len()));
            part.copy_from_slice(&source[..part.len()]);
            (address, rest) = (address + part.len() / 2, later);
        }
    }

    /// The colour of every pixel, line by line.
    pub(super) fn pixels(&self) -> Vec<u8> {
        if self.changes.is_empty() {
            self.pixels_in_steady_colours()
        } else {
            self.pixels_in_changing_colours()
        }
    }

    /// Nearly every frame is of this kind, where one look-up gives a byte's eight pixels.
    fn pixels_in_steady_colours(&self) -> Vec<u8> {
        let mut pixels = vec![self.colours[BORDER]; LINES * WORDS * WORD_PIXELS];
        let mut tables = [None; 4];
        let lines = pixels.chunks_exact_mut(WORDS * WORD_PIXELS).zip(self.bytes.chunks_exact(WORDS * 2));
        for (span, (line, bytes)) in self.spans.iter().zip(lines).filter(|(span, _)| span.start < span.end) {
            let (mode, shown) =
                (usize::from(span.mode), usize::from(span.start) * 2..usize::from(span.end) * 2);
            let table = tables[mode]
                .get_or_insert_with(|| INKS[mode].map(|inks| inks.map(|ink| self.colours[usize::from(ink)])));
            for (eight, &byte) in line.as_chunks_mut().0[shown.clone()].iter_mut().zip(&bytes[shown]) {
                *eight = table[usize::from(byte)];
            }
        }
        pixels
    }

    fn pixels_in_changing_colours(&self) -> Vec<u8> {
        let mut pixels = vec![0; LINES * WORDS * WORD_PIXELS];
        let (mut colours, mut changes, inks) = (self.colours, self.changes.iter().peekable(), &*INKS);
        for (place, word) in pixels.as_chunks_mut::<WORD_PIXELS>().0.iter_mut().enumerate() {
            let (line, x) = (place / WORDS, place % WORDS);
            while let Some(change) =
                changes.next_if(|it| usize::from(it.position) <= line * LINE_WORDS as usize + x)
            {
                colours[usize::from(change.pen)] = change.colour;
            }
            match self.spans.get(line).filter(|span| (span.start..span.end).contains(&(x as u8))) {
                Some(span) => {
                    for (eight, &byte) in word.as_chunks_mut::<8>().0.iter_mut().zip(&self.bytes[place * 2..])
                    {
                        *eight = inks[usize::from(span.mode)][usize::from(byte)]
                            .map(|ink| colours[usize::from(ink)]);
                    }
                }
                None => word.fill(colours[BORDER]),
            }
        }
        pixels
    }
}
