//! A run that someone is watching, in a window or a terminal. The machine is kept in step with the real world, a
//! frame at a time, and the user's input goes to it, to the debugger or to the menu.

mod actions;
mod kept_files;
mod menu;
mod notices;
mod quick_saves;
mod text;
mod unsaved;

use locobas_machine::{FRAME, Machine, Speed};
use locobas_workbench::driver::{Ended, Observer, Pacer, Pause};
use locobas_workbench::drives::Drives;
use locobas_workbench::keys::{self, ENTER, ESCAPE, HostKey, HostKeyboard};
use locobas_workbench::time::HostClock;

use self::actions::Action;
use self::menu::Menu;
use self::notices::Notices;
use self::quick_saves::QuickSaves;
use self::unsaved::Autosave;
use super::console::{Console, Input, Shortcut, View};
use super::gamepad::Gamepads;
use super::{Reloader, Session};
use crate::clock::{self, SystemClock};
use crate::output;

/// The status names the keys that lead to all the others.
const KEY_HELP: &str = "F1 help, F3 COPY, F5 full speed, F9 debugger";

const WELCOME: &str = "Press F1 for the keys and the built-in programs, or F10 to open a disc.";

const FRAMES_TO_FINISH_TYPING: usize = 25;

/// Runs a session until the user leaves or it ends. A failure of the console comes with the ending.
pub(super) fn run(
    session: &mut Session,
    console: &mut dyn Console,
    drives: Drives,
    reloader: Option<Reloader>,
) -> (Ended, anyhow::Result<()>) {
    let mut live = Live {
        pacer: Pacer::new(session, &SystemClock),
        session,
        console,
        drives,
        reloader,
        keyboard: HostKeyboard::default(),
        gamepads: Gamepads::open(),
        notices: Notices::default(),
        menu: None,
        autosave: Autosave::default(),
        quick_saves: QuickSaves::new(),
    };
    live.greet();
    let ending = loop {
        match live.frame() {
            Ok(None) => {}
            Ok(Some(ended)) => break (ended, Ok(())),
            Err(failure) => break (Ended::Interrupted, Err(failure)),
        }
    };
    live.keep_unsaved_work();
    ending
}

struct Live<'a> {
    session: &'a mut Session,
    console: &'a mut dyn Console,
    drives: Drives,
    pacer: Pacer,
    reloader: Option<Reloader>,
    keyboard: HostKeyboard,
    gamepads: Gamepads,
    notices: Notices,
    /// While the menu is open, it has the keys and the machine stands still.
    menu: Option<Menu>,
    autosave: Autosave,
    quick_saves: QuickSaves,
}

