//! BASIC listings as players: each is run on a CPC of its own, given a position, and held to its time.

mod allowance;
pub(crate) mod listing_1986;
mod run;
pub mod tetris;

use std::ops::ControlFlow;

pub use allowance::Limits;
use locobas_basic::Program;
use locobas_machine::Micros;
pub use run::NoAnswer;

use crate::time::HostClock;
use allowance::Allowance;
use run::Run;

/// Takes what is going on and, if that is known, what fraction of it is done.
pub type ShowProgress<'a> = &'a mut dyn FnMut(&str, Option<f32>);

/// The host, as a long job sees it: a clock, and somewhere to show its progress.
pub struct Monitor<'a> {
    clock: &'a dyn HostClock,
    show: ShowProgress<'a>,
    label: String,
    fraction: Option<f32>,
}

impl<'a> Monitor<'a> {
    pub fn new(clock: &'a dyn HostClock, show: ShowProgress<'a>) -> Self {
        Self { clock, show, label: String::new(), fraction: None }
    }

    pub fn set(&mut self, label: &str, fraction: Option<f32>) {
        label.clone_into(&mut self.label);
        self.fraction = fraction;
    }

    /// Keeps the progress alive. A job calls it after every few milliseconds of work.
    pub(crate) fn tick(&mut self) {
        (self.show)(&self.label, self.fraction);
    }

    pub(crate) fn now(&self) -> Micros {
        self.clock.now()
    }
}

/// A listing that is asked one position after another, and the time that it has used.
pub struct BasicPlayer<'a> {
    program: &'a Program,
    allowance: Allowance,
    cpc_time: Micros,
}

impl<'a> BasicPlayer<'a> {
    pub fn new(program: &'a Program, limits: Limits) -> Self {
        Self { program, allowance: Allowance::new(limits), cpc_time: 0 }
    }

    /// Runs the listing afresh, types the lines, and gives the last line that it prints.
    pub(crate) fn ask(&mut self, lines: &[String], monitor: &mut Monitor) -> Result<String, NoAnswer> {
        let mut run = Run::new(self.program);
        lines.iter().for_each(|line| run.type_keys(&format!("{line}\r")));
        self.resume(&mut run, None, monitor)?;
        let output = run.take_output();
        let answer = output.lines().map(str::trim).rfind(|line| !line.is_empty());
        answer.map(str::to_owned).ok_or(NoAnswer::Silent)
    }

    /// Carries on until the listing ends, or until `prompt` is the last thing that it has printed.
    fn resume(&mut self, run: &mut Run, prompt: Option<&str>, monitor: &mut Monitor) -> Result<(), NoAnswer> {
        let (started, limit) = (run.elapsed(), self.allowance.cpc_time());
        let result = loop {
            if run.elapsed() >= started + limit {
                self.allowance.note_overrun();
                break Err(NoAnswer::OutOfTime(limit));
            }
            if self.allowance.is_exhausted() {
                break Err(NoAnswer::TimeLimit);
            }
            monitor.tick();
            let before = monitor.now();
            let step = run.step(prompt, started + limit);
            self.allowance.spend(monitor.now().saturating_sub(before));
            if let ControlFlow::Break(result) = step {
                break result;
            }
        };
        self.cpc_time += run.elapsed() - started;
        result
    }

    /// What all its answers would have taken on a CPC.
    pub fn cpc_time(&self) -> Micros {
        self.cpc_time
    }
}
