//! Timers, sound queues and the break key, which call their subroutines between statements.
//!
//! As in the firmware, each event counts its unserved ticks, and is served only when it outranks whatever
//! is being served already.

use locobas_machine::keyboard::ESCAPE;
use locobas_machine::sound::Channel;
use locobas_machine::{FRAME, Micros};

use super::control::{Frame, FrameKind};
use super::execute::Turn;
use super::{Flow, Waiting};
use crate::compile::{Site, Target};
use crate::syntax::scan::PROGRAM_START;
use crate::syntax::tree::Position;
use crate::{Interpreter, cost};

const MOST_TICKS: u64 = 127;

/// DI raises the level above every timer, and leaves the break above that.
const DISABLED: u8 = 0x20;

/// An expression that has made more calls than this may be broken out of, as it could last for days.
const CALLS_BEFORE_BREAK: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Event {
    Timer(u8),
    Queue(Channel),
    Break,
}

impl Event {
    fn index(self) -> usize {
        match self {
            Self::Timer(number) => number.into(),
            Self::Queue(channel) => 4 + channel as usize,
            Self::Break => 7,
        }
    }

    fn priority(self) -> u8 {
        match self {
            Self::Timer(number) => 2 << number,
            Self::Queue(_) => 8,
            Self::Break => 0x40,
        }
    }
}

/// What RETURN needs to end a handler.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Interruption {
    event: Event,
    level: u8,
}

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
struct Timer {
    due: Micros,
    /// The time between ticks, which is zero for AFTER.
    period: Micros,
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Events {
    handlers: [Option<Position>; 8],
    ticks: [u8; 8],
    timers: [Option<Timer>; 4],
    /// The events that are waiting to be served, highest priority first.
    queue: Vec<Event>,
    /// The priority of the handler that is running.
    level: u8,
}

impl Events {
    fn enqueue(&mut self, event: Event) {
        let place = self.queue.partition_point(|queued| queued.priority() >= event.priority());
        self.queue.insert(place, event);
    }

    fn tick(&mut self, event: Event, times: u64) {
        let before = self.ticks[event.index()];
        self.ticks[event.index()] = (u64::from(before) + times).min(MOST_TICKS) as u8;
        if before == 0 {
            self.enqueue(event);
        }
    }

    fn tick_timers(&mut self, now: Micros) {
        for number in 0..4 {
            let timer = &mut self.timers[usize::from(number)];
            if let Some(Timer { due, period }) = timer.take_if(|timer| timer.due <= now) {
                let times = (now - due).checked_div(period).unwrap_or(0) + 1;
                *timer = (period > 0).then_some(Timer { due: due + times * period, period });
                self.tick(Event::Timer(number), times);
            }
        }
    }

    fn served(&mut self, Interruption { event, level }: Interruption) {
        self.level = level;
        let ticks = &mut self.ticks[event.index()];
        *ticks = ticks.saturating_sub(1);
        if *ticks > 0 {
            self.enqueue(event);
        }
    }

    fn ready(&self) -> Option<Event> {
        self.queue.first().copied().filter(|event| event.priority() > self.level)
    }

    pub(crate) fn set_handler(&mut self, event: Event, line: Option<Position>) {
        self.handlers[event.index()] = line;
    }

    /// Timers stand still while the firmware has no interrupts to count.
    pub(super) fn delay_timers(&mut self, delay: Micros) {
        self.timers.iter_mut().flatten().for_each(|timer| timer.due += delay);
    }

    /// DI and EI.
    pub(crate) fn set_enabled(&mut self, enabled: bool) {
        self.level = if enabled { self.level & !DISABLED } else { self.level | DISABLED };
    }
}

impl Interpreter {
    /// AFTER and EVERY. Timers count frames, and a delay of 0 never ends.
    pub(crate) fn start_timer(&mut self, number: u8, frames: u16, repeats: bool) {
        self.stop_timer(number);
        let delay = u64::from(frames) * FRAME;
        self.events.timers[usize::from(number)] = (frames > 0).then(|| Timer {
            due: self.machine.clock.next_frame() - FRAME + delay,
            period: if repeats { delay } else { 0 },
        });
    }

