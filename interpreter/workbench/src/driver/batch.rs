//! Runs a session with nobody watching. Idle time is skipped, so at a numbered speed a run repeats exactly.

use locobas_machine::{FRAME, Micros, Speed};

use super::{Ended, Observer, Session, Step, WallClock};
use crate::time::{HostClock, SECOND};

/// How long a program with no time limit may poll for keys that will never come.
const LONGEST_POLLING: Micros = 60 * SECOND;

/// Of the time between two polls, at most this counts as polling: the rest was spent on other work.
const LONGEST_GAP: Micros = 5 * SECOND;

/// A speed beyond the host's would put a time limit off for ever. So statements at such a speed may take only as
/// long on the host's clock as the limit is, and this much more.
const GRACE: Micros = 5 * SECOND;

/// What came of waiting for a key.
#[derive(Clone, Copy)]
pub enum Typed {
    Key(u8),
    TimedOut,
    /// The host has something else to see to first.
    Interrupted,
    /// No key will ever come.
    End,
}

/// Where keys come from once the machine's script has run out.
pub trait KeySource {
    /// Waits for a key, for no longer than `timeout` of real time if that is given.
    fn next_key(&mut self, timeout: Option<Micros>) -> Typed;
}

/// The source for a run that has only its script.
pub struct NoKeys;

impl KeySource for NoKeys {
    fn next_key(&mut self, _timeout: Option<Micros>) -> Typed {
        Typed::End
    }
}

pub struct Batch {
    /// The source of time at full speed. It starts afresh after each wait, which is thereby skipped.
    wall: Option<WallClock>,
    polling: Polling,
    keys_have_ended: bool,
    /// The host's time that is left for statements faster than a CPC's, if the run has a time limit.
    allowance: Option<Micros>,
}

impl Batch {
    pub fn new<O: Observer>(session: &Session<O>) -> Self {
        let allowance = session.time_left().map(|limit| limit + GRACE);
        Self { wall: None, polling: Polling::new(session), keys_have_ended: false, allowance }
    }

    /// Runs for about a millisecond of the host's time, and says how the run ended if it has.
    pub fn step<O: Observer>(
        &mut self,
        session: &mut Session<O>,
        keys: &mut dyn KeySource,
        host: &dyn HostClock,
    ) -> Option<Ended> {
        if session.machine().clock.speed() == Speed::Max {
            let wall = self.wall.get_or_insert_with(|| WallClock::starting_at(session.now(), host));
            session.wait_until(wall.now(host));
        } else {
            self.wall = None;
        }
        session.interpreter_mut().pause_at_missed_key(!self.keys_have_ended);
        let step = self.step_within_allowance(session, host);
        self.polling.update(session);
        match step {
            Step::Over(ended) => return Some(ended),
            Step::WantsKey => return self.supply_key(session, keys),
            Step::Sleep(until) => {
                self.wall = None;
                session.wait_until(until.min(Polling::next_look(session)));
            }
            Step::Continue | Step::Held => {}
        }
        if session.interpreter().has_missed_key() {
            self.answer_poll(session, keys);
        }
        let has_no_more_to_come = session.time_left().is_none() && session.next_hold_change().is_none();
        (self.polling.spent >= LONGEST_POLLING && has_no_more_to_come).then_some(Ended::Input)
    }

    fn step_within_allowance<O: Observer>(&mut self, session: &mut Session<O>, host: &dyn HostClock) -> Step {
        let until = Polling::next_look(session);
        let is_sped_up = !matches!(session.machine().clock.speed(), Speed::CPC | Speed::Max);
        let Some(allowance) = self.allowance.as_mut().filter(|_| is_sped_up) else {
            return session.step(until);
        };
        if *allowance == 0 {
            session.wait_for_limit();
        }
        let start = host.now();
        let step = session.step(until);
        *allowance = allowance.saturating_sub(host.now() - start);
        step
    }

    /// Serves a program that can do nothing without a key.
    fn supply_key<O: Observer>(
        &mut self,
        session: &mut Session<O>,
        keys: &mut dyn KeySource,
    ) -> Option<Ended> {
        match self.next_key(keys, session.time_left()) {
            Typed::Key(code) => session.machine_mut().keyboard.script(&[code]),
            Typed::Interrupted => {}
            Typed::TimedOut => session.wait_for_limit(),
            // A frame at a time, so that a held key repeats.
            Typed::End if session.next_hold_change().is_some() => {
                self.wall = None;
                session.wait_until(session.now() + FRAME);
            }
            Typed::End if session.is_at_prompt() => return Some(session.ending_so_far()),
            Typed::End => return Some(Ended::Input),
        }
        None
    }

    /// INKEY$ has found nothing, so the next key enters the buffer, as one from a script would have.
    fn answer_poll<O: Observer>(&mut self, session: &mut Session<O>, keys: &mut dyn KeySource) {
        if let Typed::Key(code) = self.next_key(keys, session.time_left().or(Some(LONGEST_POLLING))) {
            let machine = session.machine_mut();
            machine.keyboard.script(&[code]);
            machine.read_character();
        }
    }

    fn next_key(&mut self, keys: &mut dyn KeySource, timeout: Option<Micros>) -> Typed {
        let typed = if self.keys_have_ended { Typed::End } else { keys.next_key(timeout) };
        match typed {
            Typed::Key(_) => (self.polling.spent, self.wall) = (0, None),
            Typed::End => self.keys_have_ended = true,
            Typed::TimedOut | Typed::Interrupted => {}
        }
        typed
    }
}

/// Measures how long a program has looked for keys in vain, and printed nothing.
struct Polling {
    polls: u64,
    characters_out: usize,
    last_poll: Option<Micros>,
    spent: Micros,
}

impl Polling {
    fn new<O: Observer>(session: &Session<O>) -> Self {
        let polls = session.machine().keyboard.fruitless_polls();
        Self { polls, characters_out: 0, last_poll: None, spent: 0 }
    }

    fn next_look<O: Observer>(session: &Session<O>) -> Micros {
        if session.time_left().is_some() { Micros::MAX } else { session.now() + SECOND }
    }

    fn update<O: Observer>(&mut self, session: &Session<O>) {
        let (now, polls) = (session.now(), session.machine().keyboard.fruitless_polls());
        if std::mem::replace(&mut self.characters_out, session.characters_out()) != self.characters_out {
            (self.spent, self.last_poll) = (0, None);
        }
        let polled = std::mem::replace(&mut self.polls, polls) != polls;
        if polled && let Some(last) = self.last_poll.replace(now) {
            self.spent += (now - last).min(LONGEST_GAP);
        }
    }
}
