//! The CPC of the page: one session of the workbench's driver, kept between the browser's frames.

mod debugging;
mod disc;
mod keyboard;
mod output;
mod source;

use anyhow::anyhow;
use locobas_basic::{Interpreter, Program};
use locobas_machine::{Micros, Speed};
use locobas_workbench::capture::state::State;
use locobas_workbench::debugger::{DevTools, DiscRecorder};
use locobas_workbench::driver::{Pacer, Plan, Session};
use locobas_workbench::drives::{Drives, SharedImage};
use locobas_workbench::keys::HostKeyboard;
use locobas_workbench::keywords;
use locobas_workbench::launch::Launch;
use locobas_workbench::program::ProgramFile;
use locobas_workbench::time::HostClock;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

pub(crate) use self::output::Output;
use self::source::Source;
use crate::host::{BrowserClock, Result};
use crate::listing;

/// How long Stop lets a program answer Esc, before it ends the program regardless.
const TIME_TO_BREAK: Micros = 150_000;

/// The machine, its keyboard, its disc and its debugger.
#[wasm_bindgen]
pub struct Computer {
    session: Session<Output>,
    pacer: Pacer,
    keyboard: HostKeyboard,
    drives: Drives,
    disc: SharedImage,
    /// The disc's count of changes when the page last heard of it.
    disc_changes: u64,
    recorder: DiscRecorder,
    source: Option<Source>,
    /// The program as the page last saw it.
    program: Program,
    breakpoints: Vec<u16>,
    /// The speed that the user has chosen. One that a program sets with `|SPEED` lasts only until the next start.
    speed: Speed,
    /// The host's time at which a program that has ignored Stop is ended.
    stop_deadline: Option<Micros>,
}

#[wasm_bindgen]
impl Computer {
    /// A machine at the `Ready` prompt, with a blank disc.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let (disc, recorder) = (SharedImage::default(), DiscRecorder::default());
        let drives = Drives::new("", Box::new(disc.clone()));
        let interpreter = keywords::interpreter(recorder.wrap(Box::new(drives.clone())));
        let session =
            Session::new(interpreter, Plan { then_prompt: true, ..Plan::default() }, Output::default())
                .with_dev_tools(DevTools::new(recorder.clone(), false, false));
        Self {
            pacer: Pacer::new(&session, &BrowserClock),
            session,
            keyboard: HostKeyboard::default(),
            drives,
            disc,
            disc_changes: 0,
            recorder,
            source: None,
            program: Program::default(),
            breakpoints: Vec::new(),
            speed: Speed::CPC,
            stop_deadline: None,
        }
    }

    /// Runs for a frame at most, and gives the milliseconds to wait before the next call.
    pub fn advance(&mut self) -> f64 {
        let now = BrowserClock.now();
        self.keyboard.set_editing(self.session.interpreter().is_editing_line());
        self.keyboard.tick(self.session.machine_mut(), now);
        self.pacer.run(&mut self.session, &BrowserClock);
        if self.is_ready() {
            self.stop_deadline = None;
        } else if self.stop_deadline.take_if(|deadline| *deadline <= now).is_some() {
            self.enter(b"STOP");
        }
        self.pacer.time_to_wait(&BrowserClock) as f64 / 1000.0
    }

    /// Starts the clock again after the machine has stood still, so that the time between is not made up.
    pub fn resume(&mut self) {
        self.pacer = Pacer::new(&self.session, &BrowserClock);
    }

    /// Whether the prompt is waiting for a command.
    pub fn is_ready(&self) -> bool {
        self.session.interpreter().is_at_prompt() && !self.session.is_held()
    }

    /// Changes between a CPC's pace and full speed.
    pub fn toggle_full_speed(&mut self) {
        let clock = &mut self.session.machine_mut().clock;
        self.speed = if clock.speed() == Speed::Max { Speed::CPC } else { Speed::Max };
        clock.set_speed(self.speed);
    }

    /// Presses Esc twice, which leaves CONT possible. A program that traps Esc is ended a moment later.
    pub fn stop(&mut self) {
        self.close_debugger();
        if self.is_ready() {
            return;
        }
        let keyboard = &mut self.session.machine_mut().keyboard;
        keyboard.escape();
        keyboard.escape();
        self.stop_deadline = Some(BrowserClock.now() + TIME_TO_BREAK);
    }

    /// Switches off and on.
    pub fn reset(&mut self) {
        let mut interpreter = self.new_interpreter();
        interpreter.print_banner();
        if let Some(source) = &self.source {
            source.insert(&mut interpreter);
        }
        self.restart(interpreter, Vec::new());
    }

    /// Replaces the program, as typing its lines at the prompt would. Gives what the loader had to mend.
    pub fn load(&mut self, text: &str, tokens: Option<String>) -> Result<Vec<String>> {
        let file = listing::read(text, tokens)?;
        let interpreter = self.session.interpreter_mut();
        if file.program != interpreter.program() {
            interpreter.edit_program(&file.program).map_err(|code| anyhow!(code.message()))?;
        }
        self.program = interpreter.program();
        Ok(warnings(&file))
    }

    /// Runs a program on a machine just switched on. Gives what the loader had to mend.
    pub fn run(
        &mut self,
        text: &str,
        tokens: Option<String>,
        breakpoints: Vec<u16>,
        paused: bool,
    ) -> Result<Vec<String>> {
        let (file, mut interpreter) = (listing::read(text, tokens)?, self.new_interpreter());
        file.load_into(&mut interpreter)?;
        if let Some(source) = &self.source {
            source.cue(&mut interpreter);
        }
        self.restart(interpreter, Plan::run().commands);
        self.breakpoints = breakpoints;
        self.start_debugging(paused);
        Ok(warnings(&file))
    }

    /// Starts any file that the desktop's `run` would. If the file is refused, nothing changes.
    pub fn open(&mut self, name: &str, bytes: Vec<u8>) -> Result<String> {
        let launch = Launch::read(name, bytes.clone(), None)?;
        let source = Source::of(&launch, name, bytes);
        self.start(launch, source)
    }

    /// The program in JSON if it has changed since the page last saw it, and otherwise `null`.
    pub fn changed_listing(&mut self) -> String {
        let program = self.session.interpreter().program();
        let is_same = std::mem::replace(&mut self.program, program) == self.program;
        if is_same {
            return Value::Null.to_string();
        }
        if let Some(source) = &mut self.source {
            source.follow(&self.program);
        }
        listing::to_json(&self.program).to_string()
    }

    /// The whole machine as a file.
    pub fn save_state(&mut self) -> Result<Vec<u8>> {
        Ok(State::of(self.session.interpreter_mut()).to_bytes()?)
    }
}

