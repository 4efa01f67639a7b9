//! Variables and arrays, as a debugger shows them.

use std::fmt;

use locobas_machine::charset;

use crate::Interpreter;
use crate::memory::{Identity, Slot, Text, shown};
use crate::syntax::token::Type;

/// What a variable holds. It displays as PRINT shows a number, or as a string in quotes.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// An integer or a real.
    Number(f64),
    /// A string, in the CPC's characters.
    Text(Vec<u8>),
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => formatter.pad(&shown(*number)),
            Self::Text(codes) => {
                let text: String = codes.iter().copied().map(charset::to_unicode).collect();
                formatter.pad(&format!("\"{text}\""))
            }
        }
    }
}

/// A simple variable or an array.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Variable {
    /// The name in small letters, with `%` after an integer's and `$` after a string's.
    pub name: String,
    /// How many elements an array has in each dimension. A simple variable has no dimensions.
    pub sizes: Vec<u16>,
    /// The one value, or the elements with the first subscript changing fastest.
    pub values: Vec<Value>,
}

impl Variable {
    /// How a program refers to one of the [`values`](Self::values), such as `board(2,1)`.
    pub fn name_of(&self, index: usize) -> String {
        element_name(&self.name, &self.sizes, index)
    }
}

/// A value that has been put in a variable or an element. It displays as `name = value`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assignment {
    /// The name as [`Variable::name_of`] gives it.
    pub name: String,
    /// What it holds now.
    pub value: Value,
}

impl fmt::Display for Assignment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} = {}", self.name, self.value)
    }
}

fn element_name(name: impl fmt::Display, sizes: &[u16], mut index: usize) -> String {
    let subscript = |&size: &u16| {
        let subscript = index % usize::from(size);
        index /= usize::from(size);
        subscript.to_string()
    };
    let subscripts: Vec<_> = sizes.iter().map(subscript).collect();
    if subscripts.is_empty() { name.to_string() } else { format!("{name}({})", subscripts.join(",")) }
}

impl Interpreter {
    /// The simple variables and then the arrays whose names are `wanted`, oldest first.
    pub fn variables(&self, wanted: impl Fn(&str) -> bool) -> Vec<Variable> {
        let assigned = self.inspector.before_compiling.map_or(usize::MAX, |tally| tally.variables);
        let simple = self.memory.variables.all().take(assigned).map(|(name, at)| (name, &[][..], at..at + 1));
        let arrays = self.memory.arrays.all().iter();
        let all = simple.chain(arrays.map(|it| (&it.identity, &it.sizes[..], it.elements.clone())));
        all.filter_map(|(identity, sizes, slots)| {
            let name = Some(identity.to_string()).filter(|name| wanted(name))?;
            let values = slots.map(|slot| self.value(identity, slot)).collect();
            Some(Variable { name, sizes: sizes.to_vec(), values })
        })
        .collect()
    }

    /// At an [`arrival`](Self::arrival) or the end of a command: what the statement before has assigned, even if
    /// that changed nothing. A variable given to a `|COMMAND` with `@` counts, and a POKE does not.
    pub fn assignments(&self) -> Vec<Assignment> {
        self.inspector.assigned.iter().filter_map(|&slot| self.assignment(slot)).collect()
    }

    pub(super) fn assignment(&self, slot: Slot) -> Option<Assignment> {
        let (identity, name) = match self.memory.arrays.holding(slot) {
            Some(array) => {
                let index = usize::from(slot - array.elements.start);
                (&array.identity, element_name(&array.identity, &array.sizes, index))
            }
            None => {
                let (identity, _) = self.memory.variables.all().find(|&(_, its)| its == slot)?;
                (identity, identity.to_string())
            }
        };
        Some(Assignment { name, value: self.value(identity, slot) })
    }

    fn value(&self, identity: &Identity, slot: Slot) -> Value {
        let cell = self.memory.slots[slot];
        match identity.of_type {
            Type::String => Value::Text(Text::from_slot(cell).bytes(&self.machine.ram).to_vec()),
            Type::Integer | Type::Real => Value::Number(cell),
        }
    }
}
