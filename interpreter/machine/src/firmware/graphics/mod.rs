//! Graphics: points, lines, fills and characters at the graphics cursor.
//!
//! A program gives *user* coordinates, 640 by 400 across the screen and relative to the origin.
//! Drawing is done in *pixels*, counted from the bottom left, and clipped to the graphics window.

mod fill;
mod line;
mod work_area;

pub(crate) use work_area::MIRROR;

use crate::firmware::cost;
use crate::firmware::indirections::SCR_WRITE;
use crate::firmware::screen::{Area, InkMode, LINES, Mode};
use crate::{Machine, Micros};

/// A place in user coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Point {
    /// Rightwards.
    pub x: i16,
    /// Upwards.
    pub y: i16,
}

impl Point {
    /// This point moved by `step`, wrapping at 16 bits.
    #[must_use]
    pub fn moved(self, step: Point) -> Self {
        Self { x: self.x.wrapping_add(step.x), y: self.y.wrapping_add(step.y) }
    }
}

/// A pixel's x and y, on or off the screen.
type Pixel = [i32; 2];

/// The line of the screen that holds pixels at height `y`.
fn line_at(y: i32) -> usize {
    LINES - 1 - y as usize
}

/// The window's bottom left and top right pixels.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
struct Window {
    low: Pixel,
    high: Pixel,
}

impl Window {
    /// Edges come in either order, are kept on the screen, and are widened to whole bytes.
    fn between(left: i16, right: i16, top: i16, bottom: i16, mode: Mode) -> Self {
        let x = |edge: i16| i32::from(edge.clamp(0, 639));
        let y = |edge: i16| i32::from(edge.clamp(0, 399)) / 2;
        let width = mode.pixel_width() as i32;
        Self {
            low: [(x(left.min(right)) & !7) / width, y(top.min(bottom))],
            high: [(x(left.max(right)) | 7) / width, y(top.max(bottom))],
        }
    }

    fn whole(mode: Mode) -> Self {
        Self::between(0, i16::MAX, i16::MAX, 0, mode)
    }

    fn contains(&self, [x, y]: Pixel) -> bool {
        (self.low[0]..=self.high[0]).contains(&x) && (self.low[1]..=self.high[1]).contains(&y)
    }

    fn area(&self, mode: Mode) -> Area {
        let byte = |x: i32| x as usize / mode.pixels_per_byte();
        Area {
            lines: line_at(self.high[1])..line_at(self.low[1]) + 1,
            bytes: byte(self.low[0])..byte(self.high[0]) + 1,
        }
    }
}

#[derive(Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Graphics {
    pub(crate) origin: Point,
    cursor: Point,
    window: Window,
    /// Pen and paper are encoded, as bytes of the screen.
    pub(crate) pen: u8,
    pub(crate) paper: u8,
    transparent: bool,
    pub(crate) ink_mode: InkMode,
    mask: u8,
    first_point: bool,
}

impl Default for Graphics {
    fn default() -> Self {
        Self {
            origin: Point::default(),
            cursor: Point::default(),
            window: Window::whole(Mode::default()),
            pen: Mode::default().encode(1),
            paper: 0,
            transparent: false,
            ink_mode: InkMode::Replace,
            mask: 0xFF,
            first_point: true,
        }
    }
}

impl Graphics {
    pub(crate) fn change_mode(&mut self, old: Mode, new: Mode) {
        (self.origin, self.cursor) = Default::default();
        self.window = Window::whole(new);
        [self.pen, self.paper] = [self.pen, self.paper].map(|encoded| new.encode(old.decode(encoded, 0)));
    }

    /// Solid lines with both their ends, on an opaque background.
    pub(crate) fn reset_style(&mut self) {
        (self.transparent, self.mask, self.first_point) = (false, 0xFF, true);
    }

    /// Everything but the ink mode, which belongs to the firmware's screen routines.
    pub(crate) fn initialise(&mut self, mode: Mode) {
        *self = Self {
            ink_mode: self.ink_mode,
            window: Window::whole(mode),
            pen: mode.encode(1),
            ..Self::default()
        };
    }
}

