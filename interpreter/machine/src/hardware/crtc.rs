//! The 6845 video controller's counters, and the interrupts that the gate array derives from them.
//!
//! They advance a scan line at a time, so a register written in mid-line counts from that line's end.
//! The make is the UM6845R, known as type 1.
//! Interlace, the cursor and the light pen are left out.

use crate::{FRAME, Micros};

const HORIZONTAL_TOTAL: usize = 0;
const HORIZONTAL_DISPLAYED: usize = 1;
const HORIZONTAL_SYNC: usize = 2;
const VERTICAL_TOTAL: usize = 4;
const VERTICAL_ADJUST: usize = 5;
const VERTICAL_DISPLAYED: usize = 6;
const VERTICAL_SYNC: usize = 7;
const LAST_RASTER: usize = 9;
const START_HIGH: usize = 12;
const START_LOW: usize = 13;

/// What the firmware sets: 312 lines of 64 µs, showing 25 rows of 40 words from &C000.
const STANDARD: [u8; 16] = [63, 40, 46, 0x8E, 38, 0, 25, 30, 0, 7, 0, 0, 0x30, 0, 0, 0];
/// The bits that each register has.
const REGISTER_BITS: [u8; 16] = [255, 255, 255, 255, 127, 31, 127, 127, 0xF3, 31, 127, 31, 63, 255, 63, 255];

/// The lines from the start of the vertical sync to the top of the standard picture.
const USUAL_TOP: usize = 72;

/// The least horizontal total that a monitor takes for a whole line.
const SHORTEST_LINE: u8 = 48;

/// This make ignores the width that register 3 gives to the vertical sync.
const SYNC_LINES: u8 = 16;
const LINES_PER_INTERRUPT: u8 = 52;
/// The gate array restarts its count so many lines into the vertical sync.
const SYNC_DELAY: u8 = 2;
/// How long after the start of a standard flyback its interrupt comes.
pub(crate) const INTERRUPT_DELAY: Micros = SYNC_DELAY as Micros * 64;

/// What the controller shows on one scan line.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(super) struct Scan {
    /// The first word's address, in the controller's own form.
    pub(super) address: u16,
    /// The line within its character row.
    pub(super) raster: u8,
    pub(super) words: u8,
}

/// What happened as one scan line gave way to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Signals {
    pub(super) interrupt: bool,
    pub(super) sync_began: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Crtc {
    registers: [u8; 16],
    selected: u8,
    /// When the present scan line began.
    line_start: Micros,
    row: u8,
    raster: u8,
    /// In the extra lines that follow the last row.
    adjusting: bool,
    /// The address at which the present row starts.
    address: u16,
    displaying: bool,
    /// The lines of vertical sync that are left.
    sync_lines: u8,
    /// The gate array's count of lines since the last interrupt.
    interrupt_count: u8,
    /// The lines until the gate array restarts that count, or 0.
    restart_in: u8,
}

impl Default for Crtc {
    /// Time 0 is the start of a flyback.
    fn default() -> Self {
        Self {
            registers: STANDARD,
            selected: 0,
            line_start: 0,
            row: STANDARD[VERTICAL_SYNC],
            raster: 0,
            adjusting: false,
            address: 0,
            displaying: false,
            sync_lines: SYNC_LINES,
            interrupt_count: LINES_PER_INTERRUPT - SYNC_DELAY,
            restart_in: SYNC_DELAY,
        }
    }
}

impl Crtc {
    pub(super) fn select(&mut self, register: u8) {
        self.selected = register & 31;
    }

    /// Writes the selected register, and says whether that has begun a vertical sync.
    pub(super) fn write(&mut self, value: u8) -> bool {
        let register = usize::from(self.selected);
        let Some(bits) = REGISTER_BITS.get(register) else { return false };
        let has_changed = std::mem::replace(&mut self.registers[register], value & bits) != value & bits;
        has_changed && register == VERTICAL_SYNC && self.begin_sync_if_due(false)
    }

    /// Puts back the firmware's size and timing of the frame.
    pub(super) fn restore_standard_frame(&mut self) {
        self.registers[..START_HIGH].copy_from_slice(&STANDARD[..START_HIGH]);
    }

