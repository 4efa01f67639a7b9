//! The keyboard and the pointer, which may come and go.
//!
//! minifb asks for both at once, and a compositor ends the connection of a program that asks for one that it lacks.

use std::cell::Cell;
use std::fs::File;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::rc::Rc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use kbvm::{GroupIndex, Keycode, ModifierMask};
use wl_proxy::object::ObjectCoreApi;
use wl_proxy::protocols::wayland::wl_callback::{WlCallback, WlCallbackHandler};
use wl_proxy::protocols::wayland::wl_keyboard::{
    WlKeyboard, WlKeyboardHandler, WlKeyboardKeyState, WlKeyboardKeymapFormat,
};
use wl_proxy::protocols::wayland::wl_pointer::WlPointer;
use wl_proxy::protocols::wayland::wl_seat::{WlSeat, WlSeatCapability, WlSeatHandler};
use wl_proxy::protocols::wayland::wl_surface::WlSurface;

/// What the compositor says of the keyboard.
pub(super) enum KeyboardEvent {
    /// The text of an XKB keymap.
    Layout(Vec<u8>),
    /// The time before a key's first repeat and between the others, if keys repeat.
    RepeatTimes(Option<(Duration, Duration)>),
    State(GroupIndex, ModifierMask),
    Down(Keycode),
    Up(Keycode),
    FocusLost,
}

pub(super) struct Seat {
    keys: Keys,
    keyboard: Option<Rc<WlKeyboard>>,
    has_pointer: bool,
    /// minifb's pointer, until the seat has one. minifb needs it to give the pointer a shape.
    wanted_pointer: Option<Rc<WlPointer>>,
}

impl Seat {
    pub(super) fn new(keys: Keys) -> Self {
        Self { keys, keyboard: None, has_pointer: false, wanted_pointer: None }
    }

    fn ask_for_pointer(&mut self, seat: &WlSeat) {
        if let Some(pointer) = self.wanted_pointer.take_if(|_| self.has_pointer) {
            seat.send_get_pointer(&pointer);
        }
    }
}

impl WlSeatHandler for Seat {
    fn handle_capabilities(&mut self, seat: &Rc<WlSeat>, capabilities: WlSeatCapability) {
        let has_keyboard = capabilities.contains(WlSeatCapability::KEYBOARD);
        if has_keyboard && self.keyboard.is_none() {
            self.keyboard.insert(seat.new_send_get_keyboard()).set_handler(self.keys.clone());
            self.keys.is_new.set(true);
            seat.state().display().new_send_sync().set_handler(self.keys.clone());
        } else if let Some(keyboard) = self.keyboard.take_if(|_| !has_keyboard) {
            keyboard.send_release();
            self.keys.report(KeyboardEvent::FocusLost);
        }
        self.has_pointer = capabilities.contains(WlSeatCapability::POINTER);
        self.ask_for_pointer(seat);
    }

    fn handle_get_pointer(&mut self, seat: &Rc<WlSeat>, pointer: &Rc<WlPointer>) {
        self.wanted_pointer = Some(pointer.clone());
        self.ask_for_pointer(seat);
    }

    /// minifb's keyboard stays silent, since we have our own.
    fn handle_get_keyboard(&mut self, _: &Rc<WlSeat>, _: &Rc<WlKeyboard>) {}
}

/// Sends what the keyboard does to the window's thread.
#[derive(Clone)]
pub(super) struct Keys {
    events: Sender<KeyboardEvent>,
    serial: Rc<Cell<u32>>,
    /// Whether the compositor is still answering our request for the keyboard.
    is_new: Rc<Cell<bool>>,
    /// The keys that went down before that request, until the modifiers that go with them are known.
    early_keys: Vec<Keycode>,
}

impl Keys {
    pub(super) fn new(events: Sender<KeyboardEvent>) -> Self {
        Self { events, serial: Rc::default(), is_new: Rc::default(), early_keys: Vec::new() }
    }

    /// The number of the latest key event, which shows the compositor that the user asked for a copy.
    pub(super) fn latest_serial(&self) -> u32 {
        self.serial.get()
    }

    fn report(&self, event: KeyboardEvent) {
        // Nobody listens once the window has closed.
        let _ = self.events.send(event);
    }
}

impl WlCallbackHandler for Keys {
    fn handle_done(&mut self, _: &Rc<WlCallback>, _: u32) {
        self.is_new.set(false);
    }
}

impl WlKeyboardHandler for Keys {
    fn handle_keymap(
        &mut self,
        _: &Rc<WlKeyboard>,
        _: WlKeyboardKeymapFormat,
        file: &Rc<OwnedFd>,
        size: u32,
    ) {
        let mut text = vec![0; size as usize];
        if file.try_clone().and_then(|file| File::from(file).read_exact_at(&mut text, 0)).is_ok() {
            text.retain(|&byte| byte != 0);
            self.report(KeyboardEvent::Layout(text));
        }
    }

    fn handle_repeat_info(&mut self, _: &Rc<WlKeyboard>, rate: i32, delay: i32) {
        let period = Duration::from_secs(1).checked_div(rate.unsigned_abs());
        let delay = Duration::from_millis(delay.unsigned_abs().into());
        self.report(KeyboardEvent::RepeatTimes(period.map(|period| (delay, period))));
    }

    fn handle_modifiers(
        &mut self,
        _: &Rc<WlKeyboard>,
        _: u32,
        down: u32,
        latched: u32,
        locked: u32,
        group: u32,
    ) {
        self.report(KeyboardEvent::State(GroupIndex(group), ModifierMask(down | latched | locked)));
        std::mem::take(&mut self.early_keys)
            .into_iter()
            .for_each(|key| self.report(KeyboardEvent::Down(key)));
    }

    fn handle_key(&mut self, _: &Rc<WlKeyboard>, serial: u32, _: u32, key: u32, state: WlKeyboardKeyState) {
        self.serial.set(serial);
        let event =
            if state == WlKeyboardKeyState::RELEASED { KeyboardEvent::Up } else { KeyboardEvent::Down };
        self.report(event(Keycode::from_evdev(key)));
    }

    /// A keyboard that has just appeared may be ahead of us. Otherwise, keys that are down were meant for another window.
    fn handle_enter(&mut self, _: &Rc<WlKeyboard>, serial: u32, _: &Rc<WlSurface>, keys: &[u8]) {
        if self.is_new.get() {
            self.serial.set(serial);
            self.early_keys =
                keys.as_chunks().0.iter().map(|&key| Keycode::from_evdev(u32::from_ne_bytes(key))).collect();
        }
    }

    fn handle_leave(&mut self, _: &Rc<WlKeyboard>, _: u32, _: &Rc<WlSurface>) {
        self.report(KeyboardEvent::FocusLost);
    }
}
