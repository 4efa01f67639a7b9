//! The debugger's keys.
//!
//! While the program runs, all but the function keys are its own. Otherwise the host types on a spare CPC,
//! so that both hosts give the same codes here, and a held key repeats.

use std::collections::VecDeque;
use std::time::Instant;

use locobas_basic::Interpreter;
use locobas_machine::keyboard::{ESCAPE, KEY_COUNT};
use locobas_machine::{Machine, Micros, charset};

use super::{Debugger, Mode, PACES, Watch};
use crate::host::keys::{DEL, DOWN, LEFT, LINE_END, LINE_START, RIGHT, TAB, UP, WITH_SHIFT};
use crate::host::script::ENTER;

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
    /// The spare CPC, and since when it has had the keys.
    spare: Option<(Box<Machine>, Instant)>,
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
                Mode::Over { .. } => self.wants_key || self.has_polled,
                Mode::Run | Mode::Slow(_) => true,
            }
    }

    /// The machine that the host is to type on in this frame.
    pub(crate) fn keyboard<'a>(&'a mut self, real: &'a mut Machine) -> &'a mut Machine {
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
            (spare.into(), Instant::now())
        });
        spare.clock.advance_to(since.elapsed().as_micros() as Micros);
        spare
    }

    /// Acts on what has been typed, and moves through the past if it is doing so. Call it once a frame.
    pub(crate) fn tick(&mut self, real: &mut Interpreter) {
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
                None => self.command(code, real),
            }
        }
        self.travel(real);
    }

    /// The key that runs a paused program, and pauses any other.
    pub(crate) fn run_or_pause(&mut self, real: &Interpreter) {
        self.controls.question = None;
        let may_take_long = self.wants_key || self.mode == Mode::Step || real.progress().is_some();
        match self.mode {
            Mode::Paused => self.go(Mode::Run, real),
            _ if self.holds() || may_take_long => self.set_off(Mode::Paused, real),
            _ => self.set_off(Mode::Step, real),
        }
    }

    /// The key that starts slow motion, and then changes its pace.
    pub(crate) fn slow_motion(&mut self, real: &Interpreter) {
        self.controls.question = None;
        let faster = PACES.into_iter().find(|&next| matches!(self.mode, Mode::Slow(pace) if next > pace));
        self.go(Mode::Slow(faster.unwrap_or(PACES[0])), real);
    }

    /// From the end of the program the way on is the prompt, and whatever is run from there starts paused.
    fn go(&mut self, mode: Mode, real: &Interpreter) {
        let is_at_end = self.past.is_none() && self.ending().is_some();
        if !is_at_end || mode == Mode::Run {
            self.set_off(if is_at_end { Mode::Step } else { mode }, real);
        }
    }

    pub(super) fn command(&mut self, code: u8, real: &mut Interpreter) {
        match code.to_ascii_uppercase() {
            RIGHT | b' ' => self.go(Mode::Step, real),
            b'O' => self.step_over(None, real),
            b'N' => self.step_over(self.statement().map(|statement| statement.line), real),
            b'R' => self.go(Mode::Run, real),
            b'S' => self.slow_motion(real),
            LEFT | DEL => self.go_back_to(self.previous(), real),
            b'U' => self.set_off(Mode::Rewind, real),
            LINE_START => self.go_back_to(*self.history.span().start(), real),
            LINE_END => self.return_to_present(real),
            UP => self.choose_line(-1, real),
            DOWN => self.choose_line(1, real),
            _ if code == UP + WITH_SHIFT => self.choose_line(-PAGE, real),
            _ if code == DOWN + WITH_SHIFT => self.choose_line(PAGE, real),
            b'B' => self.toggle_breakpoint(real),
            b'W' => self.controls.question = Some(Question::Name(String::new())),
            b'K' => self.controls.question = Some(Question::Key),
            b'V' => self.view.screen_alone ^= true,
            TAB => self.view.turn_page(),
            _ if self.ending().is_some() => self.note = None,
            _ => self.note = Some("The program is paused. To give it a key, press K first.".into()),
        }
    }

    fn step_over(&mut self, line: Option<u16>, real: &Interpreter) {
        self.go(Mode::Over { depth: self.shown(real).subroutine_depth(), line }, real);
    }

    fn return_to_present(&mut self, real: &Interpreter) {
        self.past = None;
        self.set_off(Mode::Paused, real);
    }

    /// The line that B applies to.
    fn chosen_line(&self) -> Option<u16> {
        self.view.chosen.or(self.statement().map(|statement| statement.line))
    }

    fn choose_line(&mut self, distance: isize, real: &Interpreter) {
        let lines: Vec<u16> = self.shown(real).program().lines().map(|line| line.number).collect();
        let from = lines.iter().position(|&line| Some(line) == self.chosen_line());
        let to = from.map_or(0, |from| from.saturating_add_signed(distance));
        self.view.chosen = lines.get(to).or(lines.last()).copied();
    }

    fn toggle_breakpoint(&mut self, real: &Interpreter) {
        let Some(line) = self.chosen_line() else { return self.choose_line(0, real) };
        self.note = Some(if self.traps.breakpoints.remove(&line) {
            format!("Line {line} no longer has a breakpoint.")
        } else {
            self.traps.breakpoints.insert(line);
            format!("Line {line} has a breakpoint. R runs until it is reached.")
        });
    }

    fn spell(&mut self, mut name: String, code: u8) {
        match code {
            ESCAPE => return,
            ENTER if name.is_empty() => return,
            ENTER => return self.toggle_watch(&name),
            DEL => drop(name.pop()),
            b' '..=b'~' => name.push(code.into()),
            _ => {}
        }
        self.controls.question = Some(Question::Name(name));
    }

    pub(super) fn toggle_watch(&mut self, name: &str) {
        let watches = &mut self.traps.watches;
        self.note = Some(match Watch::parse(name) {
            None => format!("{name} is no variable. Try a name such as score, name$ or board(2,1)."),
            Some(watch) => match watches.iter().position(|other| other.to_string() == watch.to_string()) {
                Some(index) => format!("{} is no longer watched.", watches.remove(index)),
                None => {
                    let note =
                        format!("Watching {watch}. R runs until it changes; U goes back to its last change.");
                    watches.push(watch);
                    note
                }
            },
        });
    }

    /// The past cannot be changed, so the key waits in the present.
    fn give_key(&mut self, code: u8, real: &mut Interpreter) {
        self.return_to_present(real);
        real.machine_mut().keyboard.type_key(code);
        let key = match code {
            b'!'..=b'~' => format!("\"{}\"", charset::to_unicode(code)),
            _ => format!("Code {code}"),
        };
        self.note = Some(format!("{key} is in the keyboard's buffer, for the program to read."));
    }
}
