//! The CPC's chips: what a program reaches by reading and writing memory and ports.

pub(crate) mod bus;
pub(crate) mod mode;
pub(crate) mod picture;
pub(crate) mod ports;
pub(crate) mod ram;
pub(crate) mod registers;
pub(crate) mod sound_chip;
