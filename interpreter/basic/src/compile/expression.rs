//! Expressions, compiled in the order in which a CPC works them out.

use super::op::Relation;
use super::value::{Bounds, Number, Text, Value};
use super::{Binary, Compiler, Op, Unary};
use crate::basic_error::{BasicError, Fallible};
use crate::cost::{self, Meter};
use crate::error::ErrorCode;
use crate::memory;
use crate::syntax::keywords::Operator;
use crate::syntax::token::trim_end;
use crate::syntax::tree::{Expression, ExpressionKind as Kind, Missing, Position};

const TRUTH: Bounds = Bounds::of(-1, 0);

/// The relation that a comparison tests, and whether it takes its operands the other way round.
pub(super) fn relation(operator: Operator) -> Option<(Relation, bool)> {
    Some(match operator {
        Operator::Less => (Relation::Less, false),
        Operator::Greater => (Relation::Less, true),
        Operator::LessOrEqual => (Relation::NotGreater, false),
        Operator::GreaterOrEqual => (Relation::NotGreater, true),
        Operator::Equal => (Relation::Equal, false),
        Operator::NotEqual => (Relation::Unequal, false),
        _ => return None,
    })
}

impl Compiler<'_> {
    pub(super) fn expression(&mut self, expression: &Expression) -> Fallible<Value> {
        let at = expression.at;
        let value = match &expression.kind {
            Kind::Integer(value) => self.literal((*value).into(), false)?,
            Kind::Real(value) => self.literal(*value, true)?,
            Kind::Line(number) => self.literal((*number).into(), true)?,
            Kind::Text(length) => Value::Text(self.literal_text(at + 1, *length)?),
            Kind::Reference(reference) => self.read(reference)?,
            Kind::Address(reference) => Value::Number(self.address(reference)?),
            Kind::Group(group) => {
                self.cost += cost::BRACKETS;
                let value = self.expression(&group.items[0])?;
                group.close?;
                value
            }
            Kind::Negate(operand) => Value::Number(self.negate(operand)?),
            Kind::Not(operand) => {
                let (operand, ones) = (self.number(operand)?, self.constant(-1.0, false)?);
                self.cost += cost::NOT;
                Value::Number(self.integer_operation(operand, Operator::Xor, ones)?)
            }
            Kind::Binary(left, operator, right) => self.binary(left, *operator, right, at)?,
            Kind::Function(keyword, arguments) => self.function(*keyword, arguments.as_ref(), at)?,
            Kind::UserCall(name, arguments) => self.user_call(name, arguments.as_ref())?,
            Kind::Nothing => return Err(BasicError::from(ErrorCode::OperandMissing).at(at)),
            Kind::Missing(wanted) => return Err(Missing { at, wanted }.into()),
            Kind::Gap | Kind::Stream(_) | Kind::Absolute(_) | Kind::Lines(..) => {
                return Err(Missing { at, wanted: "a value" }.into());
            }
        };
        self.site.at = at;
        Ok(value)
    }

    fn literal(&mut self, value: f64, real: bool) -> Fallible<Value> {
        self.cost += if real { cost::REAL_CONSTANT } else { cost::INTEGER_CONSTANT };
        Ok(Value::Number(self.constant(value, real)?))
    }

    /// A literal is used where it stands in the program. One left open loses its trailing spaces.
    fn literal_text(&mut self, start: Position, length: usize) -> Fallible<Text> {
        let rest = &self.tokens().0[start.into()..];
        let length = if rest.get(length) == Some(&b'"') { length } else { trim_end(&rest[..length]).len() };
        self.cost += cost::TEXT_CONSTANT + cost::TEXT_CONSTANT_BYTE * length as u32;
        let slot = self.constant_slot(memory::Text::at(start, length as u8).to_slot())?;
        self.hold_text(slot, true)
    }

    fn negate(&mut self, operand: &Expression) -> Fallible<Number> {
        let number = self.number(operand)?;
        self.cost += if number.real { cost::NEGATE_REAL } else { cost::NEGATE_INTEGER };
        match number.bounds {
            Some(Bounds(low, high)) if low == high && !number.temporary => {
                self.constant(0.0 - low, number.real)
            }
            bounds => {
                let bounds = bounds.map(|Bounds(low, high)| Bounds(-high, -low));
                self.result(number.real, bounds, |out| Op::Negate(Unary { out, a: number.slot }))
            }
        }
    }

    fn binary(
        &mut self,
        left: &Expression,
        operator: Operator,
        right: &Expression,
        at: Position,
    ) -> Fallible<Value> {
        if matches!(left.kind, Kind::Binary(..) | Kind::Negate(_)) {
            self.cost += cost::DEFER_OPERATOR;
        }
        let left = self.expression(left)?;
        self.site.at = at;
        let a = match left {
            Value::Text(left) if operator == Operator::Plus || relation(operator).is_some() => {
                return self.text_operation(left, operator, right, at);
            }
            _ => self.as_number(left)?,
        };
        self.borrow(a.size());
        let b = self.number(right)?;
        self.borrowed -= a.size();
        self.site.at = at;
        Ok(Value::Number(match operator {
            Operator::And | Operator::Or | Operator::Xor | Operator::Mod | Operator::IntegerDivide => {
                self.charge_operator(a, operator, b, false);
                self.integer_operation(a, operator, b)?
            }
            _ => self.arithmetic(a, operator, b)?,
        }))
    }

    fn text_operation(
        &mut self,
        left: Text,
        operator: Operator,
        right: &Expression,
        at: Position,
    ) -> Fallible<Value> {
        let right = self.text(right)?;
        let (a, b) = (self.use_text(left), self.use_text(right));
        self.site.at = at;
        self.cost += cost::text_operator(operator);
        let Some(relation) = relation(operator) else {
            let joined = self.text_result(Op::Join(a, b))?;
            self.meter(Meter::NewText(None), joined.slot, joined.slot);
            return Ok(Value::Text(joined));
        };
        self.meter(Meter::CompareText, a, b);
        let order = self.result(false, None, |out| Op::CompareText(Binary { out, a, b }))?;
        let zero = self.constant(0.0, false)?;
        Ok(Value::Number(self.compare(order, relation, zero)?))
    }

    fn compare(&mut self, a: Number, (relation, swap): (Relation, bool), b: Number) -> Fallible<Number> {
        let (a, b) = if swap { (b.slot, a.slot) } else { (a.slot, b.slot) };
        self.result(false, Some(TRUTH), |out| Op::compare(relation, Binary { out, a, b }))
    }

    fn charge_operator(&mut self, a: Number, operator: Operator, b: Number, real: bool) {
        if real {
            self.charge_to_real(a);
            self.charge_to_real(b);
        }
        self.cost += if real { cost::real_operator(operator) } else { cost::integer_operator(operator) };
        self.meter(if real { Meter::Real(operator) } else { Meter::Integer(operator) }, a.slot, b.slot);
    }

    fn arithmetic(&mut self, a: Number, operator: Operator, b: Number) -> Fallible<Number> {
        let real = a.real || b.real || matches!(operator, Operator::Divide | Operator::Power);
        self.charge_operator(a, operator, b, real);
        if let Some(relation) = relation(operator) {
            return self.compare(a, relation, b);
        }
        let exact = |operation| a.bounds?.combine(b.bounds?, operation);
        let pick = |bounds: Option<Bounds>, whole: fn(Binary) -> Op, rounded: fn(Binary) -> Op| {
            (bounds, if bounds.is_some() { whole } else { rounded })
        };
        let (bounds, op) = match operator {
            Operator::Plus => pick(exact(|a, b| a + b), Op::AddWhole, Op::Add),
            Operator::Minus => pick(exact(|a, b| a - b), Op::SubtractWhole, Op::Subtract),
            Operator::Multiply => pick(exact(|a, b| a * b), Op::MultiplyWhole, Op::Multiply),
            Operator::Divide => (None, Op::Divide as fn(Binary) -> Op),
            _ => (None, Op::Power as fn(Binary) -> Op),
        };
        self.result(real, bounds, |out| op(Binary { out, a: a.slot, b: b.slot }))
    }

    /// These instructions round their own operands.
    fn integer_operation(&mut self, a: Number, operator: Operator, b: Number) -> Fallible<Number> {
        self.charge_to_integer(a);
        self.charge_to_integer(b);
        let bits = if a.within(TRUTH) && b.within(TRUTH) { TRUTH } else { Bounds::INTEGER };
        let (op, bounds): (fn(Binary) -> Op, _) = match operator {
            Operator::And => (Op::And, bits),
            Operator::Or => (Op::Or, bits),
            Operator::Xor => (Op::Xor, bits),
            Operator::Mod => (Op::Modulo, Bounds::INTEGER),
            // -32768\-1 is the real 32768.
            _ => (Op::Quotient, Bounds(Bounds::INTEGER.0, -Bounds::INTEGER.0)),
        };
        self.result(false, Some(bounds), |out| op(Binary { out, a: a.slot, b: b.slot }))
    }
}
