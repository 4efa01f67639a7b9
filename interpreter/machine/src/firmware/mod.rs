//! The firmware, served from Rust.
//!
//! Each of its packs (keyboard, text, graphics, screen, sound) is a module of operations on the
//! [`Machine`](crate::Machine). BASIC calls those directly. Machine code reaches them through the
//! jumpblocks, whose table in `entries` only converts registers.

pub(crate) mod bank_manager;
mod compat;
pub(crate) mod cost;
pub mod editor;
pub(crate) mod entries;
pub(crate) mod font;
pub(crate) mod graphics;
pub(crate) mod indirections;
mod inspection;
pub(crate) mod kernel;
pub mod keyboard;
mod machine_code;
pub(crate) mod screen;
pub mod sound;
pub(crate) mod text;
pub(crate) mod transcript;
pub(crate) mod work_area;

pub use compat::{Call, is_served};

#[doc(hidden)]
pub use crate::hardware::bus::{Bus, PlainBus};
#[doc(hidden)]
pub use crate::hardware::registers::Registers;
#[doc(hidden)]
pub use bank_manager::BankScreen;
#[doc(hidden)]
pub use inspection::{Processor, entry_name};
#[doc(hidden)]
pub use kernel::has_rsx;
#[doc(hidden)]
pub use machine_code::Exit;
#[doc(hidden)]
pub use work_area::WORK_AREA;
