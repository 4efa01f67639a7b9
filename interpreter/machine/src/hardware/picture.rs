//! What the monitor shows: the whole frame with its border, or only the usual 640 by 200 of it.

use super::gate_array::{BORDER, Colours};
use super::mode::Mode;
use super::raster::{self, Raster};
use crate::{FRAME, Machine};

/// All that the monitor shows, border and overscan included, as colours from 0 to 26; see
/// [`rgb`](crate::rgb). Each line is shown twice as high as a pixel is wide, which makes 768 by 544.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    colours: Vec<u8>,
}

impl Frame {
    /// Pixels in a line, whatever the mode.
    pub const WIDTH: usize = raster::WORDS * raster::WORD_PIXELS;
    /// The number of lines.
    pub const LINES: usize = raster::LINES;
    /// The pixels of border to the left of a [`Picture`].
    pub const LEFT: usize = (Self::WIDTH - Picture::WIDTH) / 2;
    /// The lines of border above a [`Picture`].
    pub const TOP: usize = (Self::LINES - Picture::LINES) / 2;

    /// The colours of line `y`, counted from the top.
    pub fn line(&self, y: usize) -> &[u8] {
        &self.colours[y * Self::WIDTH..][..Self::WIDTH]
    }

    fn of(raster: &Raster) -> Self {
        Self { colours: raster.pixels() }
    }

    fn crop(&self, border: u8) -> Picture {
        let lines: Vec<&[u8]> =
            (0..Picture::LINES).map(|y| &self.line(Self::TOP + y)[Self::LEFT..][..Picture::WIDTH]).collect();
        Picture { colours: lines.concat(), border }
    }
}

/// The screen as colours from 0 to 26; see [`rgb`](crate::rgb). Each line is shown twice as high
/// as a pixel is wide, which makes 640 by 400.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    colours: Vec<u8>,
    border: u8,
}

impl Picture {
    /// Pixels in a line, whatever the mode.
    pub const WIDTH: usize = 640;
    /// The number of lines.
    pub const LINES: usize = 200;

    /// The colours of line `y`, counted from the top.
    pub fn line(&self, y: usize) -> &[u8] {
        &self.colours[y * Self::WIDTH..][..Self::WIDTH]
    }

    /// The colour of the border.
    pub fn border(&self) -> u8 {
        self.border
    }
}

impl Machine {
    /// The monitor's last whole frame, with any changes that were made while it was being drawn.
    ///
    /// When there were none and BASIC is in control, it is the screen at this moment instead, so
    /// that what was drawn last is never missing.
    pub fn frame(&self) -> Frame {
        let (drawn, ended) = self.video.last_frame();
        let is_recent = self.clock.now() < ended + 2 * FRAME;
        let saw_only_machine_code = self.cpu.call.is_some_and(|call| call.began + FRAME <= ended);
        if is_recent && (drawn.is_split || saw_only_machine_code) {
            Frame::of(drawn)
        } else {
            Frame::of(&self.video.still_frame(self.colours(), &self.ram))
        }
    }

    /// The part of [`frame`](Self::frame) that lies inside the usual border, flashing and all.
    pub fn picture(&self) -> Picture {
        self.frame().crop(self.colours()[BORDER])
    }

    /// The screen as the hardware is set at this moment, with each ink in its first colour.
    ///
    /// Machine code that builds each frame from several parts leaves no settings that describe it, so then
    /// this is the last frame.
    pub fn screenshot(&self) -> Picture {
        if self.cpu.call.is_some() && !self.video.makes_whole_frame() {
            return self.picture();
        }
        let colours = self.steady_colours();
        Frame::of(&self.video.still_frame(colours, &self.ram)).crop(colours[BORDER])
    }

    /// The mode whose pixels the monitor shows, which need not be the one that the firmware draws in.
    pub(crate) fn shown_mode(&self) -> Mode {
        Mode::from_number(self.video.gate_array.mode()).unwrap_or(Mode::Zero)
    }

    /// Under BASIC the firmware's inks are sent only when they matter, so they may be overdue.
    fn colours(&self) -> Colours {
        if self.are_inks_overdue() {
            self.screen.palette.colours_at(self.clock.now())
        } else {
            self.video.gate_array.colours
        }
    }

    pub(crate) fn steady_colours(&self) -> Colours {
        if self.are_inks_overdue() {
            self.screen.palette.first_colours()
        } else {
            self.video.gate_array.steady_colours
        }
    }

    fn are_inks_overdue(&self) -> bool {
        self.screen.palette.is_due(self.clock.now())
            && self.has_ink_event()
            && self.is_firmware_interrupting()
    }
}
