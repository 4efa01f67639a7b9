//! Line numbers: renumbering a text in place, and numbering a new line.

use std::collections::BTreeMap;

use locobas_basic::Renumbering;
use locobas_basic::analysis::{LexemeKind, SourceLine};

use super::{Document, Edit, line_number};

impl Document {
    /// Changes the line numbers and every reference to them, as RENUM does, and nothing else in the text.
    ///
    /// The error says why it cannot be done.
    pub fn renumber(&self, plan: Renumbering) -> Result<Vec<Edit>, String> {
        if !self.lexemes().any(|lexeme| matches!(lexeme.kind, LexemeKind::Label(_))) {
            return self.add_numbers(plan);
        }
        let (kept, changed): (Vec<u16>, Vec<u16>) =
            self.source.numbers().partition(|&number| number < plan.old);
        if kept.last().is_some_and(|&last| last >= plan.new) {
            return Err("the new numbers would come before lines that keep theirs".into());
        }
        let renamed: BTreeMap<u16, u16> =
            changed.iter().copied().zip(fresh_numbers(plan, changed.len())?).collect();
        let mut edits = Vec::new();
        for (lexeme, old) in self.lexemes().filter_map(|lexeme| Some((lexeme, line_number(lexeme)?))) {
            match renamed.get(&old) {
                Some(&new) if new != old => edits.push(Edit::new(lexeme.range.clone(), new.to_string())),
                None if self.source.line(old).is_none() && renamed.values().any(|&new| new == old) => {
                    return Err(format!(
                        "the program refers to a line {old} that is missing; mend that first, since another line would get its number"
                    ));
                }
                _ => {}
            }
        }
        Ok(edits)
    }

    /// Numbers a text that has no numbers at all.
    fn add_numbers(&self, plan: Renumbering) -> Result<Vec<Edit>, String> {
        let starts: Vec<_> = self.source.lines().iter().map(|line| line.range.start).collect();
        let numbers = fresh_numbers(plan, starts.len())?;
        Ok(starts
            .into_iter()
            .zip(numbers)
            .map(|(start, number)| Edit::new(start..start, format!("{number} ")))
            .collect())
    }

    /// The number for a new line under the one at or before `offset`, if there is room for one.
    pub fn next_line_number(&self, offset: usize) -> Option<u16> {
        let above = self.source.lines().iter().take_while(|line| line.range.start <= offset);
        let label = |line: &SourceLine| match line.lexemes.first()?.kind {
            LexemeKind::Label(number) => Some(number),
            _ => None,
        };
        match above.filter_map(label).last() {
            Some(number) => self.source.number_after(number),
            // A text that has lines but no numbers is left that way.
            None if self.source.lines().iter().all(|line| label(line).is_none())
                && !self.source.lines().is_empty() =>
            {
                None
            }
            None => self.source.number_after(0),
        }
    }
}

fn fresh_numbers(plan: Renumbering, count: usize) -> Result<Vec<u16>, String> {
    if plan.new == 0 || plan.step == 0 {
        return Err("the first number and the step must be at least 1".into());
    }
    let numbers: Vec<_> = (plan.new..=u16::MAX).step_by(plan.step.into()).take(count).collect();
    if numbers.len() < count {
        Err("the numbers would pass 65535; use a smaller step".into())
    } else {
        Ok(numbers)
    }
}
