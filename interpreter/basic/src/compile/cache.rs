//! The compiled code. It is only a cache of the program's text, and may be dropped between statements.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::call::BuiltinCall;
use super::op::{Op, Target};
use super::user_function::UserFunction;
use crate::basic_error::{BasicError, Fallible};
use crate::error::ErrorCode;
use crate::memory::{SCRATCH, Slot};
use crate::program::{executed_lines, lines};
use crate::syntax::scan::{PROGRAM_START, Tokens};
use crate::syntax::token::Type;
use crate::syntax::tree::Position;

/// More scratch slots than any statement needs, with the functions that it is likely to call.
const SPARE_SLOTS: Slot = 8192;

/// What the code has to keep track of. Each costs speed, so each is compiled in only when needed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Style {
    /// Every statement is there, and charges the clock.
    pub(crate) counted: bool,
    /// TRON is on.
    pub(crate) traced: bool,
    /// The control stack is so full that what an expression borrows from it may matter.
    pub(crate) deep: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Boundary {
    /// The instruction is in the middle of a statement.
    None,
    /// Execution could start afresh from the text here.
    Resumable,
    /// A statement starts here, so execution could start afresh and events may interrupt.
    Statement,
}

/// Where an instruction comes from.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Site {
    /// The start of its statement.
    pub(crate) start: Position,
    /// The token to blame for an error.
    pub(crate) at: Position,
    pub(crate) boundary: Boundary,
}

/// What a CPC would have looked up and remembered so far. It outlasts the code, until the text changes.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct LinkState {
    /// A CPC binds each mention of a name when it first finds it, so a later DEFINT leaves that alone.
    pub(crate) bindings: BTreeMap<Position, Type>,
    /// For the statement after a THEN or an ELSE: the IF that it counts as part of.
    pub(crate) owners: BTreeMap<Position, Position>,
    /// The line numbers in jumps, and the names in NEXTs, that a CPC would have looked up by now.
    pub(super) linked: BTreeSet<Position>,
    /// The mentions of variables that did not exist when they were compiled, each with the cost of the search. This
    /// goes when the code is dropped. It is here so that the code that a saved state compiles again costs the same.
    pub(crate) unset: BTreeMap<Position, u32>,
    /// The header and number of each line, and the highest number so far, once they have been asked for.
    #[serde(skip)]
    lines: Option<Vec<(Position, u16, u16)>>,
    /// The header and number of each line that can run, which includes any that a false length hides from GOTO.
    executed_lines: Option<Vec<(Position, u16)>>,
}

impl LinkState {
    fn lines(&mut self, code: Tokens<'_>) -> &[(Position, u16, u16)] {
        self.lines.get_or_insert_with(|| {
            let program = lines(&code.0[PROGRAM_START.into()..]);
            let entries = program.scan(0, |highest, line| {
                *highest = line.number.max(*highest);
                Some((PROGRAM_START + line.start as Position, line.number, *highest))
            });
            entries.collect()
        })
    }

    /// The number of the line that holds `position`, unless the direct command does.
    pub(crate) fn line_at(&mut self, position: Position, code: Tokens<'_>) -> Option<u16> {
        self.header_at(position, code).map(|(_, number)| number)
    }

    /// The position of the header of the line that holds `position`, and the line's number.
    pub(crate) fn header_at(&mut self, position: Position, code: Tokens<'_>) -> Option<(Position, u16)> {
        let lines = self.executed_lines.get_or_insert_with(|| {
            let program = executed_lines(&code.0[PROGRAM_START.into()..]);
            program.map(|line| (PROGRAM_START + line.start as Position, line.number)).collect()
        });
        lines[..lines.partition_point(|&(start, _)| start <= position)].last().copied()
    }

    /// Where execution goes to enter a line: the zero before its header.
    pub(crate) fn find_line(&mut self, wanted: u16, code: Tokens<'_>) -> Fallible<Position> {
        let lines = self.lines(code);
        match lines.get(lines.partition_point(|&(.., highest)| highest < wanted)) {
            Some(&(start, number, _)) if number == wanted => Ok(start - 1),
            _ => Err(BasicError::new(ErrorCode::LineDoesNotExist, format!("there is no line {wanted}"))),
        }
    }

    /// How many lines start in a span of the text.
    pub(super) fn lines_in(&mut self, span: Range<Position>, code: Tokens<'_>) -> usize {
        let lines = self.lines(code);
        let before = |position| lines.partition_point(|&(start, ..)| start < position);
        before(span.end).saturating_sub(before(span.start))
    }

