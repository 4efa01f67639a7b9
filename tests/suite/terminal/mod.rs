//! The terminal host, through a pseudo-terminal whose output a terminal emulator reads.

mod menu;
mod unsaved;

use std::fs::File;
use std::io::{Read, Write};
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use locobas_tests::{Running, Sandbox, eventually, signal};
use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize};
use vt100::Color;

use crate::sandbox;

const F1: &str = "\x1bOP";

/// locobas in a terminal of 80 columns.
pub(crate) struct Terminal {
    locobas: Box<dyn Child + Send + Sync>,
    pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    emulator: Arc<Mutex<vt100::Parser>>,
    first_modes: String,
    pub sandbox: Rc<Sandbox>,
}

impl Terminal {
    pub(crate) fn start(rows: u16, listing: &str, args: &[&str]) -> Self {
        let sandbox = sandbox();
        sandbox.write("p.bas", listing);
        Self::start_in(sandbox.into(), rows, args, &[])
    }

    /// Starts locobas in a second terminal, with the same folder and the same state folder.
    fn another(&self, args: &[&str]) -> Self {
        Self::start_in(Rc::clone(&self.sandbox), self.screen().size().0, args, &[])
    }

    fn start_in(sandbox: Rc<Sandbox>, rows: u16, args: &[&str], variables: &[(&str, &str)]) -> Self {
        let pair = portable_pty::native_pty_system().openpty(PtySize { rows, ..PtySize::default() }).unwrap();
        let first_modes = modes(pair.master.as_ref());
        let mut plain = sandbox.command(args);
        plain.envs(variables.iter().copied());
        let mut command = CommandBuilder::new(plain.get_program());
        command.args(args);
        command.cwd(sandbox.path(""));
        command.env("TERM", "xterm-256color");
        for (name, value) in plain.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            }
        }
        let locobas = pair.slave.spawn_command(command).unwrap();

        let emulator = Arc::new(Mutex::new(vt100::Parser::new(rows, 80, 0)));
        let (mut output, screen) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&emulator));
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                screen.lock().unwrap().process(&bytes[..length]);
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self { locobas, pty: pair.master, keyboard, emulator, first_modes, sandbox }
    }

    pub(crate) fn screen(&self) -> vt100::Screen {
        self.emulator.lock().unwrap().screen().clone()
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, text: &str) -> &mut Self {
        eventually(text, || self.screen().contents().contains(text));
        self
    }

    pub(crate) fn type_in(&mut self, text: &str) -> &mut Self {
        self.keyboard.write_all(text.as_bytes()).unwrap();
        self
    }

    /// Waits for the end, and asserts that the terminal is as it was found.
    pub(crate) fn ends_restored(&mut self) -> ExitStatus {
        eventually("the end of the process", || self.locobas.try_wait().unwrap().is_some());
        eventually("the main screen", || !self.screen().alternate_screen() && !self.screen().hide_cursor());
        assert_eq!(modes(self.pty.as_ref()), self.first_modes);
        self.locobas.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.screen().contents());
        }
        if self.locobas.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.locobas.kill();
        }
    }
}

fn modes(pty: &dyn MasterPty) -> String {
    format!("{:?}", pty.get_termios().unwrap())
}

#[test]
fn the_1986_game_can_be_played_on_24_or_25_rows() {
    for rows in [24, 25] {
        let mut terminal = Terminal::start(rows, "", &["run", "tictactoe", "--speed", "8"]);
        terminal.wait_for("Enter a number :");
        let board = terminal.screen().contents();
        assert!(
            ('1'..='9').all(|square| board.contains(square)) && board.contains('▀') && !board.contains('_'),
            "{board}"
        );
        terminal.type_in("18").wait_for("I WIN").type_in("\x04");
        assert!(terminal.ends_restored().success());
        terminal.wait_for("runs in the terminal");
    }
}

#[test]
fn the_prompt_edits_and_runs_lines_in_colour() {
    let mut terminal = Terminal::start(25, "", &["--terminal"]);
    terminal.wait_for("Ready").type_in("10 CLS:PEN 3:PRINT \"£\";6*8\x7f7\rRUN\r").wait_for("£ 42");
    let screen = terminal.screen();
    let pound =
        (0..80).filter_map(|column| screen.cell(0, column)).find(|cell| cell.contents() == "£").unwrap();
    assert_eq!((pound.fgcolor(), pound.bgcolor()), (Color::Idx(196), Color::Idx(18)));
}

