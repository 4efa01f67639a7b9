//! Searches and game players that know nothing of BASIC.

pub mod tetris;
