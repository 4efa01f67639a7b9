//! Statements and functions from the keyword table: their arguments, checked in order, and then the call.

use super::control::line_number;
use super::signature::{self, Action, Builtin, Parameter, Returns, Signature, StreamUse};
use super::value::{Bounds, Number, Value};
use super::{BuiltinCall, Callee, Compiler, Op, Operand, Part, Unary};
use crate::basic_error::Fallible;
use crate::cost::{self, Meter};
use crate::memory::{STACK, Slot};
use crate::syntax::keywords::Keyword;
use crate::syntax::tree::{
    Bracketed, Command, Expression, ExpressionKind as Kind, Missing, Parsed, Position, Reference, Statement,
};

impl Compiler<'_> {
    pub(super) fn command(&mut self, command: &Command, statement: &Statement) -> Fallible<()> {
        let Statement { at, end, .. } = *statement;
        let Some(builtin) = signature::statement(command.keyword, command.qualifier) else {
            // In `CLS PRINT`, a CPC has cleared the screen before it finds that the colon is missing.
            if signature::statement(command.keyword, None).is_some_and(|first| first.acts_at_once()) {
                self.call(Callee::Statement(command.keyword, None), Vec::new());
            }
            return Err(Missing { at, wanted: "a statement that it knows" }.into());
        };
        let stream = command.stream.as_ref();
        match (builtin.stream, stream) {
            (StreamUse::Never, Some(stream)) => {
                return Err(Missing { at: stream.number.at, wanted: "no stream number" }.into());
            }
            (usage, _) => self.select(stream, usage)?,
        }
        let (given, extra) = builtin.signature.split(&command.arguments);
        let nothing = [Expression { at: end, kind: Kind::Nothing }];
        let given = if given.is_empty() && builtin.signature.required > 0 { &nothing } else { given };
        let mut operands = self.arguments(&builtin.signature, given, end)?;
        let surplus = match (&command.handler, builtin.handler) {
            (Some(line), true) if extra.is_none() => {
                operands.insert(0, self.linked_line(line).and_then(|position| self.operand(position))?);
                None
            }
            (_, true) => return Err(Missing { at: extra.unwrap_or(end), wanted: "GOSUB" }.into()),
            (handler, false) => extra.or(handler.as_ref().map(|line| line.at)),
        };
        let finish = surplus.map_or(Ok(()), |at| Err(Missing { at, wanted: "the end of the statement" }));
        if builtin.strict {
            finish?;
            self.expect_end(end)?;
        }
        self.site.at = at;
        self.call(Callee::Statement(command.keyword, command.qualifier), operands);
        self.deselect(stream)?;
        Ok(finish?)
    }

    pub(super) fn function(
        &mut self,
        keyword: Keyword,
        arguments: Option<&Bracketed<Expression>>,
        at: Position,
    ) -> Fallible<Value> {
        let builtin = signature::function(keyword).ok_or(Missing { at, wanted: "a value" })?;
        self.cost += keyword.cost();
        if let (Keyword::Max | Keyword::Min, Some(Bracketed { items, close: Ok(_) })) = (keyword, arguments)
            && let [only] = &items[..]
        {
            // MAX and MIN return a lone argument unchecked, even if it is a string.
            return self.expression(only);
        }
        let outer = std::mem::take(&mut self.real_argument);
        let operands = match arguments {
            Some(list) => self.bracketed_arguments(&builtin.signature, &list.items, list.close)?,
            None => Vec::new(),
        };
        self.site.at = at;
        let mut real = std::mem::replace(&mut self.real_argument, outer);
        if real {
            self.meter_function(keyword, &operands)?;
        }
        if matches!(keyword, Keyword::Max | Keyword::Min) {
            self.cost += cost::CANDIDATE * (operands.len() as u32 - 1);
        }
        // Rounding to a whole number gives an integer.
        real &= keyword != Keyword::Round || arguments.is_some_and(|list| list.items.len() > 1);
        let value = self.function_value(keyword, &builtin, operands, real)?;
        if let Value::Text(text) = value {
            self.meter(Meter::NewText(Some(keyword)), text.slot, text.slot);
        }
        Ok(value)
    }

    fn meter_function(&mut self, keyword: Keyword, operands: &[Operand]) -> Fallible<()> {
        let (a, b) = match *operands {
            _ if !self.style().counted => return Ok(()),
            [Operand::Number(a), _, .., Operand::Number(b)] => (a, b),
            [Operand::Number(a), ..] => (a, self.constant_slot(0.0)?),
            _ => return Ok(()),
        };
        self.meter(Meter::RealFunction(keyword), a, b);
        Ok(())
    }

    pub(super) fn bracketed_arguments(
        &mut self,
        signature: &Signature,
        items: &[Expression],
        close: Parsed<Position>,
    ) -> Fallible<Vec<Operand>> {
        let (given, extra) = signature.split(items);
        let closed = extra.map_or(close, |at| Err(Missing { at, wanted: "a closing bracket" }));
        if let (Err(missing), [only]) = (closed, given)
            && signature.takes_one_value()
        {
            self.expression(only)?;
            return Err(missing.into());
        }
        let operands = self.arguments(signature, given, close.unwrap_or_else(|missing| missing.at))?;
        closed?;
        Ok(operands)
    }

    /// `end` is what follows the last of them.
    fn arguments(
        &mut self,
        signature: &Signature,
        given: &[Expression],
        end: Position,
    ) -> Fallible<Vec<Operand>> {
        let mut operands = Vec::new();
        for (index, argument) in given.iter().enumerate() {
            if argument.kind == Kind::Gap && signature.may_leave_out(index) {
                operands.push(Operand::Absent);
            } else if let Some((_, keyword, qualifier)) =
                signature.early.filter(|&(early, ..)| early == index && index + 1 < given.len())
            {
                let operand = self.argument(signature.parameter(index), argument)?;
                self.call(Callee::Statement(keyword, qualifier), operand);
                operands.push(Operand::Absent);
            } else {
                operands.extend(self.argument(signature.parameter(index), argument)?);
            }
        }
        if given.len() < signature.required {
            return Err(Missing { at: end, wanted: "a comma and another argument" }.into());
        }
        Ok(operands)
    }

    /// Most arguments are one operand. A range of lines is two, and so is `=n`.
    pub(super) fn argument(&mut self, parameter: Parameter, argument: &Expression) -> Fallible<Vec<Operand>> {
        let needs = |wanted| Missing { at: argument.at, wanted };
        self.cost += cost::ARGUMENT;
        let operand = match (parameter, &argument.kind) {
            (Parameter::Line, _) | (Parameter::LineOrText, Kind::Line(_)) => {
                let line = self.line(argument)?;
                self.cost += self.line_search(0, line);
                self.operand(line)?
            }
            (Parameter::LineNumber, _) => self.operand(line_number(argument)?)?,
            (Parameter::Lines, &Kind::Lines(first, last)) => {
                return Ok(vec![self.operand(first)?, self.operand(last)?]);
            }
            (Parameter::Lines, _) => return Err(needs("DELETE").into()),
            (Parameter::Letter, Kind::Reference(Reference { name, subscripts: None }))
                if name.letters.len() == 1 && name.suffix.is_none() =>
            {
                self.operand(name.letters.as_bytes()[0].into())?
            }
            (Parameter::Letter, _) => return Err(needs("a letter").into()),
            (Parameter::Stream(last), Kind::Stream(number)) => {
                return self.argument(Parameter::Integer(0, last), number);
            }
            (Parameter::Stream(_), _) => return Err(needs("# and a stream").into()),
            (Parameter::Section, Kind::Absolute(value)) => {
                return Ok([vec![Operand::Absent], self.argument(Parameter::Number, value)?].concat());
            }
            (Parameter::Text | Parameter::LineOrText, _) => Operand::Text(self.text(argument)?),
            (Parameter::Typed, _) => {
                let number = self.number(argument)?;
                self.real_argument = number.real;
                return Ok(vec![Operand::Number(number.slot), self.operand(number.real.into())?]);
            }
            (Parameter::Any | Parameter::Printed, _) => match self.expression(argument)? {
                Value::Text(text) => {
                    self.cost += cost::TEXT_ARGUMENT;
                    Operand::Text(text)
                }
                Value::Number(number) => Operand::Number(self.numeric_argument(parameter, number)?.slot),
            },
            _ => {
                let number = self.number(argument)?;
                Operand::Number(self.numeric_argument(parameter, number)?.slot)
            }
        };
        Ok(vec![operand])
    }

    fn numeric_argument(&mut self, parameter: Parameter, number: Number) -> Fallible<Number> {
        match parameter {
            Parameter::Integer(low, high) => {
                self.cost += cost::INTEGER_ARGUMENT;
                self.narrow(number, low, high)
            }
            Parameter::Address => {
                self.cost += cost::INTEGER_ARGUMENT;
                self.charge_to_integer(number);
                if number.within(Bounds(0.0, u16::MAX.into())) {
                    return Ok(number);
                }
                self.result(false, None, |out| Op::ToAddress(Unary { out, a: number.slot }))
            }
            Parameter::Real => {
                self.real_argument = true;
                self.charge_to_real(number);
                Ok(number)
            }
            Parameter::Digits | Parameter::Printed => {
                self.cost += if parameter == Parameter::Printed { cost::PRINT_NUMBER } else { 0 };
                self.charge_to_digits(number);
                Ok(number)
            }
            Parameter::Number => {
                self.real_argument |= number.real;
                Ok(number)
            }
            _ => {
                self.cost += cost::INTEGER_ARGUMENT;
                self.charge_to_integer(number);
                Ok(number)
            }
        }
    }

    /// A number that the compiler knows, as an argument.
    pub(super) fn operand(&mut self, value: u16) -> Fallible<Operand> {
        Ok(Operand::Number(self.constant_slot(value.into())?))
    }

    fn function_value(
        &mut self,
        keyword: Keyword,
        builtin: &Builtin,
        operands: Vec<Operand>,
        real_argument: bool,
    ) -> Fallible<Value> {
        let (real, bounds) = match builtin.returns {
            Returns::Real => (true, None),
            Returns::Integer(low, high) => (false, Some(Bounds::of(low, high))),
            Returns::Whole => (false, None),
            Returns::AsArgument => (real_argument, None),
        };
        Ok(match builtin.action {
            Action::Statement => return Err(Missing { at: self.site.at, wanted: "a value" }.into()),
            Action::Number => Value::Number(self.call_for_number(
                |out| Callee::Number(keyword, out),
                operands,
                real,
                bounds,
            )?),
            Action::Pure => Value::Number(self.call_for_number(
                |out| Callee::Pure(keyword, out),
                operands,
                real,
                bounds,
            )?),
            Action::Text => {
                self.call(Callee::Text(keyword), operands);
                Value::Text(self.hold_text(STACK, true)?)
            }
            Action::NumberOp(op) => {
                let a = self.slots(&operands)?[0];
                Value::Number(self.result(real, bounds, |out| op(Unary { out, a }))?)
            }
            Action::TextOp(op) => {
                let slots = self.slots(&operands)?;
                let slots = self.without_narrowing(slots);
                Value::Text(self.text_result(op(slots))?)
            }
        })
    }

    /// Instructions that take a byte check its range themselves, so the last need not be narrowed first.
    pub(super) fn without_narrowing<const N: usize>(&mut self, slots: [Slot; N]) -> [Slot; N] {
        match self.last_op().copied() {
            Some(Op::Narrow(Unary { out, a }, 0 | 1, 255))
                if !self.style().counted && slots.contains(&out) =>
            {
                self.retract();
                slots.map(|slot| if slot == out { a } else { slot })
            }
            _ => slots,
        }
    }

    /// The slots of up to three operands. One that is left out is 255, which suits the count of MID$.
    fn slots(&mut self, operands: &[Operand]) -> Fallible<[Slot; 3]> {
        let mut slots = [self.constant_slot(255.0)?; 3];
        for (slot, operand) in slots.iter_mut().zip(operands) {
            match *operand {
                Operand::Number(number) => *slot = number,
                Operand::Text(text) => *slot = self.use_text(text),
                _ => {}
            }
        }
        Ok(slots)
    }

    pub(super) fn call(&mut self, callee: Callee, operands: Vec<Operand>) {
        for operand in &operands {
            if let Operand::Text(text) = *operand {
                self.use_text(text);
            }
        }
        self.emit(Op::Builtin(self.context.cache.calls.len() as u32));
        self.context.cache.calls.push(BuiltinCall { callee, operands });
    }

    pub(super) fn call_part(&mut self, part: Part, operands: Vec<Operand>) {
        self.call(Callee::Part(part), operands);
    }

    pub(super) fn call_for_number(
        &mut self,
        callee: impl FnOnce(Slot) -> Callee,
        operands: Vec<Operand>,
        real: bool,
        bounds: Option<Bounds>,
    ) -> Fallible<Number> {
        let slot = self.context.cache.new_slot()?;
        self.call(callee(slot), operands);
        Ok(Number { slot, real, bounds, temporary: true })
    }
}
