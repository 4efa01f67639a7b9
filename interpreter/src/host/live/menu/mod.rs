//! The menu behind F1: a list to choose from, with the keys beside it. Typing narrows the list.

mod draw;
mod files;
mod pages;

use std::path::PathBuf;

use locobas_workbench::drives::Drives;
use locobas_workbench::keys::{self, HostKey};

use self::pages::Page;
pub(super) use self::pages::describe_drives;
use super::actions::Action;
use super::unsaved;
use crate::host::console::{Input, Shortcut};

/// How many entries the left and right cursor keys move by.
const LEAP: isize = 10;

/// The most characters that can be typed. It is enough for a path.
const LONGEST_FILTER: usize = 1024;

pub(super) struct Menu {
    drives: Drives,
    page: Page,
    entries: Vec<Entry>,
    filter: String,
    /// The entry for the filter itself, if that is a path.
    typed: Option<Entry>,
    /// A place among the entries that pass the filter.
    selected: usize,
    /// Delete has been pressed once, and a second press removes the selected entry's file.
    asks_to_delete: bool,
}

struct Entry {
    /// The heading that it stands under.
    group: &'static str,
    label: String,
    /// This is shown while the entry is selected.
    detail: String,
    choice: Choice,
    /// A file of the state folder that Delete removes.
    kept_file: Option<PathBuf>,
}

impl Entry {
    fn new(group: &'static str, label: impl Into<String>, detail: impl Into<String>, choice: Choice) -> Self {
        Self { group, label: label.into(), detail: detail.into(), choice, kept_file: None }
    }
}

#[derive(Clone)]
enum Choice {
    Do(Action),
    GoTo(Page),
}

impl Menu {
    pub(super) fn main(drives: &Drives) -> Self {
        Self::at(Page::Main, drives)
    }

    /// Opens at the folder of the disc in drive A.
    pub(super) fn files(drives: &Drives) -> Self {
        Self::at(Page::Folder(files::first_folder(drives)), drives)
    }

    fn at(page: Page, drives: &Drives) -> Self {
        let (entries, drives) = (page.entries(drives), drives.clone());
        Self { drives, page, entries, filter: String::new(), typed: None, selected: 0, asks_to_delete: false }
    }

    /// Takes a key, and returns what has been chosen with it.
    pub(super) fn handle(&mut self, input: &Input) -> Option<Action> {
        match *input {
            Input::Down(_, Some(character)) | Input::Character(character) => {
                self.add_to_filter(&character.to_string())
            }
            Input::Paste(ref text) => self.add_to_filter(text.lines().next().unwrap_or_default()),
            Input::Down(HostKey::Special(code), None) | Input::Tap(code) => return self.press(code),
            _ => {}
        }
        None
    }

    fn press(&mut self, code: u8) -> Option<Action> {
        let was_asked = std::mem::take(&mut self.asks_to_delete);
        match code {
            keys::UP => self.move_by(-1),
            keys::DOWN | keys::TAB => self.move_by(1),
            keys::LEFT => self.move_by(-LEAP),
            keys::RIGHT => self.move_by(LEAP),
            keys::LINE_START => self.move_by(isize::MIN),
            keys::LINE_END => self.move_by(isize::MAX),
            keys::DEL => {
                self.filter.pop();
                self.add_to_filter("");
            }
            keys::CLR if was_asked => self.delete(),
            keys::CLR => self.asks_to_delete = self.selected_entry()?.kept_file.is_some(),
            keys::ENTER | keys::KEYPAD_ENTER => return self.follow(self.selected_entry()?.choice.clone()),
            keys::ESCAPE if was_asked => {}
            keys::ESCAPE => {
                let close = Choice::Do(Action::Shortcut(Shortcut::Menu));
                return self.follow(self.page.parent().map_or(close, Choice::GoTo));
            }
            _ => {}
        }
        None
    }

    fn follow(&mut self, choice: Choice) -> Option<Action> {
        match choice {
            Choice::Do(action) => return Some(action),
            Choice::GoTo(page) => *self = Self::at(page, &self.drives),
        }
        None
    }

    fn add_to_filter(&mut self, text: &str) {
        self.filter.extend(text.chars().take(LONGEST_FILTER.saturating_sub(self.filter.len())));
        (self.selected, self.asks_to_delete) = (0, false);
        if let Page::Folder(folder) = &self.page {
            self.typed = files::typed_entry(folder, &self.filter);
        }
    }

    fn move_by(&mut self, distance: isize) {
        self.selected =
            self.selected.saturating_add_signed(distance).min(self.shown().len().saturating_sub(1));
    }

    /// A file that cannot be removed stays in the list, which says as much.
    fn delete(&mut self) {
        if let Some(path) = self.selected_entry().and_then(|entry| entry.kept_file.as_deref()) {
            let _ = unsaved::discard(path);
        }
        self.entries = self.page.entries(&self.drives);
        self.move_by(0);
    }

    /// The entries that pass the filter, or else the path that it spells. An entry of that very name comes first.
    fn shown(&self) -> Vec<&Entry> {
        let filter = self.filter.to_lowercase();
        let mut shown: Vec<_> =
            self.entries.iter().filter(|entry| entry.label.to_lowercase().contains(&filter)).collect();
        shown.sort_by_key(|entry| entry.label.to_lowercase().trim_end_matches('/') != filter);
        if shown.is_empty() { self.typed.iter().collect() } else { shown }
    }

    fn selected_entry(&self) -> Option<&Entry> {
        self.shown().get(self.selected).copied()
    }
}
