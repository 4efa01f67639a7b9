//! The real window on a compositor of the test's own, which has no XWayland, no pointer and at first no keyboard.

use std::fs;
use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use locobas_tests::{Running, Sandbox, eventually};
use tempfile::TempDir;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle, delegate_noop};
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::zwp_virtual_keyboard_manager_v1::ZwpVirtualKeyboardManagerV1;
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::zwp_virtual_keyboard_v1::ZwpVirtualKeyboardV1;

use super::{GREEN, RED, WHITE, has_tools};
use crate::sandbox;

const CONFIG: &str = "xwayland disable
swaybg_command -
output * resolution 1280x720
default_floating_border none
for_window [app_id=locobas] floating enable
";

/// A place in the border of the window, which floats in the middle of the display.
const IN_THE_BORDER: &str = "270,100";
const CORNER: &str = "0,0";

const NOBODY: u32 = 65534;

// The numbers of keys by their places, and the bits of the modifiers.
const KEY_2: u32 = 3;
const KEY_3: u32 = 4;
const KEY_4: u32 = 5;
const KEY_8: u32 = 9;
const ENTER: u32 = 28;
const KEY_E: u32 = 18;
const KEY_L: u32 = 38;
const KEY_X: u32 = 45;
const KEY_V: u32 = 47;
const LEFT_OF_1: u32 = 41;
const LEFT_OF_BACKSPACE: u32 = 13;
const SPACE: u32 = 57;
const F11: u32 = 87;
const UP: u32 = 103;
const SHIFT: u32 = 1;
const CONTROL: u32 = 4;

/// locobas in a window, alone on its compositor.
struct Sway {
    locobas: Running,
    sandbox: Sandbox,
    server: Running,
    folder: TempDir,
}

impl Sway {
    /// Returns once the listing has made the border red.
    fn start(listing: &str) -> Option<Self> {
        if !has_tools(&["sway", "grim", "wl-copy"]) {
            return None;
        }
        let (folder, mut server) = (TempDir::new().unwrap(), Command::new("sway"));
        let path = folder.path();
        fs::write(path.join("config"), CONFIG).unwrap();
        // sway will not run as the superuser.
        if path.metadata().unwrap().uid() == 0 {
            chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
            server.uid(NOBODY).gid(NOBODY);
        }
        server
            .args(["--config", "config"])
            .current_dir(path)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        server.env("XDG_RUNTIME_DIR", path).env("SWAYSOCK", path.join("control"));
        server.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman")]);
        let server = Running(server.stderr(Stdio::null()).spawn().unwrap());
        eventually("the compositor", || UnixStream::connect(path.join("wayland-1")).is_ok());

        let sandbox = sandbox();
        let mut command =
            sandbox.write("p.bas", listing).command(&["p.bas", "--window", "--printer", "typed"]);
        command.env("XDG_RUNTIME_DIR", path).env("WAYLAND_DISPLAY", "wayland-1");
        // There is no Compose file to be found.
        command.env("LC_ALL", "C").env("XLOCALEDIR", path).env("HOME", path);
        let sway = Self { locobas: Running(command.spawn().unwrap()), sandbox, server, folder };
        sway.wait_for(IN_THE_BORDER, RED);
        Some(sway)
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("XDG_RUNTIME_DIR", self.folder.path()).env("WAYLAND_DISPLAY", "wayland-1");
        command.env("SWAYSOCK", self.folder.path().join("control"));
        command
    }

    fn colour_at(&self, place: &str) -> Option<u32> {
        let picture = self.tool("grim").args(["-t", "ppm", "-g", &format!("{place} 1x1"), "-"]).output();
        picture
            .unwrap()
            .stdout
            .last_chunk()
            .map(|&[red, green, blue]| u32::from_be_bytes([0, red, green, blue]))
    }

    fn wait_for(&self, place: &str, colour: u32) {
        eventually(&format!("{colour:06x} at {place}"), || self.colour_at(place) == Some(colour));
    }

