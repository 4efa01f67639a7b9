//! The few things that a statement can be waiting for.

use std::collections::VecDeque;

use locobas_machine::Micros;
use locobas_machine::editor::{Edited, LineEditor};

use super::patches::TEXT_INPUT;
use super::{Activity, Editing, Ending, Flow, Slice, Stop};
use crate::basic_error::{BasicError, Fallible};
use crate::compile::Site;
use crate::statements::{input, system};
use crate::{Interpreter, extension};

/// How long a host is asked to sleep when nothing is due: an hour.
pub(crate) const LONGEST_SLEEP: Micros = 3_600_000_000;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) enum Waiting {
    /// For a time, or for ESC.
    Until(Micros),
    /// For a port that will never change, or for ESC.
    Forever,
    /// For a key, to make this CALL again.
    Key(system::Routine),
    /// After one ESC, before this statement.
    Paused(Site),
    Line(Box<LineEditor>, LinePurpose),
    /// LIST has these lines left.
    Listing(VecDeque<Vec<u8>>),
    /// For the job of a bar command.
    Job,
    /// For machine code, which has always returned by the time that this is looked at.
    MachineCode,
    /// For a line from a patched editor, which has returned likewise.
    PatchedLine(LinePurpose),
    /// For a patch that was left running, to raise this error afterwards.
    Error(BasicError, Site),
}

impl Activity {
    /// What the line is for, if the line editor has the keys.
    pub(super) fn line_purpose(&self) -> Option<LinePurpose> {
        match *self {
            Self::Waiting(Waiting::Line(_, purpose) | Waiting::PatchedLine(purpose)) => Some(purpose),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) enum LinePurpose {
    Input { stays_on_line: bool },
    Seed,
    Prompt(Editing),
}

impl Interpreter {
    pub(crate) fn edit_line(&mut self, text: &[u8], purpose: LinePurpose) -> Flow {
        if self.is_patched(TEXT_INPUT) {
            self.begin_patched_editor(text);
            return Flow::Wait(Waiting::PatchedLine(purpose));
        }
        let (editor, _) = self.with_indirections(|machine| LineEditor::new(machine, text));
        Flow::Wait(Waiting::Line(Box::new(editor), purpose))
    }

    /// Ends the wait if it can, and otherwise says why not.
    pub(super) fn wait(&mut self, mut waiting: Waiting, slice: Slice) -> Option<Stop> {
        self.request_poll();
        self.discard_sound_cost();
        if !matches!(waiting, Waiting::MachineCode | Waiting::PatchedLine(_)) && self.begin_background(None) {
            self.activity = Activity::Waiting(waiting);
            return None;
        }
        let stop =
            if self.slice_is_over(slice) { Some(Stop::Paused) } else { self.try_to_end(&mut waiting, slice) };
        if stop.is_some() {
            self.activity = Activity::Waiting(waiting);
        }
        match (stop, self.machine.next_interrupt()) {
            (Some(Stop::Sleeping { until }), Some(interrupt)) => {
                Some(Stop::Sleeping { until: until.min(interrupt) })
            }
            (stop, _) => stop,
        }
    }

    /// Discards the cost of sound that played while no counted code ran, since that delayed no statement.
    pub(super) fn discard_sound_cost(&mut self) {
        self.machine.sound.take_work(self.now());
    }

    fn try_to_end(&mut self, waiting: &mut Waiting, slice: Slice) -> Option<Stop> {
        let escaped = self.machine.keyboard.break_requested();
        let outcome = match waiting {
            &mut Waiting::Until(until) if self.now() < until && !escaped => {
                return Some(Stop::Sleeping { until });
            }
            Waiting::Until(_) | Waiting::MachineCode => return None,
            Waiting::Forever | Waiting::Key(_) if escaped => Ok(Flow::Goto(self.statement_start())),
            Waiting::Job if self.machine.keyboard.take_break() => {
                self.extensions.cancel_job();
                Ok(self.abandon_statement())
            }
            Waiting::Forever => {
                return Some(Stop::Sleeping { until: slice.until.min(self.now() + LONGEST_SLEEP) });
            }
            &mut Waiting::Key(routine) => match system::enter(self, routine) {
                Ok(Flow::Wait(Waiting::Key(_))) => return Some(Stop::WantsKey),
                outcome => outcome,
            },
            &mut Waiting::Paused(site) => {
                let Some(key) = self.machine.wait_character() else { return Some(Stop::WantsKey) };
                self.end_pause(key, site);
                return None;
            }
            Waiting::Line(editor, purpose) => {
                match self.with_indirections(|machine| editor.resume(machine)) {
                    (Some(edited), _) => self.line_edited(edited, *purpose, escaped),
                    (None, true) => return Some(Stop::Paused),
                    (None, false) => return Some(Stop::WantsKey),
                }
            }
            &mut Waiting::PatchedLine(purpose) => self.line_edited(self.patched_line(), purpose, escaped),
            Waiting::Error(error, site) => {
                self.raise(error.clone(), *site);
                return None;
            }
            Waiting::Listing(lines) => match self.list_next(lines) {
                Ok(Some(stop)) => return Some(stop),
                outcome => outcome.map(|_| Flow::Finish(Ending::Ready)),
            },
            Waiting::Job => match extension::resume(self) {
                Ok(Flow::Wait(_)) => return Some(Stop::Paused),
                outcome => outcome,
            },
        };
        match outcome {
            Ok(flow) => self.follow(flow),
            Err(error) => self.raise(error, self.site()),
        }
        None
    }

    fn line_edited(&mut self, edited: Edited, purpose: LinePurpose, is_break: bool) -> Fallible<Flow> {
        match (edited, purpose) {
            (edited, LinePurpose::Prompt(editing)) => self.prompt_edited(edited, editing),
            // A scripted ESC is only a character and requests no break, so the statement starts again.
            (Edited::Escaped, _) if !is_break => return Ok(Flow::Goto(self.statement_start())),
            (Edited::Escaped, _) => return Ok(self.abandon_statement()),
            (Edited::Line(mut line), LinePurpose::Input { stays_on_line }) => {
                // A pasted line can be longer than a string.
                line.truncate(u8::MAX.into());
                input::accept(self, line, stays_on_line)?;
            }
            (Edited::Line(line), LinePurpose::Seed) => return input::accept_seed(self, &line),
        }
        Ok(Flow::Next)
    }

    /// Breaks without a pause. CONT, or the RETURN of a handler, starts the statement again.
    fn abandon_statement(&mut self) -> Flow {
        self.select_stream(0);
        self.take_break(Site { start: self.statement_start(), ..self.site() });
        Flow::Next
    }

    /// Lists one line. ESC pauses the listing, and ESC again ends it.
    fn list_next(&mut self, lines: &mut VecDeque<Vec<u8>>) -> Fallible<Option<Stop>> {
        self.prompt.listing_paused |= self.machine.keyboard.take_break();
        if self.prompt.listing_paused {
            let Some(key) = self.machine.wait_character() else { return Ok(Some(Stop::WantsKey)) };
            self.prompt.listing_paused = false;
            if key == locobas_machine::keyboard::ESCAPE {
                self.announce("Break", None);
                return Ok(None);
            }
        }
        let Some(line) = lines.pop_front() else { return Ok(None) };
        self.list_line(&line)?;
        Ok(Some(Stop::Paused))
    }
}
