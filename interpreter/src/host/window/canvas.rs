//! The pixels of the window.

use locobas_machine::{Frame, Picture};
use locobas_workbench::capture::{HEIGHT, palette};

/// The least border around the screen, in the screen's own units.
const MARGIN: usize = 8;

/// A buffer of `0xRRGGBB`, as large as the window so that nothing else scales it.
#[derive(Default)]
pub(super) struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u32>,
}

impl Canvas {
    pub(super) fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![0; width * height] }
    }

    /// Draws the frame with its screen in the middle. Its edges are cut off, or carried out to those of the canvas.
    pub(super) fn draw_monitor(&mut self, frame: &Frame) {
        let (palette, (width, height)) = (colours(), screen_size(self.width, self.height));
        let columns = sources(self.width, width, Picture::WIDTH, Frame::WIDTH);
        let lines = sources(self.height, height, Picture::LINES, Frame::LINES);
        for (y, &line) in lines.iter().enumerate() {
            let start = y * self.width;
            if y > 0 && frame.line(line) == frame.line(lines[y - 1]) {
                self.pixels.copy_within(start - self.width..start, start);
                continue;
            }
            let line = frame.line(line);
            for (pixel, &x) in self.pixels[start..].iter_mut().zip(&columns) {
                *pixel = palette[usize::from(line[x])];
            }
        }
    }
}

/// For each of `pixels` along one side of the canvas, the frame's pixel or line that it shows. The screen is `screen`
/// of the frame's `whole`, and takes `shown` pixels in the middle.
fn sources(pixels: usize, shown: usize, screen: usize, whole: usize) -> Vec<usize> {
    let [pixels, shown, screen, whole] = [pixels, shown, screen, whole].map(|it| it as isize);
    let source = |pixel: isize| {
        (whole - screen) / 2 + ((pixel - (pixels - shown) / 2) * screen).div_euclid(shown.max(1))
    };
    (0..pixels).map(|pixel| source(pixel).clamp(0, whole - 1) as usize).collect()
}

/// Each of the CPC's colours as a pixel.
pub(super) fn colours() -> [u32; 27] {
    palette().map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]))
}

/// The largest screen that fits with each mode 1 pixel a whole square. Only a tiny window gets a ragged one.
fn screen_size(width: usize, height: usize) -> (usize, usize) {
    let side = (2 * width / (Picture::WIDTH + 2 * MARGIN)).min(2 * height / (HEIGHT + 2 * MARGIN));
    let width = match side {
        0 | 1 => Picture::WIDTH.min(width).min(height * Picture::WIDTH / HEIGHT),
        _ => side * Picture::WIDTH / 2,
    };
    (width, width * HEIGHT / Picture::WIDTH)
}

#[cfg(test)]
mod tests {
    use locobas_machine::Machine;

    use super::*;

    #[test]
    fn the_screen_grows_in_whole_pixels_and_keeps_its_shape() {
        assert_eq!(screen_size(768, 544), (640, 400));
        assert_eq!(screen_size(1100, 700), (960, 600));
        assert_eq!(screen_size(1920, 1080), (1600, 1000));
        assert_eq!(screen_size(320, 900), (320, 200));
    }

    #[test]
    fn a_window_of_any_size_is_filled() {
        for (width, height) in [(1, 1), (3, 900), (900, 2), (641, 401)] {
            let mut canvas = Canvas::new(width, height);
            canvas.draw_monitor(&Machine::default().frame());
            assert!(canvas.pixels.iter().all(|&pixel| pixel == 0x000080));
        }
    }
}
