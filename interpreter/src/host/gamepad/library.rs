//! Gamepads through gilrs, which knows the layout of each make.

use gilrs::{Axis, Button, Gamepad, Gilrs};

use super::{DOWN, FIRE, LEFT, RIGHT, SECOND_FIRE, UP, switch_at};

const BUTTONS: [(Button, u8); 8] = [
    (Button::DPadUp, UP),
    (Button::DPadDown, DOWN),
    (Button::DPadLeft, LEFT),
    (Button::DPadRight, RIGHT),
    (Button::South, FIRE),
    (Button::West, FIRE),
    (Button::East, SECOND_FIRE),
    (Button::North, SECOND_FIRE),
];

pub(crate) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub(crate) fn open() -> Self {
        Self(Gilrs::new().ok())
    }

    /// The switches that are closed now.
    pub(crate) fn switches(&mut self) -> u8 {
        let Some(gilrs) = &mut self.0 else { return 0 };
        while gilrs.next_event().is_some() {}
        gilrs.gamepads().fold(0, |switches, (_, gamepad)| switches | switches_of(gamepad))
    }
}

fn switches_of(gamepad: Gamepad) -> u8 {
    let stick = switch_at(gamepad.value(Axis::LeftStickX), [LEFT, RIGHT])
        | switch_at(gamepad.value(Axis::LeftStickY), [DOWN, UP]);
    BUTTONS
        .iter()
        .filter(|(button, _)| gamepad.is_pressed(*button))
        .fold(stick, |all, (_, switch)| all | switch)
}
