//! The past of a run: snapshots, and a journal of all that reached the interpreter from outside after each.
//!
//! The real interpreter never goes back. An earlier moment is a [`Replica`], made by replaying a journal on a
//! copy of its snapshot, so no file, sound or text comes out twice. Whatever would be long to keep or slow to
//! replay is left out of the journal, and the moment after it gets a snapshot.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use locobas_basic::inspect::Statement;
use locobas_basic::{Interpreter, Stop};
use locobas_machine::keyboard::Keyboard;
use locobas_machine::{Clock, Machine, Micros};

use super::moment::Moment;
use super::tape::{Answer, Tape};

/// What a slice of a `|COMMAND`'s job takes to replay, in statements.
const JOB_SLICE: usize = 250;

/// About what a copy of the keyboard holds, with its tables and its buffer.
const KEYBOARD_BYTES: usize = 2048;

/// How much is kept.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub snapshots: usize,
    /// The most calls of `run` in a journal, which is about one for each statement.
    pub calls: usize,
    pub journal_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { snapshots: 64, calls: 5000, journal_bytes: 256 << 10 }
    }
}

enum Entry {
    Keyboard(Box<Keyboard>),
    Clock(Clock),
    /// So many calls of `run`, and what the disc said during the first.
    Run {
        until: Micros,
        times: usize,
        answers: Vec<Answer>,
    },
}

impl Entry {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Keyboard(_) => KEYBOARD_BYTES,
                Self::Clock(_) => 0,
                Self::Run { answers, .. } => answers.iter().map(Answer::bytes).sum(),
            }
    }
}

/// A snapshot, and the journal that leads from it to each moment before the next snapshot.
struct Chapter {
    start: Replica,
    journal: Vec<Entry>,
    calls: usize,
    bytes: usize,
    /// Whether the journal still has everything.
    is_open: bool,
}

impl Chapter {
    fn write(&mut self, entry: Entry, limits: Limits) {
        if let (Some(Entry::Run { until, times, .. }), Entry::Run { until: same, answers, .. }) =
            (self.journal.last_mut(), &entry)
            && until == same
            && answers.is_empty()
        {
            *times += 1;
            return;
        }
        self.bytes += entry.bytes();
        self.is_open = self.bytes <= limits.journal_bytes;
        self.journal.extend(self.is_open.then_some(entry));
    }
}

/// The interpreter as it was at some moment.
#[derive(Clone)]
pub(super) struct Replica {
    pub interpreter: Interpreter,
    pub moment: Moment,
    /// Moments are counted from 1.
    pub number: u64,
    /// The next entry of its chapter's journal, and how many of that entry's calls have been made.
    place: (usize, usize),
}

impl Replica {
    /// Replays as far as the next moment. False if the journal does not lead to one.
    fn replay(&mut self, journal: &[Entry], tape: &Tape) -> bool {
        while let (index, made) = self.place
            && let Some(entry) = journal.get(index)
        {
            self.place = (index + 1, 0);
            let machine = self.interpreter.machine_mut();
            match entry {
                Entry::Keyboard(keyboard) => machine.keyboard.clone_from(keyboard),
                Entry::Clock(clock) => {
                    machine.clock.clone_from(clock);
                    machine.sound.advance(clock.now());
                }
                Entry::Run { until, times, answers } => {
                    if made + 1 < *times {
                        self.place = (index, made + 1);
                    }
                    let answers = if made == 0 { &answers[..] } else { &[] };
                    let stop = tape.play(answers, || self.interpreter.run(*until));
                    discard_output(&mut self.interpreter);
                    if let Some(moment) = Moment::reached(&self.interpreter, &stop, self.moment.running()) {
                        (self.moment, self.number) = (moment, self.number + 1);
                        return true;
                    }
                }
            }
        }
        false
    }
}

/// Takes what a host would.
pub(super) fn discard_output(interpreter: &mut Interpreter) {
    interpreter.take_notices();
    let machine = interpreter.machine_mut();
    machine.take_transcript();
    machine.take_printed();
    machine.sound.take_writes();
}

pub(super) struct History {
    limits: Limits,
    tape: Tape,
    chapters: VecDeque<Chapter>,
    /// The number of the latest moment.
    latest: u64,
    /// That moment, until the real interpreter moves on from it.
    present: Option<Moment>,
    running: Option<Statement>,
    /// These as they were when the host took over, to tell what it has done.
    left: Option<(Keyboard, Clock)>,
}

