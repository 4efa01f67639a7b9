//! Calls from compiled code to the built-in statements and functions.

use super::step::pointed_at;
use crate::Interpreter;
use crate::builtin::{Argument, Arguments, Native, Operand};
use crate::fault::Fallible;
use crate::memory::Place;

impl Interpreter {
    pub(super) fn native(&mut self, index: usize) -> Fallible<()> {
        let mut arguments = std::mem::take(&mut self.arguments);
        self.gather(index, &mut arguments);
        let outcome = self.call_native(index, &arguments);
        self.arguments = arguments;
        outcome
    }

    fn gather(&mut self, index: usize, Arguments(arguments): &mut Arguments) {
        let (operands, memory) = (&self.cache.natives[index].operands, &mut self.memory);
        arguments.clear();
        arguments.resize(operands.len(), Argument::Absent);
        // Last first, which is the order in which strings come off the stack.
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

    fn call_native(&mut self, index: usize, arguments: &Arguments) -> Fallible<()> {
        match &self.cache.natives[index].action {
            &Native::Statement(action) => {
                let flow = action(self, arguments)?;
                self.follow(flow);
            }
            &Native::Number(function, out) => self.memory.slots[out] = function(self, arguments)?,
            &Native::Text(function) => {
                let bytes = function(self, arguments)?;
                self.memory.push_bytes(&bytes, &mut self.machine.ram)?;
            }
            Native::Declare(declaration) => self.declare(declaration.clone())?,
        }
        Ok(())
    }
}
