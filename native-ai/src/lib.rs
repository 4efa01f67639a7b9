//! Searches and game players that know nothing of BASIC.
