//! The streams that BASIC prints on: eight windows, the printer and the output file.

use crate::Interpreter;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::run::Flow;
use crate::run::patches::*;

pub(crate) const PRINTER: u8 = 8;
pub(crate) const FILE: u8 = 9;

const USUAL_ZONE: u8 = 13;

/// The printer's WIDTH that never breaks a line.
const ENDLESS: u8 = 255;

/// The control code that shows the next character's glyph, whatever that is.
pub(super) const SHOW_GLYPH: u8 = 1;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Output {
    pub(super) stream: u8,
    pub(super) zone: u8,
    printer_width: u8,
    printer_column: u8,
    pub(super) file_column: u8,
}

impl Default for Output {
    fn default() -> Self {
        Self { stream: 0, zone: USUAL_ZONE, printer_width: 132, printer_column: 1, file_column: 1 }
    }
}

impl Output {
    pub(crate) fn reset_zone(&mut self) {
        self.zone = USUAL_ZONE;
    }
}

/// The column of the printer or the file after one more character.
fn advanced(column: u8, byte: u8) -> u8 {
    match byte {
        b'\r' => 1,
        ..b' ' => column,
        _ => column.saturating_add(1),
    }
}

pub(super) fn zone(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.output.zone = arguments.byte(0);
    Ok(Flow::Next)
}

pub(super) fn width(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.output.printer_width = arguments.byte(0);
    Ok(Flow::Next)
}

impl Interpreter {
    pub(crate) fn select_stream(&mut self, stream: u8) {
        if std::mem::replace(&mut self.output.stream, stream) != stream && stream < PRINTER {
            self.firmware(TXT_STR_SELECT, Inputs::a(stream), |machine| _ = machine.select_stream(stream));
        }
    }

    /// Makes sure that a message will be seen, and starts a fresh line for it.
    pub(crate) fn turn_display_on(&mut self) {
        self.select_stream(0);
        self.firmware(TXT_SET_GRAPHIC, Inputs::switch(false), |machine| machine.set_tag(false));
        self.firmware(TXT_SET_BACK, Inputs::switch(false), |machine| machine.set_transparent(false));
        self.firmware(TXT_VDU_ENABLE, Inputs::none(), |machine| machine.set_output(true));
        if self.position().0 != 1 {
            self.print_to_screen(b"\r\n");
        }
    }

    /// Sends bytes as they are to the selected stream.
    pub(crate) fn print_text(&mut self, text: &[u8]) -> Fallible<()> {
        match self.output.stream {
            PRINTER => text.iter().for_each(|&byte| self.print_to_printer(byte)),
            FILE => {
                for &byte in text {
                    self.output.file_column = advanced(self.output.file_column, byte);
                    self.write_to_file(byte)?;
                }
            }
            _ => self.print_to_screen(text),
        }
        Ok(())
    }

    fn print_to_printer(&mut self, byte: u8) {
        let Output { printer_width: width, printer_column: column, .. } = self.output;
        if byte >= b' ' && width != ENDLESS && column == width + 1 {
            self.send_to_printer(b"\r\n");
            self.output.printer_column = 1;
        }
        self.output.printer_column = advanced(self.output.printer_column, byte);
        self.send_to_printer(&[byte]);
    }

    pub(crate) fn new_line(&mut self) -> Fallible<()> {
        self.print_text(b"\r\n")
    }

    pub(super) fn print_spaces(&mut self, count: u8) -> Fallible<()> {
        self.print_text(&[b' '; 255][..count.into()])
    }

    /// POS, for the selected stream.
    pub(crate) fn column(&mut self) -> u8 {
        match self.output.stream {
            PRINTER => self.output.printer_column,
            FILE => self.output.file_column,
            _ => self.position().0,
        }
    }

    pub(super) fn line_width(&mut self) -> Option<u8> {
        match self.output.stream {
            PRINTER => Some(self.output.printer_width).filter(|&width| width != ENDLESS),
            FILE => None,
            _ => Some(match self.ask_patch(TXT_GET_WINDOW, Inputs::none()) {
                Some(edges) => edges.d.wrapping_sub(edges.h).saturating_add(1),
                None => self.machine.window_width(),
            }),
        }
    }

    /// Asks something of another stream, in the middle of a statement that has its own.
    pub(crate) fn on_stream<T>(&mut self, stream: u8, ask: impl FnOnce(&mut Self) -> T) -> T {
        let (ours, firmwares) = (self.output.stream, self.machine.selected_stream());
        self.select_stream(stream);
        let answer = ask(self);
        self.output.stream = ours;
        self.machine.select_stream(firmwares);
        answer
    }

    /// One line of LIST. The screen shows control codes instead of obeying them.
    pub(crate) fn list_line(&mut self, line: &[u8]) -> Fallible<()> {
        let on_screen = self.output.stream < PRINTER;
        for &byte in line {
            match byte {
                ..b' ' if on_screen => self.print_text(&[SHOW_GLYPH, byte])?,
                b'\n' => self.print_text(b"\n\r")?,
                _ => self.print_text(&[byte])?,
            }
        }
        self.new_line()
    }
}
