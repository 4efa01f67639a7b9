//! The firmware's variables in RAM, which programs read and write directly.
//!
//! The packs keep their state in Rust. Each says how a CPC would lay that state out, as a [`Mirror`].
//! Bringing the two into step copies whatever has changed on either side since the last time, and
//! nothing else. So a program that has given up the firmware can keep its own data at these addresses.

use std::ops::Range;

use super::indirections::KM_TEST_BREAK;
use super::{graphics, keyboard, screen, sound, text};
use crate::{Machine, disc};

/// The addresses at which a read or a write calls for [`Machine::sync_work_area`].
#[doc(hidden)]
pub const WORK_AREA: Range<u16> = 0xA700..0xBDF7;

const RET: u8 = 0xC9;
const LONGEST_MIRROR: usize = 256;

/// A stretch of RAM that reflects some of a pack's state.
pub(crate) struct Mirror {
    pub(crate) start: u16,
    pub(crate) length: usize,
    /// Writes the state into bytes that start as zeros.
    pub(crate) store: fn(&Machine, &mut [u8]),
    /// Sets the state from any bytes at all.
    pub(crate) load: fn(&mut Machine, &[u8]),
}

/// The state that a group of routines shares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pack {
    Keys,
    /// Text, graphics and the screen.
    Display,
    Sound,
    Files,
}

impl Pack {
    const ALL: [Self; 4] = [Self::Keys, Self::Display, Self::Sound, Self::Files];

    fn mirrors(self) -> &'static [Mirror] {
        match self {
            Self::Keys => &keyboard::MIRRORS,
            Self::Display => &[screen::MIRROR, text::MIRROR, graphics::MIRROR],
            Self::Sound => &sound::MIRRORS,
            Self::Files => &[disc::MIRROR],
        }
    }
}

/// Both sides as they were when they were last in step, for each address of [`WORK_AREA`]. They
/// differ where a program has stored a value that the pack cannot hold.
#[derive(Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct WorkArea {
    state: Vec<u8>,
    ram: Vec<u8>,
}

impl Default for WorkArea {
    fn default() -> Self {
        Self { state: vec![0; WORK_AREA.len()], ram: vec![0; WORK_AREA.len()] }
    }
}

impl Machine {
    /// Brings the firmware's variables in RAM and the packs' own state into step, in both directions.
    #[doc(hidden)]
    pub fn sync_work_area(&mut self) {
        Pack::ALL.into_iter().for_each(|pack| self.sync_pack(pack));
    }

    /// What the interrupt does fifty times a second: notes the keys that are held, and any inks that were POKEd.
    pub(crate) fn scan_keys(&mut self) {
        self.sync_pack(Pack::Keys);
        self.sync_mirror(&screen::MIRROR);
    }

    pub(crate) fn sync_pack(&mut self, pack: Pack) {
        pack.mirrors().iter().for_each(|mirror| self.sync_mirror(mirror));
        if pack == Pack::Keys {
            self.keyboard.break_test_removed = self.ram[KM_TEST_BREAK] == RET;
        }
    }

    /// Writes every variable afresh, whatever a program has left in its place. The disc system's are
    /// left out, since a program that has not started it may lie over them.
    pub(crate) fn install_work_area(&mut self) {
        let packs = [Pack::Keys, Pack::Display, Pack::Sound];
        packs.into_iter().flat_map(Pack::mirrors).for_each(|mirror| self.install_mirror(mirror));
    }

    pub(crate) fn install_mirror(&mut self, mirror: &Mirror) {
        let state = self.state_bytes(mirror);
        self.ram.write(mirror.start, &state[..mirror.length]);
        self.note_in_step(mirror, &state, &state);
    }

    fn sync_mirror(&mut self, mirror: &Mirror) {
        let (mut state, span) = (self.state_bytes(mirror), mirror.span());
        let in_ram = usize::from(mirror.start)..usize::from(mirror.start) + mirror.length;
        let (old_state, old_ram) = (&self.work_area.state[span.clone()], &self.work_area.ram[span]);
        let ram = &mut self.ram.bytes_mut()[in_ram];
        let was_poked = ram != old_ram;
        if !was_poked && state[..mirror.length] == *old_state {
            return;
        }
        for ((byte, new), old) in ram.iter_mut().zip(state).zip(old_state) {
            *byte = if new == *old { *byte } else { new };
        }
        let mut bytes = [0; LONGEST_MIRROR];
        bytes[..mirror.length].copy_from_slice(ram);
        if was_poked {
            (mirror.load)(self, &bytes[..mirror.length]);
            state = self.state_bytes(mirror);
        }
        self.note_in_step(mirror, &state, &bytes);
    }

    fn state_bytes(&self, mirror: &Mirror) -> [u8; LONGEST_MIRROR] {
        let mut bytes = [0; LONGEST_MIRROR];
        (mirror.store)(self, &mut bytes[..mirror.length]);
        bytes
    }

    fn note_in_step(&mut self, mirror: &Mirror, state: &[u8], ram: &[u8]) {
        self.work_area.state[mirror.span()].copy_from_slice(&state[..mirror.length]);
        self.work_area.ram[mirror.span()].copy_from_slice(&ram[..mirror.length]);
    }
}

impl Mirror {
    /// Its place among the bytes of a [`WorkArea`].
    fn span(&self) -> Range<usize> {
        let start = usize::from(self.start - WORK_AREA.start);
        start..start + self.length
    }
}
