//! Sends each kind of statement to its compiler, and holds those for the declarations.

use locobas_machine::firmware::has_rsx;

use super::signature::{BYTE, COUNT, MOST_ARGUMENTS, Parameter, Signature};
use super::{Callee, Compiler, Declaration, Op, Operand, Part};
use crate::basic_error::{BasicError, Fallible};
use crate::cost::{self, Walk};
use crate::error::ErrorCode;
use crate::memory::Identity;
use crate::syntax::keywords::Keyword;
use crate::syntax::scan::PROGRAM_START;
use crate::syntax::token::Type;
use crate::syntax::tree::{
    Bracketed, Command, Expression, ExpressionKind, Missing, Name, Parsed, Position, Reference, Statement,
    StatementKind as Kind,
};
use crate::usage;

/// What follows the variable inside the brackets of `MID$(...)=`.
const OVERWRITE: Signature = Signature::new(&[COUNT, BYTE], 1);

impl Compiler<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) -> Fallible<()> {
        let Statement { at, end, .. } = *statement;
        self.site.at = at;
        self.cost += cost::STATEMENT;
        if self.style().counted {
            self.cost += Walk::spaces(self.tokens(), self.site.start..end);
        }
        match statement.kind.as_ref().map_err(|missing| *missing)? {
            Kind::Remark => {
                let end = self.tokens().end_of_line(at).value;
                self.cost += Walk::rest_of_line(self.tokens(), at..end);
                return self.go_on(end);
            }
            Kind::Data => return self.pass_over(at),
            Kind::Definition(definition) => {
                self.definition(&definition.name, at)?;
                return self.pass_over(at);
            }
            Kind::If(condition, then) => return self.conditional(condition, *then, end),
            Kind::For { counter, start, limit, step } => {
                return self.for_loop(counter, [Some(start), Some(limit), step.as_ref()], statement);
            }
            Kind::Next(_) => return self.next(statement),
            Kind::On { selector, gosub, lines } => return self.on(selector, *gosub, lines, end),
            Kind::Command(command) => return self.any_command(command, statement),
            Kind::Assignment(target, value) => self.assignment(target, value)?,
            Kind::Overwrite(arguments, value) => self.overwrite(arguments, value)?,
            Kind::Print(stream, items) => self.print(stream.as_ref(), items, end)?,
            Kind::Write(stream, values) => self.write(stream.as_ref(), values, end)?,
            Kind::Input(input) => self.input(input)?,
            Kind::Read(targets) => self.read_data(targets)?,
            Kind::Dim(arrays) => arrays.iter().try_for_each(|array| self.dim(array))?,
            Kind::Erase(names) => self.erase(names)?,
            Kind::DefaultType(of_type, ranges) => {
                for letters in ranges {
                    self.default_type(letters.clone()?, *of_type);
                }
            }
            Kind::Bar(name, arguments) => self.bar_command(name, arguments, end)?,
        }
        self.expect_end(end)?;
        self.go_on(end)
    }

    fn any_command(&mut self, command: &Command, statement: &Statement) -> Fallible<()> {
        let end = statement.end;
        let after_keyword = self.tokens().skip_spaces(self.tokens().token(statement.at).1);
        self.cost += command.keyword.cost();
        match command.keyword {
            Keyword::Goto => self.goto(command, end),
            Keyword::Gosub => self.gosub(command, end),
            Keyword::While => self.while_loop(command, statement),
            Keyword::Wend => {
                self.expect_end(after_keyword)?;
                self.wend(after_keyword)
            }
            Keyword::Return => {
                self.expect_end(after_keyword)?;
                self.emit(Op::Return);
                Ok(())
            }
            _ => {
                self.command(command, statement)?;
                self.expect_end(end)?;
                self.go_on(end)
            }
        }
    }

    fn pass_over(&mut self, start: Position) -> Fallible<()> {
        let end = self.tokens().end_of_statement(start);
        self.cost += self.walk(Walk::Skip, end.passed);
        self.go_on(end.value)
    }

    /// Runs an action that needs nothing worked out first.
    fn declare(&mut self, declaration: Declaration) {
        self.site.at = self.tokens().skip_spaces(self.site.start);
        self.call(Callee::Declare(declaration), Vec::new());
    }

    fn definition(&mut self, name: &Name, at: Position) -> Fallible<()> {
        if at < PROGRAM_START {
            return Err(BasicError::new(
                ErrorCode::InvalidDirectCommand,
                "DEF FN must be in a numbered line",
            ));
        }
        let identity: Identity = self.identity(name)?;
        self.look_up(name, &identity, true);
        self.cost += Keyword::Def.cost();
        self.declare(Declaration::Function(identity, at));
        Ok(())
    }

    fn default_type(&mut self, letters: std::ops::RangeInclusive<u8>, of_type: Type) {
        self.cost += match of_type {
            Type::Integer => Keyword::Defint.cost(),
            Type::Real => Keyword::Defreal.cost(),
            Type::String => Keyword::Defstr.cost(),
        };
        self.declare(Declaration::DefaultType(letters, of_type));
    }

    fn dim(&mut self, array: &Parsed<Reference>) -> Fallible<()> {
        let Reference { name, subscripts } = array.clone()?;
        let bounds = subscripts.ok_or(Missing { at: name.at, wanted: "an array and its bounds" })?;
        let (array, _, slots) = self.subscripts(&name, &bounds)?;
        self.cost += Keyword::Dim.cost();
        let mut operands = vec![self.operand(array)?];
        operands.extend(slots.into_iter().map(Operand::Number));
        self.call_part(Part::Dim, operands);
        Ok(())
    }

    fn erase(&mut self, names: &[Parsed<Name>]) -> Fallible<()> {
        self.declare(Declaration::Unbind);
        for name in names {
            let name = name.clone()?;
            self.site.at = name.at;
            self.cost += Keyword::Erase.cost();
            let array = self.context.memory.arrays.id(&self.identity(&name)?)?;
            let operand = self.operand(array)?;
            self.call_part(Part::Erase, vec![operand]);
        }
        Ok(())
    }

    /// `MID$(a$,start,count)=`
    fn overwrite(&mut self, arguments: &Bracketed<Expression>, value: &Expression) -> Fallible<()> {
        let first = &arguments.items[0];
        let ExpressionKind::Reference(target) = &first.kind else {
            return Err(Missing { at: first.at, wanted: "a string variable" }.into());
        };
        let mut operands = vec![self.locate_text(target)?];
        self.call_part(Part::OwnText, operands.clone());
        operands.extend(self.bracketed_arguments(&OVERWRITE, &arguments.items[1..], arguments.close)?);
        operands.extend(self.argument(Parameter::Text, value)?);
        self.cost += cost::OVERWRITE;
        self.call_part(Part::Overwrite, operands);
        Ok(())
    }

    fn bar_command(&mut self, name: &str, arguments: &[Expression], end: Position) -> Fallible<()> {
        let at = self.site.at;
        // Once a program has logged an RSX, any name may be one, so it is looked up when the statement runs.
        let index = usage::find(self.context.commands, name);
        if index.is_none() && !has_rsx(self.context.ram) {
            return Err(BasicError::unknown_command(name));
        }
        let mut operands = vec![index.map_or(Ok(Operand::Absent), |index| self.operand(index as u16))?];
        for argument in arguments.iter().take(MOST_ARGUMENTS) {
            match &argument.kind {
                ExpressionKind::Address(reference) => operands.push(self.locate(reference)?.operand()),
                _ => operands.extend(self.argument(Parameter::Any, argument)?),
            }
        }
        self.expect_end(arguments.get(MOST_ARGUMENTS).map_or(end, |extra| extra.at))?;
        self.site.at = at;
        self.cost += cost::BAR_COMMAND;
        self.call_part(Part::BarCommand, operands);
        Ok(())
    }
}

impl BasicError {
    pub(crate) fn unknown_command(name: &str) -> Self {
        let hint = match name {
            "CPM" => "|CPM needs the disc controller and the ROMs, which locobas does not have".into(),
            _ => format!("there is no |{name}; |HELP lists those there are"),
        };
        Self::new(ErrorCode::UnknownCommand, hint)
    }
}