    /// Plugs in a keyboard. A key is down from the start, and stays so until the listing has seen it.
    fn plug_in(&self, layout: &str) -> Keyboard {
        let socket = UnixStream::connect(self.folder.path().join("wayland-1")).unwrap();
        let (globals, queue) = registry_queue_init(&Connection::from_socket(socket).unwrap()).unwrap();
        let seat: WlSeat = globals.bind(&queue.handle(), 1..=1, ()).unwrap();
        let manager: ZwpVirtualKeyboardManagerV1 = globals.bind(&queue.handle(), 1..=1, ()).unwrap();
        let device = manager.create_virtual_keyboard(&seat, &queue.handle(), ());
        let keymap = format!(
            "xkb_keymap {{ xkb_keycodes {{ include \"evdev\" }}; xkb_types {{ include \"complete\" }};
            xkb_compat {{ include \"complete\" }}; xkb_symbols {{ include \"pc+{layout}\" }}; }};\0"
        );
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(keymap.as_bytes()).unwrap();
        device.keymap(1, file.as_fd(), keymap.len() as u32);
        let mut keyboard = Keyboard { device, queue };
        keyboard.set(0, &[UP], true);
        self.wait_for(IN_THE_BORDER, WHITE);
        keyboard.set(0, &[UP], false);
        keyboard
    }

    /// Closes the window as a user would, and gives what the listing printed.
    fn close(mut self) -> String {
        assert!(self.tool("swaymsg").arg("kill").output().unwrap().status.success());
        assert_eq!(self.locobas.exit_code(), Some(0));
        self.sandbox.text("typed")
    }
}

struct Keyboard {
    device: ZwpVirtualKeyboardV1,
    queue: EventQueue<Deaf>,
}

impl Keyboard {
    fn set(&mut self, modifiers: u32, keys: &[u32], is_down: bool) {
        self.device.modifiers(modifiers, 0, 0, 0);
        keys.iter().for_each(|&key| self.device.key(0, key, is_down.into()));
        self.queue.roundtrip(&mut Deaf).unwrap();
    }

    fn tap(&mut self, modifiers: u32, keys: &[u32]) {
        self.device.modifiers(modifiers, 0, 0, 0);
        keys.iter().for_each(|&key| [1, 0].into_iter().for_each(|state| self.device.key(0, key, state)));
        self.set(0, &[], false);
    }
}

/// The test's own connection has no use for events.
struct Deaf;

delegate_noop!(Deaf: ignore WlSeat);
delegate_noop!(Deaf: ZwpVirtualKeyboardManagerV1);
delegate_noop!(Deaf: ZwpVirtualKeyboardV1);

impl Dispatch<WlRegistry, GlobalListContents> for Deaf {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

/// The first line of each listing, which shows `plug_in` that its keyboard has been noticed.
const WAIT_FOR_KEYBOARD: &str = "10 BORDER 6:WHILE INKEY(0)<0:WEND:BORDER 26\n";

fn start(rest: &str, layout: &str) -> Option<(Sway, Keyboard)> {
    let sway = Sway::start(&format!("{WAIT_FOR_KEYBOARD}{rest}"))?;
    let keyboard = sway.plug_in(layout);
    Some((sway, keyboard))
}

#[test]
fn the_dead_keys_of_a_german_keyboard_compose() {
    let Some((sway, mut keyboard)) = start("20 LINE INPUT a$:PRINT #8,a$:BORDER 18", "de") else { return };
    keyboard.tap(0, &[KEY_2, LEFT_OF_1, KEY_3, LEFT_OF_1, SPACE, KEY_4, LEFT_OF_1, KEY_X, LEFT_OF_1]);
    keyboard.tap(SHIFT, &[KEY_8]);
    keyboard.tap(0, &[LEFT_OF_BACKSPACE, KEY_E, ENTER]);
    sway.wait_for(IN_THE_BORDER, GREEN);
    assert_eq!(sway.close(), "2^3^4^x^(e\n");
}

#[test]
fn a_key_is_held_until_its_keyboard_goes_and_the_next_keyboard_works() {
    let listing = "20 WHILE INKEY(56)<>32 OR INKEY(29)>=0:WEND
        30 FOR i=1 TO 15:FRAME:IF INKEY(56)<>32 THEN END ELSE NEXT
        40 BORDER 18:WHILE INKEY(56)>=0 OR INKEY(21)>=0:WEND:GOTO 10";
    let Some((sway, mut keyboard)) = start(listing, "fr") else { return };
    keyboard.set(SHIFT, &[KEY_4], true);
    sway.wait_for(IN_THE_BORDER, GREEN);
    drop(keyboard);
    sway.wait_for(IN_THE_BORDER, RED);
    sway.plug_in("us");
}

#[test]
fn text_is_pasted_from_another_program_and_copied_to_one() {
    let listing = "20 LINE INPUT a$:PRINT #8,a$:BORDER 18\n";
    let Some((sway, mut keyboard)) = start(listing, "de") else { return };
    let clipboard = || sway.tool("wl-paste").arg("--no-newline").output().unwrap().stdout;
    let _owner = Running(sway.tool("wl-copy").args(["--foreground", "▘▄█≠\n"]).spawn().unwrap());
    eventually("the other program's text", || clipboard() == "▘▄█≠\n".as_bytes());
    keyboard.tap(CONTROL, &[KEY_V]);
    sway.wait_for(IN_THE_BORDER, GREEN);
    keyboard.tap(CONTROL | SHIFT, &[KEY_L]);
    eventually("the listing", || clipboard() == [WAIT_FOR_KEYBOARD, listing].concat().as_bytes());
    assert_eq!(sway.close(), "▘▄█<>\n");
}

#[test]
fn f11_fills_the_display_and_comes_back() {
    let Some((sway, mut keyboard)) = start("20 GOTO 20", "us") else { return };
    keyboard.tap(0, &[F11]);
    sway.wait_for(CORNER, WHITE);
    keyboard.tap(0, &[F11]);
    eventually("the desktop", || sway.colour_at(CORNER).is_some_and(|colour| colour != WHITE));
    sway.wait_for(IN_THE_BORDER, WHITE);
}

#[test]
fn the_run_ends_in_good_order_when_the_compositor_goes() {
    let Some(mut sway) = Sway::start("10 PRINT #8,\"kept\":BORDER 6\n20 GOTO 20") else { return };
    sway.server.0.kill().unwrap();
    assert_eq!(sway.locobas.exit_code(), Some(0));
    assert_eq!(sway.sandbox.text("typed"), "kept\n");
}
