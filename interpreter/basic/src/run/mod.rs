//! The interpreter: all of its state, and what its parts ask of it.

mod builtin;
mod control;
mod events;
mod execute;
mod fast;
pub mod inspect;
mod live;
mod machine_code;
mod missed_key;
pub(crate) mod patches;
mod prompt;
mod reset;
mod saved;
mod step;
mod stop;
mod traps;
mod waiting;

use std::cell::RefCell;
use std::rc::Rc;

use locobas_machine::disc::Disc;
use locobas_machine::{Machine, Micros};

pub(crate) use events::Event;
pub use live::EditState;
pub(crate) use prompt::Editing;
pub use saved::SavedInterpreter;
pub(crate) use step::pointed_at;
pub use stop::{Ending, Stop};
pub(crate) use waiting::{LONGEST_SLEEP, LinePurpose, Waiting};

use execute::Slice;
use missed_key::MissedKey;

use crate::basic_error::{Diagnostic, Fallible};
use crate::builtin::Arguments;
use crate::compile::{Cache, LinkState, Site, Target};
use crate::cost;
use crate::extension::Extensions;
use crate::memory::Memory;
use crate::number::{Angle, Random};
use crate::statements::{data, input, output, using};
use crate::syntax::scan::{BEFORE_PROGRAM, Tokens};
use crate::syntax::tree::Position;

/// What a statement asks for once it has done its work.
pub(crate) enum Flow {
    Next,
    Goto(Position),
    /// Wait, and then go on from where it is.
    Wait(Waiting),
    Finish(Ending),
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
enum Activity {
    Idle,
    Running,
    Waiting(Waiting),
    /// The command has ended, and `run` has yet to return that to the host.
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
    pub(crate) links: LinkState,
    pub(crate) control: control::Control,
    pub(crate) traps: traps::Traps,
    pub(crate) events: events::Events,
    pub(crate) data: data::Pointer,
    /// The DATA items that have been read at full speed. They are dropped with the code.
    pub(crate) known_items: data::KnownItems,
    pub(crate) output: output::Output,
    pub(crate) input: input::Line,
    pub(crate) template: using::Template,
    pub(crate) random: Random,
    pub(crate) angle: Angle,
    pub(crate) tracing: bool,
    /// The program came from a protected file, and goes when it stops.
    pub(crate) protected: bool,
    pub(crate) edit_state: EditState,
    prompt: prompt::Prompt,
    activity: Activity,
    /// The next instruction.
    next: Target,
    /// The clock's work at which the loop next polls for events.
    deadline: Micros,
    /// The arguments of the latest built-in call. The vector is reused to save an allocation.
    arguments: Arguments,
    notices: Vec<Diagnostic>,
    machine_code: machine_code::MachineCode,
    missed_key: MissedKey,
    inspector: inspect::Inspector,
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
            links: LinkState::default(),
            control: control::Control::default(),
            traps: traps::Traps::default(),
            events: events::Events::default(),
            data: data::Pointer::default(),
            known_items: data::KnownItems::default(),
            output: output::Output::default(),
            input: input::Line::default(),
            template: using::Template::default(),
            random: Random::default(),
            angle: Angle::Radians,
            tracing: false,
            protected: false,
            edit_state: EditState::default(),
            prompt: prompt::Prompt::default(),
            activity: Activity::Idle,
            next: Target::text(BEFORE_PROGRAM),
            deadline: 0,
            arguments: Arguments::default(),
            notices: Vec::new(),
            machine_code: machine_code::MachineCode::default(),
            missed_key: MissedKey::Ignored,
            inspector: inspect::Inspector::default(),
        };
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

    /// Makes the loop poll for events at the end of this statement.
    pub(crate) fn request_poll(&mut self) {
        self.deadline = 0;
    }

    /// Has everything compiled afresh after this statement.
    pub(crate) fn invalidate_code(&mut self) {
        self.cache.stale = true;
        self.request_poll();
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
        self.links.owner(self.site().start)
    }

    pub(crate) fn is_in_function(&self) -> bool {
        self.control.outermost_call().is_some()
    }

    pub(crate) fn tokens(&self) -> Tokens<'_> {
        self.memory.tokens(&self.machine.ram)
    }

    pub(crate) fn find_line(&mut self, number: u16) -> Fallible<Position> {
        self.links.find_line(number, self.memory.tokens(&self.machine.ram))
    }

    pub(crate) fn line_at(&mut self, position: Position) -> Option<u16> {
        self.links.line_at(position, self.memory.tokens(&self.machine.ram))
    }

    #[inline]
    pub(crate) fn charge(&mut self, cost: u32) {
        self.machine.clock.charge(cost::with_interrupts(cost));
    }

    pub(crate) fn now(&self) -> Micros {
        self.machine.clock.now()
    }
}