#[test]
fn a_short_terminal_follows_the_output_down_and_up() {
    let mut terminal =
        Terminal::start(24, "10 FOR i=1 TO 30:PRINT i:NEXT", &["run", "p.bas", "--speed", "8"]);
    terminal.wait_for("Ready").type_in("hello").wait_for("hello");
    terminal.type_in("\x7f\x7f\x7f\x7f\x7fLOCATE 9,1:PRINT 6*7\r").wait_for("42");
}

#[test]
fn keys_are_live_and_two_escapes_together_break() {
    let listing = "10 PRINT \"go\"\n20 k$=INKEY$:IF k$<>\"\" THEN PRINT \"key\";ASC(k$)\n30 GOTO 20";
    let mut terminal = Terminal::start(25, listing, &["run", "p.bas"]);
    terminal.wait_for("go").type_in("x").wait_for("key 120").type_in("\x1b[A").wait_for("key 240");
    terminal.type_in("\x1b\x1b").wait_for("Break in");
}

#[test]
fn the_terminal_is_restored_and_the_report_written_however_the_run_ends() {
    for ending in ["ctrl-c", "TERM", "HUP", "INT"] {
        let mut terminal =
            Terminal::start(25, "10 PRINT 42:GOTO 10", &["run", "p.bas", "--report", "r.json"]);
        terminal.wait_for("42");
        match ending {
            "ctrl-c" => _ = terminal.type_in("\x03"),
            name => signal(terminal.locobas.process_id().unwrap(), name),
        }
        assert!(terminal.ends_restored().signal().is_some());
        assert_eq!(terminal.sandbox.json("r.json")["ended"], "interrupted");
    }
}

#[test]
fn a_terminal_that_hangs_up_ends_the_run() {
    let sandbox = sandbox();
    let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
    // Not being its controlling terminal, this one sends no signal when it goes.
    let device = || File::options().read(true).write(true).open(pair.master.tty_name().unwrap()).unwrap();
    let mut command = sandbox.command(&["--terminal", "--report", "r.json"]);
    let mut locobas = Running(command.env("TERM", "xterm").stdin(device()).stdout(device()).spawn().unwrap());
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 100]).unwrap();
    drop(pair);
    assert_eq!(locobas.exit_code(), Some(2));
    assert_eq!(sandbox.json("r.json")["ended"], "interrupted");
}

#[test]
fn a_diagnostic_waits_until_the_terminal_is_free() {
    let mut terminal = Terminal::start(25, "10 PRINT 1/\"a\"", &["run", "p.bas", "--max-time", "0.5"]);
    assert_eq!(terminal.ends_restored().exit_code(), 4);
    terminal.wait_for("error: Type mismatch in 10");
}

#[test]
fn pasted_text_is_typed_in_the_characters_of_a_cpc() {
    let mut terminal = Terminal::start(25, "", &["--terminal"]);
    assert!(terminal.wait_for("Ready").screen().bracketed_paste());
    terminal.type_in("\x1b[200~10\tPRINT “café”;9–2\rRUN\r\x1b[201~").wait_for("cafe 7");
    terminal.type_in("\x04").ends_restored();
    assert!(!terminal.screen().bracketed_paste());
}

#[test]
fn no_color_leaves_only_reverse_video() {
    let mut terminal = Terminal::start_in(sandbox().into(), 25, &["--terminal"], &[("NO_COLOR", "1")]);
    terminal.wait_for("Ready").type_in("CLS:PRINT 6;:PAPER 3:PRINT 7\r").wait_for("6  7");
    let screen = terminal.screen();
    let cells: Vec<_> = (0..80).filter_map(|column| screen.cell(0, column)).collect();
    assert!(cells.iter().all(|cell| (cell.fgcolor(), cell.bgcolor()) == (Color::Default, Color::Default)));
    let is_reversed = |digit| cells.iter().find(|cell| cell.contents() == digit).unwrap().inverse();
    assert_eq!(["6", "7"].map(is_reversed), [false, true]);
}

#[test]
fn the_tiles_of_the_puzzle_show_their_numbers() {
    let terminal = Terminal::start(25, "", &["run", "puzzle", "--speed", "max"]);
    eventually("eight tiles", || {
        let board: String = terminal.screen().rows(0, 42).skip(3).take(18).collect();
        ('1'..='8').all(|tile| board.contains(tile)) && !board.contains('_')
    });
}
