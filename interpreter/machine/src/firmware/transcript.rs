//! Records of what has been printed, on the screen and on the printer, for a host to collect.

use crate::Machine;
use crate::firmware::cost;

/// Printable characters and line feeds.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Transcript(Vec<u8>);

impl Transcript {
    pub(crate) fn record(&mut self, byte: u8) {
        if byte >= b' ' || byte == b'\n' {
            self.0.push(byte);
        }
    }
}

impl Machine {
    /// Sends text to the printer, stream 8. Its width and column are BASIC's affair.
    pub fn send_to_printer(&mut self, text: &[u8]) {
        for &byte in text {
            self.clock.charge(cost::PRINTER_CHARACTER);
            self.printer.record(byte);
        }
    }

    /// What streams 0 to 7 have printed since the last call: CPC characters from 32 up, and line
    /// feeds. Other control codes, their parameters and TAG text are left out.
    pub fn take_transcript(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.transcript.0)
    }

    /// What the printer has printed since the last call, in the same form.
    pub fn take_printed(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.printer.0)
    }
}