impl History {
    /// Starts from wherever the interpreter is. `tape` is in its disc.
    pub(super) fn new(interpreter: &Interpreter, tape: Tape, limits: Limits) -> Self {
        let running = interpreter.waiting_statement();
        Self { limits, tape, chapters: VecDeque::new(), latest: 0, present: None, running, left: None }
    }

    /// The moment at which the real interpreter stands, unless it is between two.
    pub(super) fn present(&self) -> Option<&Moment> {
        self.present.as_ref()
    }

    /// The statement that the real interpreter is at or in.
    pub(super) fn running(&self) -> Option<Statement> {
        self.running
    }

    /// The moments that can be gone back to.
    pub(super) fn span(&self) -> RangeInclusive<u64> {
        self.chapters.front().map_or(1, |chapter| chapter.start.number)..=self.latest
    }

    /// To be called before the host may touch the machine.
    pub(super) fn hand_over(&mut self, machine: &Machine) {
        self.left = Some((machine.keyboard.clone(), machine.clock.clone()));
    }

    /// Runs the real interpreter, to its next moment at most.
    pub(super) fn run(&mut self, interpreter: &mut Interpreter, until: Micros) -> Stop {
        if let Some((keyboard, clock)) = self.left.take() {
            let machine = interpreter.machine();
            if machine.keyboard != keyboard {
                self.write(Entry::Keyboard(machine.keyboard.clone().into()));
            }
            if machine.clock != clock {
                self.write(Entry::Clock(machine.clock.clone()));
            }
        }
        let (stop, answers) = self.tape.record(|| interpreter.run(until));
        self.write(Entry::Run { until, times: 1, answers });
        if let Some(chapter) = self.chapters.back_mut() {
            chapter.calls += if interpreter.progress().is_some() { JOB_SLICE } else { 1 };
            chapter.is_open &= chapter.calls < self.limits.calls;
        }
        self.present = Moment::reached(interpreter, &stop, self.running);
        if let Some(moment) = self.present.clone() {
            self.mark(interpreter, moment);
        }
        stop
    }

    fn write(&mut self, entry: Entry) {
        if let Some(chapter) = self.chapters.back_mut().filter(|chapter| chapter.is_open) {
            chapter.write(entry, self.limits);
        }
    }

    fn mark(&mut self, interpreter: &Interpreter, moment: Moment) {
        (self.latest, self.running) = (self.latest + 1, moment.running());
        if !self.chapters.back().is_some_and(|chapter| chapter.is_open) {
            if self.chapters.len() == self.limits.snapshots {
                self.chapters.pop_front();
            }
            let mut interpreter = interpreter.clone();
            discard_output(&mut interpreter);
            let start = Replica { interpreter, moment, number: self.latest, place: (0, 0) };
            self.chapters.push_back(Chapter {
                start,
                journal: Vec::new(),
                calls: 0,
                bytes: 0,
                is_open: true,
            });
        }
        // Between programs the host enters commands, which the journal does not hold.
        if let Some(chapter) = self.chapters.back_mut() {
            chapter.is_open = self.running.is_some();
        }
    }

    fn chapter_of(&self, number: u64) -> Option<&Chapter> {
        self.chapters.iter().rfind(|chapter| chapter.start.number <= number).filter(|_| number <= self.latest)
    }

    /// The last snapshot at or before a moment.
    pub(super) fn snapshot(&self, number: u64) -> Option<Replica> {
        Some(self.chapter_of(number)?.start.clone())
    }

    /// A moment, if it is within the [`span`](Self::span).
    pub(super) fn recall(&self, number: u64) -> Option<Replica> {
        let mut replica = self.snapshot(number)?;
        while replica.number < number && self.advance(&mut replica) {}
        Some(replica)
    }

    /// Moves a replica on to the next moment. False if it is at the latest.
    pub(super) fn advance(&self, replica: &mut Replica) -> bool {
        match self.chapter_of(replica.number + 1) {
            Some(chapter) if chapter.start.number > replica.number => {
                replica.clone_from(&chapter.start);
                true
            }
            Some(chapter) => replica.replay(&chapter.journal, &self.tape),
            None => false,
        }
    }

    /// How many snapshots are held, and the bytes of the longest journal.
    #[cfg(test)]
    pub(super) fn size(&self) -> (usize, usize) {
        let bytes = |chapter: &Chapter| chapter.journal.iter().map(Entry::bytes).sum();
        (self.chapters.len(), self.chapters.iter().map(bytes).max().unwrap_or(0))
    }
}
