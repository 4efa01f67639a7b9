//! Jumps, branches and loops. Each of these ends its own code.

use super::stack::{FOR_INTEGER_BYTES, FOR_REAL_BYTES};
use super::value::mismatch;
use super::{Boundary, Compiler, Loop, Op, Site, Target};
use crate::basic_error::{BasicError, Fallible};
use crate::cost::{self, Meter, Walk};
use crate::error::ErrorCode;
use crate::syntax::keywords::Keyword;
use crate::syntax::parse::parse;
use crate::syntax::token::{Token, Type};
use crate::syntax::tree::{
    Command, Expression, ExpressionKind, Missing, Name, Parsed, Position, Statement, StatementKind,
};

pub(super) fn line_number(expression: &Expression) -> Parsed<u16> {
    match expression.kind {
        ExpressionKind::Line(number) => Ok(number),
        _ => Err(Missing { at: expression.at, wanted: "a line number" }),
    }
}

impl Compiler<'_> {
    /// Where execution goes to enter the line that `expression` names.
    pub(super) fn line(&mut self, expression: &Expression) -> Fallible<Position> {
        let code = self.context.memory.tokens(self.context.ram);
        self.context.links.find_line(line_number(expression)?, code).map_err(|error| error.at(expression.at))
    }

    /// The cost of finding a line by following the links from `start`.
    pub(super) fn line_search(&mut self, start: Position, line: Position) -> u32 {
        if !self.style().counted {
            return 0;
        }
        let code = self.context.memory.tokens(self.context.ram);
        cost::LINE_PASSED * self.context.links.lines_in(start..line, code) as u32
    }

    /// A jump searches for its line once: from where it stands if that is later, or else from the top.
    pub(super) fn linked_line(&mut self, expression: &Expression) -> Fallible<Position> {
        let (at, line) = (expression.at, self.line(expression)?);
        if self.style().counted && self.context.links.linked.insert(at) {
            let cost = self.line_search(if line > at { at } else { 0 }, line);
            self.charge_once(cost::LINK_LINE + cost);
        }
        Ok(line)
    }

    /// The first argument of a GOTO, GOSUB or WHILE, which is then an error of its own if absent.
    fn first_argument(&self, command: &Command, end: Position) -> Fallible<Expression> {
        match &command.arguments[..] {
            [argument, ..] if command.stream.is_none() && command.qualifier.is_none() => Ok(argument.clone()),
            [] if command.qualifier.is_none() => Ok(Expression { at: end, kind: ExpressionKind::Nothing }),
            _ => Err(Missing { at: self.site.at, wanted: "one thing after the keyword" }.into()),
        }
    }

    /// Fails if anything follows that argument.
    fn expect_no_more(&self, command: &Command, end: Position) -> Fallible<()> {
        match command.arguments.get(1).or(command.handler.as_ref()) {
            Some(extra) => Err(Missing { at: extra.at, wanted: "only one thing after the keyword" }.into()),
            None => self.expect_end(end),
        }
    }

    fn destination(&mut self, command: &Command, end: Position) -> Fallible<Position> {
        let line = self.linked_line(&self.first_argument(command, end)?)?;
        self.expect_no_more(command, end)?;
        Ok(line)
    }

    pub(super) fn goto(&mut self, command: &Command, end: Position) -> Fallible<()> {
        let line = self.destination(command, end)?;
        if self.tokens().token(self.site.start).0 == Token::Keyword(Keyword::Goto) {
            self.cost += cost::GOTO_KEYWORD;
        }
        self.go_on(line)
    }

    /// Where RETURN or NEXT goes back to, given the end of the GOSUB or the FOR.
    fn resume_target(&mut self, end: Position) -> Target {
        if let Some(statement) = self.tokens().statement_from(end) {
            self.context.cache.resume_points.insert(statement, end);
        }
        self.target(end)
    }

    pub(super) fn gosub(&mut self, command: &Command, end: Position) -> Fallible<()> {
        let line = self.destination(command, end)?;
        let back = self.resume_target(end);
        self.emit(Op::Gosub { target: self.target(line), back });
        Ok(())
    }

    pub(super) fn on(
        &mut self,
        selector: &Expression,
        gosub: bool,
        lines: &[Expression],
        end: Position,
    ) -> Fallible<()> {
        let selector = self.number(selector)?;
        let selector = self.narrow(selector, 0, 255)?.slot;
        let count = lines.iter().take_while(|line| line_number(line).is_ok()).count();
        self.cost += cost::ON;
        let listed = self.constant_slot(count as f64)?;
        self.meter(Meter::On { gosub }, selector, listed);
        let [selector] = self.without_narrowing([selector]);
        self.emit(Op::On { selector, count: count as u8 });
        let back = self.resume_target(self.tokens().end_of_statement(end).value);
        for line in &lines[..count] {
            match self.line(line).map(|position| self.target(position)) {
                Ok(target) => self.emit(if gosub { Op::Gosub { target, back } } else { Op::Jump(target) }),
                Err(error) => self.fail(error),
            }
        }
        lines.get(count).map(line_number).transpose()?;
        self.expect_end(end)?;
        self.go_on(end)
    }

    pub(super) fn conditional(
        &mut self,
        condition: &Expression,
        then: Parsed<()>,
        end: Position,
    ) -> Fallible<()> {
        let condition = self.condition(condition)?;
        then?;
        let otherwise = self.tokens().otherwise(end);
        let [taken, not_taken] = [end, otherwise.value].map(|start| self.branch_target(start));
        self.branch(&condition, taken, not_taken);
        if self.style().counted {
            self.emit(Op::Charge(cost::FALSE_CONDITION + self.walk(Walk::Branch, otherwise.passed)));
        }
        self.emit(Op::Jump(not_taken));
        Ok(())
    }

    /// Where to go for the statement that follows a THEN or an ELSE.
    fn branch_target(&mut self, start: Position) -> Target {
        if self.tokens().ends_statement(start) {
            return self.target(start);
        }
        let owner = self.context.links.owner(self.site.start);
        self.context.links.owners.insert(start, owner);
        if !self.style().counted
            && let Statement { kind: Ok(StatementKind::Command(command)), end, .. } =
                parse(self.tokens().0, start)
            && command.keyword == Keyword::Goto
            && let Ok(line) = self.destination(&command, end)
        {
            return self.target(line);
        }
        self.target(start)
    }

    pub(super) fn for_loop(
        &mut self,
        name: &Name,
        values: [Option<&Expression>; 3],
        statement: &Statement,
    ) -> Fallible<()> {
        let counter = self.create_variable(name)?;
        let key = self.matching_next(name, statement.at)?;
        let (bytes, op, setting_up): (_, fn(Loop) -> Op, _) = match counter.of_type {
            Type::Integer => (FOR_INTEGER_BYTES, Op::ForInteger, cost::FOR_INTEGER),
            Type::Real => (FOR_REAL_BYTES, Op::ForReal, cost::FOR_REAL),
            Type::String => return Err(mismatch("a loop is counted by a number")),
        };
        self.cost += setting_up + values[2].map_or(0, |_| cost::FOR_STEP);
        // An open frame for this NEXT is dropped first, so the new one may need no more room.
        if !self.context.frames.is_open(key) {
            self.borrow(bytes);
        }
        let mut slots = [0; 3];
        for (slot, value) in slots.iter_mut().zip(values) {
            let number = match value {
                Some(value) => self.number(value)?,
                None => self.constant(1.0, false)?,
            };
            *slot = self.convert(number, counter.of_type)?.slot;
        }
        self.expect_end(statement.end)?;
        let [start, limit, step] = slots;
        self.site.at = statement.at;
        self.emit(op(Loop { counter: counter.slot, start, limit, step, key }));
        self.resume_target(statement.end);
        self.go_on(statement.end)
    }

    fn matching_next(&mut self, counter: &Name, at: Position) -> Fallible<Position> {
        let mut counters = Vec::new();
        let found = self.tokens().matching_next(at, &mut counters);
        // The search makes every variable that it meets after a NEXT.
        for passed in counters.iter().filter(|passed| passed.subscripts.is_none()) {
            let identity = self.identity(&passed.name)?;
            self.context.links.bindings.insert(passed.name.at, identity.of_type);
            self.make_variable(&identity)?;
        }
        self.cost += self.walk(Walk::ToNext, found.passed);
        let next = found.value.ok_or_else(|| BasicError::from(ErrorCode::NextMissing).at(at))?;
        if let Some(named) = next.counter {
            let (ours, theirs) = (self.identity(counter)?, self.identity(&named.name)?);
            self.cost += cost::name(theirs.letters.len());
            if self.style().counted && self.context.links.linked.insert(next.key) {
                self.charge_once(cost::search(theirs.letters.len(), 0));
            }
            if ours != theirs || named.subscripts.is_some() {
                let hint = format!("by its place in the listing, this NEXT closes FOR {ours}");
                return Err(BasicError::new(ErrorCode::UnexpectedNext, hint).at(next.key));
            }
        } else if !self.tokens().ends_statement(next.key) {
            return Err(Missing { at: next.key, wanted: "a variable" }.into());
        }
        Ok(next.key)
    }

    pub(super) fn next(&mut self, statement: &Statement) -> Fallible<()> {
        for next in self.tokens().next_items(statement.at) {
            self.emit(Op::Next(next.key));
        }
        self.expect_end(statement.end)?;
        self.go_on(statement.end)
    }

    pub(super) fn while_loop(&mut self, command: &Command, statement: &Statement) -> Fallible<()> {
        let found = self.tokens().matching_wend(statement.at);
        self.cost += self.walk(Walk::ToWend, found.passed);
        let key = found.value.ok_or(ErrorCode::WendMissing)?;
        self.emit(Op::While { key, start: statement.at });
        self.loop_test(command, statement.end, key)
    }

    /// WEND has its own copy of the condition, so that a pass takes one jump.
    pub(super) fn wend(&mut self, key: Position) -> Fallible<()> {
        let start = self.context.frames.while_start(key).ok_or(ErrorCode::UnexpectedWend)?;
        self.emit(Op::Wend(key));
        let opening = parse(self.tokens().0, start);
        match opening.kind? {
            StatementKind::Command(command) => self.loop_test(&command, opening.end, key),
            _ => Err(ErrorCode::UnexpectedWend.into()),
        }
    }

    pub(super) fn loop_test(&mut self, command: &Command, body: Position, after: Position) -> Fallible<()> {
        let condition = self.condition(&self.first_argument(command, body)?)?;
        // Stray text after the condition is an error only when the body is entered.
        let (ending, site) = (self.expect_no_more(command, body), self.site);
        let leave = Target::op(self.context.cache.ops.len() + condition.branches());
        let error = Target::op(leave.index() + 2);
        self.branch(&condition, if ending.is_ok() { self.target(body) } else { error }, leave);
        self.emit(Op::LeaveLoop);
        self.go_on(after)?;
        self.site = Site { boundary: Boundary::None, ..site };
        ending
    }
}
