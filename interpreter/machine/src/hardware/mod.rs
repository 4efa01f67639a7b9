//! The CPC's chips: what a program reaches by reading and writing memory and ports.

pub(crate) mod bus;
pub(crate) mod cpu;
pub(crate) mod crtc;
pub(crate) mod gate_array;
pub(crate) mod mode;
pub(crate) mod picture;
pub(crate) mod ports;
pub(crate) mod ppi;
pub(crate) mod ram;
mod raster;
pub(crate) mod registers;
pub(crate) mod rom;
pub(crate) mod sound_chip;
pub(crate) mod video;
