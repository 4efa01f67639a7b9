//! The Amstrad CPC 6128 as its firmware shows it to a program. No BASIC, no I/O.

mod clock;
pub mod disc;
mod ram;
pub mod sound;

pub use clock::{Clock, FRAME, Micros, Speed, TICK};
pub use ram::Ram;
