//! The host with no display. It never sleeps: idle time is skipped, so at a numbered speed a run repeats exactly.

use std::time::{Duration, Instant};

use locobas_machine::{Micros, Speed};

use super::session::{Ended, Observer, Outcome, Session, Step};
use super::typist::{Typed, Typist};
use super::wall_clock::WallClock;
use super::{SECOND, reload, signals};

/// How long a program with no time limit may poll for keys that will never come.
const LONGEST_POLLING: Micros = 60 * SECOND;

/// Of the time between two polls, at most this counts as polling: the rest was spent on other work.
const LONGEST_GAP: Micros = 5 * SECOND;

/// Runs a session to its end. Keys come from the machine's script, and then from `typist`.
pub(crate) fn run(mut session: Session, typist: Option<Typist>) -> Outcome {
    let mut host = Headless { typist, wall: None, polling: Polling::new(&mut session) };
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
        let step = session.step(self.polling.next_look(session));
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

    /// The program can do nothing without a key.
    fn supply_key(&mut self, session: &mut Session) -> Option<Ended> {
        let time_left = session.time_left();
        match self.next_key(session, time_left) {
            Typed::Key(code) => session.machine().keyboard.script(&[code]),
            Typed::Interrupted => {}
            Typed::Silence => session.wait_until(session.now() + time_left.unwrap_or(0)),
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

/// An observer that keeps a run's text, for a tool that judges the program by it.
pub(crate) struct Collector {
    pub transcript: String,
    pub printer: String,
    give_up: Instant,
}

impl Collector {
    /// The bytes of either text after which the run is interrupted.
    pub(crate) const LONGEST_TEXT: usize = 16 << 20;

    /// Interrupts the run after `patience` on the host's clock, since `|SPEED` can stretch any machine time.
    pub(crate) fn new(patience: Duration) -> Self {
        Self { transcript: String::new(), printer: String::new(), give_up: Instant::now() + patience }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.transcript.len().max(self.printer.len()) > Self::LONGEST_TEXT
    }
}

impl Observer for Collector {
    fn shown(&mut self, text: &str) {
        self.transcript.push_str(text);
    }

    fn printed(&mut self, text: &str) {
        self.printer.push_str(text);
    }

    fn has_seen_enough(&self) -> bool {
        self.is_full() || Instant::now() >= self.give_up
    }
}