/// The encoded inks for the set and the clear bits of a mask or a glyph.
#[derive(Clone, Copy)]
struct Brush {
    pen: u8,
    paper: Option<u8>,
}

impl Machine {
    /// XPOS and YPOS. For a relative operation, use this point [`moved`](Point::moved).
    pub fn graphics_cursor(&self) -> Point {
        self.graphics.cursor
    }

    /// MOVE.
    pub fn move_to(&mut self, point: Point) {
        self.clock.charge(cost::MOVE);
        self.graphics.cursor = point;
    }

    /// PLOT.
    pub fn plot(&mut self, point: Point) {
        self.plot_in(point, cost::PLOT);
    }

    /// Plots a point, which takes so long if it is inside the window.
    pub(crate) fn plot_in(&mut self, point: Point, cost: Micros) {
        if let Some(pixel) = self.visit(point, cost) {
            self.dab(pixel, self.brush(), true);
        }
    }

    /// TEST: moves the cursor, and gives the ink there, or the graphics paper outside the window.
    pub fn test(&mut self, point: Point) -> u8 {
        match self.visit_to_test(point) {
            Some((address, pixel)) => self.screen.mode.decode(self.ram[address], pixel),
            None => self.screen.mode.decode(self.graphics.paper, 0),
        }
    }

    /// Moves the cursor. Inside the window, gives the address there and the pixel's place in that byte.
    pub(crate) fn visit_to_test(&mut self, point: Point) -> Option<(u16, usize)> {
        self.visit(point, cost::TEST).map(|[x, y]| self.screen.locate(x as usize, line_at(y)))
    }

    /// ORIGIN, which also moves the cursor there.
    pub fn set_origin(&mut self, origin: Point) {
        self.graphics.origin = origin;
        self.move_to(Point::default());
    }

    /// The last four arguments of ORIGIN, which are not relative to the origin.
    pub fn set_graphics_window(&mut self, left: i16, right: i16, top: i16, bottom: i16) {
        self.clock.charge(cost::SET_WINDOW);
        self.graphics.window = Window::between(left, right, top, bottom, self.screen.mode);
    }

    /// The window's left, right, top and bottom, as the firmware reports them.
    pub(crate) fn graphics_window(&self) -> [i16; 4] {
        let (Window { low, high }, width) = (self.graphics.window, self.screen.mode.pixel_width() as i32);
        [low[0] * width, (high[0] + 1) * width - 1, high[1] * 2, low[1] * 2 + 1].map(|edge| edge as i16)
    }

    /// CLG, which also moves the cursor to the origin.
    pub fn clear_graphics(&mut self) {
        self.clear_area(&self.graphics.window.area(self.screen.mode), self.graphics.paper);
        self.move_to(Point::default());
    }

    /// GRAPHICS PEN, and the ink argument of PLOT, DRAW and MOVE.
    pub fn set_graphics_pen(&mut self, ink: u8) {
        self.clock.charge(cost::SET_PEN);
        self.graphics.pen = self.screen.mode.encode(ink);
    }

    /// GRAPHICS PAPER, and the argument of CLG.
    pub fn set_graphics_paper(&mut self, ink: u8) {
        self.clock.charge(cost::SET_PEN);
        self.graphics.paper = self.screen.mode.encode(ink);
    }

    /// Whether the gaps in lines and TAG text are left alone: the second argument of GRAPHICS PEN.
    pub fn set_graphics_transparent(&mut self, transparent: bool) {
        self.graphics.transparent = transparent;
    }

    /// Ink modes 0 to 3 are replace, XOR, AND and OR.
    pub fn set_ink_mode(&mut self, number: u8) {
        self.clock.charge(cost::SET_INK_MODE);
        let modes = [InkMode::Replace, InkMode::Xor, InkMode::And, InkMode::Or];
        self.graphics.ink_mode = modes[usize::from(number & 3)];
    }

    /// The first argument of MASK.
    pub fn set_mask(&mut self, mask: u8) {
        self.graphics.mask = mask;
    }

    /// The second argument of MASK.
    pub fn set_first_point(&mut self, drawn: bool) {
        self.graphics.first_point = drawn;
    }

