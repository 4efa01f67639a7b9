//! Statements about variables, other than assignment: DIM, ERASE, DEFINT, DEF FN and `MID$=`.

use crate::Interpreter;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::compile::Declaration;
use crate::cost;
use crate::memory::{Text, within};
use crate::run::Flow;

impl Interpreter {
    pub(crate) fn declare(&mut self, declaration: Declaration) -> Fallible<()> {
        let changed = match declaration {
            Declaration::Function(identity, position) => {
                let before = self.memory.define_function(&identity, position, &mut self.machine.ram)?;
                if before.is_none() {
                    self.charge(cost::create_variable(self.memory.arrays.bytes()));
                }
                before.is_some_and(|before| before != position)
            }
            Declaration::DefaultType(letters, of_type) => {
                self.memory.variables.set_default_type(letters, of_type)
            }
            Declaration::Unbind => {
                self.charge_for_unbinding();
                self.links.bindings.clear();
                true
            }
        };
        if changed {
            self.invalidate_code();
        }
        Ok(())
    }
}

/// One array of a DIM: its id, and then its bounds.
pub(crate) fn dim(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let size = |index| Ok(within(arguments.number(index), 0, i16::MAX)?.cast_unsigned() + 1);
    let sizes = (1..arguments.0.len()).map(size).collect::<Fallible<_>>()?;
    let bytes = basic.memory.dimension(arguments.word(0), sizes, &mut basic.machine.ram)?;
    basic.charge(cost::create_array(bytes));
    Ok(Flow::Next)
}

pub(crate) fn erase(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let moved = basic.memory.erase(arguments.word(0))?;
    basic.charge(cost::COPY * u32::from(moved));
    Ok(Flow::Next)
}

/// `MID$=` first gives its variable a string that is not in the program.
pub(crate) fn own_text(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.memory.move_to_heap(arguments.place(0).slot, &mut basic.machine.ram)?;
    Ok(Flow::Next)
}

/// `MID$=` copies a byte at a time, so a string put into itself repeats its start.
pub(crate) fn overwrite(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let (slot, last) = (arguments.place(0).slot, arguments.0.len() - 1);
    let replacement = arguments.text(last);
    let count = arguments.optional_byte(2).unwrap_or(u8::MAX).min(replacement.length);
    let part = Text::from_slot(basic.memory.slots[slot]).part(arguments.byte(1) - 1, count);
    let ram = &mut basic.machine.ram;
    for offset in 0..part.length.into() {
        ram[part.address.wrapping_add(offset)] = ram[replacement.address.wrapping_add(offset)];
    }
    Ok(Flow::Next)
}
