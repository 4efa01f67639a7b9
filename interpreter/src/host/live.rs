//! What the window and the terminal share: a machine kept in step with the real world, a frame at a
//! time, and the keys that work the host rather than the CPC.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use locobas_basic::Interpreter;
use locobas_machine::{FRAME, Machine, Micros, Speed};

use super::capture::screenshot;
use super::session::{Ended, Outcome, Session, Step};
use super::wall_clock::WallClock;
use super::{SECOND, script};
use crate::debugger::{Grid, Room};

/// A host that falls further behind than this lets the time pass unused, rather than racing to catch up.
const LONGEST_LAG: Micros = SECOND / 4;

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
    fn room(&mut self) -> Room;

    /// Shows a frame, alone or among the debugger's panes, which were drawn for the latest [`room`](Self::room).
    fn show(&mut self, machine: &Machine, panes: Option<Grid>, status: &Status) -> anyhow::Result<()>;
}

/// Runs a session until the user leaves or it ends. A failure of the console comes with the outcome.
pub(super) fn run(mut session: Session, console: &mut dyn Console) -> (Outcome, anyhow::Result<()>) {
    let mut live =
        Live { wall: WallClock::starting_at(session.now()), slow_speed: Speed::CPC, message: None };
    loop {
        match live.frame(&mut session, console) {
            Ok(None) => {}
            Ok(Some(ended)) => return (session.finish(ended), Ok(())),
            Err(failure) => return (session.finish(Ended::Interrupted), Err(failure)),
        }
    }
}

struct Live {
    wall: WallClock,
    /// The speed to go back to from full speed.
    slow_speed: Speed,
    /// Text for the status, and when to drop it.
    message: Option<(String, Instant)>,
}

impl Live {
    fn frame(&mut self, session: &mut Session, console: &mut dyn Console) -> anyhow::Result<Option<Ended>> {
        if session.is_held() {
            self.wall = WallClock::starting_at(session.now());
        }
        let keyboard = match session.debugger() {
            Some((debugger, interpreter)) => debugger.keyboard(interpreter.machine_mut()),
            None => session.machine(),
        };
        for action in console.take_input(keyboard)? {
            let machine = session.machine();
            match action {
                Action::ToggleFullSpeed => self.toggle_full_speed(machine),
                Action::Screenshot => self.say(save_screenshot(session.shown())),
                Action::ToggleDebugger => session.toggle_debugger(),
                Action::RunOrPause => match session.debugger() {
                    Some((debugger, interpreter)) => debugger.run_or_pause(interpreter),
                    None => session.toggle_debugger(),
                },
                Action::SlowMotion => start_slow_motion(session),
                Action::Paste(text) => {
                    script::pasted(&text).into_iter().for_each(|code| machine.keyboard.type_key(code))
                }
                Action::Say(message) => self.say(message),
                Action::Close => return Ok(Some(session.verdict())),
            }
        }
        if let Some((debugger, interpreter)) = session.debugger() {
            debugger.tick(interpreter);
        }
        let now = self.wall.now();
        let frame_end = if session.is_held() { now + FRAME } else { (now / FRAME + 1) * FRAME };
        let ended = self.run_until(session, frame_end);
        self.show(session, console)?;
        if ended.is_none() {
            self.wall.sleep_until(frame_end);
        }
        Ok(ended)
    }

    fn show(&mut self, session: &mut Session, console: &mut dyn Console) -> anyhow::Result<()> {
        if let Some(news) = session.take_news() {
            self.say(news);
        }
        let status = Status { text: self.status(session.interpreter()), is_news: self.message.is_some() };
        let news = status.is_news.then_some(status.text.as_str());
        let panes = session.debugger().map(|(debugger, real)| debugger.draw(real, console.room(), news));
        console.show(session.shown(), panes, &status)
    }

    /// Runs until the machine or the wall clock reaches `end`.
    fn run_until(&mut self, session: &mut Session, end: Micros) -> Option<Ended> {
        loop {
            let full_speed = session.machine().clock.speed() == Speed::Max;
            if full_speed && session.now() > end {
                // A long statement had taken the machine ahead, and full speed does not wait that out.
                self.wall = WallClock::starting_at(session.now());
            }
            if !session.is_held() {
                session.wait_until(self.wall.now().saturating_sub(if full_speed { 0 } else { LONGEST_LAG }));
            }
            match session.step(end) {
                Step::Continue => {}
                Step::Sleep(until) => {
                    if full_speed {
                        self.wall.sleep_until(until.min(end));
                    }
                    session.wait_until(until.min(end));
                }
                Step::WantsKey => session.wait_until(end),
                Step::Held => return None,
                Step::Over(ended) => return Some(ended),
            }
            if session.now().max(self.wall.now()) >= end {
                return None;
            }
        }
    }

    fn toggle_full_speed(&mut self, machine: &mut Machine) {
        match machine.clock.speed() {
            Speed::Max => machine.clock.set_speed(self.slow_speed),
            slow => {
                self.slow_speed = slow;
                machine.clock.set_speed(Speed::Max);
            }
        }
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
        debugger.slow_motion(interpreter);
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
