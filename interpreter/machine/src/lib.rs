//! The Amstrad CPC 6128 with its Z80 and its chips, and firmware that is served from Rust. No BASIC, no ROM, no I/O.
//!
//! Start at [`Machine`]. Text is bytes in the CPC's character set; see [`charset`].

pub mod charset;
mod clock;
pub mod disc;
#[doc(hidden)]
pub mod encoding;
pub mod firmware;
mod hardware;
mod machine;
pub mod tape;

pub use clock::{Clock, FRAME, Micros, Speed, TICK};
pub use firmware::font::glyph;
pub use firmware::graphics::Point;
pub use firmware::text::GlyphTable;
pub use firmware::{editor, keyboard, sound};
pub use hardware::gate_array::rgb;
pub use hardware::picture::{Frame, Picture};
pub use hardware::ram::Ram;
pub use machine::Machine;
