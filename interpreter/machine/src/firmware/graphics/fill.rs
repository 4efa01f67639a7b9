//! FILL. The firmware can run out of room for a very intricate shape; this never does.

use crate::Machine;
use crate::firmware::cost;

impl Machine {
    /// FILL: spreads `ink` from the cursor, as far as that ink, the graphics pen or the window's edge.
    pub fn fill(&mut self, ink: u8) {
        self.clock.charge(cost::TEST);
        let mode = self.screen.mode;
        let (edges, encoded) = ([mode.mask_ink(ink), mode.decode(self.graphics.pen, 0)], mode.encode(ink));
        let is_open = |machine: &Self, pixel| {
            machine.graphics.window.contains(pixel) && !edges.contains(&machine.ink_at(pixel))
        };
        let mut seeds = vec![self.cursor_pixel()];
        while let Some([x, seed]) = seeds.pop() {
            let Some(top) = (seed..).take_while(|&y| is_open(self, [x, y])).last() else { continue };
            self.clock.charge(cost::FILL_COLUMN);
            let mut y = top;
            while is_open(self, [x, y]) {
                self.clock.charge(cost::FILL_PIXEL);
                self.replace_pixel([x, y], encoded);
                seeds.extend([[x - 1, y], [x + 1, y]].into_iter().filter(|&beside| is_open(self, beside)));
                y -= 1;
            }
        }
    }
}
