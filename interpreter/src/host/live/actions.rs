//! What the host's own keys and its menu do.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use locobas_basic::{Diagnostic, ErrorCode, Interpreter};
use locobas_machine::disc::Image;
use locobas_programs::BuiltIn;
use locobas_workbench::amounts;
use locobas_workbench::capture::screenshot;
use locobas_workbench::debugger::Command;
use locobas_workbench::drives::{Drive, Drives};
use locobas_workbench::launch::Start;
use locobas_workbench::program::ProgramFile;

use super::menu::{Menu, describe_drives};
use super::{Live, typing_target, unsaved};
use crate::atomic_file::{self, cannot_write};
use crate::host::console::Shortcut;
use crate::source::{Runnable, Source};
use crate::{drive, state_file, state_folder};

/// Something that the user asks of the host.
#[derive(Clone)]
pub(super) enum Action {
    Shortcut(Shortcut),
    RunBuiltIn(&'static BuiltIn),
    /// Resets the machine, and starts a file as `locobas run` would.
    Open(PathBuf),
    Insert(Drive, PathBuf),
    /// Makes a blank disc image, and puts it in drive A.
    NewDisc(PathBuf),
    SwapDiscs,
    /// Brings back the unsaved program that is kept in this file.
    Restore(PathBuf),
}

impl Live<'_> {
    /// Carries out an action, which closes the menu, and says on the screen if it fails.
    pub(super) fn perform(&mut self, action: Action) {
        let menu_was_open = self.menu.take().is_some();
        let outcome = match action {
            Action::Shortcut(Shortcut::Menu) if menu_was_open => Ok(()),
            Action::Shortcut(shortcut) => self.obey(shortcut),
            Action::RunBuiltIn(program) => self.run_built_in(program),
            Action::Open(path) => self.open(&path),
            Action::Insert(drive, path) => self.insert(drive, &path),
            Action::NewDisc(path) => make_blank_disc(&path).and_then(|()| self.insert(Drive::A, &path)),
            Action::SwapDiscs => {
                self.drives.swap();
                self.notices.say(describe_drives(&self.drives));
                Ok(())
            }
            Action::Restore(path) => self.restore(&path),
        };
        if let Err(failure) = outcome {
            self.notices.hint(format!("{failure:#}"));
        }
    }

    fn obey(&mut self, shortcut: Shortcut) -> anyhow::Result<()> {
        match shortcut {
            Shortcut::Menu => self.open_menu(Menu::main(&self.drives)),
            Shortcut::Files => self.open_menu(Menu::files(&self.drives)),
            Shortcut::QuickSave => {
                let state = state_file::encode(self.session.interpreter_mut(), &self.drives)?;
                self.quick_saves.save(&state, &self.session.interpreter().program())?;
                self.notices.say("saved the state, and F4 comes back to it");
            }
            Shortcut::QuickLoad => {
                self.open(&self.quick_saves.latest().context("there is no quick save yet: F2 makes one")?)?
            }
            Shortcut::FullSpeed => self.pacer.toggle_full_speed(self.session.machine_mut()),
            Shortcut::JoystickMode => self.notices.say(self.keyboard.next_joystick_mode()),
            Shortcut::SlowMotion => self.debug(Command::SlowMotion),
            Shortcut::RunOrPause if self.session.debugger().is_some() => self.debug(Command::RunOrPause),
            Shortcut::RunOrPause | Shortcut::Debugger => self.session.toggle_debugger(),
            Shortcut::FullScreen => self.console.toggle_full_screen()?,
            Shortcut::Screenshot => self.save_screenshot()?,
            Shortcut::CopyScreen => {
                let text = self.session.viewed().machine().screen_text().join("\n");
                self.copy(&format!("{}\n", text.trim_end()), "the screen")?;
            }
            Shortcut::CopyListing => self.copy(&self.session.viewed().program().to_text(), "the listing")?,
            Shortcut::Reset => self.start_afresh(None, |interpreter| {
                interpreter.print_banner();
                Ok(Vec::new())
            })?,
            Shortcut::Close => {}
        }
        Ok(())
    }

    fn open_menu(&mut self, menu: Menu) {
        self.keyboard.release_all(typing_target(self.session));
        self.notices.dismiss_hint();
        self.menu = Some(menu);
    }

    /// Gives the debugger a command, and opens it first if need be.
    fn debug(&mut self, command: Command) {
        if self.session.debugger().is_none() {
            self.session.toggle_debugger();
        }
        if let Some((debugger, interpreter)) = self.session.debugger() {
            debugger.execute(command, interpreter);
        }
    }

    /// Saves under the first free name in the current folder.
    fn save_screenshot(&mut self) -> anyhow::Result<()> {
        let mut names = (1..).map(|number: u32| PathBuf::from(format!("locobas-{number:03}.png")));
        let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        let png = screenshot::encode(&self.session.viewed().machine().screenshot());
        png.and_then(|png| atomic_file::write(&path, &png)).with_context(|| cannot_write(&path))?;
        self.notices.say(format!("saved {}", path.display()));
        Ok(())
    }

    fn copy(&mut self, text: &str, what: &str) -> anyhow::Result<()> {
        ensure!(!text.trim().is_empty(), "{what} is empty, so nothing was copied");
        self.console.copy(text).context("cannot copy")?;
        self.notices.say(format!("copied {} of {what}", amounts::count(text.lines().count(), "line")));
        Ok(())
    }

