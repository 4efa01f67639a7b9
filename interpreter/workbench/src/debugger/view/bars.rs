//! The debugger's words: what state it is in, what has just happened, and which keys there are.

use locobas_basic::{Ending, Interpreter};

use super::{BLACK, CYAN, GREEN, PINK, RED, Row, WHITE, YELLOW, coloured, flow, text, wrap};
use crate::amounts::count;
use crate::debugger::keys::Question;
use crate::debugger::{Debugger, Mode};
use crate::diagnostic::headline;
use crate::text::escape;

/// Each key, and what it does.
type Keys = &'static [(&'static str, &'static str)];

const PAUSED_KEYS: Keys = &[
    ("→", "step"),
    ("←", "back"),
    ("O", "over"),
    ("N", "next line"),
    ("R", "run"),
    ("U", "run back"),
    ("S", "slow"),
    ("↑↓", "line"),
    ("B", "breakpoint"),
    ("W", "watch"),
    ("K", "give key"),
    ("V", "screen"),
    ("Home", "first"),
    ("End", "latest"),
    ("F9", "close"),
];
const MOVING_KEYS: Keys = &[("F8", "pause"), ("F7", "slow motion"), ("F9", "close")];
const SLOW_KEYS: Keys = &[("F8", "pause"), ("F7", "change pace"), ("F9", "close")];
const NAME_KEYS: Keys = &[("Enter", "watch it, or stop watching it"), ("Esc", "cancel")];

/// From this width a message takes one row, and below it two.
const ONE_ROW_MESSAGE: usize = 120;

impl Debugger {
    pub(super) fn status_bar(&self, real: &Interpreter, width: usize) -> Row {
        let (state, paper) = self.state(real);
        let latest = *self.history.span().end();
        let place = match &self.past {
            Some(replica) => format!("step {} of {latest}", replica.number),
            None => format!("step {latest}"),
        };
        let room = width.saturating_sub(place.len() + 3);
        coloured(&format!(" {state:room$} {place} "), if paper == RED { WHITE } else { BLACK }, paper)
    }

    /// Such as "Paused in line 20, 3 steps back".
    pub fn state_in_words(&self, real: &Interpreter) -> String {
        self.state(real).0
    }

    /// In words and as a colour.
    fn state(&self, real: &Interpreter) -> (String, u8) {
        let mut line =
            self.statement().map_or(String::new(), |statement| format!(" in line {}", statement.line));
        if let Some(instruction) = self.instruction(real) {
            line += &format!(" at &{:04X}", instruction.address);
        }
        match (self.mode, self.ending(), &self.past) {
            (Mode::Rewind, ..) => ("Running back".into(), PINK),
            (Mode::Paused, Some(Ending::Error(diagnostic)), _) => (headline(diagnostic), RED),
            (Mode::Paused, Some(_), _) => (format!("Finished{line}"), CYAN),
            (Mode::Paused | Mode::Step, _, Some(replica)) => {
                let steps =
                    self.history.span().end() - replica.number + u64::from(self.history.present().is_none());
                (format!("Paused{line}, {} back", count(steps as usize, "step")), PINK)
            }
            (Mode::Paused, ..) => (format!("Paused{line}"), YELLOW),
            (Mode::Slow(pace), ..) if !self.wants_key => {
                (format!("Slow motion, {pace} steps a second"), GREEN)
            }
            (_, _, Some(_)) => ("Replaying".into(), PINK),
            _ if self.wants_key && line.is_empty() && !real.machine().is_in_machine_code() => {
                ("At the prompt".into(), CYAN)
            }
            _ if self.wants_key => (format!("Waiting for you to type{line}"), CYAN),
            _ if let Some(progress) = real.progress() => (format!("{}{line}", progress.label), GREEN),
            (Mode::Step, ..) => (format!("Stepping{line}"), YELLOW),
            _ => ("Running".into(), GREEN),
        }
    }

    /// `news` is the host's, and comes first.
    pub(super) fn message(&self, real: &Interpreter, news: Option<&str>, width: usize) -> Vec<Row> {
        let message = match (&self.controls.question, news) {
            (Some(Question::Name(name)), _) => format!("Watch which variable? {name}█"),
            (Some(Question::Key), _) => "Press the key that the program is to get.".into(),
            (None, Some(news)) => escape(news).into(),
            (None, None) => self.note.clone().unwrap_or_else(|| self.advice(real)),
        };
        let mut rows = wrap(&text(&message, WHITE), width.saturating_sub(1));
        rows.resize(if width < ONE_ROW_MESSAGE { 2 } else { 1 }, Row::new());
        rows.iter().map(|row| [&text(" ", BLACK), &row[..]].concat()).collect()
    }

    /// For when there is nothing more pressing to say.
    fn advice(&self, real: &Interpreter) -> String {
        let assignments: Vec<_> = self.viewed(real).assignments().iter().map(ToString::to_string).collect();
        let is_still = matches!(self.mode, Mode::Paused | Mode::Slow(_)) && self.point().is_some();
        match self.ending().filter(|_| self.mode == Mode::Paused) {
            Some(Ending::Error(diagnostic)) => {
                let hint = diagnostic.hint.as_ref().map_or(String::new(), |hint| format!("Hint: {hint}. "));
                escape(&format!("{hint}← steps back from the error.")).into()
            }
            Some(_) => "The program is over. ← steps back through it, and R goes to the Ready prompt.".into(),
            None if is_still && self.instruction(real).is_some() => {
                "→ runs one instruction, O runs a whole CALL or loop, and N goes on to BASIC's next line."
                    .into()
            }
            None if is_still && !assignments.is_empty() => {
                format!("The last step set {}.", assignments.join(", "))
            }
            None if self.program_has_keys()
                && self.statement().is_none()
                && !real.machine().is_in_machine_code() =>
            {
                "Type RUN, or any other command.".into()
            }
            None if self.program_has_keys() => "What you type goes to the program.".into(),
            None if is_still && self.previous() == 0 => {
                "The marked statement runs next. Press → to run it.".into()
            }
            None => String::new(),
        }
    }

    /// Always as many rows as the longest set needs, so that the panes keep their size.
    pub(super) fn key_bar(&self, width: usize) -> Vec<Row> {
        let rows = |keys: Keys| {
            let item = |(key, effect): &(&str, &str)| {
                [text(&format!(" {key} "), YELLOW), text(effect, CYAN)].concat()
            };
            flow(keys.iter().map(item), 1, width)
        };
        let mut bar = rows(match self.mode {
            _ if matches!(self.controls.question, Some(Question::Name(_))) => NAME_KEYS,
            Mode::Paused => PAUSED_KEYS,
            Mode::Step if !self.program_has_keys() => PAUSED_KEYS,
            Mode::Slow(_) => SLOW_KEYS,
            _ => MOVING_KEYS,
        });
        bar.resize(rows(PAUSED_KEYS).len(), Row::new());
        bar
    }
}
