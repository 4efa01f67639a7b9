//! Keeps a session in step with the real world, a frame at a time, for a person who is watching it.

use locobas_machine::{FRAME, Machine, Micros, Speed};

use super::{Ended, Observer, Session, Step, WallClock};
use crate::time::{HostClock, SECOND};

/// A host that falls further behind than this lets the time pass unused, rather than racing to catch up.
const LONGEST_LAG: Micros = SECOND / 4;

/// Why [`Pacer::run`] has returned.
pub enum Pause {
    /// The machine is idle in mid-frame. Call again after [`Pacer::time_to_wait`], with no need to draw.
    Idle,
    /// The frame is complete. Draw it, wait for [`Pacer::time_to_wait`], take the input and call again.
    Frame,
    Over(Ended),
}

pub struct Pacer {
    wall: WallClock,
    /// The machine time at which the frame in progress ends.
    frame_end: Option<Micros>,
    /// The machine time at which there is next something to do.
    wake_at: Micros,
    was_held: bool,
    /// The speed to go back to from full speed.
    slow_speed: Speed,
}

impl Pacer {
    pub fn new<O: Observer>(session: &Session<O>, host: &dyn HostClock) -> Self {
        let wall = WallClock::starting_at(session.now(), host);
        Self { wall, frame_end: None, wake_at: 0, was_held: false, slow_speed: Speed::CPC }
    }

    /// Runs until the machine or the wall clock reaches the end of the frame, or the machine falls idle.
    pub fn run<O: Observer>(&mut self, session: &mut Session<O>, host: &dyn HostClock) -> Pause {
        let end = self.frame_end.take().unwrap_or_else(|| self.start_frame(session, host));
        let pause = self.run_until(session, end, host);
        match pause {
            Pause::Idle => self.frame_end = Some(end),
            _ => (self.wake_at, self.was_held) = (end, session.is_held()),
        }
        pause
    }

    /// The real time that should pass before the next call of [`run`](Self::run).
    pub fn time_to_wait(&self, host: &dyn HostClock) -> Micros {
        self.wake_at.saturating_sub(self.wall.now(host))
    }

    /// Lets the real time that has passed since the last frame go unused, for a host that has kept the machine still.
    pub fn skip_to_now<O: Observer>(&mut self, session: &Session<O>, host: &dyn HostClock) {
        (self.wall, self.frame_end) = (WallClock::starting_at(session.now(), host), None);
    }

    pub fn toggle_full_speed(&mut self, machine: &mut Machine) {
        match machine.clock.speed() {
            Speed::Max => machine.clock.set_speed(self.slow_speed),
            slow => {
                self.slow_speed = slow;
                machine.clock.set_speed(Speed::Max);
            }
        }
    }

    /// Gives the debugger its turn, and returns the end of the new frame.
    fn start_frame<O: Observer>(&mut self, session: &mut Session<O>, host: &dyn HostClock) -> Micros {
        // Time that passed while the debugger held the machine is not made up.
        if session.take_clock_jump() || self.was_held || session.is_held() {
            self.wall = WallClock::starting_at(session.now(), host);
        }
        if let Some((debugger, interpreter)) = session.debugger() {
            debugger.tick(interpreter, host.now());
        }
        let now = self.wall.now(host);
        if session.is_held() { now + FRAME } else { (now / FRAME + 1) * FRAME }
    }

    fn run_until<O: Observer>(
        &mut self,
        session: &mut Session<O>,
        end: Micros,
        host: &dyn HostClock,
    ) -> Pause {
        loop {
            let full_speed = session.machine().clock.speed() == Speed::Max;
            if full_speed && session.now() > end {
                // A long statement has taken the machine ahead, and full speed does not wait that out.
                self.wall = WallClock::starting_at(session.now(), host);
            }
            if !session.is_held() {
                session.wait_until(self.wall.now(host).saturating_sub(if full_speed {
                    0
                } else {
                    LONGEST_LAG
                }));
            }
            match session.step(end) {
                Step::Continue => {}
                // At full speed machine time is the wall clock's, so the host has to wait for it.
                Step::Sleep(until) if full_speed && until < end => {
                    self.wake_at = until;
                    return Pause::Idle;
                }
                Step::Sleep(until) => session.wait_until(until.min(end)),
                Step::WantsKey => session.wait_until(end),
                Step::Held => return Pause::Frame,
                Step::Over(ended) => return Pause::Over(ended),
            }
            if session.now().max(self.wall.now(host)) >= end {
                return Pause::Frame;
            }
        }
    }
}
