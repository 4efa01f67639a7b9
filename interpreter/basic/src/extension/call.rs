//! A command's view of its arguments, and of the interpreter that called it.

use std::ops::{Range, RangeInclusive};

use locobas_machine::{Micros, charset};

use super::Description;
use crate::basic_error::BasicError;
use crate::builtin::Argument;
use crate::error::ErrorCode;
use crate::memory::{Place, Slot, Text, integer};
use crate::syntax::token::Type;
use crate::{Interpreter, number};

/// Why a command failed. BASIC raises the error, and the host shows the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    code: ErrorCode,
    cause: String,
}

impl Failure {
    /// Any of the CPC's errors.
    pub fn new(code: ErrorCode, cause: impl ToString) -> Self {
        Self { code, cause: cause.to_string() }
    }

    /// `Improper argument`.
    pub fn improper(cause: impl ToString) -> Self {
        Self::new(ErrorCode::ImproperArgument, cause)
    }

    pub(super) fn into_error(self, command: Description) -> BasicError {
        BasicError::new(self.code, format!("{}: {}", command.usage(), self.cause)).always_reported()
    }
}

fn failure(error: BasicError) -> Failure {
    Failure { code: error.0.code, cause: error.0.hint.unwrap_or_else(|| error.0.code.message().into()) }
}

fn mismatch(index: usize, wanted: &str) -> Failure {
    Failure::new(ErrorCode::TypeMismatch, format!("argument {} must be {wanted}", index + 1))
}

/// An argument in a form that lasts as long as a job does.
#[derive(Clone)]
pub(super) enum Value {
    Number(f64),
    /// A string's characters, and where they were.
    Bytes(Vec<u8>, u16),
    Place(Place),
}

impl Value {
    pub(super) fn of(argument: Argument, basic: &Interpreter) -> Self {
        match argument {
            Argument::Absent => Self::Number(0.0),
            Argument::Number(value) => Self::Number(value),
            Argument::Text(text) => Self::Bytes(basic.bytes(text), text.address),
            Argument::Place(place) => Self::Place(place),
        }
    }
}

/// One use of a command. Arguments are counted from 0.
///
/// An argument written as `@name` is the variable itself, which can be read or set. One written as
/// `@name(i)` also reaches the elements that follow it.
pub struct Call<'a> {
    pub(crate) basic: &'a mut Interpreter,
    pub(super) values: &'a [Value],
}