    /// The statement that RESUME and CONT go back to after an error in the one at `start`.
    pub(crate) fn owner(&self, start: Position) -> Position {
        self.owners.get(&start).copied().unwrap_or(start)
    }

    /// Drops the index of lines, which a POKE may have changed, and keeps the names' bindings.
    pub(crate) fn forget_lines(&mut self) {
        (self.lines, self.executed_lines) = (None, None);
    }
}

#[derive(Clone, Default)]
pub(crate) struct Cache {
    pub(crate) ops: Vec<Op>,
    /// The site of each instruction.
    pub(crate) sites: Vec<Site>,
    pub(crate) calls: Vec<BuiltinCall>,
    pub(crate) errors: Vec<BasicError>,
    pub(crate) style: Style,
    /// The code no longer matches the program, and is to be dropped at the end of this statement.
    pub(crate) stale: bool,
    /// The functions of DEF FN, keyed by the position of the name in the DEF.
    pub(super) functions: BTreeMap<Position, UserFunction>,
    /// For the statement after each FOR and GOSUB, where that FOR or GOSUB ends.
    pub(super) resume_points: BTreeMap<Position, Position>,
    entries: BTreeMap<Position, Target>,
    /// The instructions that lead to each place that has no code yet.
    waiting: BTreeMap<Position, Vec<usize>>,
    slots_used: Slot,
}

impl Cache {
    pub(crate) fn new(style: Style) -> Self {
        Self { style, ..Self::default() }
    }

    pub(crate) fn is_nearly_full(&self) -> bool {
        SCRATCH.len() - usize::from(self.slots_used) < SPARE_SLOTS.into()
    }

    /// The code for `position` if there is any, and otherwise the text itself.
    pub(crate) fn target(&self, position: Position) -> Target {
        self.entries.get(&position).copied().unwrap_or(Target::text(position))
    }

    /// The place in the text that a target between statements stands for.
    pub(crate) fn position(&self, target: Target) -> Position {
        target.position().unwrap_or_else(|| self.sites[target.index()].start)
    }

    /// The place in the text that the frame of a FOR or a GOSUB goes back to.
    ///
    /// Uncounted code goes straight to the next statement. The end of a line may lie between, and the code that
    /// replaces it must pass that end for TRON to show the new line.
    pub(crate) fn resume_position(&self, target: Target) -> Position {
        let position = self.position(target);
        self.resume_points.get(&position).copied().unwrap_or(position)
    }

    pub(super) fn new_slot(&mut self) -> Fallible<Slot> {
        let slot = SCRATCH.start + self.slots_used;
        if !SCRATCH.contains(&slot) {
            return Err(BasicError::new(
                ErrorCode::MemoryFull,
                "this statement calls too many long functions",
            ));
        }
        self.slots_used += 1;
        Ok(slot)
    }

    pub(super) fn push(&mut self, op: Op, site: Site) {
        let index = self.ops.len();
        op.map_targets(|target| {
            if let Some(position) = target.position() {
                self.waiting.entry(position).or_default().push(index);
            }
            target
        });
        self.ops.push(op);
        self.sites.push(site);
    }

    pub(super) fn pop(&mut self) -> Option<(Op, Site)> {
        self.ops.pop().zip(self.sites.pop())
    }

    /// Makes the next instruction the code for `position`, and points everything that waits for it there.
    pub(super) fn open(&mut self, position: Position) -> Target {
        let text = Target::text(position);
        self.fall_into(text);
        let entry = Target::op(self.ops.len());
        self.entries.insert(position, entry);
        for index in self.waiting.remove(&position).unwrap_or_default() {
            if let Some(op) = self.ops.get_mut(index) {
                *op = op.map_targets(|target| if target == text { entry } else { target });
            }
        }
        entry
    }

    /// Saves the last jump if it leads to what comes next, so code lies in the order that it first ran in.
    fn fall_into(&mut self, text: Target) {
        let Some(&Op::Jump(other)) = self.ops.last() else { return };
        if other == text {
            self.pop();
        } else if let [.., branch, _] = self.ops[..]
            && branch.as_branch().is_some_and(|(_, branch)| { branch.target } == text)
            && self.sites.last().is_some_and(|jump| jump.boundary == Boundary::None)
            && let Some(inverted) = branch.inverted(other)
            && let (_, Some((_, site))) = (self.pop(), self.pop())
        {
            self.push(inverted, site);
        }
    }
}
