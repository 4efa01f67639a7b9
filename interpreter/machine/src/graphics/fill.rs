//! FILL. The firmware can run out of room for a very intricate shape; this never does.

use crate::screen::InkMode;
use crate::{Machine, cost};

impl Machine {
    /// FILL: spreads `ink` from the cursor, as far as that ink, the graphics pen or the window's edge.
    pub fn fill(&mut self, ink: u8) {
        self.clock.charge(cost::TEST);
        let mode = self.screen.mode;
        let (edges, encoded) = ([mode.mask_ink(ink), self.graphics.pen], mode.encode(ink));
        let mut waiting = vec![self.cursor_pixel()];
        while let Some(pixel @ [x, y]) = waiting.pop() {
            if self.graphics.window.contains(pixel) && !edges.contains(&self.ink_at(pixel)) {
                self.clock.charge(cost::FILL_PIXEL);
                self.write_pixel(pixel, encoded, InkMode::Replace);
                waiting.extend([[x, y - 1], [x, y + 1], [x - 1, y], [x + 1, y]]);
            }
        }
    }
}
