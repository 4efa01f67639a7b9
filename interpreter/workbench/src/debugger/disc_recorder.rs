//! A disc whose answers can be recorded and played back, so that a replay neither reads nor writes a file.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use locobas_machine::disc::{Directory, Disc, DiscError, Entry, Name};

/// What a disc said to one request.
#[derive(Clone)]
pub(super) enum Answer {
    Directory(Result<Directory, DiscError>),
    File(Result<Option<Vec<u8>>, DiscError>),
    Room(usize),
    Change(Result<(), DiscError>),
}

impl Answer {
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Directory(Ok(directory)) => directory.entries.len() * size_of::<Entry>(),
                Self::File(Ok(Some(bytes))) => bytes.len(),
                _ => 0,
            }
    }
}

#[derive(Default)]
enum Mode {
    #[default]
    Off,
    Recording(Vec<Answer>),
    Playing(VecDeque<Answer>),
}

#[derive(Default)]
struct State {
    mode: Mode,
    changes: u64,
}

/// Records and plays back the answers of the disc that it wraps.
#[derive(Clone, Default)]
pub struct DiscRecorder(Rc<RefCell<State>>);

impl DiscRecorder {
    /// Puts the recorder between a disc and whoever uses it.
    pub fn wrap(&self, disc: Box<dyn Disc>) -> Box<dyn Disc> {
        Box::new(RecordedDisc { disc, recorder: self.clone() })
    }

    /// How many times the real disc has been asked to change.
    pub fn changes(&self) -> u64 {
        self.0.borrow().changes
    }

    /// Does something with the real disc, and gives its answers too.
    pub(super) fn record<T>(&self, action: impl FnOnce() -> T) -> (T, Vec<Answer>) {
        match self.during(Mode::Recording(Vec::new()), action) {
            (result, Mode::Recording(answers)) => (result, answers),
            (result, _) => (result, Vec::new()),
        }
    }

    /// Does the same thing again, without the disc.
    pub(super) fn play<T>(&self, answers: &[Answer], action: impl FnOnce() -> T) -> T {
        self.during(Mode::Playing(answers.iter().cloned().collect()), action).0
    }

    fn during<T>(&self, mode: Mode, action: impl FnOnce() -> T) -> (T, Mode) {
        self.0.borrow_mut().mode = mode;
        let result = action();
        (result, std::mem::take(&mut self.0.borrow_mut().mode))
    }

    /// `None` if a replay asks more than was recorded.
    fn answer(&self, ask: impl FnOnce() -> Answer) -> Option<Answer> {
        let state = &mut *self.0.borrow_mut();
        if let Mode::Playing(answers) = &mut state.mode {
            return answers.pop_front();
        }
        let answer = ask();
        state.changes += u64::from(matches!(answer, Answer::Change(_)));
        if let Mode::Recording(answers) = &mut state.mode {
            answers.push(answer.clone());
        }
        Some(answer)
    }

    fn file(&self, read: impl FnOnce() -> FileResult) -> FileResult {
        let Some(Answer::File(file)) = self.answer(|| Answer::File(read())) else { return Err(unrecorded()) };
        file
    }

    fn change(&self, change: impl FnOnce() -> Result<(), DiscError>) -> Result<(), DiscError> {
        let Some(Answer::Change(result)) = self.answer(|| Answer::Change(change())) else {
            return Err(unrecorded());
        };
        result
    }
}

type FileResult = Result<Option<Vec<u8>>, DiscError>;

fn unrecorded() -> DiscError {
    DiscError::Unreadable("the disc was not asked this the first time".into())
}

struct RecordedDisc {
    disc: Box<dyn Disc>,
    recorder: DiscRecorder,
}

impl Disc for RecordedDisc {
    fn select_drive(&self, letter: u8) {
        self.disc.select_drive(letter);
    }

    fn directory(&self, user: u8) -> Result<Directory, DiscError> {
        match self.recorder.answer(|| Answer::Directory(self.disc.directory(user))) {
            Some(Answer::Directory(directory)) => directory,
            _ => Err(unrecorded()),
        }
    }

    fn read(&self, user: u8, name: Name) -> FileResult {
        self.recorder.file(|| self.disc.read(user, name))
    }

    fn read_long_name(&self, user: u8, name: &str) -> FileResult {
        self.recorder.file(|| self.disc.read_long_name(user, name))
    }

    fn read_sector(&self, track: u8, id: u8) -> Result<Option<Vec<u8>>, DiscError> {
        self.recorder.file(|| self.disc.read_sector(track, id))
    }

    fn room(&self) -> usize {
        if let Some(Answer::Room(room)) = self.recorder.answer(|| Answer::Room(self.disc.room())) {
            room
        } else {
            0
        }
    }

    fn write(&mut self, user: u8, name: Name, bytes: &[u8]) -> Result<(), DiscError> {
        self.recorder.change(|| self.disc.write(user, name, bytes))
    }

    fn erase(&mut self, user: u8, name: Name) -> Result<(), DiscError> {
        self.recorder.change(|| self.disc.erase(user, name))
    }

    fn rename(&mut self, user: u8, old: Name, new: Name) -> Result<(), DiscError> {
        self.recorder.change(|| self.disc.rename(user, old, new))
    }
}
