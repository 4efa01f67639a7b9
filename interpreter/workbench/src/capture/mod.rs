//! What can be kept of a run: a picture, an animation, a report and a saved state. The host decides where the bytes go.

mod animation;
pub mod report;
pub mod screenshot;
pub mod state;

use locobas_machine::{Micros, Picture, rgb};

pub use self::animation::Animation;
use crate::time::SECOND;

/// The height of the screen in square pixels.
pub const HEIGHT: usize = 2 * Picture::LINES;

/// A recording of the screen or the sound stops here, however long the machine runs or idles.
pub const LONGEST_MINUTES: u64 = 30;
pub const LONGEST: Micros = LONGEST_MINUTES * 60 * SECOND;

/// Red, green and blue for each of the CPC's colours.
pub fn palette() -> [[u8; 3]; 27] {
    std::array::from_fn(|colour| rgb(colour as u8))
}
