//! The machine, driven through its public operations as BASIC and the hosts drive it.

mod editor;
mod firmware;
mod graphics;
mod keyboard;
mod screen;
mod text;

use locobas_machine::{Machine, Point};

fn printed(text: &[u8]) -> Machine {
    let mut machine = Machine::default();
    machine.print(text);
    machine
}

/// The screen's rows, down to the last that is not blank.
fn screen(machine: &Machine) -> String {
    machine.screen_text().join("\n").trim_end().to_owned()
}

fn at(x: i16, y: i16) -> Point {
    Point { x, y }
}
