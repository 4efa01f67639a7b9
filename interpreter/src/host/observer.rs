//! What takes the output of a run.

use std::time::{Duration, Instant};

use locobas_basic::Diagnostic;
use locobas_basic::extension::Progress;
use locobas_machine::{Machine, Micros};

/// Whatever takes the output of a run.
pub(crate) trait Observer {
    /// More of the transcript of streams 0 to 7.
    fn shown(&mut self, text: &str);

    /// More of the transcript of stream 8.
    fn printed(&mut self, text: &str);

    /// An error has ended a command.
    fn failed(&mut self, _diagnostic: &Diagnostic) {}

    /// Something is worth knowing that did not stop the program.
    fn noticed(&mut self, _diagnostic: &Diagnostic) {}

    /// Lines for standard error from the trace, the profile or `--watch`, each with its newline.
    fn told(&mut self, _lines: &str) {}

    /// How far a native job has come, or that none is running.
    fn working(&mut self, _job: Option<Progress>) {}

    /// Machine time may have moved. Gives the time by which this must be called again.
    fn watch(&mut self, _machine: &mut Machine) -> Micros {
        Micros::MAX
    }

    /// Whether to stop the run.
    fn has_seen_enough(&self) -> bool;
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
