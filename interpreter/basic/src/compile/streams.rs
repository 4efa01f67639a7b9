//! The statements with lists of items: PRINT, WRITE, INPUT and READ. Each item is a call of its own.

use super::signature::{INTEGER, Parameter, StreamUse};
use super::value::mismatch;
use super::{Compiler, Op, Operand, Part};
use crate::basic_error::Fallible;
use crate::cost;
use crate::memory::size_of_value;
use crate::syntax::keywords::Keyword;
use crate::syntax::token::Type;
use crate::syntax::tree::{Expression, Input, Missing, Parsed, Position, PrintItem, Reference, Stream};

impl Compiler<'_> {
    pub(super) fn select(&mut self, stream: Option<&Stream>, usage: StreamUse) -> Fallible<()> {
        if let Some(stream) = stream {
            let number = self.number(&stream.number)?;
            let number = self.narrow(number, 0, if usage == StreamUse::Window { 7 } else { 9 })?;
            stream.comma?;
            self.cost += cost::STREAM;
            self.emit(Op::Select(number.slot));
        }
        Ok(())
    }

    pub(super) fn deselect(&mut self, stream: Option<&Stream>) -> Fallible<()> {
        if stream.is_some() {
            let zero = self.constant_slot(0.0)?;
            self.emit(Op::Select(zero));
        }
        Ok(())
    }

    fn item(&mut self, part: Part, parameter: Parameter, value: &Expression) -> Fallible<()> {
        let operands = self.argument(parameter, value)?;
        self.call_part(part, operands);
        Ok(())
    }

    pub(super) fn print(
        &mut self,
        stream: Option<&Stream>,
        items: &[PrintItem],
        end: Position,
    ) -> Fallible<()> {
        self.cost += Keyword::Print.cost();
        self.select(stream, StreamUse::Any)?;
        for item in items {
            self.cost += match item {
                PrintItem::Value(_) => cost::PRINT_ITEM,
                PrintItem::Comma => cost::PRINT_COMMA,
                PrintItem::Semicolon => cost::PRINT_SEMICOLON,
                PrintItem::Spaces(_) => cost::PRINT_SPACES,
                PrintItem::Tab(_) => cost::PRINT_TAB,
                PrintItem::Using { .. } => cost::TEMPLATE,
            };
            match item {
                PrintItem::Value(value) => self.item(Part::PrintValue, Parameter::Printed, value)?,
                PrintItem::Comma => self.call_part(Part::PrintComma, Vec::new()),
                PrintItem::Semicolon => {}
                PrintItem::Spaces(count) => self.item(Part::PrintSpaces, INTEGER, count)?,
                PrintItem::Tab(column) => self.item(Part::PrintTab, INTEGER, column)?,
                PrintItem::Using { template, values, .. } => {
                    self.item(Part::UsingStart, Parameter::Text, template)?;
                    values
                        .iter()
                        .try_for_each(|value| self.item(Part::UsingValue, Parameter::Printed, value))?;
                    self.expect_end(end)?;
                    self.call_part(Part::UsingFinish, Vec::new());
                }
            }
        }
        self.expect_end(end)?;
        if matches!(
            items.last(),
            None | Some(PrintItem::Value(_) | PrintItem::Using { open_ended: false, .. })
        ) {
            self.call_part(Part::EndLine, Vec::new());
        }
        self.deselect(stream)
    }

    pub(super) fn write(
        &mut self,
        stream: Option<&Stream>,
        values: &[Expression],
        end: Position,
    ) -> Fallible<()> {
        self.cost += Keyword::Write.cost();
        self.select(stream, StreamUse::Any)?;
        for (index, value) in values.iter().enumerate() {
            if index > 0 {
                self.call_part(Part::WriteComma, Vec::new());
            }
            self.item(Part::WriteValue, Parameter::Printed, value)?;
        }
        self.expect_end(end)?;
        self.call_part(Part::EndLine, Vec::new());
        self.deselect(stream)
    }

    pub(super) fn locate_text(&mut self, target: &Reference) -> Fallible<Operand> {
        let location = self.locate(target)?;
        if location.of_type() != Type::String {
            return Err(mismatch("a string variable is needed here"));
        }
        Ok(location.operand())
    }

    pub(super) fn input(&mut self, statement: &Input) -> Fallible<()> {
        self.cost += Keyword::Input.cost();
        self.select(statement.stream.as_ref(), StreamUse::Any)?;
        if let Some(prompt) = &statement.prompt {
            self.item(Part::InputPrompt, Parameter::Text, prompt)?;
        }
        if statement.question_mark? {
            self.call_part(Part::InputQuestionMark, Vec::new());
        }
        let stays = self.operand(statement.stays_on_line.into())?;
        if statement.whole_line {
            let target = self.locate_text(&statement.targets[0].clone()?)?;
            self.call_part(Part::InputWait, vec![stays]);
            self.call_part(Part::InputWholeLine, vec![target]);
            if let Some(extra) = statement.targets.get(1) {
                let at = extra.as_ref().map_or_else(|missing| missing.at, |extra| extra.name.at);
                return Err(Missing { at, wanted: "only one variable" }.into());
            }
        } else {
            self.call_part(Part::InputWait, vec![stays]);
            self.input_items(&statement.targets)?;
        }
        self.deselect(statement.stream.as_ref())
    }

    fn input_items(&mut self, targets: &[Parsed<Reference>]) -> Fallible<()> {
        let mut sizes = Vec::new();
        for target in targets {
            let of_type = self.identity(&target.clone()?.name)?.of_type;
            sizes.push(self.operand(size_of_value(of_type))?);
        }
        self.call_part(Part::InputCheck, sizes);
        for target in targets.iter().flatten() {
            let location = self.locate(target)?;
            self.call_part(Part::InputItem, vec![location.operand()]);
        }
        Ok(())
    }

    pub(super) fn read_data(&mut self, targets: &[Parsed<Reference>]) -> Fallible<()> {
        self.cost += Keyword::Read.cost();
        for (index, target) in targets.iter().enumerate() {
            let first = self.operand((index == 0).into())?;
            // Running out of DATA comes before any error in the variable.
            if !target.as_ref().is_ok_and(|target| target.subscripts.is_none()) {
                self.call_part(Part::ExpectData, vec![first]);
            }
            let location = self.locate(&target.clone()?)?;
            let last = self.operand((index + 1 == targets.len()).into())?;
            self.call_part(Part::ReadData, vec![location.operand(), first, last]);
        }
        Ok(())
    }
}
