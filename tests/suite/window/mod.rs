//! The real window, on an X server of the test's own: real key presses in, real pixels out.

mod keys;
mod wayland;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use locobas_tests::{Image, Running, Sandbox, eventually};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, ConnectionExt};
use x11rb::rust_connection::RustConnection;

use crate::sandbox;

const BLUE: u32 = 0x000080;
const RED: u32 = 0xff0000;
const GREEN: u32 = 0x00ff00;
const WHITE: u32 = 0xffffff;

/// Says on standard error that the test is skipped, if any of these programs is missing.
fn has_tools(tools: &[&str]) -> bool {
    let has_all = tools.iter().all(|tool| Command::new(tool).arg("-help").output().is_ok());
    if !has_all {
        let tools = tools.join(", ");
        assert!(std::env::var_os("LOCOBAS_REQUIRE_WINDOW_TESTS").is_none(), "needs {tools}");
        // The test harness would swallow `eprintln!`.
        let notice = format!("skipped {}: needs {tools}\n", std::thread::current().name().unwrap());
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    has_all
}

/// locobas in a window, alone on its display.
struct Desktop {
    locobas: Running,
    connection: RustConnection,
    window: u32,
    display: String,
    sandbox: Sandbox,
    _server: Running,
}

impl Desktop {
    /// `None`, with a word on standard error, on a machine that lacks the tools.
    fn start(listing: &str, args: &[&str]) -> Option<Self> {
        Self::start_on("1400x1000x24", listing, args)
    }

    fn start_on(screen: &str, listing: &str, args: &[&str]) -> Option<Self> {
        if !has_tools(&["Xvfb", "xdotool"]) {
            return None;
        }
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-terminate"]);
        let mut server = Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let (connection, _) = x11rb::connect(Some(&display)).unwrap();

        let sandbox = sandbox();
        let mut command = sandbox.write("p.bas", listing).command(args);
        let locobas = Running(command.env("DISPLAY", &display).spawn().unwrap());
        let mut desktop = Self { locobas, connection, window: 0, display, sandbox, _server: server };
        // The title gets its status at the first frame, by when the keys are being read.
        let found = desktop.xdotool(&["search", "--sync", "--onlyvisible", "--name", "locobas.* - "]);
        desktop.window = found.trim().parse().unwrap();
        desktop.xdotool(&["windowfocus", "--sync", found.trim()]);
        Some(desktop)
    }

    fn xdotool(&self, args: &[&str]) -> String {
        let mut command = Command::new("timeout");
        let output =
            command.args(["60", "xdotool"]).args(args).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "xdotool {args:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn width(&self) -> u16 {
        self.connection.get_geometry(self.window).unwrap().reply().unwrap().width
    }

    fn picture(&self) -> Image {
        let size = self.connection.get_geometry(self.window).unwrap().reply().unwrap();
        let format = xproto::ImageFormat::Z_PIXMAP;
        let image = self.connection.get_image(format, self.window, 0, 0, size.width, size.height, !0);
        let bytes = image.unwrap().reply().unwrap().data;
        let pixels = bytes.as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel) & WHITE).collect();
        Image { width: size.width.into(), pixels }
    }

    fn wait_for_border(&self, colour: u32) {
        eventually(&format!("a border of {colour:06x}"), || self.picture().at(0, 0) == colour);
    }

    /// Waits until the middle of the window is this screenshot.
    fn wait_for_screen(&self, expected: &Image) {
        eventually("the expected screen", || {
            let window = self.picture();
            let (left, top) = ((window.width - 640) / 2, (window.height() - 400) / 2);
            let lines = window.pixels.chunks(window.width).skip(top).map(|line| &line[left..left + 640]);
            lines.take(400).eq(expected.pixels.chunks(640))
        });
    }

    fn wait_for_title(&self, text: &str) {
        eventually(text, || self.xdotool(&["getwindowname", &self.window.to_string()]).contains(text));
    }

    /// Does what a window manager does for the close button, and gives the exit code.
    fn close(&mut self) -> Option<i32> {
        let atom = |name| self.connection.intern_atom(false, name).unwrap().reply().unwrap().atom;
        let data = [atom(b"WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let event = xproto::ClientMessageEvent::new(32, self.window, atom(b"WM_PROTOCOLS"), data);
        self.connection.send_event(false, self.window, xproto::EventMask::NO_EVENT, event).unwrap();
        self.connection.flush().unwrap();
        self.locobas.exit_code()
    }
}

#[test]
fn the_1986_game_is_played_with_real_keys() {
    let Some(mut desktop) = Desktop::start("", &["run", "tictactoe", "--speed", "8"]) else { return };
    let headless = ["run", "tictactoe", "--headless", "--keys", "18", "--screenshot", "won.png"];
    desktop.sandbox.run(&headless).prints("I WIN");
    desktop.xdotool(&["type", "18"]);
    desktop.wait_for_screen(&Image::from_png(&desktop.sandbox.read("won.png")));
    assert_eq!(desktop.close(), Some(0));
}

#[test]
fn fast_typing_loses_no_key_and_the_prompt_follows_the_program() {
    let listing = "10 BORDER 6:LINE INPUT a$";
    let Some(mut desktop) = Desktop::start(listing, &["run", "p.bas", "--printer", "typed"]) else { return };
    let text: String = (' '..='~').chain("aabb||@@\"\"##".chars()).collect();
    desktop.wait_for_border(RED);
    desktop.xdotool(&["type", "--delay", "2", &format!("{text}\rPRINT #8,a$:BORDER 18\r")]);
    desktop.wait_for_border(GREEN);
    assert_eq!(desktop.close(), Some(0));
    assert_eq!(desktop.sandbox.text("typed"), text + "\n");
}

#[test]
fn held_keys_show_in_inkey_and_joy_until_they_come_up() {
    let listing = "10 BORDER 6:WHILE INKEY(69)<>32 OR INKEY(8)<>32 OR JOY(0)<>20:WEND
        20 FOR i=1 TO 15:FRAME:IF INKEY(69)<>32 THEN END ELSE NEXT
        30 BORDER 18:WHILE INKEY(69)<>-1 OR JOY(0)<>0:WEND:BORDER 26";
    let Some(desktop) = Desktop::start(listing, &["run", "p.bas"]) else { return };
    let keys = ["Shift_L", "a", "Left", "space"];
    desktop.wait_for_border(RED);
    desktop.xdotool(&[&["keydown"], &keys[..]].concat());
    desktop.wait_for_border(GREEN);
    desktop.xdotool(&[&["keyup"], &keys[..]].concat());
    desktop.wait_for_border(WHITE);
}

#[test]
fn escape_twice_breaks_and_the_copy_cursor_copies() {
    let listing = "10 PRINT \"BORDER 18\":BORDER 6\n20 GOTO 20";
    let Some(desktop) = Desktop::start(listing, &["run", "p.bas"]) else { return };
    desktop.wait_for_border(RED);
    desktop.xdotool(&["key", "--delay", "200", "Escape", "Escape"]);
    desktop.xdotool(&["type", "LOCATE 1,2\r"]);
    desktop.xdotool(&[&["key", "shift+Up", "shift+Up"][..], &["F3"; 9], &["Return"]].concat());
    desktop.wait_for_border(GREEN);
}

#[test]
fn function_keys_give_full_speed_and_a_screenshot() {
    let listing = "10 BORDER 6:FOR i=1 TO 300000:NEXT:INK 0,26:BORDER 18";
    let Some(desktop) = Desktop::start(listing, &["run", "p.bas"]) else { return };
    desktop.wait_for_border(RED);
    desktop.xdotool(&["key", "F5"]);
    desktop.wait_for_title("at full speed");
    desktop.wait_for_border(GREEN);
    desktop.xdotool(&["key", "F12"]);
    desktop.wait_for_title("saved locobas-001.png");
    assert_eq!(Image::from_png(&desktop.sandbox.read("locobas-001.png")).at(639, 399), WHITE);
}

#[test]
fn a_resized_window_shows_a_larger_screen_with_no_blur() {
    let Some(desktop) = Desktop::start("10 BORDER 6:PRINT \"Sharp\"", &["run", "p.bas"]) else { return };
    let window = desktop.window.to_string();
    desktop.xdotool(&["windowmove", &window, "0", "0", "windowsize", "--sync", &window, "1380", "900"]);
    eventually("a screen of twice the size", || {
        let pixels = desktop.picture().pixels;
        pixels.iter().filter(|&&pixel| pixel == BLUE || pixel == 0xffff00).count() == 1280 * 800
            && pixels.iter().filter(|&&pixel| pixel == RED).count() == 1380 * 900 - 1280 * 800
    });
}

#[test]
fn the_time_limit_closes_the_window_and_not_before_its_time() {
    let start = Instant::now();
    let args = ["run", "p.bas", "--max-time", "3", "--report", "r.json"];
    let Some(mut desktop) = Desktop::start("10 GOTO 10", &args) else { return };
    assert_eq!(desktop.locobas.exit_code(), Some(4));
    assert!(start.elapsed() >= Duration::from_millis(2950));
    assert_eq!(desktop.sandbox.json("r.json")["seconds"], 3.0);
}

#[test]
fn the_debugger_steps_the_screen_back_and_forward() {
    let listing = "10 BORDER 6:INK 0,6:FRAME\n20 INK 0,18:FRAME\n30 GOTO 30";
    let Some(mut desktop) = Desktop::start(listing, &["debug", "p.bas"]) else { return };
    let wait_for_paper =
        |colour| eventually("the screen's paper", || desktop.picture().at(900, 200) == colour);
    wait_for_paper(BLUE);
    desktop.xdotool(&["key", "r"]);
    wait_for_paper(GREEN);
    desktop.xdotool(&["key", "F8"]);
    // Until the pause has begun, keys are the program's.
    eventually("the first step", || {
        desktop.xdotool(&["key", "Home"]);
        desktop.picture().at(900, 200) == BLUE
    });
    desktop.xdotool(&["key", "Right", "Right"]);
    wait_for_paper(RED);
    desktop.xdotool(&["key", "F9"]);
    desktop.wait_for_border(RED);
    assert_eq!(desktop.close(), Some(0));
}

#[test]
fn the_debugger_fits_a_small_display() {
    let Some(desktop) = Desktop::start_on("1024x600x24", "10 END", &["debug", "p.bas"]) else { return };
    eventually("a window of the display's size", || {
        let size = desktop.connection.get_geometry(desktop.window).unwrap().reply().unwrap();
        (size.x, size.y, size.width, size.height) == (0, 0, 1024, 600)
    });
}
