//! The video controller, the gate array and the monitor, which move on together with time.
//!
//! Nothing happens between calls: whatever looks at the beam or changes the picture first brings
//! it up to date. A BASIC program that does neither costs nothing here.

use super::crtc::Crtc;
use super::gate_array::{BORDER, Colours, GateArray, HARDWARE_COLOURS, MODE_BITS, ROMS_OFF};
use super::raster::{Position, Raster};
use crate::{FRAME, Micros, Ram};

/// A monitor ignores a vertical sync that comes sooner than this after the last.
const SHORTEST_FRAME: Micros = 200 * 64;
/// With no vertical sync for this long, it starts a new frame by itself.
const LONGEST_FRAME: Micros = 360 * 64;
/// The next line's mode is taken so long after the horizontal sync has begun. This is fitted to the time since an
/// interrupt, which comes at the start of a line here and a little sooner on a CPC.
const MODE_LATCH: Micros = 11;
/// In a write to the gate array's configuration: restart the count of lines to the next interrupt.
const DELAY_INTERRUPT: u8 = 0x10;

#[derive(Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Video {
    crtc: Crtc,
    pub(crate) gate_array: GateArray,
    /// How far the beam has been brought.
    time: Micros,
    /// A new mode takes effect on the next line.
    line_mode: u8,
    /// The next line's mode, if the mode has changed since the horizontal sync, which is too late for that line.
    #[serde(default)]
    latched_mode: Option<u8>,
    /// An interrupt waits until the processor takes it. Later ones are lost meanwhile.
    interrupting: bool,
    /// No interrupt comes before this.
    next_interrupt: Micros,
    frame_start: Micros,
    /// A program has at some time split the lines, which the picture does not show as a monitor would.
    #[serde(default)]
    pub(crate) has_split_lines: bool,
    #[serde(skip)]
    drawing: Raster,
    #[serde(skip)]
    drawn: Raster,
}

impl Default for Video {
    fn default() -> Self {
        let (crtc, gate_array) = (Crtc::default(), GateArray::default());
        Self {
            line_mode: gate_array.mode(),
            latched_mode: None,
            next_interrupt: crtc.time_of(|signals| signals.interrupt),
            crtc,
            gate_array,
            time: 0,
            interrupting: false,
            frame_start: 0,
            has_split_lines: false,
            drawing: Raster::default(),
            drawn: Raster::default(),
        }
    }
}

impl Video {
    /// Moves the beam on to `time`, recording what it shows of `ram`.
    #[inline]
    pub(crate) fn advance(&mut self, time: Micros, ram: &Ram) {
        self.time = self.time.max(time);
        if self.crtc.line_end() <= time {
            self.scan_lines(ram);
        }
    }

    fn scan_lines(&mut self, ram: &Ram) {
        if self.time - self.crtc.line_start() > 3 * FRAME {
            self.frame_start += self.crtc.skip_towards(self.time);
        }
        while self.crtc.line_end() <= self.time {
            if let Some(scan) = self.crtc.scan() {
                self.drawing.show(self.position_at(self.crtc.line_start()), scan, self.line_mode, ram);
            }
            let signals = self.crtc.next_line();
            self.interrupting |= signals.interrupt;
            self.line_mode = self.latched_mode.take().unwrap_or(self.gate_array.mode());
            self.end_frame_if_due(signals.sync_began);
        }
        if self.next_interrupt <= self.time {
            self.predict_interrupt();
        }
    }

    #[inline]
    fn end_frame_if_due(&mut self, sync_began: bool) {
        let length = self.crtc.line_start() - self.frame_start;
        if length >= if sync_began { SHORTEST_FRAME } else { LONGEST_FRAME } {
            std::mem::swap(&mut self.drawing, &mut self.drawn);
            self.drawing.begin(self.gate_array.colours);
            self.frame_start = self.crtc.line_start();
        }
    }

    fn predict_interrupt(&mut self) {
        self.next_interrupt = self.crtc.time_of(|signals| signals.interrupt).max(self.time + 1);
    }

    fn position_at(&self, time: Micros) -> Position {
        Position::new((time - self.frame_start) as usize, self.crtc.horizontal_sync())
    }

    fn note_split(&mut self) {
        self.drawing.is_split |= self.position_at(self.time).is_visible();
    }

    pub(crate) fn is_interrupting(&self) -> bool {
        self.interrupting
    }

    pub(crate) fn acknowledge_interrupt(&mut self) {
        self.interrupting = false;
        let before = self.crtc;
        self.crtc.acknowledge_interrupt();
        if self.crtc != before {
            self.predict_interrupt();
        }
    }

    /// Forgets an interrupt that the firmware is taken to have served on time.
    pub(crate) fn forget_interrupt(&mut self) {
        self.interrupting = false;
    }

