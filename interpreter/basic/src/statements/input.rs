//! INPUT and LINE INPUT, from the keyboard or the input file, and the question that RANDOMIZE asks.

use super::items::{is_blank, number_item, text_item};
use super::output::FILE;
use crate::Interpreter;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::error::ErrorCode;
use crate::memory::{Place, size_of_value};
use crate::run::Flow;
use crate::run::LinePurpose;
use crate::syntax::token::Type;

/// The most that an item of a file can hold.
const LONGEST: usize = 255;

/// The line that was typed.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Line {
    text: Vec<u8>,
    /// Where its next item starts.
    offset: usize,
}

fn from_file(basic: &Interpreter) -> bool {
    basic.output.stream == FILE
}

fn ask(basic: &mut Interpreter, question: &[u8]) -> Fallible<Flow> {
    if !from_file(basic) {
        basic.print_text(question)?;
    }
    Ok(Flow::Next)
}

pub(crate) fn prompt(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    ask(basic, &basic.bytes(arguments.text(0)))
}

pub(crate) fn question_mark(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    ask(basic, b"? ")
}

pub(crate) fn wait_for_line(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let purpose = LinePurpose::Input { stays_on_line: arguments.number(0) != 0.0 };
    Ok(if from_file(basic) { Flow::Next } else { basic.edit_line(&[], purpose) })
}

pub(crate) fn accept(basic: &mut Interpreter, text: Vec<u8>, stays_on_line: bool) -> Fallible<()> {
    basic.input = Line { text, offset: 0 };
    if stays_on_line { Ok(()) } else { basic.new_line() }
}

/// Asks again unless the line has one item for each variable. The arguments are the sizes of their types.
pub(crate) fn check_line(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    if from_file(basic) {
        return Ok(Flow::Next);
    }
    let mut start = 0;
    for index in 0..arguments.0.len() {
        let end = if arguments.word(index) == size_of_value(Type::String) {
            Some(text_item(&basic.input.text, start, 0).1)
        } else {
            number_item(basic, &basic.input.text, start).accept(basic)?.map(|(_, end)| end)
        };
        let separator = (index + 1 < arguments.0.len()).then_some(&b',');
        let Some(end) = end.filter(|&end| basic.input.text.get(end) == separator) else {
            basic.print_text(b"?Redo from start\r\n")?;
            return Ok(Flow::Goto(basic.site().start));
        };
        start = end + 1;
    }
    Ok(Flow::Next)
}

pub(crate) fn item(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let place = arguments.place(0);
    if from_file(basic) {
        return file_item(basic, place);
    }
    let Line { text, offset } = &basic.input;
    let end = if place.of_type == Type::String {
        let (item, end) = text_item(text, *offset, 0);
        basic.memory.assign_bytes(place.slot, &text[item], &mut basic.machine.ram)?;
        end
    } else {
        let (value, end) = number_item(basic, text, *offset).require(basic)?;
        basic.memory.store_number(place, value)?;
        end
    };
    basic.input.offset = end + 1;
    Ok(Flow::Next)
}

pub(crate) fn whole_line(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    if from_file(basic) {
        let first = file_character(basic)?.ok_or(ErrorCode::EofMet)?;
        basic.input.text = file_text(basic, Some(first), |byte| byte == b'\r')?;
    }
    basic.memory.assign_bytes(arguments.place(0).slot, &basic.input.text, &mut basic.machine.ram)?;
    Ok(Flow::Next)
}

/// CR LF and LF CR are each one character, the first of the two.
fn file_character(basic: &mut Interpreter) -> Fallible<Option<u8>> {
    let byte = basic.read_from_file()?;
    if matches!(byte, Some(b'\r' | b'\n'))
        && matches!((byte, basic.peek_at_file()?), (Some(b'\r'), Some(b'\n')) | (Some(b'\n'), Some(b'\r')))
    {
        basic.read_from_file()?;
    }
    Ok(byte)
}

fn skip_file_blanks(basic: &mut Interpreter) -> Fallible<()> {
    while basic.peek_at_file()?.is_some_and(is_blank) {
        file_character(basic)?;
    }
    Ok(())
}

/// Reads from `first` up to a character that `ends` the text, and then past any separator that follows.
fn file_text(basic: &mut Interpreter, first: Option<u8>, ends: fn(u8) -> bool) -> Fallible<Vec<u8>> {
    let (mut text, mut next) = (Vec::new(), first);
    while let Some(byte) = next.filter(|&byte| !ends(byte)) {
        text.push(byte);
        next = if text.len() < LONGEST { file_character(basic)? } else { None };
    }
    if next.is_some_and(|byte| byte == b'"' || is_blank(byte)) {
        skip_file_blanks(basic)?;
        if matches!(basic.peek_at_file()?, Some(b',' | b'\r')) {
            file_character(basic)?;
        }
    }
    text.truncate(text.iter().position(|&byte| byte == 0).unwrap_or(text.len()));
    Ok(text)
}

fn file_item(basic: &mut Interpreter, place: Place) -> Fallible<Flow> {
    skip_file_blanks(basic)?;
    let first = file_character(basic)?.ok_or(ErrorCode::EofMet)?;
    if place.of_type != Type::String {
        let text = file_text(basic, Some(first), |byte| is_blank(byte) || matches!(byte, b',' | b'\r'))?;
        let (value, _) = number_item(basic, &text, 0).require(basic)?;
        basic.memory.store_number(place, value)?;
        return Ok(Flow::Next);
    }
    let text = if first == b'"' {
        let first = file_character(basic)?;
        file_text(basic, first, |byte| byte == b'"')?
    } else {
        file_text(basic, Some(first), |byte| matches!(byte, b',' | b'\r'))?
    };
    basic.memory.assign_bytes(place.slot, &text, &mut basic.machine.ram)?;
    Ok(Flow::Next)
}

pub(super) fn randomize(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let Some(seed) = arguments.optional(0) else { return ask_for_seed(basic) };
    basic.random.seed(seed);
    Ok(Flow::Next)
}

fn ask_for_seed(basic: &mut Interpreter) -> Fallible<Flow> {
    basic.print_text(b"Random number seed ? ")?;
    Ok(basic.edit_line(&[], LinePurpose::Seed))
}

pub(crate) fn accept_seed(basic: &mut Interpreter, line: &[u8]) -> Fallible<Flow> {
    basic.new_line()?;
    match number_item(basic, line, 0).accept(basic)? {
        Some((seed, end)) if end == line.len() => basic.random.seed(seed),
        _ => return ask_for_seed(basic),
    }
    Ok(Flow::Next)
}
