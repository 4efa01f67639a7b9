//! The interpreter, and the loop that runs it for a slice of time.
//!
//! Whatever needs attention (the end of the slice, a timer, a break, code that has gone stale) lowers
//! `deadline`, so that the loop has one thing to test.

pub(crate) mod control;
mod events;
mod fast;
pub mod inspect;
mod native;
mod prompt;
mod reset;
mod step;
mod traps;
mod waiting;

use std::cell::RefCell;
use std::rc::Rc;

use locobas_machine::disc::Disc;
use locobas_machine::{Machine, Micros, Speed};

pub(crate) use events::Event;
pub(crate) use prompt::Editing;
pub(crate) use step::{address, within};
pub(crate) use waiting::{LinePurpose, Waiting};

use crate::builtin::Arguments;
use crate::compile::{Boundary, Cache, Notes, Op, Site, Style, Target, compile};
use crate::cost;
use crate::extension::Extensions;
use crate::fault::{Diagnostic, Fallible};
use crate::memory::Memory;
use crate::number::{Angle, Random};
use crate::statements::{data, input, output, using};
use crate::syntax::scan::{BEFORE_PROGRAM, Code};
use crate::syntax::tree::Position;

/// The CPC's work in one slice, which takes the host about a millisecond.
const SLICE: Micros = 10_000_000;
/// The addresses that listings PEEK to tell which machine they are on, and what a 6128 has there.
const SIGNATURE: [(u16, u8); 3] = [(0, 0x01), (1, 0x89), (6, 0x91)];

/// Why [`Interpreter::run`] returned.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// The time given was reached, or a slice of work is done. Call again.
    Paused,
    /// There is nothing to do before this machine time. Advance the clock, as far or less, and call again.
    Sleeping {
        /// When there may be something to do.
        until: Micros,
    },
    /// It is waiting for a key, and there is none.
    WantsKey,
    /// The command is over. Unless the prompt is open, so is every call until the next command.
    Finished(Ending),
}

/// How a command ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// It ran to its end, or to END, STOP or a break.
    Ready,
    /// An error that nothing trapped. The CPC's own message is on the screen.
    Error(Diagnostic),
    /// `CALL 0` has reset the machine.
    Reset,
}

/// What a statement asks for once it has done its work.
pub(crate) enum Flow {
    Next,
    Goto(Position),
    /// Wait, and then go on from where it is.
    Wait(Waiting),
    Finish(Ending),
}

#[derive(Clone)]
enum Activity {
    Idle,
    Running,
    Waiting(Waiting),
    /// The host has yet to hear of it.
    Finished(Ending),
}

/// A CPC with BASIC running on it. A clone is a snapshot, and shares the disc.
#[derive(Clone)]
pub struct Interpreter {
    pub(crate) machine: Machine,
    pub(crate) disc: Rc<RefCell<Box<dyn Disc>>>,
    pub(crate) extensions: Extensions,
    pub(crate) memory: Memory,
    pub(crate) cache: Cache,
    pub(crate) notes: Notes,
    pub(crate) control: control::Control,
    pub(crate) traps: traps::Traps,
    pub(crate) events: events::Events,
    pub(crate) data: data::Pointer,
    pub(crate) output: output::Output,
    pub(crate) input: input::Line,
    pub(crate) template: using::Template,
    pub(crate) random: Random,
    pub(crate) angle: Angle,
    pub(crate) tracing: bool,
    /// The program came from a protected file, and goes when it stops.
    pub(crate) protected: bool,
    prompt: prompt::Prompt,
    activity: Activity,
    /// The next instruction.
    next: Target,
    /// The clock's work at which to look up from the program.
    deadline: Micros,
    /// Kept between calls for its allocation.
    arguments: Arguments,
    notices: Vec<Diagnostic>,
    missed_key: MissedKey,
    inspector: inspect::Inspector,
}

/// What becomes of an INKEY$ that finds no key, not even a scripted one.
#[derive(Clone, Copy, PartialEq)]
enum MissedKey {
    Ignored,
    Awaited,
    Happened,
}

/// The ends of one call of `run`.
#[derive(Clone, Copy)]
struct Slice {
    until: Micros,
    work: Micros,
}