    /// A time after the beam's, before which no interrupt comes.
    pub(crate) fn next_interrupt(&self) -> Micros {
        self.next_interrupt
    }

    /// How long the processor can run before the beam must be moved on. A program that changes the picture in
    /// mid-frame may also rewrite memory just ahead of the beam, so then that is every line.
    pub(crate) fn room(&self) -> Micros {
        let end = if self.drawn.is_split || !self.crtc.makes_whole_frame() {
            self.crtc.line_end().min(self.next_interrupt)
        } else {
            self.next_interrupt
        };
        end.saturating_sub(self.time)
    }

    pub(crate) fn is_in_flyback(&self) -> bool {
        self.crtc.is_in_sync()
    }

    /// Whether the beam will be in flyback at `time`, if no register changes.
    pub(crate) fn will_be_in_flyback(&self, time: Micros) -> bool {
        let mut crtc = self.crtc;
        crtc.skip_towards(time);
        while crtc.line_end() <= time {
            crtc.next_line();
        }
        crtc.is_in_sync()
    }

    /// A time after the beam's, before which no flyback begins.
    pub(crate) fn next_flyback(&self) -> Micros {
        self.crtc.time_of(|signals| signals.sync_began).max(self.time + 1)
    }

    pub(super) fn select_register(&mut self, register: u8) {
        self.crtc.select(register);
    }

    pub(super) fn write_register(&mut self, value: u8) {
        let before = self.crtc;
        let sync_began = self.crtc.write(value);
        if self.crtc != before {
            self.has_split_lines |= self.crtc.splits_lines();
            self.note_split();
            self.end_frame_if_due(sync_began);
            self.predict_interrupt();
        }
    }

    pub(crate) fn restore_standard_frame(&mut self) {
        self.crtc.restore_standard_frame();
        self.predict_interrupt();
    }

    pub(super) fn read_register(&self) -> u8 {
        self.crtc.read()
    }

    pub(super) fn read_status(&self) -> u8 {
        self.crtc.status()
    }

    pub(super) fn makes_whole_frame(&self) -> bool {
        self.crtc.makes_whole_frame()
    }

    pub(super) fn start_at(&mut self, base: usize, offset: usize) {
        self.crtc.start_at(base, offset);
    }

    /// A write to the gate array, other than one that switches banks.
    pub(super) fn write_gate_array(&mut self, value: u8) {
        match value >> 6 {
            0 => self.gate_array.pen = (value & 31).min(BORDER as u8),
            1 => self.set_hardware_colour(self.gate_array.pen.into(), value),
            _ => {
                self.configure(value);
                if value & DELAY_INTERRUPT != 0 {
                    self.crtc.restart_interrupt_count();
                    self.interrupting = false;
                    self.predict_interrupt();
                }
            }
        }
    }

    /// Sets the mode and the ROMs.
    pub(crate) fn configure(&mut self, configuration: u8) {
        if configuration & MODE_BITS != self.gate_array.mode() {
            self.note_split();
            if self.time - self.crtc.line_start() > Micros::from(self.crtc.horizontal_sync()) + MODE_LATCH {
                self.latched_mode.get_or_insert(self.gate_array.mode());
            }
        }
        self.gate_array.configuration = configuration & (MODE_BITS | ROMS_OFF);
    }

    pub(super) fn set_hardware_colour(&mut self, pen: usize, number: u8) {
        let colour = HARDWARE_COLOURS[usize::from(number & 31)];
        self.set_colour(pen, colour);
        self.gate_array.steady_colours[pen] = colour;
    }

    fn set_colour(&mut self, pen: usize, colour: u8) {
        if std::mem::replace(&mut self.gate_array.colours[pen], colour) != colour {
            self.drawing.change_colour(self.position_at(self.time), pen, colour);
        }
    }

    /// Sets every colour as if at the last flyback, which is when the firmware does it.
    pub(super) fn set_colours(&mut self, colours: Colours, steady_colours: Colours) {
        for (pen, colour) in colours.into_iter().enumerate() {
            self.drawing.change_colour(self.position_at(self.frame_start), pen, colour);
        }
        (self.gate_array.colours, self.gate_array.steady_colours) = (colours, steady_colours);
    }

    /// The last whole frame, and the time at which it ended.
    pub(super) fn last_frame(&self) -> (&Raster, Micros) {
        (&self.drawn, self.frame_start)
    }

    /// The frame that the present settings and memory give.
    pub(super) fn still_frame(&self, colours: Colours, ram: &Ram) -> Raster {
        let mut raster = Raster::default();
        raster.begin(colours);
        for (line, scan) in self.crtc.still_frame() {
            raster.show(
                Position::new(line * 64, self.crtc.horizontal_sync()),
                scan,
                self.gate_array.mode(),
                ram,
            );
        }
        raster
    }
}
