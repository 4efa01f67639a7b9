//! The host with no display. Keys come from the machine's script, and then from standard input.

use std::time::Duration;

use locobas_machine::Micros;
use locobas_workbench::driver::{Batch, Ended, KeySource, Typed, WallClock};

use super::{Reloader, Session, StdinKeys, reload, signals};
use crate::clock::SystemClock;

/// Runs a session to its end. With a reloader, only the time limit or a signal ends it.
pub(super) fn run(session: &mut Session, stdin: Option<StdinKeys>, reloader: Option<Reloader>) -> Ended {
    let (mut batch, mut inputs) = (Batch::new(session), Inputs { stdin, reloader });
    loop {
        if let Some(reloader) = &mut inputs.reloader {
            reloader.poll(session);
        }
        let Some(ended) = batch.step(session, &mut inputs, &SystemClock) else { continue };
        match &mut inputs.reloader {
            Some(reloader) if !matches!(ended, Ended::Time | Ended::Interrupted) => {
                match await_reload(session, reloader) {
                    Some(ended) => return ended,
                    None => batch = Batch::new(session),
                }
            }
            _ => return ended,
        }
    }
}

/// Waits for the program to be saved again, unless the run ends first. Machine time passes as the host's does.
fn await_reload(session: &mut Session, reloader: &mut Reloader) -> Option<Ended> {
    let wall = WallClock::starting_at(session.now(), &SystemClock);
    while !reloader.poll(session) {
        std::thread::sleep(reload::INTERVAL);
        session.wait_until(wall.now(&SystemClock));
        if signals::interrupted() {
            return Some(Ended::Interrupted);
        }
        if session.time_left() == Some(0) {
            return Some(Ended::Time);
        }
    }
    None
}

struct Inputs {
    stdin: Option<StdinKeys>,
    reloader: Option<Reloader>,
}

impl KeySource for Inputs {
    fn next_key(&mut self, timeout: Option<Micros>) -> Typed {
        let Some(stdin) = &mut self.stdin else { return Typed::End };
        let is_interrupted =
            || signals::interrupted() || self.reloader.as_mut().is_some_and(Reloader::is_saved);
        stdin.next_key(timeout.map(Duration::from_micros), is_interrupted)
    }
}