impl Interpreter {
    /// A machine just switched on, with `disc` in drive A. Its screen is clear, and it waits for a command.
    pub fn new(disc: Box<dyn Disc>) -> Self {
        let mut basic = Self::on(Machine::default(), Rc::new(RefCell::new(disc)), Extensions::default());
        crate::statements::bars::install(&mut basic);
        basic
    }

    fn on(machine: Machine, disc: Rc<RefCell<Box<dyn Disc>>>, extensions: Extensions) -> Self {
        let mut basic = Self {
            machine,
            disc,
            extensions,
            memory: Memory::default(),
            cache: Cache::default(),
            notes: Notes::default(),
            control: control::Control::default(),
            traps: traps::Traps::default(),
            events: events::Events::default(),
            data: data::Pointer::default(),
            output: output::Output::default(),
            input: input::Line::default(),
            template: using::Template::default(),
            random: Random::default(),
            angle: Angle::Radians,
            tracing: false,
            protected: false,
            prompt: prompt::Prompt::default(),
            activity: Activity::Idle,
            next: Target::text(BEFORE_PROGRAM),
            deadline: 0,
            arguments: Arguments::default(),
            notices: Vec::new(),
            missed_key: MissedKey::Ignored,
            inspector: inspect::Inspector::default(),
        };
        for (address, byte) in SIGNATURE {
            basic.machine.ram[address] = byte;
        }
        basic.define_glyphs_from(240).expect("an empty memory has room for sixteen glyphs");
        basic
    }

