//! The JSON report of a run.

use std::io;

use locobas_machine::Machine;
use serde::Serialize;

use crate::driver::{Ended, Outcome};
use crate::time::to_seconds;

#[derive(Serialize)]
struct Report {
    ended: &'static str,
    seconds: f64,
    screen: Vec<String>,
    error: Option<Error>,
    sound: Vec<Change>,
}

#[derive(Serialize)]
struct Error {
    number: u8,
    message: &'static str,
    line: Option<u16>,
}

#[derive(Serialize)]
struct Change {
    at: f64,
    channel: char,
    period: u16,
    volume: u8,
    noise: u8,
}

/// The bytes of the file.
pub fn encode(outcome: &Outcome, machine: &Machine) -> io::Result<Vec<u8>> {
    let error = match &outcome.ended {
        Ended::Error(it) => {
            Some(Error { number: it.code.number(), message: it.code.message(), line: it.line })
        }
        _ => None,
    };
    let sound = machine.sound.changes().iter().map(|change| Change {
        at: to_seconds(change.at),
        channel: change.channel.letter(),
        period: change.period,
        volume: change.volume,
        noise: change.noise,
    });
    let (ended, seconds) = (outcome.ended.name(), to_seconds(outcome.elapsed));
    let report = Report { ended, seconds, screen: machine.screen_text(), error, sound: sound.collect() };
    let mut bytes = serde_json::to_vec_pretty(&report)?;
    bytes.push(b'\n');
    Ok(bytes)
}
