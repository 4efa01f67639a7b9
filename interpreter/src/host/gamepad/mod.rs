//! Gamepads as joystick 0. Any number may be plugged in at any time, and all work the same joystick.

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
#[path = "library.rs"]
mod system;
#[cfg(not(any(feature = "gamepad", not(target_os = "linux"))))]
#[path = "linux_device.rs"]
mod system;

pub(super) use system::Gamepads;

// The switches, as JOY(0) gives them.
const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;
const FIRE: u8 = 16;
const SECOND_FIRE: u8 = 32;

/// The switch that a stick closes, when it stands at `position` between -1 and 1 along one axis.
fn switch_at(position: f32, [negative, positive]: [u8; 2]) -> u8 {
    match position {
        ..-0.5 => negative,
        0.5.. => positive,
        _ => 0,
    }
}