    /// The screen, keyboard, sound and clock.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The screen, keyboard, sound and clock.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// What has gone wrong since the last call without ending the command, where BASIC alone cannot say why.
    pub fn take_notices(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.notices)
    }

    /// Whether [`run`](Self::run) is to pause straight after an INKEY$ that finds no key, so that a host can
    /// fetch keys only on demand. After such a pause, call this again before going on.
    pub fn pause_at_missed_key(&mut self, pause: bool) {
        self.missed_key = if pause { MissedKey::Awaited } else { MissedKey::Ignored };
    }

    /// Whether the pause of [`pause_at_missed_key`](Self::pause_at_missed_key) has come.
    pub fn has_missed_key(&self) -> bool {
        self.missed_key == MissedKey::Happened
    }

    pub(crate) fn miss_key(&mut self) {
        if self.missed_key == MissedKey::Awaited && !self.machine.keyboard.has_keys() {
            self.missed_key = MissedKey::Happened;
            self.alert();
        }
    }

    /// Runs until the machine time `until`, or until there is a reason to return sooner.
    pub fn run(&mut self, until: Micros) -> Stop {
        let slice = Slice { until, work: self.machine.clock.work().saturating_add(SLICE) };
        self.deadline = 0;
        self.inspector.set_off();
        let stop = loop {
            let stop = match std::mem::replace(&mut self.activity, Activity::Running) {
                Activity::Running => self.execute(slice),
                Activity::Waiting(waiting) => self.wait(waiting, slice),
                Activity::Idle => self.idle(),
                Activity::Finished(ending) => {
                    self.activity = Activity::Idle;
                    Some(Stop::Finished(ending))
                }
            };
            if let Some(stop) = stop {
                break stop;
            }
        };
        self.machine.sound.advance(self.machine.clock.now());
        stop
    }

    fn execute(&mut self, slice: Slice) -> Option<Stop> {
        while matches!(self.activity, Activity::Running) {
            if self.machine.clock.work() >= self.deadline {
                if self.is_over(slice) {
                    return Some(Stop::Paused);
                }
                if self.inspector.is_on {
                    if self.inspect(slice) {
                        return Some(Stop::Paused);
                    }
                    continue;
                }
                if self.attend(slice) {
                    continue;
                }
            } else if !self.cache.style.counted && self.sprint() {
                continue;
            }
            match self.cache.ops.get(self.next.index()) {
                Some(&op) => _ = self.perform(op),
                None => self.resolve(),
            }
        }
        None
    }

    fn is_over(&self, slice: Slice) -> bool {
        self.machine.clock.work() >= slice.work
            || self.machine.clock.now() >= slice.until
            || self.has_missed_key()
    }

    /// Says whether it went without a fault.
    fn perform(&mut self, op: Op) -> bool {
        let index = self.next.index();
        self.next = Target::op(index + 1);
        self.step(op).map_err(|fault| self.raise(fault, self.site_of(index))).is_ok()
    }

    /// Finds the code for the text that comes next, or makes it.
    fn resolve(&mut self) {
        let position = self.cache.position(self.next);
        if self.cache.is_nearly_full() && !self.is_in_function() {
            self.drop_code();
        }
        self.next = match self.cache.target(position) {
            target if target.position().is_some() => {
                self.charge(if self.cache.style.counted { 0 } else { fast::WORK_PER_COMPILATION });
                compile(self, position)
            }
            target => target,
        };
    }

    /// Sees to whatever has lowered the deadline, as far as this point in the program allows. Until it
    /// is all done the deadline stays, and instructions run one at a time. Says whether `next` moved.
    fn attend(&mut self, slice: Slice) -> bool {
        if self.is_in_function() {
            return self.break_out_of_function();
        }
        let site = self.cache.sites.get(self.next.index()).copied();
        let boundary = site.map_or(Boundary::Resumable, |site| site.boundary);
        if boundary != Boundary::None && (self.cache.stale || self.cache.style != self.style()) {
            self.drop_code();
            return true;
        }
        let Some(site) = site.filter(|_| boundary == Boundary::Statement) else { return false };
        if self.interrupt(site) {
            return true;
        }
        let until = self.next_event().map_or(slice.until, |event| event.min(slice.until));
        self.deadline = self.machine.clock.work_at(until).min(slice.work);
        false
    }

    fn style(&self) -> Style {
        Style {
            counted: self.machine.clock.speed() != Speed::Max || self.tracing || self.inspector.is_on,
            traced: self.tracing,
            deep: self.control.has_been_deep(),
        }
    }

    /// Only between statements.
    fn drop_code(&mut self) {
        let as_text = |target| Target::text(self.cache.position(target));
        self.control.map_targets(as_text);
        self.next = as_text(self.next);
        self.cache = Cache::new(self.style());
        self.forgive_sound();
    }

    /// Has the loop look up at the end of this statement.
    pub(crate) fn alert(&mut self) {
        self.deadline = 0;
    }

    /// Has everything compiled afresh after this statement.
    pub(crate) fn invalidate_code(&mut self) {
        self.cache.stale = true;
        self.alert();
    }

    pub(crate) fn follow(&mut self, flow: Flow) {
        match flow {
            Flow::Next => {}
            Flow::Goto(position) => self.jump(position),
            Flow::Wait(waiting) => self.activity = Activity::Waiting(waiting),
            Flow::Finish(ending) => self.finish(ending),
        }
    }

    /// Leaves the statement, wherever in it execution is.
    fn jump(&mut self, position: Position) {
        self.next = self.cache.target(position);
        self.control.leave_functions();
        self.memory.strings.clear_stack();
        self.select_stream(0);
    }

    /// The site of an instruction, or of the outermost call if it is in a function.
    fn site_of(&self, index: usize) -> Site {
        self.cache.sites[self.control.outermost_call().unwrap_or(index)]
    }

    /// The site of the instruction that is running or waiting.
    pub(crate) fn site(&self) -> Site {
        self.site_of(self.next.index() - 1)
    }

    /// Where to go to run the present statement again.
    pub(crate) fn statement_start(&self) -> Position {
        self.notes.owner(self.site().start)
    }

    pub(crate) fn is_in_function(&self) -> bool {
        self.control.outermost_call().is_some()
    }

    pub(crate) fn can_borrow(&self, bytes: u16) -> bool {
        self.control.has_room(bytes)
    }

    pub(crate) fn code(&self) -> Code<'_> {
        self.memory.code(&self.machine.ram)
    }

    pub(crate) fn find_line(&mut self, number: u16) -> Fallible<Position> {
        self.notes.find_line(number, self.memory.code(&self.machine.ram))
    }

    pub(crate) fn line_at(&mut self, position: Position) -> Option<u16> {
        self.notes.line_at(position, self.memory.code(&self.machine.ram))
    }

    #[inline]
    pub(crate) fn charge(&mut self, cost: u32) {
        self.machine.clock.charge(cost::with_interrupts(cost));
    }

    pub(crate) fn now(&self) -> Micros {
        self.machine.clock.now()
    }
}
