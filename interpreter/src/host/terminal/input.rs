//! The terminal's keys.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use locobas_workbench::keys;

use crate::host::console::{Input, Shortcut};
use crate::host::signals;

/// Reads events and passes them on, until the terminal or `send` fails.
#[cfg(not(unix))]
pub(super) fn read_events(send: impl Fn(Event) -> bool) {
    while crossterm::event::read().is_ok_and(&send) {}
}

/// Reads events and passes them on, until the terminal or `send` fails.
#[cfg(unix)]
pub(super) fn read_events(send: impl Fn(Event) -> bool) {
    use std::io::Read;

    let (mut decoder, mut bytes) = (super::sequences::Decoder::default(), [0; 1 << 14]);
    while let Ok(length @ 1..) = std::io::stdin().read(&mut bytes)
        && decoder.decode(&bytes[..length]).into_iter().all(&send)
    {}
}

pub(super) fn translate(event: Event) -> Option<Input> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => translate_key(key),
        Event::Paste(text) => Some(Input::Paste(text)),
        _ => None,
    }
}

fn translate_key(key: KeyEvent) -> Option<Input> {
    let control = key.modifiers == KeyModifiers::CONTROL;
    let cursor = |code| match key.modifiers {
        KeyModifiers::SHIFT => code + keys::WITH_SHIFT,
        KeyModifiers::CONTROL => code + keys::WITH_CONTROL,
        _ => code,
    };
    Some(Input::Tap(match key.code {
        KeyCode::Char('c') if control => {
            signals::interrupt();
            return None;
        }
        KeyCode::Char('d') if control => return Some(Input::Shortcut(Shortcut::Close)),
        // Some terminals send these for Enter and Backspace.
        KeyCode::Char('j') if control => keys::ENTER,
        KeyCode::Char('h') if control => keys::DEL,
        KeyCode::Char(letter @ 'a'..='z') if control => letter as u8 & 0x1F,
        KeyCode::Char(character) => return Some(Input::Character(character)),
        KeyCode::Enter => keys::ENTER,
        KeyCode::Tab => keys::TAB,
        KeyCode::Backspace => keys::DEL,
        KeyCode::Delete => keys::CLR,
        KeyCode::Esc => keys::ESCAPE,
        KeyCode::Insert | KeyCode::F(3) => keys::COPY,
        KeyCode::F(number) => return Shortcut::of_function_key(number).map(Input::Shortcut),
        KeyCode::Home => keys::LINE_START,
        KeyCode::End => keys::LINE_END,
        KeyCode::Up => cursor(keys::UP),
        KeyCode::Down => cursor(keys::DOWN),
        KeyCode::Left => cursor(keys::LEFT),
        KeyCode::Right => cursor(keys::RIGHT),
        _ => return None,
    }))
}
