//! What a host needs when a person sits at the machine: what BASIC is waiting for, whether there is work to lose, and
//! the reset keys.

use super::LinePurpose;
use crate::Interpreter;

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

    /// Resets the machine, whatever it is doing. Its screen is then clear and its prompt closed, as a new one's are.
    pub fn switch_off_and_on(&mut self) {
        self.extensions.cancel_job();
        self.prompt.open = false;
        self.reset();
    }
}
