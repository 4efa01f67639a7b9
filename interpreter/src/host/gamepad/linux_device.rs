//! Gamepads through Linux's joystick devices, which need no library at build time.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};

use super::{DOWN, FIRE, LEFT, RIGHT, SECOND_FIRE, UP, switch_at};

const DEVICES: &str = "/dev/input";

/// How often to look for a gamepad that has been plugged in.
const SEARCH_INTERVAL: Duration = Duration::from_secs(2);

// The kinds of event. The third is added to those that give the state in which the device was opened. Such an event
// closes no switch, because a pedal or a throttle rests far from the middle.
const BUTTON: u8 = 1;
const AXIS: u8 = 2;
const INITIAL: u8 = 0x80;

pub(crate) struct Gamepads {
    open: BTreeMap<PathBuf, Gamepad>,
    next_search: Instant,
}

impl Gamepads {
    pub(crate) fn open() -> Self {
        Self { open: BTreeMap::new(), next_search: Instant::now() }
    }

    /// The switches that are closed now.
    pub(crate) fn switches(&mut self) -> u8 {
        if Instant::now() >= self.next_search {
            self.next_search = Instant::now() + SEARCH_INTERVAL;
            for path in devices() {
                if !self.open.contains_key(&path) {
                    self.open.extend(Gamepad::open(&path).map(|gamepad| (path, gamepad)));
                }
            }
        }
        self.open.retain(|_, gamepad| gamepad.read_events());
        self.open.values().flat_map(|gamepad| gamepad.controls.values()).fold(0, |all, switch| all | switch)
    }
}

/// The device that `LOCOBAS_GAMEPAD` names, or else every joystick.
fn devices() -> Vec<PathBuf> {
    if let Some(chosen) = std::env::var_os("LOCOBAS_GAMEPAD") {
        return vec![chosen.into()];
    }
    let entries = fs::read_dir(DEVICES).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"js"))
        .map(|entry| entry.path())
        .collect()
}

struct Gamepad {
    device: File,
    /// The switch that each button or axis is closing, by its kind and number.
    controls: BTreeMap<(u8, u8), u8>,
}

impl Gamepad {
    fn open(path: &Path) -> Option<Self> {
        let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        Some(Self {
            device: rustix::fs::open(path, flags, Mode::empty()).ok()?.into(),
            controls: BTreeMap::new(),
        })
    }

    /// Returns false if the gamepad has been unplugged.
    fn read_events(&mut self) -> bool {
        let mut bytes = [0; 4096];
        let length = match self.device.read(&mut bytes) {
            Ok(length) => length,
            Err(error) => return error.kind() == ErrorKind::WouldBlock,
        };
        for &[.., low, high, kind, number] in bytes[..length].as_chunks::<8>().0 {
            let position = f32::from(i16::from_ne_bytes([low, high])) / f32::from(i16::MAX);
            // Axes 0 and 1 are the left stick, and on most gamepads 6 and 7 are the direction pad.
            let switch = match (kind, number) {
                (AXIS, 0 | 6) => switch_at(position, [LEFT, RIGHT]),
                (AXIS, 1 | 7) => switch_at(position, [UP, DOWN]),
                (BUTTON, 0..4) if position > 0.0 => [FIRE, SECOND_FIRE][usize::from(number % 2)],
                _ => 0,
            };
            self.controls.insert((kind & !INITIAL, number), switch);
        }
        true
    }
}
