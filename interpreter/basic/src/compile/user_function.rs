//! Calls to the functions of DEF FN, and their bodies.
//!
//! An expression has no way to leave anything out, so a function that calls itself never returns. Each
//! can therefore keep its numeric parameters in slots of its own.

use super::value::{Number, Value};
use super::{Compiler, Op, Parameter};
use crate::basic_error::{BasicError, Fallible};
use crate::cost;
use crate::error::ErrorCode;
use crate::memory::{Identity, STACK, Slot, size_of_value};
use crate::syntax::parse::parse;
use crate::syntax::token::Type;
use crate::syntax::tree::{Bracketed, Definition, Expression, Missing, Name, Position, StatementKind};

/// What a call takes on a CPC's control stack, apart from its parameters.
const CALL_BYTES: u16 = 6;

#[derive(Clone)]
pub(super) struct UserFunction {
    definition: Definition,
    /// What follows the body.
    end: Position,
    of_type: Type,
    parameters: Vec<(Identity, Slot)>,
}

impl Compiler<'_> {
    pub(super) fn user_call(
        &mut self,
        name: &Name,
        arguments: Option<&Bracketed<Expression>>,
    ) -> Fallible<Value> {
        let identity = self.identity(name)?;
        self.look_up(name, &identity, true);
        let function = self.user_function(&identity)?;
        let borrowed = self.borrowed;
        self.borrow(CALL_BYTES);
        self.cost += cost::USER_CALL;
        let texts = self.pass_arguments(name, &function, arguments)?;

        self.site.at = name.at;
        let (target, bytes) = (self.context.cache.target(function.definition.name.at), self.borrowed);
        let result = self.result(false, None, |out| Op::Call { target, out, bytes })?;
        self.borrowed = borrowed;
        self.stacked -= texts;
        Ok(match function.of_type {
            Type::String => Value::Text(self.hold_text(STACK, true)?),
            of_type => Value::Number(Number { temporary: true, ..Number::variable(result.slot, of_type) }),
        })
    }

    pub(super) fn user_function(&mut self, identity: &Identity) -> Fallible<UserFunction> {
        let unknown =
            || BasicError::new(ErrorCode::UnknownUserFunction, format!("no DEF FN{identity} has run yet"));
        let position = self.context.memory.variables.function(identity).ok_or_else(unknown)?;
        let statement = parse(self.tokens().0, position);
        let Ok(StatementKind::Definition(definition)) = statement.kind else { return Err(unknown()) };
        if let Some(function) = self.context.cache.functions.get(&definition.name.at) {
            return Ok(function.clone());
        }
        let blame_caller = |missing| Missing { at: self.site.at, ..missing };
        let mut identities = Vec::new();
        if let Some(list) = &definition.parameters {
            for name in &list.items {
                identities.push(self.identity(name.as_ref().map_err(|missing| blame_caller(*missing))?)?);
            }
            list.close.map_err(blame_caller)?;
        }
        let slots: Fallible<Vec<Slot>> = identities.iter().map(|_| self.context.cache.new_slot()).collect();
        let parameters = identities.into_iter().zip(slots?).collect();
        let function = UserFunction { definition, end: statement.end, of_type: identity.of_type, parameters };
        self.context.cache.functions.insert(function.definition.name.at, function.clone());
        Ok(function)
    }

    /// Gives how many of the arguments are strings, which stay on the stack.
    fn pass_arguments(
        &mut self,
        name: &Name,
        function: &UserFunction,
        arguments: Option<&Bracketed<Expression>>,
    ) -> Fallible<u8> {
        let given = arguments.map_or(&[][..], |list| &list.items);
        let (mut numbers, mut texts) = (Vec::new(), 0);
        for ((identity, slot), argument) in function.parameters.iter().zip(given) {
            self.borrow(identity.letters.len() as u16 + 3 + size_of_value(identity.of_type));
            self.cost += cost::PARAMETER + cost::name(identity.letters.len());
            if identity.of_type == Type::String {
                let text = self.text(argument)?;
                self.cost += cost::TEXT_PARAMETER;
                self.charge_to_keep(text);
                let operand = self.use_text(text);
                self.emit(Op::OwnText(operand));
                self.hold_text(STACK, false)?;
                texts += 1;
            } else {
                let number = self.number(argument)?;
                numbers.push((*slot, self.convert(number, identity.of_type)?));
            }
        }
        if given.len() != function.parameters.len() {
            return Err(Missing { at: name.at, wanted: "as many arguments as its DEF FN has" }.into());
        }
        arguments.map(|list| list.close).transpose()?;
        // The parameters are set last, since a later argument may call this same function.
        for (slot, number) in numbers.into_iter().rev() {
            self.put(slot, number);
        }
        Ok(texts)
    }

    pub(super) fn function_body(&mut self, function: &UserFunction) -> Fallible<()> {
        for (identity, slot) in &function.parameters {
            let parameter = match identity.of_type {
                Type::String => Parameter::Text(self.stacked),
                _ => Parameter::Number(*slot),
            };
            self.stacked += u8::from(identity.of_type == Type::String);
            self.parameters.push((identity.clone(), parameter));
        }
        let count = self.stacked;
        let value = self.expression(&function.definition.body)?;
        self.expect_end(function.end)?;
        let text_result = function.of_type == Type::String;
        let result = if text_result {
            let text = self.as_text(value)?;
            self.cost += cost::TEXT_PARAMETER;
            self.charge_to_keep(text);
            let operand = self.use_text(text);
            // A variable's string is copied even if it is a literal.
            let all = self.constant_slot(u8::MAX.into())?;
            self.emit(if text.temporary { Op::OwnText(operand) } else { Op::Left(operand, all) });
            STACK
        } else {
            self.convert(self.as_number(value)?, function.of_type)?.slot
        };
        if count > 0 {
            self.emit(Op::DropParameters { count, text_result });
        }
        self.emit(Op::Leave(result));
        Ok(())
    }
}
