//! What takes the output of a run.

use locobas_basic::Diagnostic;
use locobas_basic::extension::Progress;
use locobas_machine::{Machine, Micros};

/// Whatever takes the output of a run. Output that it does not ask for is dropped.
pub trait Observer {
    /// Receives more of the transcript of streams 0 to 7.
    fn on_screen_text(&mut self, text: &str);

    /// Receives a part of that transcript that was typed, and not printed.
    fn on_typed_text(&mut self, text: &str) {
        self.on_screen_text(text);
    }

    /// Receives more of the transcript of stream 8.
    fn on_printer_text(&mut self, _text: &str) {}

    /// An error has ended a command.
    fn on_error(&mut self, _diagnostic: &Diagnostic) {}

    /// Something went wrong that did not stop the program.
    fn on_warning(&mut self, _diagnostic: &Diagnostic) {}

    /// Receives lines of the trace or the profile, each with its newline.
    fn on_log(&mut self, _lines: &str) {}

    /// Learns how far a native job has come, or that none is running.
    fn on_progress(&mut self, _job: Option<Progress>) {}

    /// Machine time may have moved. This must take the sound chip's writes, which would otherwise pile up, and it
    /// returns the machine time by which it has to be called again.
    fn on_time(&mut self, machine: &mut Machine) -> Micros {
        machine.sound.take_writes();
        Micros::MAX
    }

    /// The machine's clock has jumped from one time to another, because a saved state has taken over.
    fn on_clock_jump(&mut self, _from: Micros, _to: Micros) {}

    /// Whether the run must end now.
    fn should_stop(&self) -> bool {
        false
    }
}
