//! The numbers of the CPC.