    /// REMAIN: gives the frames that were left. Ticks already counted still get served.
    pub(crate) fn stop_timer(&mut self, number: u8) -> u16 {
        let now = self.now();
        self.events.tick_timers(now);
        self.request_poll();
        self.events.timers[usize::from(number)]
            .take()
            .map_or(0, |timer| (timer.due - now).div_ceil(FRAME) as u16)
    }

    /// When an event may next come about by itself.
    pub(crate) fn next_event(&self) -> Option<Micros> {
        let sound = &self.machine.sound;
        let timers = self.events.timers.iter().flatten().map(|timer| timer.due);
        timers.chain(sound.is_armed().then(|| sound.next_attention()).flatten()).min()
    }

    /// Starts whatever should come before the statement at `site`. The turn restarts if anything has.
    pub(super) fn interrupt(&mut self, site: Site) -> Turn {
        let now = self.now();
        if self.machine.keyboard.take_break() {
            self.hold_sound();
            self.machine.set_system_cursor(true);
            self.follow(Flow::Wait(Waiting::Paused(site)));
            return Turn::Restart;
        }
        self.events.tick_timers(now);
        if self.machine.sound.is_armed() {
            self.machine.sound.advance(now);
            for channel in self.machine.sound.take_fired() {
                self.events.tick(Event::Queue(channel), 1);
            }
        }
        while let Some(event) = self.events.ready() {
            self.events.queue.remove(0);
            if self.start_handler(event, site) {
                return Turn::Restart;
            }
            self.events.served(Interruption { event, level: self.events.level });
        }
        Turn::Step
    }

    /// No handler interrupts a direct command.
    fn start_handler(&mut self, event: Event, site: Site) -> bool {
        let Some(handler) = self.events.handlers[event.index()].filter(|_| site.start >= PROGRAM_START)
        else {
            return false;
        };
        let interruption = Interruption { event, level: self.events.level };
        self.events.level = event.priority();
        self.charge(cost::EVENT);
        match self.push_frame(Frame::new(FrameKind::Handler(interruption), 0, Target::text(site.start))) {
            Ok(()) => self.jump(handler),
            Err(error) => self.raise(error, site),
        }
        true
    }

    pub(super) fn end_handler(&mut self, interruption: Interruption) {
        self.events.served(interruption);
        if interruption.event == Event::Break {
            self.arm_break();
        }
        self.request_poll();
    }

    /// ON BREAK CONT turns the break off. Its handler runs with it off too.
    pub(crate) fn allow_break(&mut self, allowed: bool) {
        self.prompt.break_ignored = !allowed;
        self.arm_break();
    }

    pub(super) fn arm_break(&mut self) {
        self.machine.keyboard.set_break_armed(!self.prompt.break_ignored);
    }

    /// The key that ends the pause after one ESC.
    pub(super) fn end_pause(&mut self, key: u8, site: Site) {
        self.machine.set_system_cursor(false);
        if key == ESCAPE {
            return self.take_break(site);
        }
        if key != b' ' {
            self.machine.keyboard.put_back(key);
        }
        self.resume_sound();
    }

    /// Stops before the statement at `site`, or calls the handler of ON BREAK GOSUB.
    pub(super) fn take_break(&mut self, site: Site) {
        if self.prompt.break_ignored {
            self.jump(site.start);
        } else if self.start_handler(Event::Break, site) {
            self.machine.keyboard.set_break_armed(false);
            self.resume_sound();
        } else {
            let flow = self.break_in(site.start, Some(site.start));
            self.follow(flow);
        }
    }

    /// Gives up a statement whose functions go on and on, if ESC has been pressed. It will start afresh.
    pub(super) fn break_out_of_function(&mut self) -> Turn {
        if self.control.calls_made <= CALLS_BEFORE_BREAK || !self.machine.keyboard.break_requested() {
            return Turn::Step;
        }
        self.jump(self.statement_start());
        Turn::Restart
    }
}
