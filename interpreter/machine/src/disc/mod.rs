//! The disc system.
