//! What a host needs when a person sits at the machine: what BASIC is waiting for, whether there is work to lose, and
//! the reset keys.

use std::cell::RefCell;
use std::rc::Rc;

use locobas_machine::disc::MemoryDisc;
use locobas_machine::{FRAME, Frame, TICK};

use super::{LinePurpose, Stop};
use crate::Interpreter;

/// At full speed a program that polls the keyboard takes no time, so a look ahead is limited in steps too.
const LOOK_AHEAD_STEPS: usize = 200;

/// What has been done to the program in memory. It compares unequal after every edit.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EditState {
    edits: u32,
    status: Status,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Status {
    #[default]
    AsLoaded,
    Unsaved,
    Settled,
}

impl EditState {
    /// Whether lines have been entered, deleted or renumbered since the program was loaded or saved.
    pub fn is_unsaved(self) -> bool {
        self.status == Status::Unsaved
    }

    /// Whether the user has dealt with the edits, by SAVE or by NEW.
    pub fn is_settled(self) -> bool {
        self.status == Status::Settled
    }

    pub(crate) fn settle(&mut self) {
        self.status = Status::Settled;
    }

    pub(crate) fn note_load(&mut self) {
        self.status = Status::AsLoaded;
    }
}

#[doc(hidden)]
impl Interpreter {
    pub fn edit_state(&self) -> EditState {
        self.edit_state
    }

    /// Marks the program as edited and not yet saved.
    pub fn note_edit(&mut self) {
        self.edit_state = EditState { edits: self.edit_state.edits.wrapping_add(1), status: Status::Unsaved };
    }

    /// Whether the line editor has the keys, for the prompt or for INPUT.
    pub fn is_editing_line(&self) -> bool {
        self.activity.line_purpose().is_some()
    }

    /// Whether BASIC is waiting for a command or a line of the program.
    pub fn is_at_prompt(&self) -> bool {
        matches!(self.activity.line_purpose(), Some(LinePurpose::Prompt(_)))
    }

    /// What the monitor comes to show if no key arrives. The last whole frame may be older than what was drawn last.
    pub fn frame_while_waiting(&self) -> Frame {
        // The copy has a disc of its own, so that looking ahead changes nothing.
        let mut copy = Self { disc: Rc::new(RefCell::new(Box::new(MemoryDisc::default()))), ..self.clone() };
        let until = self.now() + 3 * FRAME;
        for _ in 0..LOOK_AHEAD_STEPS {
            match copy.run(until) {
                _ if copy.now() >= until => break,
                Stop::Paused => {}
                Stop::Sleeping { until: wake } => copy.machine.clock.advance_to(wake.min(until)),
                Stop::WantsKey => copy.machine.clock.advance_to(copy.now() + TICK),
                Stop::Finished(_) => return self.machine.frame(),
            }
        }
        copy.machine.frame()
    }

    /// Resets the machine, whatever it is doing. Its screen is then clear and its prompt closed, as a new one's are.
    pub fn switch_off_and_on(&mut self) {
        self.extensions.cancel_job();
        self.prompt.open = false;
        self.reset();
    }
}
