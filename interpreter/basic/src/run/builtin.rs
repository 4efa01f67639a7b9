//! Calls from compiled code to the built-in statements and functions.

use super::Flow;
use super::step::pointed_at;
use crate::basic_error::Fallible;
use crate::builtin::{Argument, Arguments, PureCall};
use crate::compile::{Callee, Operand};
use crate::memory::Place;
use crate::{Interpreter, functions, statements};

impl Interpreter {
    pub(super) fn call_builtin(&mut self, index: usize) -> Fallible<()> {
        if let Callee::Pure(keyword, out) = self.cache.calls[index].callee {
            self.memory.slots[out] = self.call_pure(index, functions::pure(keyword))?;
            return Ok(());
        }
        let mut arguments = std::mem::take(&mut self.arguments);
        self.gather(index, &mut arguments);
        let outcome = self.dispatch(index, &arguments);
        self.arguments = arguments;
        outcome
    }

    fn gather(&mut self, index: usize, Arguments(arguments): &mut Arguments) {
        let (operands, memory) = (&self.cache.calls[index].operands, &mut self.memory);
        arguments.clear();
        arguments.resize(operands.len(), Argument::Absent);
        // The last operand is taken first, since that is the order in which strings come off the stack.
        for (argument, operand) in arguments.iter_mut().zip(operands).rev() {
            *argument = match *operand {
                Operand::Absent => Argument::Absent,
                Operand::Number(slot) => Argument::Number(memory.slots[slot]),
                Operand::Text(text) => {
                    Argument::Text(memory.workspace(&mut self.machine.ram).take(text.slot))
                }
                Operand::Variable(place) => Argument::Place(place),
                Operand::Element(found) => {
                    Argument::Place(Place { slot: pointed_at(memory.slots[found.slot]), ..found })
                }
            };
        }
    }

    fn dispatch(&mut self, index: usize, arguments: &Arguments) -> Fallible<()> {
        let mut flow = Flow::Next;
        match self.cache.calls[index].callee {
            Callee::Statement(keyword, qualifier) => {
                flow = statements::statement(keyword, qualifier)(self, arguments)?;
            }
            Callee::Part(part) => flow = statements::part(part)(self, arguments)?,
            Callee::Number(keyword, out) => {
                self.memory.slots[out] = functions::number(keyword)(self, arguments)?
            }
            Callee::Address(out) => self.memory.slots[out] = functions::address(self, arguments)?,
            Callee::Text(keyword) => {
                let bytes = functions::text(keyword)(self, arguments)?;
                self.memory.push_bytes(&bytes, &mut self.machine.ram)?;
            }
            Callee::Declare(ref declaration) => self.declare(declaration.clone())?,
            Callee::Pure(..) => unreachable!("a pure function reads its own operands"),
        }
        self.follow(flow);
        Ok(())
    }

    fn call_pure(&mut self, index: usize, function: functions::PureFunction) -> Fallible<f64> {
        let texts = self.memory.workspace(&mut self.machine.ram);
        let mut call = PureCall::new(texts, &self.cache.calls[index].operands, &mut self.random);
        call.cost = self.cache.style.counted.then_some(0);
        let outcome = function(&mut call);
        call.release();
        let PureCall { cost, warning, .. } = call;
        self.charge(cost.unwrap_or(0));
        if let Some(code) = warning {
            self.warn(code)?;
        }
        outcome
    }
}