impl Call<'_> {
    /// How many arguments there are.
    pub fn count(&self) -> usize {
        self.values.len()
    }

    /// Fails unless there are so many arguments.
    pub fn expect(&self, count: RangeInclusive<usize>) -> Result<(), Failure> {
        if count.contains(&self.count()) {
            return Ok(());
        }
        let which = if self.count() < *count.start() { "few" } else { "many" };
        Err(Failure::improper(format!("there are too {which} arguments")))
    }

    pub(crate) fn description(&self) -> Description {
        self.basic.extensions.descriptions[self.basic.extensions.current]
    }

    /// Fails unless there are as many arguments as the command's row states.
    pub(crate) fn expect_stated_count(&self) -> Result<(), Failure> {
        self.expect(self.description().arity())
    }

    fn value(&self, index: usize) -> Result<&Value, Failure> {
        self.values.get(index).ok_or_else(|| Failure::improper("there are too few arguments"))
    }

    /// A number.
    pub fn number(&self, index: usize) -> Result<f64, Failure> {
        match *self.value(index)? {
            Value::Number(value) => Ok(value),
            Value::Place(place) if place.of_type != Type::String => Ok(self.basic.memory.slots[place.slot]),
            _ => Err(mismatch(index, "a number")),
        }
    }

    /// A number, rounded to an integer.
    pub fn integer(&self, index: usize) -> Result<i16, Failure> {
        integer(self.number(index)?).map_err(|error| Failure::improper(failure(error).cause))
    }

    /// A string, in the CPC's character set.
    pub(crate) fn bytes(&self, index: usize) -> Result<Vec<u8>, Failure> {
        match self.value(index)? {
            Value::Bytes(bytes, _) => Ok(bytes.clone()),
            Value::Place(place) if place.of_type == Type::String => Ok(self.bytes_in(place.slot)),
            _ => Err(mismatch(index, "a string")),
        }
    }

    /// Replaces the first characters of a string where they lie, as machine code does. So it needs no `@`.
    pub(crate) fn overwrite_bytes(&mut self, index: usize, bytes: &[u8]) -> Result<(), Failure> {
        let (start, length) = match *self.value(index)? {
            Value::Bytes(ref old, address) => (address, old.len()),
            Value::Place(place) if place.of_type == Type::String => {
                let text = Text::from_slot(self.basic.memory.slots[place.slot]);
                (text.address, text.length.into())
            }
            _ => return Err(mismatch(index, "a string")),
        };
        for (offset, &byte) in (0..).zip(bytes.iter().take(length)) {
            self.basic.poke(start.wrapping_add(offset), byte);
        }
        Ok(())
    }

    /// A string.
    pub fn text(&self, index: usize) -> Result<String, Failure> {
        Ok(self.bytes(index)?.into_iter().map(charset::to_unicode).collect())
    }

    fn bytes_in(&self, slot: Slot) -> Vec<u8> {
        self.basic.bytes(Text::from_slot(self.basic.memory.slots[slot]))
    }

    /// The slots of `count` variables from the one that an argument names, and their type.
    fn places(&self, index: usize, count: usize, strings: bool) -> Result<(Range<Slot>, Type), Failure> {
        let place = match *self.value(index)? {
            Value::Place(place) if (place.of_type == Type::String) == strings => place,
            _ => {
                return Err(mismatch(
                    index,
                    if strings { "@ and a string variable" } else { "@ and a numeric variable" },
                ));
            }
        };
        let room =
            self.basic.memory.arrays.holding(place.slot).map_or(1, |array| array.elements.end - place.slot);
        if count > room.into() {
            let cause = format!("argument {} needs {count} elements, and has {room}", index + 1);
            return Err(Failure::improper(cause));
        }
        Ok((place.slot..place.slot + count as Slot, place.of_type))
    }

    /// Reads `count` numbers from an array. This also checks a result's variable before the work starts.
    pub fn numbers(&self, index: usize, count: usize) -> Result<Vec<f64>, Failure> {
        Ok(self.places(index, count, false)?.0.map(|slot| self.basic.memory.slots[slot]).collect())
    }

    /// Reads `count` strings from an array. This also checks a result's variable before the work starts.
    pub fn texts(&self, index: usize, count: usize) -> Result<Vec<String>, Failure> {
        let text = |slot| self.bytes_in(slot).into_iter().map(charset::to_unicode).collect();
        Ok(self.places(index, count, true)?.0.map(text).collect())
    }

    /// Sets a numeric variable, to the nearest value that it can hold.
    pub fn set_number(&mut self, index: usize, value: f64) -> Result<(), Failure> {
        self.set_numbers(index, &[value])
    }

    /// Sets a run of elements: all of them, or none.
    pub fn set_numbers(&mut self, index: usize, values: &[f64]) -> Result<(), Failure> {
        let (slots, of_type) = self.places(index, values.len(), false)?;
        let fit = |&value| {
            let real = number::nearest_real(value)
                .ok_or(Failure::new(ErrorCode::Overflow, "a result is too large"))?;
            if of_type == Type::Integer { integer(real).map(f64::from).map_err(failure) } else { Ok(real) }
        };
        for (slot, value) in slots.zip(values.iter().map(fit).collect::<Result<Vec<f64>, Failure>>()?) {
            self.basic.memory.slots[slot] = value;
        }
        Ok(())
    }

    /// Sets a string variable. A character that the CPC lacks becomes a question mark.
    pub fn set_text(&mut self, index: usize, text: &str) -> Result<(), Failure> {
        self.set_texts(index, &[text])
    }

    /// Sets a run of elements.
    pub fn set_texts(&mut self, index: usize, texts: &[impl AsRef<str>]) -> Result<(), Failure> {
        for (slot, text) in self.places(index, texts.len(), true)?.0.zip(texts) {
            let bytes: Vec<u8> =
                text.as_ref().chars().map(|c| charset::from_unicode(c).unwrap_or(b'?')).collect();
            self.basic.memory.assign_bytes(slot, &bytes, &mut self.basic.machine.ram).map_err(failure)?;
        }
        Ok(())
    }

    /// The next number of RND, so that RANDOMIZE makes a command repeat itself.
    pub fn random(&mut self) -> f64 {
        self.basic.random.next()
    }

    /// Counts the command's work as machine time, so that a time limit applies to it.
    pub fn charge(&mut self, cost: Micros) {
        self.basic.machine.clock.charge(cost);
    }
}
