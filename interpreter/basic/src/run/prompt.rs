//! `Ready`: direct commands, entering lines, EDIT and AUTO.

use locobas_machine::editor::Edited;

use super::{Activity, Ending, Flow, LinePurpose, Stop};
use crate::basic_error::{BasicError, Fallible};
use crate::compile::{Boundary, Site, Target};
use crate::error::ErrorCode;
use crate::syntax::scan::{BEFORE_PROGRAM, PROGRAM_START};
use crate::syntax::tokenise::{Entered, split_line, tokenise};
use crate::syntax::tree::Position;
use crate::{Interpreter, cost};

/// Where a direct command is tokenised.
pub(super) const DIRECT_START: Position = 0x40;

/// The most that the line editor holds.
const LONGEST_LINE: usize = 255;

pub(super) const DIRECT: Site = Site { start: DIRECT_START, at: DIRECT_START, boundary: Boundary::Statement };

/// What the line in the editor is.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) enum Editing {
    Command,
    /// A line of the program, by EDIT or after a syntax error.
    Line,
    Auto {
        number: u16,
        step: u16,
    },
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Prompt {
    pub(super) open: bool,
    /// `Ready` is due. It is not after a line has merely been stored.
    announce: bool,
    /// The line that had a syntax error.
    to_edit: Option<u16>,
    pub(super) break_ignored: bool,
    pub(super) listing_paused: bool,
}

impl Interpreter {
    /// From now on, shows `Ready` and takes commands from the keyboard whenever nothing is running.
    pub fn open_prompt(&mut self) {
        (self.prompt.open, self.prompt.announce) = (true, true);
    }

    /// Prints the greeting of a machine just switched on.
    pub fn print_banner(&mut self) {
        let version = env!("CARGO_PKG_VERSION");
        self.print_to_screen(format!("\r\n locobas {version}\r\n\n BASIC 1.1\r\n\n").as_bytes());
    }

    /// Takes a line in the CPC's character set as if it had been entered at the prompt, without showing it.
    /// Whatever was running is abandoned. Call [`run`](Self::run) to carry it out.
    pub fn command(&mut self, line: &[u8]) {
        self.extensions.cancel_job();
        self.abandon_machine_code();
        self.activity = Activity::Idle;
        self.enter(line);
    }

    fn enter(&mut self, line: &[u8]) {
        self.prompt.to_edit = None;
        self.store_direct(&[]);
        let outcome = match split_line(line) {
            Entered::Blank => Ok(()),
            Entered::Direct(text) => self.tokenise_entry(text).map(|tokens| {
                self.store_direct(&tokens);
                self.allow_break(true);
                self.activity = Activity::Running;
            }),
            Entered::Numbered(number, text) => self.store_line(number, text),
        };
        if let Err(error) = outcome {
            self.raise(error, DIRECT);
        }
    }

    fn tokenise_entry(&mut self, text: &[u8]) -> Fallible<Vec<u8>> {
        let tokenised = tokenise(text)?;
        for _ in 0..tokenised.overflows {
            self.warn(ErrorCode::Overflow)?;
        }
        Ok(tokenised.tokens)
    }

    fn store_direct(&mut self, tokens: &[u8]) {
        self.jump(DIRECT_START);
        self.next = Target::text(DIRECT_START);
        self.drop_code();
        self.links.bindings.retain(|&position, _| position >= PROGRAM_START);
        self.links.owners.retain(|&position, _| position >= PROGRAM_START);
        let buffer = &mut self.machine.ram.bytes_mut()[DIRECT_START.into()..BEFORE_PROGRAM.into()];
        // The rest of a longer command stays, and a subroutine that it called may yet return there.
        buffer[..tokens.len()].copy_from_slice(tokens);
        buffer[tokens.len()..][..3].fill(0);
    }

    pub(super) fn direct_command(&self) -> &[u8] {
        let end = self.tokens().end_of_line(DIRECT_START).value;
        &self.machine.ram.bytes()[DIRECT_START.into()..end.into()]
    }

    fn store_line(&mut self, number: u16, text: &[u8]) -> Fallible<()> {
        let mut program = self.program();
        program.enter(number, &self.tokenise_entry(text)?)?;
        self.replace_program(&program).inspect(|()| self.note_edit())
    }

    pub(super) fn finish(&mut self, ending: Ending) {
        self.charge(cost::FINISH);
        self.jump(DIRECT_START);
        self.turn_display_on();
        if self.protected {
            self.new_program();
        }
        if self.traps.number == ErrorCode::SyntaxError.number() {
            self.traps.number = 0;
            self.prompt.to_edit = self.error_line();
        }
        self.prompt.announce = true;
        self.activity = Activity::Finished(ending);
    }

    pub(super) fn idle(&mut self) -> Option<Stop> {
        if !self.prompt.open {
            self.activity = Activity::Idle;
            return Some(Stop::Finished(Ending::Ready));
        }
        let editing = self.prompt.to_edit.take().and_then(|number| self.edit(number).ok());
        let flow = editing.unwrap_or_else(|| {
            if std::mem::take(&mut self.prompt.announce) {
                self.print_to_screen(b"Ready\r\n");
            }
            self.open_editor(&[], Editing::Command)
        });
        self.follow(flow);
        None
    }

    fn open_editor(&mut self, text: &[u8], editing: Editing) -> Flow {
        self.allow_break(false);
        self.prompt.announce = false;
        self.edit_line(&text[..text.len().min(LONGEST_LINE)], LinePurpose::Prompt(editing))
    }

    pub(crate) fn edit(&mut self, number: u16) -> Fallible<Flow> {
        self.find_line(number)?;
        let text = self.program().line(number).map(|line| line.shown()).ok_or(ErrorCode::LineDoesNotExist);
        Ok(self.open_editor(&text.map_err(BasicError::from)?, Editing::Line))
    }

    /// Offers a line of AUTO, with its text if it has any.
    pub(crate) fn auto(&mut self, number: u16, step: u16) -> Flow {
        let text = self
            .program()
            .line(number)
            .map_or_else(|| format!("{number} ").into_bytes(), |line| line.shown());
        self.open_editor(&text, Editing::Auto { number, step })
    }

    pub(super) fn prompt_edited(&mut self, edited: Edited, editing: Editing) {
        self.activity = Activity::Idle;
        let Edited::Line(line) = edited else {
            self.prompt.announce = !matches!(editing, Editing::Command);
            if self.prompt.announce {
                self.print_to_screen(b"\r\n");
            }
            return;
        };
        self.print_to_screen(b"\r\n");
        let Editing::Auto { number, step } = editing else { return self.enter(&line) };
        // A bare number deletes a line, and under AUTO is no error if there is none.
        let is_nothing = matches!(split_line(&line), Entered::Numbered(number, text)
            if text.trim_ascii().is_empty() && self.find_line(number).is_err());
        if !is_nothing {
            self.enter(&line);
        }
        if let (Activity::Idle, Entered::Numbered(..), Some(next)) =
            (&self.activity, split_line(&line), number.checked_add(step))
        {
            let flow = self.auto(next, step);
            self.follow(flow);
        }
    }
}