    /// Only the cursor can be read back. Programs tell the makes apart by this, and by the status.
    pub(super) fn read(&self) -> u8 {
        match self.selected {
            14 | 15 => self.registers[usize::from(self.selected)],
            31 => 0xFF,
            _ => 0,
        }
    }

    /// Bit 5 is set above and below the picture.
    pub(super) fn status(&self) -> u8 {
        u8::from(!self.displaying) << 5
    }

    /// Shows the 16 KB at `base` from `offset` bytes in. The controller counts in words.
    pub(super) fn start_at(&mut self, base: usize, offset: usize) {
        [self.registers[START_HIGH], self.registers[START_LOW]] =
            ((base / 4 + offset / 2) as u16).to_be_bytes();
    }

    pub(super) fn line_start(&self) -> Micros {
        self.line_start
    }

    pub(super) fn line_end(&self) -> Micros {
        self.line_start + self.line_length()
    }

    pub(super) fn is_in_sync(&self) -> bool {
        self.sync_lines > 0
    }

    /// The word of a line at which the horizontal sync begins.
    pub(super) fn horizontal_sync(&self) -> u8 {
        self.registers[HORIZONTAL_SYNC]
    }

    /// A program can restart the gate array's count, to put off the next interrupt.
    pub(super) fn restart_interrupt_count(&mut self) {
        self.interrupt_count = 0;
    }

    /// An interrupt that is taken late keeps the next at least 32 lines away.
    pub(super) fn acknowledge_interrupt(&mut self) {
        self.interrupt_count &= 31;
    }

    /// What the present line shows, unless it is all border.
    pub(super) fn scan(&self) -> Option<Scan> {
        (self.displaying && self.registers[VERTICAL_DISPLAYED] != 0).then(|| Scan {
            address: self.address,
            raster: self.raster,
            words: self.words(),
        })
    }

    /// The lines that a whole frame shows if no register changes, each with its distance in lines
    /// from the start of the vertical sync.
    pub(super) fn still_frame(&self) -> impl Iterator<Item = (usize, Scan)> {
        let register = |number: usize| usize::from(self.registers[number]);
        let height = register(LAST_RASTER) + 1;
        let rows = register(VERTICAL_DISPLAYED).min(register(VERTICAL_TOTAL) + 1);
        let top = if self.makes_whole_frame() {
            self.frame_lines() as usize - register(VERTICAL_SYNC) * height
        } else {
            USUAL_TOP
        };
        (0..rows * height).map(move |line| {
            let address = self.start_address().wrapping_add((line / height) as u16 * u16::from(self.words()));
            (top + line, Scan { address, raster: (line % height) as u8, words: self.words() })
        })
    }

    /// Whether the registers would hold a monitor steady as they are. In the middle of a split screen they would not.
    pub(super) fn makes_whole_frame(&self) -> bool {
        (250..=360).contains(&self.frame_lines())
            && self.registers[VERTICAL_SYNC] <= self.registers[VERTICAL_TOTAL]
    }

    /// Whether lines are so short that a monitor would show two or more of them side by side.
    pub(super) fn splits_lines(&self) -> bool {
        self.registers[HORIZONTAL_TOTAL] < SHORTEST_LINE
    }

    /// Moves on to the next scan line.
    #[inline]
    pub(super) fn next_line(&mut self) -> Signals {
        self.line_start = self.line_end();
        let interrupt =
            self.registers[HORIZONTAL_SYNC] <= self.registers[HORIZONTAL_TOTAL] && self.count_line();
        let was_in_sync = self.is_in_sync();
        self.sync_lines = self.sync_lines.saturating_sub(1);
        if self.adjusting {
            self.raster = self.raster.wrapping_add(1);
            if self.raster >= self.registers[VERTICAL_ADJUST] {
                self.begin_frame();
            }
        } else if self.raster == self.registers[LAST_RASTER] {
            self.end_row();
        } else {
            self.raster = (self.raster + 1) & 31;
        }
        if self.row == 0 {
            self.address = self.start_address();
        } else if self.raster == 0 && self.row == self.registers[VERTICAL_DISPLAYED] {
            self.displaying = false;
        }
        Signals { interrupt, sync_began: self.raster == 0 && self.begin_sync_if_due(was_in_sync) }
    }

