//! The Amstrad CPC 6128 as its firmware shows it to a program. No BASIC, no I/O.
//!
//! Start at [`Machine`]. Text is bytes in the CPC's character set; see [`charset`].

pub mod charset;
mod clock;
mod cost;
pub mod disc;
pub mod editor;
pub mod firmware;
mod font;
mod graphics;
pub mod keyboard;
mod machine;
mod ports;
mod ram;
mod screen;
pub mod sound;
mod text;
mod transcript;

pub use clock::{Clock, FRAME, Micros, Speed, TICK};
pub use font::glyph;
pub use graphics::Point;
pub use machine::Machine;
pub use ram::Ram;
pub use screen::{Picture, rgb};
pub use text::GlyphTable;