    fn run_built_in(&mut self, program: &BuiltIn) -> anyhow::Result<()> {
        let file = ProgramFile::read(program.name, program.text.into(), None)?;
        if drive::is_current_folder(&self.drives) {
            drive::insert_without_scores(&self.drives, Path::new("."), state_folder::path().ok())?;
        }
        self.start_afresh(Some(program.name), |interpreter| {
            file.load_into(interpreter).map(|()| vec![b"RUN".to_vec()])
        })
    }

    fn open(&mut self, path: &Path) -> anyhow::Result<()> {
        let (runnable, drives) = (Runnable::load(path)?, self.drives.clone());
        self.start_afresh(Some(&runnable.launch.name), |interpreter| {
            if matches!(runnable.launch.start, Start::Catalogue(_)) {
                interpreter.print_banner();
            }
            let commands = runnable.launch.prepare(interpreter, &drives)?;
            insert_own_discs(&runnable, &drives).map(|()| commands)
        })?;
        let mut warnings: Vec<_> =
            runnable.launch.program().iter().flat_map(|file| file.warning_lines()).collect();
        if let Some(state) = runnable.launch.state() {
            self.console.set_program_name(None);
            self.notices.say(format!("loaded the state. {}", describe_drives(&self.drives)));
            warnings.extend(state_file::warnings(state));
        }
        warnings.iter().for_each(|warning| self.log(warning));
        warnings.into_iter().take(1).for_each(|warning| self.notices.hint(warning));
        Ok(())
    }

    fn insert(&mut self, drive: Drive, path: &Path) -> anyhow::Result<()> {
        drive::insert(&self.drives, drive, path)?;
        let command = if drive == Drive::A { "CAT" } else { "|B:CAT" };
        self.notices.hint(format!("{}. {command} lists the files.", describe_drives(&self.drives)));
        Ok(())
    }

    fn restore(&mut self, path: &Path) -> anyhow::Result<()> {
        let source = Source::load(path)?;
        self.start_afresh(None, |interpreter| {
            source.file.load_into(interpreter)?;
            interpreter.note_edit();
            Ok(vec![b"LIST".to_vec()])
        })?;
        // The old file goes only once this run has a file of its own.
        self.autosave.write_now(self.session.interpreter())?;
        unsaved::discard(path)?;
        self.notices.hint("Here is your program. SAVE\"NAME\" puts it on the disc.".into());
        Ok(())
    }

    /// Carries on with a CPC that has just been switched on. `prepare` loads it and returns the commands to enter. If
    /// that fails, the old one runs on untouched.
    fn start_afresh(
        &mut self,
        name: Option<&str>,
        prepare: impl FnOnce(&mut Interpreter) -> anyhow::Result<Vec<Vec<u8>>>,
    ) -> anyhow::Result<()> {
        let mut fresh = self.session.interpreter().clone();
        fresh.switch_off_and_on();
        let commands = prepare(&mut fresh)?;
        self.keyboard.release_all(fresh.machine_mut());
        self.notices.dismiss_hint();
        match self.autosave.set_aside(self.session.interpreter()) {
            Ok(Some(_)) => self.notices.say("your unsaved program is kept, and F1 brings it back"),
            Ok(None) => {}
            Err(failure) => self.notices.hint(format!("{failure:#}")),
        }
        // A file that `--watch` was following is no longer what is running.
        self.reloader.take_if(|_| !commands.is_empty());
        self.console.set_program_name(name);
        self.session.restart(fresh, commands);
        Ok(())
    }
}

/// Puts in the discs that belong with a file. One that is in its drive already is left alone, except that a saved
/// state may hold a built-in program, whose high scores are kept apart.
fn insert_own_discs(runnable: &Runnable, drives: &Drives) -> anyhow::Result<()> {
    for (drive, disc) in [(Drive::A, runnable.own_disc()), (Drive::B, runnable.saved_disc(Drive::B))] {
        match disc {
            Some(disc) if drive == Drive::A && runnable.launch.state().is_some() => {
                drive::insert_without_scores(drives, disc, state_folder::path().ok())?
            }
            Some(disc) if drives.label(drive).is_none_or(|label| Path::new(&label) != disc) => {
                drive::insert(drives, drive, disc)?
            }
            None if drive == Drive::B && runnable.launch.state().is_some() => drives.eject_b(),
            _ => {}
        }
    }
    Ok(())
}

fn make_blank_disc(path: &Path) -> anyhow::Result<()> {
    ensure!(path.symlink_metadata().is_err(), "{} already exists", path.display());
    atomic_file::write(path, Image::default().bytes()).with_context(|| cannot_write(path))
}

/// If the error comes of typing `RUN"NAME"` with a name that is not on the disc but is built in, runs that program.
pub(super) fn built_in_meant_by(error: &Diagnostic) -> Option<Action> {
    let is_missing = error
        .hint
        .as_deref()
        .is_some_and(|hint| hint.contains("disc has no file") || hint.contains("not a file name"));
    let name = error.source.trim().strip_prefix("RUN")?.trim_start().strip_prefix('"')?;
    let program = locobas_programs::find(name.trim_end_matches('"'))?;
    (error.code == ErrorCode::BrokenIn && error.line.is_none() && is_missing)
        .then_some(Action::RunBuiltIn(program))
}
