//! The debugger's keys.
//!
//! While the program runs, all but the function keys are its own. Otherwise the host types on a spare CPC,
//! so that both hosts give the same codes here, and a held key repeats.

use std::collections::VecDeque;

use locobas_basic::Interpreter;
use locobas_machine::keyboard::{ESCAPE, KEY_COUNT};
use locobas_machine::{Machine, Micros, charset};

use super::{Command, Debugger, Mode};
use crate::keys::script::ENTER;
use crate::keys::{DEL, DOWN, LEFT, LINE_END, LINE_START, RIGHT, TAB, UP, WITH_SHIFT};

/// The most keys that wait for a slow statement to end.
const TYPE_AHEAD: usize = 32;

/// The frames before a held key repeats, and between its repeats.
const REPEAT: (u8, u8) = (18, 3);

/// How far Shift moves the chosen line.
const PAGE: isize = 10;

/// What the next key is for, if it is no command.
pub(super) enum Question {
    /// The name of a variable to watch, so far.
    Name(String),
    /// A key for the program.
    Key,
}

#[derive(Default)]
pub(super) struct Controls {
    /// The spare CPC, and the host's time at which it took over the keys.
    spare: Option<(Box<Machine>, Micros)>,
    waiting: VecDeque<u8>,
    pub question: Option<Question>,
}

impl Debugger {
    /// Whether typing goes to the program. A step keeps it until the program asks, since most are over at once.
    pub(super) fn program_has_keys(&self) -> bool {
        self.past.is_none()
            && match self.mode {
                Mode::Paused | Mode::Rewind => false,
                Mode::Step => self.wants_key,
                Mode::Over { .. } | Mode::OverInstruction { .. } => self.wants_key || self.has_polled,
                Mode::Run | Mode::Slow(_) => true,
            }
    }

    /// The machine that the host is to type on in this frame.
    pub fn keyboard<'a>(&'a mut self, real: &'a mut Machine, host_time: Micros) -> &'a mut Machine {
        if self.program_has_keys() {
            self.controls = Controls::default();
            return real;
        }
        let (spare, since) = self.controls.spare.get_or_insert_with(|| {
            // The real machine will not hear of its keys coming up.
            (0..KEY_COUNT).for_each(|key| real.keyboard.release(key));
            let mut spare = Machine::default();
            spare.keyboard.set_break_armed(false);
            spare.keyboard.set_repeat_speed(REPEAT.0, REPEAT.1);
            (spare.into(), host_time)
        });
        spare.clock.advance_to(host_time - *since);
        spare
    }

    /// Acts on what has been typed, and moves through the past if it is doing so. Call it once a frame.
    pub fn tick(&mut self, real: &mut Interpreter, host_time: Micros) {
        self.host_time = host_time;
        let Controls { spare, waiting, .. } = &mut self.controls;
        if let Some((spare, _)) = spare {
            waiting.extend(std::iter::from_fn(|| spare.read_character()));
            waiting.truncate(TYPE_AHEAD);
        }
        // Only the user can cancel a search.
        if real.progress().is_some() && self.mode != Mode::Paused && waiting.contains(&ESCAPE) {
            waiting.clear();
            real.machine_mut().keyboard.escape();
        }
        while self.mode == Mode::Paused
            && let Some(code) = self.controls.waiting.pop_front()
        {
            match self.controls.question.take() {
                Some(Question::Name(name)) => self.spell(name, code),
                Some(Question::Key) => self.give_key(code, real),
                None => self.on_key(code, real),
            }
        }
        self.travel(real);
    }

    pub(super) fn on_key(&mut self, code: u8, real: &Interpreter) {
        match code.to_ascii_uppercase() {
            RIGHT | b' ' => self.execute(Command::Step, real),
            b'O' => self.execute(Command::StepOver, real),
            b'N' => self.execute(Command::NextLine, real),
            b'R' => self.execute(Command::Run, real),
            b'S' => self.execute(Command::SlowMotion, real),
            LEFT | DEL => self.execute(Command::StepBack, real),
            b'U' => self.execute(Command::RunBack, real),
            LINE_START => self.go_back_to(*self.span().start(), real),
            LINE_END => self.execute(Command::GoToPresent, real),
            UP => self.choose_line(-1, real),
            DOWN => self.choose_line(1, real),
            _ if code == UP + WITH_SHIFT => self.choose_line(-PAGE, real),
            _ if code == DOWN + WITH_SHIFT => self.choose_line(PAGE, real),
            b'B' => match self.chosen_line() {
                Some(line) => self.execute(Command::ToggleBreakpoint(line), real),
                None => self.choose_line(0, real),
            },
            b'W' => self.controls.question = Some(Question::Name(String::new())),
            b'K' => self.controls.question = Some(Question::Key),
            b'V' => self.view.screen_alone ^= true,
            TAB => self.view.turn_page(),
            _ if self.ending().is_some() => self.note = None,
            _ => self.note = Some("The program is paused. To give it a key, press K first.".into()),
        }
    }

    /// The line that B applies to.
    fn chosen_line(&self) -> Option<u16> {
        self.view.chosen.or(self.statement().map(|statement| statement.line))
    }

    fn choose_line(&mut self, distance: isize, real: &Interpreter) {
        let lines: Vec<u16> = self.viewed(real).program().lines().map(|line| line.number).collect();
        let from = lines.iter().position(|&line| Some(line) == self.chosen_line());
        let to = from.map_or(0, |from| from.saturating_add_signed(distance));
        self.view.chosen = lines.get(to).or(lines.last()).copied();
    }

    fn spell(&mut self, mut name: String, code: u8) {
        match code {
            ESCAPE => return,
            ENTER if name.is_empty() => return,
            ENTER => return self.watch(&name),
            DEL => drop(name.pop()),
            b' '..=b'~' => name.push(code.into()),
            _ => {}
        }
        self.controls.question = Some(Question::Name(name));
    }

    fn watch(&mut self, name: &str) {
        let before = self.conditions.watches.len();
        self.toggle_watch(name);
        if let Some(note) = self.note.as_mut().filter(|_| self.conditions.watches.len() > before) {
            note.push_str(" R runs until it changes; U goes back to its last change.");
        }
    }

    /// The past cannot be changed, so the key waits in the present.
    fn give_key(&mut self, code: u8, real: &mut Interpreter) {
        self.execute(Command::GoToPresent, real);
        real.machine_mut().keyboard.type_key(code);
        let key = match code {
            b'!'..=b'~' => format!("\"{}\"", charset::to_unicode(code)),
            _ => format!("Code {code}"),
        };
        self.note = Some(format!("{key} is in the keyboard's buffer, for the program to read."));
    }
}
