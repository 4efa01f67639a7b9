//! Records of what has been printed, on the screen and on the printer, for a host to collect.

use std::ops::Range;

use crate::Machine;
use crate::firmware::cost;

/// Printable characters and line feeds.
#[derive(Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Transcript {
    bytes: Vec<u8>,
    /// The parts that were typed into the line editor.
    typed: Vec<Range<usize>>,
}

impl Transcript {
    pub(crate) fn record(&mut self, byte: u8) {
        if byte >= b' ' || byte == b'\n' {
            self.bytes.push(byte);
        }
    }

    pub(crate) fn record_typed(&mut self, line: &[u8]) {
        let start = self.bytes.len();
        self.bytes.extend(line.iter().filter(|&&byte| byte >= b' '));
        self.typed.push(start..self.bytes.len());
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
        std::mem::take(&mut self.transcript).bytes
    }

    /// Where the lines that were typed lie in the transcript that has yet to be taken.
    #[doc(hidden)]
    pub fn typed_in_transcript(&self) -> &[Range<usize>] {
        &self.transcript.typed
    }

    /// What the printer has printed since the last call, in the same form.
    pub fn take_printed(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.printer).bytes
    }
}