impl Live<'_> {
    fn frame(&mut self) -> anyhow::Result<Option<Ended>> {
        self.keyboard.set_editing(self.session.interpreter().is_editing_line());
        self.keyboard.tick(typing_target(self.session), SystemClock.now());
        for input in self.console.take_input()? {
            if input == Input::Shortcut(Shortcut::Close) {
                return self.close();
            }
            self.handle(input);
        }
        let switches = self.gamepads.switches();
        if self.menu.is_none() {
            self.keyboard.set_joystick(switches, typing_target(self.session));
            return self.run_machine();
        }
        self.show()?;
        clock::sleep(FRAME);
        self.pacer.skip_to_now(self.session, &SystemClock);
        Ok(self.session.observer().should_stop().then_some(Ended::Interrupted))
    }

    fn handle(&mut self, input: Input) {
        if let Input::Shortcut(shortcut) = input {
            self.perform(Action::Shortcut(shortcut));
        } else if let Some(menu) = &mut self.menu {
            if let Some(action) = menu.handle(&input) {
                self.perform(action);
            }
        } else {
            self.type_on_machine(input);
        }
    }

    fn type_on_machine(&mut self, input: Input) {
        if matches!(input, Input::Down(HostKey::Special(ENTER | ESCAPE), _) | Input::Tap(ENTER | ESCAPE)) {
            self.notices.dismiss_hint();
        }
        let (machine, now) = (typing_target(self.session), SystemClock.now());
        match input {
            Input::Down(key, character) => self.keyboard.down(key, character, machine, now),
            Input::Up(key) => self.keyboard.up(key, machine, now),
            Input::Character(character) => self.keyboard.type_character(character, machine, now),
            Input::Tap(code) => self.keyboard.tap(code, machine, now),
            Input::FocusLost => self.keyboard.release_all(machine),
            Input::Paste(text) if text.is_empty() => self.notices.say("the clipboard has no text to paste"),
            Input::Paste(text) => {
                if !keys::paste(&text, self.session.machine_mut()) {
                    self.notices.say("the text on the clipboard is too long to paste");
                }
            }
            Input::Shortcut(_) => {}
        }
    }

    /// Runs the machine for a frame, shows it, and waits until the next is due.
    fn run_machine(&mut self) -> anyhow::Result<Option<Ended>> {
        if let Some(reloader) = &mut self.reloader {
            reloader.poll(self.session);
            reloader.take_news().into_iter().for_each(|news| self.notices.say(news));
        }
        loop {
            let pause = self.pacer.run(self.session, &SystemClock);
            if !matches!(pause, Pause::Idle) {
                self.report_problems();
                self.show()?;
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

    fn report_problems(&mut self) {
        if let Some(problem) = self.session.observer_mut().take_latest_problem() {
            match actions::built_in_meant_by(&problem) {
                Some(action) => self.perform(action),
                None => self.notices.explain(&problem),
            }
        }
        if let Some(failure) = self.session.observer_mut().take_sound_failure() {
            let message = format!("there is no sound: {failure:#}");
            self.log(&message);
            self.notices.say(message);
        }
    }

    fn show(&mut self) -> anyhow::Result<()> {
        if let Err(failure) = self.autosave.follow(self.session.interpreter()) {
            let message = format!("{failure:#}");
            self.log(&message);
            self.notices.hint(message);
        }
        let status = self.status();
        if let Some(menu) = &self.menu {
            let rows = menu.draw(self.console.text_size(), self.console.own_keys(), self.notices.news());
            return self.console.show(View::Menu(rows), &status);
        }
        let (debugger, news) = (self.session.debugger(), self.notices.news());
        let panes = debugger.map(|(debugger, real)| debugger.draw(real, self.console.viewport(), news));
        let machine = self.session.viewed().machine();
        let view = match panes {
            Some(panes) => View::Debugger(machine, panes),
            None => View::Screen(machine, self.notices.rows(self.console.text_size().0)),
        };
        self.console.show(view, &status)
    }

    fn status(&self) -> String {
        let interpreter = self.session.interpreter();
        if let Some(news) = self.notices.news() {
            return news.into();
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

    /// Writes a line to standard error, as soon as that is free.
    fn log(&mut self, message: &str) {
        self.session.observer_mut().on_log(&format!("locobas: {}\n", output::escape(message)));
    }

    fn greet(&mut self) {
        let offer = unsaved::list().first().map(|work| {
            format!("You have an unsaved program of {}. F1, then Enter, brings it back.", work.summary())
        });
        let is_empty = self.session.interpreter().program().lines().next().is_none();
        let quick_save = quick_saves::list()
            .first()
            .filter(|_| is_empty)
            .map(|file| format!("F4 loads your quick save from {}.", file.age()));
        let sentences = [offer.as_deref().or(is_empty.then_some(WELCOME)), quick_save.as_deref()];
        let sentences: Vec<_> = sentences.into_iter().flatten().collect();
        if !sentences.is_empty() {
            self.notices.hint(sentences.join(" "));
        }
    }

    /// Ends the run. Lines that were typed just before are first given a moment to reach the program.
    fn close(&mut self) -> anyhow::Result<Option<Ended>> {
        let frames = if self.session.interpreter().is_at_prompt() { FRAMES_TO_FINISH_TYPING } else { 0 };
        for _ in 0..frames {
            if !self.session.machine().keyboard.has_keys() || self.run_machine()?.is_some() {
                break;
            }
        }
        Ok(Some(self.session.ending_so_far()))
    }

    fn keep_unsaved_work(&mut self) {
        match self.autosave.set_aside(self.session.interpreter()) {
            Ok(Some(path)) => {
                self.log(&format!("the unsaved program is kept for next time, as {}", path.display()))
            }
            Ok(None) => {}
            Err(failure) => self.log(&format!("{failure:#}")),
        }
    }
}

/// The machine that keys go to. A paused debugger takes them on a spare one.
fn typing_target(session: &mut Session) -> &mut Machine {
    if session.debugger().is_none() {
        return session.machine_mut();
    }
    let (debugger, interpreter) = session.debugger().expect("the debugger is open");
    debugger.keyboard(interpreter.machine_mut(), SystemClock.now())
}
