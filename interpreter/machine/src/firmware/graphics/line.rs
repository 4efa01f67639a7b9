//! Lines, pixel for pixel as the firmware draws them.
//!
//! A line runs along its longer, *major* axis, always from the lower coordinate to the higher. So
//! it covers the same pixels whichever end it was asked from, and its mask can seem to run backwards.

use super::Point;
use crate::firmware::cost;
use crate::{Machine, Micros};

const X: usize = 0;
const Y: usize = 1;

impl Machine {
    /// DRAW.
    pub fn draw_to(&mut self, point: Point) {
        let from = self.cursor_pixel();
        self.graphics.cursor = point;
        let to = self.cursor_pixel();

        let extent = |axis: usize| i64::from(from[axis].abs_diff(to[axis]));
        let (major, minor) = if extent(X) > extent(Y) { (X, Y) } else { (Y, X) };
        let (length, rise) = (extent(major), extent(minor));
        let (start, end) = if from[major] <= to[major] { (from, to) } else { (to, from) };
        let sideways = (end[minor] - start[minor]).signum();

        // Go straight to the window's edge: the line may begin tens of thousands of pixels away.
        let (window, brush) = (self.graphics.window, self.brush());
        let first = start[major].max(window.low[major]);
        let skipped = i64::from(first - start[major]).min(length);
        let mut error = (-length).div_euclid(2) + skipped * rise;
        let skipped_runs = if error < 0 || length == 0 { 0 } else { error / length + 1 };
        error -= skipped_runs * length;
        let mut pixel = start;
        pixel[minor] += sideways * skipped_runs as i32;

        let mode = self.screen.mode.index();
        let (run_cost, pixel_cost) = match major {
            X if self.graphics.mask != 0xFF => (cost::HORIZONTAL_RUN[mode], cost::MASKED_PIXEL),
            X => (cost::HORIZONTAL_RUN[mode], cost::HORIZONTAL_PIXEL[mode]),
            _ => (cost::VERTICAL_RUN[mode], cost::VERTICAL_PIXEL),
        };
        let slope = if rise > 0 { cost::SLOPE } else { 0 };
        let mut total = cost::LINE_START + slope + skipped_runs as Micros * cost::EARLY_RUN;
        let far_edge = if sideways > 0 { window.high[minor] } else { window.low[minor] };
        let mut run_begins = true;
        for along in first..=end[major].min(window.high[major]) {
            pixel[major] = along;
            let inside = window.contains(pixel);
            if (pixel[minor] - far_edge) * sideways > 0 {
                break;
            }
            if run_begins {
                total += if inside { run_cost } else { cost::CLIPPED_RUN };
            }
            if inside && (self.graphics.first_point || pixel != from) {
                total += pixel_cost;
                self.graphics.mask = self.graphics.mask.rotate_left(1);
                self.dab(pixel, brush, self.graphics.mask & 1 == 1);
            }
            error += rise;
            run_begins = error >= 0;
            if run_begins {
                pixel[minor] += sideways;
                error -= length;
            }
        }
        self.clock.charge(total);
    }
}
