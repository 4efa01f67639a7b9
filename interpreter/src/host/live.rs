//! What the window and the terminal share: a machine kept in step with the real world, a frame at a
//! time, and the keys that work the host rather than the CPC.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use locobas_basic::Interpreter;
use locobas_machine::{Machine, Speed};
use locobas_workbench::capture::screenshot;
use locobas_workbench::debugger::{Command, Grid, Viewport};
use locobas_workbench::driver::{Ended, Pacer, Pause};
use locobas_workbench::keys::script;
use locobas_workbench::time::HostClock;

use super::{Reloader, Session};
use crate::clock::{self, SystemClock};

/// How long a message stays in the status.
const MESSAGE_TIME: Duration = Duration::from_secs(4);

/// The keys of [`Action`], for the status.
const KEY_HELP: &str = "F3 COPY, F5 full speed, F9 debugger, F12 screenshot";

/// Something that the user asks of the host.
pub(super) enum Action {
    ToggleFullSpeed,
    Screenshot,
    ToggleDebugger,
    /// These two open the debugger if need be.
    RunOrPause,
    SlowMotion,
    Paste(String),
    /// Show this in the status for a moment.
    Say(String),
    Close,
}

impl Action {
    /// What a function key does in every host.
    pub(super) fn of_function_key(number: u8) -> Option<Self> {
        match number {
            5 => Some(Self::ToggleFullSpeed),
            7 => Some(Self::SlowMotion),
            8 => Some(Self::RunOrPause),
            9 => Some(Self::ToggleDebugger),
            12 => Some(Self::Screenshot),
            _ => None,
        }
    }
}

/// A line about the state of the host.
pub(super) struct Status {
    pub text: String,
    /// It is there for a moment only, and is worth covering something else for.
    pub is_news: bool,
}

/// A screen and a keyboard.
pub(super) trait Console {
    /// Passes on what has been typed since the last frame.
    fn take_input(&mut self, machine: &mut Machine) -> anyhow::Result<Vec<Action>>;

    /// What there is for the debugger to draw on.
    fn viewport(&mut self) -> Viewport;

    /// Shows a frame, alone or among the debugger's panes, which were drawn for the latest [`viewport`](Self::viewport).
    fn show(&mut self, machine: &Machine, panes: Option<Grid>, status: &Status) -> anyhow::Result<()>;
}

/// Runs a session until the user leaves or it ends. A failure of the console comes with the ending.
pub(super) fn run(
    session: &mut Session,
    console: &mut dyn Console,
    reloader: Option<Reloader>,
) -> (Ended, anyhow::Result<()>) {
    let mut live = Live { pacer: Pacer::new(session, &SystemClock), reloader, message: None };
    loop {
        match live.frame(session, console) {
            Ok(None) => {}
            Ok(Some(ended)) => return (ended, Ok(())),
            Err(failure) => return (Ended::Interrupted, Err(failure)),
        }
    }
}

struct Live {
    pacer: Pacer,
    reloader: Option<Reloader>,
    /// Text for the status, and when to drop it.
    message: Option<(String, Instant)>,
}

impl Live {
    fn frame(&mut self, session: &mut Session, console: &mut dyn Console) -> anyhow::Result<Option<Ended>> {
        let keyboard = match session.debugger() {
            Some((debugger, interpreter)) => debugger.keyboard(interpreter.machine_mut(), SystemClock.now()),
            None => session.machine_mut(),
        };
        for action in console.take_input(keyboard)? {
            let machine = session.machine_mut();
            match action {
                Action::ToggleFullSpeed => self.pacer.toggle_full_speed(machine),
                Action::Screenshot => self.say(save_screenshot(session.viewed().machine())),
                Action::ToggleDebugger => session.toggle_debugger(),
                Action::RunOrPause => match session.debugger() {
                    Some((debugger, interpreter)) => debugger.execute(Command::RunOrPause, interpreter),
                    None => session.toggle_debugger(),
                },
                Action::SlowMotion => start_slow_motion(session),
                Action::Paste(text) => {
                    script::pasted(&text).into_iter().for_each(|code| machine.keyboard.type_key(code))
                }
                Action::Say(message) => self.say(message),
                Action::Close => return Ok(Some(session.ending_so_far())),
            }
        }
        if let Some(reloader) = &mut self.reloader {
            reloader.poll(session);
        }
        loop {
            let pause = self.pacer.run(session, &SystemClock);
            if !matches!(pause, Pause::Idle) {
                self.show(session, console)?;
            }
            if let Pause::Over(ended) = pause {
                return Ok(Some(ended));
            }
            clock::sleep(self.pacer.time_to_wait(&SystemClock));
            if let Pause::Frame = pause {
                return Ok(None);
            }
        }
    }

    fn show(&mut self, session: &mut Session, console: &mut dyn Console) -> anyhow::Result<()> {
        if let Some(news) = self.reloader.as_mut().and_then(Reloader::take_news) {
            self.say(news);
        }
        let status = Status { text: self.status(session.interpreter()), is_news: self.message.is_some() };
        let news = status.is_news.then_some(status.text.as_str());
        let panes = session.debugger().map(|(debugger, real)| debugger.draw(real, console.viewport(), news));
        console.show(session.viewed().machine(), panes, &status)
    }

    fn say(&mut self, message: String) {
        self.message = Some((message, Instant::now() + MESSAGE_TIME));
    }

    fn status(&mut self, interpreter: &Interpreter) -> String {
        self.message.take_if(|(_, until)| Instant::now() >= *until);
        if let Some((message, _)) = &self.message {
            return message.clone();
        }
        if let Some(progress) = interpreter.progress() {
            let share =
                progress.fraction.map_or(String::new(), |fraction| format!(" {:.0}%", fraction * 100.0));
            return format!("{}{share} - Esc cancels", progress.label);
        }
        match interpreter.machine().clock.speed() {
            Speed::CPC => KEY_HELP.into(),
            Speed::Times(factor) => format!("at speed {factor} - {KEY_HELP}"),
            Speed::Max => "at full speed - F5 slows down".into(),
        }
    }
}

fn start_slow_motion(session: &mut Session) {
    if session.debugger().is_none() {
        session.toggle_debugger();
    }
    if let Some((debugger, interpreter)) = session.debugger() {
        debugger.execute(Command::SlowMotion, interpreter);
    }
}

/// Saves under the first free name in the current folder, and says how that went.
fn save_screenshot(machine: &Machine) -> String {
    let mut names = (1..).map(|number: u32| PathBuf::from(format!("locobas-{number:03}.png")));
    let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    match screenshot::encode(&machine.screenshot()).and_then(|png| crate::atomic_file::write(&path, &png)) {
        Ok(()) => format!("saved {}", path.display()),
        Err(fault) => format!("cannot write {}: {fault}", path.display()),
    }
}
