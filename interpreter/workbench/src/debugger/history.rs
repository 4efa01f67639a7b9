//! The past of a run: snapshots, and a journal of all that reached the interpreter from outside after each.
//!
//! The real interpreter never goes back. An earlier stop point is a [`Replica`], made by replaying a journal on a
//! copy of its snapshot, so no file, sound or text comes out twice. Whatever would be long to keep or slow to
//! replay is left out of the journal, and the stop point after it gets a snapshot.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use locobas_basic::inspect::Statement;
use locobas_basic::{Interpreter, Stop};
use locobas_machine::keyboard::Keyboard;
use locobas_machine::{Clock, Machine, Micros};

use super::disc_recorder::{Answer, DiscRecorder};
use super::stop_point::StopPoint;

/// What a slice of a `|COMMAND`'s job, or of machine code, takes to replay, in statements.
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
        by_instruction: bool,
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

/// A snapshot, and the journal that leads from it to each stop point before the next snapshot.
struct Segment {
    start: Replica,
    journal: Vec<Entry>,
    calls: usize,
    bytes: usize,
    /// Whether the journal still has everything.
    is_open: bool,
}

impl Segment {
    fn write(&mut self, entry: Entry, limits: Limits) {
        if let (
            Some(Entry::Run { until, by_instruction, times, .. }),
            Entry::Run { until: same, by_instruction: same_way, answers, .. },
        ) = (self.journal.last_mut(), &entry)
            && (*until, *by_instruction) == (*same, *same_way)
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

/// The interpreter as it was at some stop point.
#[derive(Clone)]
pub(super) struct Replica {
    pub interpreter: Interpreter,
    pub point: StopPoint,
    /// Stop points are counted from 1.
    pub number: u64,
    /// The next entry of its segment's journal, and how many of that entry's calls have been made.
    place: (usize, usize),
}

impl Replica {
    /// Replays as far as the next stop point. False if the journal does not lead to one.
    fn replay(&mut self, journal: &[Entry], recorder: &DiscRecorder) -> bool {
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
                Entry::Run { until, by_instruction, times, answers } => {
                    self.interpreter.pause_at_instructions(*by_instruction);
                    if made + 1 < *times {
                        self.place = (index, made + 1);
                    }
                    let answers = if made == 0 { &answers[..] } else { &[] };
                    let stop = recorder.play(answers, || self.interpreter.run(*until));
                    discard_output(&mut self.interpreter);
                    if let Some(point) = StopPoint::reached(&self.interpreter, &stop, self.point.running()) {
                        (self.point, self.number) = (point, self.number + 1);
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
    recorder: DiscRecorder,
    segments: VecDeque<Segment>,
    /// The number of the latest stop point.
    latest: u64,
    /// That stop point, until the real interpreter moves on from it.
    present: Option<StopPoint>,
    running: Option<Statement>,
    /// These as they were when the host took over, to tell what it has done.
    left: Option<(Keyboard, Clock)>,
}

impl History {
    /// Starts from wherever the interpreter is. `recorder` is in its disc.
    pub(super) fn new(interpreter: &Interpreter, recorder: DiscRecorder, limits: Limits) -> Self {
        let running = interpreter.waiting_statement();
        Self { limits, recorder, segments: VecDeque::new(), latest: 0, present: None, running, left: None }
    }

    /// The stop point at which the real interpreter stands, unless it is between two.
    pub(super) fn present(&self) -> Option<&StopPoint> {
        self.present.as_ref()
    }

    /// The statement that the real interpreter is at or in.
    pub(super) fn running(&self) -> Option<Statement> {
        self.running
    }

    /// The stop points that can be gone back to.
    pub(super) fn span(&self) -> RangeInclusive<u64> {
        self.segments.front().map_or(1, |segment| segment.start.number)..=self.latest
    }

    /// To be called before the host may touch the machine.
    pub(super) fn hand_over(&mut self, machine: &Machine) {
        self.left = Some((machine.keyboard.clone(), machine.clock.clone()));
    }

    /// Runs the real interpreter, to its next stop point at most.
    pub(super) fn run(&mut self, interpreter: &mut Interpreter, until: Micros, by_instruction: bool) -> Stop {
        if let Some((keyboard, clock)) = self.left.take() {
            let machine = interpreter.machine();
            if machine.keyboard != keyboard {
                self.write(Entry::Keyboard(machine.keyboard.clone().into()));
            }
            if machine.clock != clock {
                self.write(Entry::Clock(machine.clock.clone()));
            }
        }
        interpreter.pause_at_instructions(by_instruction);
        let (stop, answers) = self.recorder.record(|| interpreter.run(until));
        interpreter.pause_at_instructions(false);
        self.write(Entry::Run { until, by_instruction, times: 1, answers });
        let is_long_code = interpreter.machine().is_in_machine_code() && !by_instruction;
        if let Some(segment) = self.segments.back_mut() {
            segment.calls += if interpreter.progress().is_some() || is_long_code { JOB_SLICE } else { 1 };
            // Between programs the host enters commands, which the journal does not hold.
            segment.is_open &= segment.calls < self.limits.calls
                && (self.running.is_some() || !matches!(stop, Stop::Finished(_)));
        }
        self.present = StopPoint::reached(interpreter, &stop, self.running);
        if let Some(point) = self.present.clone() {
            self.mark(interpreter, point);
        }
        stop
    }

    fn write(&mut self, entry: Entry) {
        if let Some(segment) = self.segments.back_mut().filter(|segment| segment.is_open) {
            segment.write(entry, self.limits);
        }
    }

    fn mark(&mut self, interpreter: &Interpreter, point: StopPoint) {
        let is_end = point.ending.is_some();
        (self.latest, self.running) = (self.latest + 1, point.running());
        if !self.segments.back().is_some_and(|segment| segment.is_open) {
            if self.segments.len() == self.limits.snapshots {
                self.segments.pop_front();
            }
            let mut interpreter = interpreter.clone();
            discard_output(&mut interpreter);
            let start = Replica { interpreter, point, number: self.latest, place: (0, 0) };
            self.segments.push_back(Segment {
                start,
                journal: Vec::new(),
                calls: 0,
                bytes: 0,
                is_open: true,
            });
        }
        if let Some(segment) = self.segments.back_mut() {
            segment.is_open = !is_end;
        }
    }

    fn segment_of(&self, number: u64) -> Option<&Segment> {
        self.segments.iter().rfind(|segment| segment.start.number <= number).filter(|_| number <= self.latest)
    }

    /// The last snapshot at or before a stop point.
    pub(super) fn snapshot(&self, number: u64) -> Option<Replica> {
        Some(self.segment_of(number)?.start.clone())
    }

    /// A stop point, if it is within the [`span`](Self::span).
    pub(super) fn recall(&self, number: u64) -> Option<Replica> {
        let mut replica = self.snapshot(number)?;
        while replica.number < number && self.advance(&mut replica) {}
        Some(replica)
    }

    /// Moves a replica on to the next stop point. False if it is at the latest.
    pub(super) fn advance(&self, replica: &mut Replica) -> bool {
        match self.segment_of(replica.number + 1) {
            Some(segment) if segment.start.number > replica.number => {
                replica.clone_from(&segment.start);
                true
            }
            Some(segment) => replica.replay(&segment.journal, &self.recorder),
            None => false,
        }
    }

    /// How many snapshots are held, and the bytes of the longest journal.
    #[cfg(test)]
    pub(super) fn size(&self) -> (usize, usize) {
        let bytes = |segment: &Segment| segment.journal.iter().map(Entry::bytes).sum();
        (self.segments.len(), self.segments.iter().map(bytes).max().unwrap_or(0))
    }
}
