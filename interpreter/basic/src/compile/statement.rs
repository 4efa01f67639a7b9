//! Sends each kind of statement to its compiler, and holds those for the declarations.

use super::{Compiler, Op};
use crate::builtin::{Operand, Parameter};
use crate::cost::{self, Walk};
use crate::error::ErrorCode;
use crate::fault::{Fallible, Fault};
use crate::memory::Identity;
use crate::statements::{self, declarations};
use crate::syntax::keywords::Keyword;
use crate::syntax::scan::PROGRAM_START;
use crate::syntax::token::Type;
use crate::syntax::tree::{
    Bracketed, Command, Expression, ExpressionKind, Missing, Name, Parsed, Position, Reference, Statement,
    StatementKind as Kind,
};

/// CALL and bar commands take no more arguments than this.
pub(crate) const MOST_ARGUMENTS: usize = 32;

impl Compiler<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) -> Fallible<()> {
        let Statement { at, end, .. } = *statement;
        self.site.at = at;
        self.cost += cost::STATEMENT;
        if self.style().counted {
            self.cost += Walk::spaces(self.code(), self.site.start..end);
        }
        match statement.kind.as_ref().map_err(|missing| *missing)? {
            Kind::Remark => {
                let end = self.code().end_of_line(at).value;
                self.cost += Walk::rest_of_line(self.code(), at..end);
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
        let after_keyword = self.code().skip_spaces(self.code().token(statement.at).1);
        self.cost += cost::keyword(command.keyword);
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
        let end = self.code().end_of_statement(start);
        self.cost += self.walk(Walk::Skip, end.passed);
        self.go_on(end.value)
    }

    /// Runs an action that needs nothing worked out first.
    fn declare(&mut self, declaration: declarations::Declaration) {
        self.site.at = self.code().skip_spaces(self.site.start);
        self.native(crate::builtin::Native::Declare(declaration), Vec::new());
    }

    fn definition(&mut self, name: &Name, at: Position) -> Fallible<()> {
        if at < PROGRAM_START {
            return Err(Fault::new(ErrorCode::InvalidDirectCommand, "DEF FN must be in a numbered line"));
        }
        let identity: Identity = self.identity(name)?;
        self.look_up(name, &identity, true);
        self.cost += cost::keyword(Keyword::Def);
        self.declare(declarations::Declaration::Function(identity, at));
        Ok(())
    }

    fn default_type(&mut self, letters: std::ops::RangeInclusive<u8>, of_type: Type) {
        self.cost += cost::keyword(Keyword::Defint);
        self.declare(declarations::Declaration::DefaultType(letters, of_type));
    }

    fn dim(&mut self, array: &Parsed<Reference>) -> Fallible<()> {
        let Reference { name, subscripts } = array.clone()?;
        let bounds = subscripts.ok_or(Missing { at: name.at, wanted: "an array and its bounds" })?;
        let (array, _, slots) = self.subscripts(&name, &bounds)?;
        self.cost += cost::keyword(Keyword::Dim);
        let mut operands = vec![self.operand(array)?];
        operands.extend(slots.into_iter().map(Operand::Number));
        self.native_statement(declarations::dim, operands);
        Ok(())
    }

    fn erase(&mut self, names: &[Parsed<Name>]) -> Fallible<()> {
        self.declare(declarations::Declaration::Unbind);
        for name in names {
            let name = name.clone()?;
            self.site.at = name.at;
            self.cost += cost::keyword(Keyword::Erase);
            let array = self.basic.memory.arrays.id(&self.identity(&name)?)?;
            let operand = self.operand(array)?;
            self.native_statement(declarations::erase, vec![operand]);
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
        self.native_statement(declarations::own_text, operands.clone());
        operands.extend(self.bracketed_arguments(
            &statements::OVERWRITE,
            &arguments.items[1..],
            arguments.close,
        )?);
        operands.extend(self.argument(Parameter::Text, value)?);
        self.cost += cost::OVERWRITE;
        self.native_statement(statements::overwrite, operands);
        Ok(())
    }

    fn bar_command(&mut self, name: &str, arguments: &[Expression], end: Position) -> Fallible<()> {
        let at = self.site.at;
        let index = self.basic.extensions.find(name).ok_or_else(|| {
            Fault::new(ErrorCode::UnknownCommand, format!("there is no |{name}; |HELP lists those there are"))
        })?;
        let mut operands = vec![self.operand(index)?];
        for argument in arguments.iter().take(MOST_ARGUMENTS) {
            match &argument.kind {
                ExpressionKind::Address(reference) => operands.push(self.locate(reference)?.operand()),
                _ => operands.extend(self.argument(Parameter::Any, argument)?),
            }
        }
        self.expect_end(arguments.get(MOST_ARGUMENTS).map_or(end, |extra| extra.at))?;
        self.site.at = at;
        self.cost += cost::BAR_COMMAND;
        self.native_statement(crate::extension::start, operands);
        Ok(())
    }
}
