//! What a user can tell the debugger, whether by a key or by a button.

use locobas_basic::Interpreter;

use super::{Debugger, Mode, PACES, Watch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Step,
    /// Steps, but runs any subroutine or machine code through to its end.
    StepOver,
    NextLine,
    Run,
    /// Runs a paused program, and pauses any other.
    RunOrPause,
    /// Starts slow motion, or changes its pace.
    SlowMotion,
    StepBack,
    /// Goes back to the last breakpoint, or the last change of a watched variable.
    RunBack,
    /// Goes to the stop point of this number, within [`Debugger::span`].
    GoTo(u64),
    GoToPresent,
    ToggleBreakpoint(u16),
}

impl Debugger {
    pub fn execute(&mut self, command: Command, real: &Interpreter) {
        self.controls.question = None;
        match command {
            Command::Step => self.resume(Mode::Step, real),
            Command::StepOver => match self.instruction(real) {
                Some(instruction) if instruction.is_long => {
                    let stack = self.viewed(real).machine().registers().sp;
                    self.resume(Mode::OverInstruction { address: instruction.end(), stack }, real);
                }
                Some(_) => self.resume(Mode::Step, real),
                None => self.step_over(None, real),
            },
            Command::NextLine => self.step_over(self.statement().map(|statement| statement.line), real),
            Command::Run => self.resume(Mode::Run, real),
            Command::RunOrPause => self.run_or_pause(real),
            Command::SlowMotion => self.slow_motion(real),
            Command::StepBack => self.go_back_to(self.previous(), real),
            Command::RunBack => self.set_mode(Mode::Rewind, real),
            Command::GoTo(number) => self.go_to(number, real),
            Command::GoToPresent => self.go_to_present(real),
            Command::ToggleBreakpoint(line) => self.toggle_breakpoint(line),
        }
    }

    /// Replaces all the breakpoints, for a host whose editor keeps them.
    pub fn set_breakpoints(&mut self, lines: &[u16]) {
        self.conditions.breakpoints = lines.iter().copied().collect();
    }

    /// Starts or stops watching a variable, an array or an element, as a program would spell it.
    pub fn toggle_watch(&mut self, name: &str) {
        let watches = &mut self.conditions.watches;
        self.note = Some(match Watch::parse(name) {
            None => format!("{name} is no variable. Try a name such as score, name$ or board(2,1)."),
            Some(watch) => match watches.iter().position(|other| other.to_string() == watch.to_string()) {
                Some(index) => format!("{} is no longer watched.", watches.remove(index)),
                None => {
                    let note = format!("Watching {watch}.");
                    watches.push(watch);
                    note
                }
            },
        });
    }

    /// From the end of the program the way on is the prompt, and whatever is run from there starts paused.
    fn resume(&mut self, mode: Mode, real: &Interpreter) {
        let is_at_end = self.past.is_none() && self.ending().is_some();
        if !is_at_end || mode == Mode::Run {
            self.set_mode(if is_at_end { Mode::Step } else { mode }, real);
        }
    }

    fn run_or_pause(&mut self, real: &Interpreter) {
        let may_take_long = self.wants_key || self.mode == Mode::Step || real.progress().is_some();
        match self.mode {
            Mode::Paused => self.resume(Mode::Run, real),
            _ if self.holds() || may_take_long => self.set_mode(Mode::Paused, real),
            _ => self.set_mode(Mode::Step, real),
        }
    }

    fn slow_motion(&mut self, real: &Interpreter) {
        let faster = PACES.into_iter().find(|&next| matches!(self.mode, Mode::Slow(pace) if next > pace));
        self.resume(Mode::Slow(faster.unwrap_or(PACES[0])), real);
    }

    fn step_over(&mut self, line: Option<u16>, real: &Interpreter) {
        self.resume(Mode::Over { depth: self.viewed(real).subroutine_depth(), line }, real);
    }

    fn go_to(&mut self, number: u64, real: &Interpreter) {
        self.go_to_present(real);
        if number <= self.previous() {
            self.go_back_to(number, real);
        }
    }

    fn go_to_present(&mut self, real: &Interpreter) {
        self.past = None;
        self.set_mode(Mode::Paused, real);
    }

    fn toggle_breakpoint(&mut self, line: u16) {
        self.note = Some(if self.conditions.breakpoints.remove(&line) {
            format!("Line {line} no longer has a breakpoint.")
        } else {
            self.conditions.breakpoints.insert(line);
            format!("Line {line} has a breakpoint. R runs until it is reached.")
        });
    }
}