    /// Leaps over whole frames, which leave the counters as they were, to two frames or more before
    /// `time`. Gives the length of the leap.
    pub(super) fn skip_towards(&mut self, time: Micros) -> Micros {
        let period = self.frame_lines() * self.line_length();
        let leap = time.saturating_sub(self.line_start + 2 * period.max(FRAME)) / period * period;
        self.line_start += leap;
        leap
    }

    /// When the first of the next few lines begins that gives the `wanted` signal, or else the last of them.
    pub(super) fn time_of(mut self, wanted: impl Fn(Signals) -> bool) -> Micros {
        _ = (0..2 * LINES_PER_INTERRUPT).any(|_| wanted(self.next_line()));
        self.line_start
    }

    fn line_length(&self) -> Micros {
        Micros::from(self.registers[HORIZONTAL_TOTAL]) + 1
    }

    fn frame_lines(&self) -> Micros {
        let register = |number: usize| Micros::from(self.registers[number]);
        (register(VERTICAL_TOTAL) + 1) * (register(LAST_RASTER) + 1) + register(VERTICAL_ADJUST)
    }

    fn words(&self) -> u8 {
        self.registers[HORIZONTAL_DISPLAYED].min(self.registers[HORIZONTAL_TOTAL].saturating_add(1))
    }

    fn start_address(&self) -> u16 {
        u16::from_be_bytes([self.registers[START_HIGH], self.registers[START_LOW]])
    }

    /// The gate array's part in a horizontal sync. Says whether it interrupts.
    fn count_line(&mut self) -> bool {
        self.interrupt_count += 1;
        let restarts = self.restart_in == 1;
        self.restart_in = self.restart_in.saturating_sub(1);
        let interrupts = self.interrupt_count >= if restarts { 32 } else { LINES_PER_INTERRUPT };
        if interrupts || restarts {
            self.interrupt_count = 0;
        }
        interrupts
    }

    fn end_row(&mut self) {
        let was_last = self.row == self.registers[VERTICAL_TOTAL];
        (self.row, self.raster) = ((self.row + 1) & 127, 0);
        // The next row's address is latched where the display ends, which an over-wide line never reaches.
        if self.registers[HORIZONTAL_DISPLAYED] <= self.registers[HORIZONTAL_TOTAL] {
            self.address = self.address.wrapping_add(self.words().into());
        }
        self.adjusting = was_last;
        if was_last && self.registers[VERTICAL_ADJUST] == 0 {
            self.begin_frame();
        }
    }

    fn begin_frame(&mut self) {
        (self.row, self.raster, self.adjusting) = (0, 0, false);
        self.displaying = true;
    }

    /// A sync that follows straight on from another only lengthens it, so the gate array sees no new one.
    fn begin_sync_if_due(&mut self, was_in_sync: bool) -> bool {
        if self.row != self.registers[VERTICAL_SYNC] || self.is_in_sync() {
            return false;
        }
        self.sync_lines = SYNC_LINES;
        if !was_in_sync {
            self.restart_in = SYNC_DELAY;
        }
        !was_in_sync
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TICK;

    #[test]
    fn a_standard_frame_has_six_even_interrupts_and_one_sync() {
        let mut crtc = Crtc::default();
        let (mut interrupts, mut syncs, mut shown) = (Vec::new(), Vec::new(), 0);
        while crtc.line_start() < FRAME {
            shown += usize::from(crtc.scan().is_some());
            let signals = crtc.next_line();
            interrupts.extend(signals.interrupt.then_some(crtc.line_start()));
            syncs.extend(signals.sync_began.then_some(crtc.line_start()));
        }
        assert_eq!(interrupts, [0, 1, 2, 3, 4, 5].map(|tick| tick * TICK + INTERRUPT_DELAY));
        assert_eq!((syncs, shown), (vec![FRAME], 200));
    }

    #[test]
    fn interrupts_go_on_through_a_sync_that_never_ends() {
        let mut crtc = Crtc { row: 0, sync_lines: 0, ..Crtc::default() };
        for register in [LAST_RASTER, VERTICAL_TOTAL, VERTICAL_SYNC] {
            crtc.select(register as u8);
            crtc.write(0);
        }
        let lines: Vec<Signals> = (0..312).map(|_| crtc.next_line()).collect();
        assert_eq!(lines.iter().filter(|signals| signals.interrupt).count(), 6);
        assert!(crtc.is_in_sync() && !lines.iter().any(|signals| signals.sync_began));
    }
}
