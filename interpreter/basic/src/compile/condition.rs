//! The conditions of IF and WHILE, which become branches and never a value of -1 or 0.

use super::op::Relation;
use super::{Branch, Compiler, Op, Target};
use crate::basic_error::Fallible;
use crate::cost;
use crate::memory::Slot;
use crate::syntax::keywords::Operator;
use crate::syntax::tree::{Expression, ExpressionKind as Kind};

#[derive(Clone, Copy)]
struct Test(Relation, Slot, Slot);

impl Test {
    fn branch(self, target: Target) -> Op {
        Op::branch(self.0, Branch { a: self.1, b: self.2, target })
    }
}

/// Tests whose operands have all been worked out, since a CPC leaves out no part of a condition.
pub(super) struct Condition {
    tests: Vec<Test>,
    /// Every test must hold. Otherwise any one is enough.
    all: bool,
}

impl Condition {
    pub(super) fn branches(&self) -> usize {
        self.tests.len()
    }
}

/// The comparisons that `joiner` strings together, if that is all there is to the expression.
fn comparisons(expression: &Expression, joiner: Operator) -> Option<Vec<&Expression>> {
    match &expression.kind {
        Kind::Binary(left, operator, right) if *operator == joiner => {
            Some([comparisons(left, joiner)?, comparisons(right, joiner)?].concat())
        }
        Kind::Binary(_, operator, _) => super::expression::relation(*operator).map(|_| vec![expression]),
        Kind::Group(group) if group.close.is_ok() => comparisons(&group.items[0], joiner),
        _ => None,
    }
}

impl Compiler<'_> {
    pub(super) fn condition(&mut self, condition: &Expression) -> Fallible<Condition> {
        // Taking a condition apart would lose what its operators cost, in time and in stack.
        let plain = self.style() == super::Style::default();
        let parts = |joiner| comparisons(condition, joiner).filter(|_| plain);
        let (parts, all) = match parts(Operator::And) {
            Some(parts) => (parts, true),
            None => (parts(Operator::Or).unwrap_or(vec![condition]), false),
        };
        Ok(Condition { tests: parts.into_iter().map(|part| self.test(part)).collect::<Fallible<_>>()?, all })
    }

    fn test(&mut self, expression: &Expression) -> Fallible<Test> {
        let number = self.number(expression)?;
        self.cost += if number.real { cost::TEST_REAL } else { cost::TEST_INTEGER };
        match self.last_op().and_then(|op| op.as_comparison()) {
            Some((relation, operands)) if operands.out == number.slot => {
                self.retract();
                Ok(Test(relation, operands.a, operands.b))
            }
            _ => Ok(Test(Relation::Unequal, number.slot, self.constant_slot(0.0)?)),
        }
    }

    /// Goes to `taken` if the condition holds. Otherwise it goes to `not_taken` or carries on.
    pub(super) fn branch(&mut self, condition: &Condition, taken: Target, not_taken: Target) {
        for (index, test) in condition.tests.iter().enumerate() {
            let decides = !condition.all || index + 1 == condition.tests.len();
            let branch = test.branch(taken);
            self.emit(branch.inverted(not_taken).filter(|_| !decides).unwrap_or(branch));
        }
    }
}
