//! How often each line has run, and what it has cost a CPC.

use std::collections::BTreeMap;
use std::fmt::Write;

use locobas_basic::{Interpreter, Stop};
use locobas_machine::Micros;

use super::stop_point::StopPoint;
use crate::time::to_seconds;

#[derive(Default)]
struct Row {
    /// As it was listed when it first ran.
    source: String,
    /// The times that it was entered at its start.
    count: u64,
    work: Micros,
    waited: Micros,
}

#[derive(Default)]
pub(super) struct Profile {
    rows: BTreeMap<u16, Row>,
    /// The line that is running, and the clock's work up to which it has been charged.
    running: Option<(u16, Micros)>,
    /// The machine time since which that line has been waiting.
    idle_since: Option<Micros>,
}

impl Profile {
    /// Before each call of `run`.
    pub(super) fn resume(&mut self, interpreter: &Interpreter) {
        if let (Some(since), Some((line, _))) = (self.idle_since.take(), self.running) {
            self.rows.entry(line).or_default().waited += interpreter.machine().clock.now() - since;
        }
    }

    /// After each call of `run`.
    pub(super) fn pause(&mut self, interpreter: &Interpreter, stop: &Stop, point: Option<&StopPoint>) {
        let clock = &interpreter.machine().clock;
        self.idle_since = matches!(stop, Stop::Sleeping { .. } | Stop::WantsKey).then(|| clock.now());
        let next = point.and_then(StopPoint::running);
        let work = next.map_or(clock.work(), |statement| statement.began);
        if let Some((line, charged)) = &mut self.running {
            self.rows.entry(*line).or_default().work += work.saturating_sub(*charged);
            *charged = work;
        }
        if point.is_some() {
            self.running = next.map(|statement| (statement.line, work));
        }
        if let Some(statement) = next {
            let row = self.rows.entry(statement.line).or_insert_with(|| Row {
                source: interpreter.excerpt(statement).map(|excerpt| excerpt.source).unwrap_or_default(),
                ..Row::default()
            });
            row.count += u64::from(statement.opens_line);
        }
    }

    pub(super) fn table(&self) -> String {
        let total = |part: fn(&Row) -> u64| self.rows.values().map(part).sum::<u64>();
        let (work, waited) = (total(|row| row.work), total(|row| row.waited));
        let mut table = format!(
            "{:>5} {:>10} {:>12} {:>7} {:>10}  statements\n",
            "line", "count", "CPC seconds", "share", "waiting"
        );
        let mut add = |label: &str, count: u64, spent: Micros, waited: Micros, text: &str| {
            let share = 100.0 * spent as f64 / work.max(1) as f64;
            let (spent, waited) = (to_seconds(spent), to_seconds(waited));
            let row = format!("{label:>5} {count:>10} {spent:>12.4} {share:>6.1}% {waited:>10.2}  {text}");
            _ = writeln!(table, "{}", row.trim_end());
        };
        for (line, row) in &self.rows {
            let text = row.source.split_once(' ').map_or("", |(_, text)| text);
            add(&line.to_string(), row.count, row.work, row.waited, text);
        }
        add("total", total(|row| row.count), work, waited, "");
        table
    }
}
