//! The time of a recording, which starts at 0 and never jumps, whatever a saved state does to the machine's clock.

use locobas_machine::Micros;
use locobas_machine::sound::{RegisterWrite, Sound};

/// What is added to machine time to give the recording's.
#[derive(Clone, Copy, Default)]
pub(in crate::host) struct TimeShift(i64);

impl TimeShift {
    pub(in crate::host) fn note_jump(&mut self, from: Micros, to: Micros) {
        self.0 += from.cast_signed() - to.cast_signed();
    }

    pub(in crate::host) fn apply(self, machine_time: Micros) -> Micros {
        machine_time.saturating_add_signed(self.0)
    }

    pub(in crate::host) fn take_writes(self, sound: &mut Sound) -> Vec<RegisterWrite> {
        sound
            .take_writes()
            .into_iter()
            .map(|write| RegisterWrite { at: self.apply(write.at), ..write })
            .collect()
    }
}