    /// What RUN resets: the ink mode, both arguments of MASK, and graphics transparency.
    pub fn default_graphics(&mut self) {
        self.graphics.ink_mode = InkMode::Replace;
        self.graphics.reset_style();
    }

    /// Draws a glyph with its top left at the graphics cursor, and moves the cursor past it.
    pub(crate) fn draw_glyph(&mut self, code: u8) {
        let ([left, top], brush) = (self.cursor_pixel(), self.brush());
        let mut visible = 0;
        for (down, row) in (0..).zip(self.glyph(code)) {
            for across in 0..8 {
                let pixel = [left + across, top - down];
                if self.graphics.window.contains(pixel) {
                    self.dab(pixel, brush, row << across & 0x80 != 0);
                    visible += 1;
                }
            }
        }
        self.clock.charge(self.glyph_cost(left, visible));
        let width = 8 * self.screen.mode.pixel_width() as i16;
        self.graphics.cursor = self.graphics.cursor.moved(Point { x: width, y: 0 });
    }

    fn glyph_cost(&self, left: i32, visible: Micros) -> Micros {
        let (mode, Window { low, high }) = (self.screen.mode.index(), self.graphics.window);
        if visible == 64 {
            return cost::TAG_CHARACTER[mode];
        }
        let beside = 8 * (left..left + 8).filter(|x| !(low[0]..=high[0]).contains(x)).count() as Micros;
        let outside = beside * cost::TAG_PIXEL_BESIDE + (64 - beside - visible) * cost::TAG_PIXEL_BEYOND;
        visible * cost::TAG_PIXEL_INSIDE[mode] + outside
    }

    /// Moves the cursor, and gives its pixel if that is in the window.
    fn visit(&mut self, point: Point, cost_inside: Micros) -> Option<Pixel> {
        self.graphics.cursor = point;
        let pixel = Some(self.cursor_pixel()).filter(|&pixel| self.graphics.window.contains(pixel));
        self.clock.charge(if pixel.is_some() { cost_inside } else { cost::CLIPPED_POINT });
        pixel
    }

    fn cursor_pixel(&self) -> Pixel {
        self.pixel_at(self.graphics.cursor)
    }

    /// A coordinate is cut to whole pixels towards the origin, and only then has the origin added.
    pub(crate) fn pixel_at(&self, point: Point) -> Pixel {
        let scale = |user: i16, origin: i16, size: i16| {
            i32::from((user - user % size).wrapping_add(origin) >> size.trailing_zeros())
        };
        let origin = self.graphics.origin;
        [scale(point.x, origin.x, self.screen.mode.pixel_width() as i16), scale(point.y, origin.y, 2)]
    }

    fn brush(&self) -> Brush {
        let graphics = &self.graphics;
        Brush { pen: graphics.pen, paper: (!graphics.transparent).then_some(graphics.paper) }
    }

    fn dab(&mut self, [x, y]: Pixel, brush: Brush, set: bool) {
        if let Some(ink) = if set { Some(brush.pen) } else { brush.paper } {
            let (address, pixel) = self.screen.locate(x as usize, line_at(y));
            self.write_bits(address, ink, self.screen.mode.pixel_bits(pixel));
        }
    }

    /// Puts an encoded ink into some bits of a byte of the screen, in the present ink mode.
    #[inline]
    pub(crate) fn write_bits(&mut self, address: u16, ink: u8, bits: u8) {
        if !self
            .defer(SCR_WRITE, |regs| (regs.b, regs.c, [regs.h, regs.l]) = (ink, bits, address.to_be_bytes()))
        {
            self.graphics.ink_mode.apply(&mut self.ram[address], ink, bits);
        }
    }

    fn replace_pixel(&mut self, [x, y]: Pixel, encoded_ink: u8) {
        let (address, n) = self.screen.locate(x as usize, line_at(y));
        InkMode::Replace.apply(&mut self.ram[address], encoded_ink, self.screen.mode.pixel_bits(n));
    }

    fn ink_at(&self, [x, y]: Pixel) -> u8 {
        self.screen.ink_at(&self.ram, x as usize, line_at(y))
    }
}
