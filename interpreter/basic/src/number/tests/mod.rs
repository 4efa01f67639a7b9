//! The fast paths against the integer model, and both against values recorded from the ROM.

mod plain;
mod properties;
mod recorded;