impl Computer {
    fn start(&mut self, mut launch: Launch, source: Option<Source>) -> Result<String> {
        let mut interpreter = self.new_interpreter();
        let commands = launch.prepare(&mut interpreter, &self.drives)?;
        let has_disc = launch.image.take().map(|image| self.insert(image)).is_some();
        self.restart(interpreter, commands);
        self.source = source;
        let warnings: Vec<_> = launch.program().into_iter().flat_map(ProgramFile::warning_lines).collect();
        Ok(json!({ "listing": listing::to_json(&self.program), "warnings": warnings, "hasDisc": has_disc })
            .to_string())
    }

    fn new_interpreter(&self) -> Interpreter {
        let mut interpreter = keywords::interpreter(self.recorder.wrap(Box::new(self.drives.clone())));
        interpreter.machine_mut().clock.set_speed(self.speed);
        interpreter
    }

    fn restart(&mut self, interpreter: Interpreter, commands: Vec<Vec<u8>>) {
        self.close_debugger();
        self.program = interpreter.program();
        self.session.restart(interpreter, commands);
        self.session.observer_mut().restart();
        (self.keyboard, self.stop_deadline) = (HostKeyboard::default(), None);
        self.resume();
    }

    /// Enters a command in place of whatever is running, and of any keys that it has left unread.
    fn enter(&mut self, command: &[u8]) {
        let keyboard = &mut self.session.machine_mut().keyboard;
        keyboard.take_break();
        keyboard.clear_input();
        self.session.interpreter_mut().command(command);
    }
}

impl Default for Computer {
    fn default() -> Self {
        Self::new()
    }
}

fn warnings(file: &ProgramFile) -> Vec<String> {
    file.warnings.iter().map(ToString::to_string).collect()
}
