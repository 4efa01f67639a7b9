//! RENUM.

use std::collections::HashMap;
use std::fmt;

use super::{Program, lines};
use crate::error::ErrorCode;
use crate::syntax::token::Token;

/// The arguments of RENUM. The default numbers the whole program in tens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Renumbering {
    /// The first new number.
    pub new: u16,
    /// Lines below this number keep theirs.
    pub old: u16,
    /// The gap between new numbers.
    pub step: u16,
}

impl Default for Renumbering {
    fn default() -> Self {
        Self { new: 10, old: 0, step: 10 }
    }
}

/// A reference to a line that does not exist, which RENUM leaves as it is. It displays as the CPC's message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UndefinedLine {
    /// The number referred to.
    pub target: u16,
    /// The new number of the line that refers to it.
    pub line: u16,
}

impl fmt::Display for UndefinedLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Undefined line {} in {}", self.target, self.line)
    }
}

impl Program {
    /// Renumbers lines and every reference to them.
    ///
    /// # Errors
    /// `Improper argument`, with nothing changed, if lines would change order or a number would pass 65535.
    pub fn renumber(&mut self, plan: Renumbering) -> Result<Vec<UndefinedLine>, ErrorCode> {
        let numbers = self.new_numbers(plan).ok_or(ErrorCode::ImproperArgument)?;
        // Where a number is repeated, a jump finds the first line that has it.
        let mut renamed = HashMap::new();
        for (line, &number) in self.lines().zip(&numbers) {
            renamed.entry(line.number).or_insert(number);
        }
        let before = self.bytes.clone();
        let mut undefined = Vec::new();
        for (line, &number) in lines(&before).zip(&numbers) {
            self.write_before(line.tokens_start(), number);
            for (token, range) in line.located_tokens() {
                let Token::LineNumber(target) = token else { continue };
                match renamed.get(&target) {
                    Some(&new_target) => self.write_before(range.end, new_target),
                    None => undefined.push(UndefinedLine { target, line: number }),
                }
            }
        }
        Ok(undefined)
    }

    /// The number that each line is to have, if the plan can be carried out.
    fn new_numbers(&self, plan: Renumbering) -> Option<Vec<u16>> {
        let mut numbers: Vec<_> = self.lines().map(|line| line.number).collect();
        let kept = numbers.iter().take_while(|&&number| number < plan.old).count();
        if plan.new == 0 || plan.step == 0 || numbers[..kept].iter().any(|&number| number >= plan.new) {
            return None;
        }
        let mut fresh = (plan.new..=u16::MAX).step_by(plan.step.into());
        for number in &mut numbers[kept..] {
            *number = fresh.next()?;
        }
        Some(numbers)
    }

    fn write_before(&mut self, end: usize, number: u16) {
        self.bytes[end - 2..end].copy_from_slice(&number.to_le_bytes());
    }
}
