//! The `locobas` command.

fn main() {}
