//! The host with no display. It never sleeps: idle time is skipped, so at a numbered speed a run repeats exactly.

use std::time::{Duration, Instant};

use locobas_machine::{Micros, Speed};

use super::session::{Ended, Outcome, Session, Step};
use super::typist::{Typed, Typist};
use super::wall_clock::WallClock;
use super::{SECOND, reload, signals};

/// How long a program with no time limit may poll for keys that will never come.
const LONGEST_POLLING: Micros = 60 * SECOND;

/// Of the time between two polls, at most this counts as polling: the rest was spent on other work.
const LONGEST_GAP: Micros = 5 * SECOND;

/// A speed beyond the host's would put a time limit off for ever. So hastened statements may take only as long on
/// the host's clock as the limit is, and this much more.
const GRACE: Duration = Duration::from_secs(5);

/// Runs a session to its end. Keys come from the machine's script, and then from `typist`.
pub(crate) fn run(mut session: Session, typist: Option<Typist>) -> Outcome {
    let allowance = session.time_left().map(|limit| Duration::from_micros(limit) + GRACE);
    let mut host = Headless { typist, wall: None, polling: Polling::new(&mut session), allowance };
    loop {
        let Some(mut ended) = host.step(&mut session) else { continue };
        if session.is_watching() && !matches!(ended, Ended::Time | Ended::Interrupted) {
            let Some(instead) = await_reload(&mut session) else {
                (host.wall, host.polling) = (None, Polling::new(&mut session));
                continue;
            };
            ended = instead;
        }
        return session.finish(ended);
    }
}

/// Waits for the program to be saved again, unless the run ends first. Machine time passes as the host's does.
fn await_reload(session: &mut Session) -> Option<Ended> {
    let wall = WallClock::starting_at(session.now());
    while !session.reload() {
        std::thread::sleep(reload::INTERVAL);
        session.wait_until(wall.now());
        if signals::interrupted() {
            return Some(Ended::Interrupted);
        }
        if session.time_left() == Some(0) {
            return Some(Ended::Time);
        }
    }
    None
}

struct Headless {
    typist: Option<Typist>,
    /// The source of time at full speed. It starts afresh after each wait, which is thereby skipped.
    wall: Option<WallClock>,
    polling: Polling,
    /// The host's time that is left for hastened statements, if the run has a time limit.
    allowance: Option<Duration>,
}

impl Headless {
    fn step(&mut self, session: &mut Session) -> Option<Ended> {
        if session.machine().clock.speed() == Speed::Max {
            let wall = self.wall.get_or_insert_with(|| WallClock::starting_at(session.now()));
            session.wait_until(wall.now());
        } else {
            self.wall = None;
        }
        session.interpreter_mut().pause_at_missed_key(self.typist.is_some());
        let step = self.step_within_allowance(session);
        self.polling.update(session);
        match step {
            Step::Over(ended) => return Some(ended),
            Step::WantsKey => return self.supply_key(session),
            Step::Sleep(until) => {
                self.wall = None;
                session.wait_until(until.min(self.polling.next_look(session)));
            }
            Step::Continue | Step::Held => {}
        }
        if session.interpreter().has_missed_key() {
            self.answer_poll(session);
        }
        (self.polling.spent >= LONGEST_POLLING && session.time_left().is_none()).then_some(Ended::Input)
    }

    fn step_within_allowance(&mut self, session: &mut Session) -> Step {
        let until = self.polling.next_look(session);
        let is_hastened = !matches!(session.machine().clock.speed(), Speed::CPC | Speed::Max);
        let Some(allowance) = self.allowance.as_mut().filter(|_| is_hastened) else {
            return session.step(until);
        };
        if allowance.is_zero() {
            session.wait_out();
        }
        let start = Instant::now();
        let step = session.step(until);
        *allowance = allowance.saturating_sub(start.elapsed());
        step
    }

    /// The program can do nothing without a key.
    fn supply_key(&mut self, session: &mut Session) -> Option<Ended> {
        match self.next_key(session, session.time_left()) {
            Typed::Key(code) => session.machine().keyboard.script(&[code]),
            Typed::Interrupted => {}
            Typed::Silence => session.wait_out(),
            Typed::End if session.is_at_prompt() => return Some(session.verdict()),
            Typed::End => return Some(Ended::Input),
        }
        None
    }

    /// INKEY$ has found nothing, so the next key enters the buffer, as one from a script would have.
    fn answer_poll(&mut self, session: &mut Session) {
        let patience = session.time_left().or(Some(LONGEST_POLLING));
        if let Typed::Key(code) = self.next_key(session, patience) {
            let machine = session.machine();
            machine.keyboard.script(&[code]);
            machine.read_character();
        }
    }

    fn next_key(&mut self, session: &mut Session, patience: Option<Micros>) -> Typed {
        let Some(typist) = &mut self.typist else { return Typed::End };
        let typed = typist
            .next_key(patience.map(Duration::from_micros), || signals::interrupted() || session.is_saved());
        match typed {
            Typed::Key(_) => (self.polling.spent, self.wall) = (0, None),
            Typed::End => self.typist = None,
            Typed::Silence | Typed::Interrupted => {}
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
    fn new(session: &mut Session) -> Self {
        let polls = session.machine().keyboard.fruitless_polls();
        Self { polls, characters_out: 0, last_poll: None, spent: 0 }
    }

    fn next_look(&self, session: &Session) -> Micros {
        if session.time_left().is_some() { Micros::MAX } else { session.now() + SECOND }
    }

    fn update(&mut self, session: &mut Session) {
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
