//! The fixed costs of reading a statement: its names, constants, operators and arguments.

use crate::syntax::keywords::Operator;
use crate::syntax::token::Type;

pub(crate) const LINE: u32 = 29;
/// Polling for events before a statement. One after THEN or ELSE is spared that.
pub(crate) const POLL: u32 = 6;
pub(crate) const STATEMENT: u32 = 71;
pub(crate) const SPACE: u32 = 11;

pub(crate) const INTEGER_CONSTANT: u32 = 1;
pub(crate) const REAL_CONSTANT: u32 = 1;
pub(crate) const TEXT_CONSTANT: u32 = 92;
pub(crate) const TEXT_CONSTANT_BYTE: u32 = 16;
pub(crate) const BRACKETS: u32 = 225;
pub(crate) const NEGATE_INTEGER: u32 = 197;
pub(crate) const NEGATE_REAL: u32 = 247;
pub(crate) const NOT: u32 = 270;
pub(crate) const ADDRESS: u32 = 308;
/// Looking at an operator that binds too loosely to be taken yet.
pub(crate) const DEFER_OPERATOR: u32 = 77;

pub(crate) const ARGUMENT: u32 = 221;
/// What is added when it has to be an integer.
pub(crate) const INTEGER_ARGUMENT: u32 = 36;
pub(crate) const STREAM: u32 = 221;
pub(crate) const USER_CALL: u32 = 527;
pub(crate) const PARAMETER: u32 = 636;
/// A string that goes into or out of a function.
pub(crate) const TEXT_PARAMETER: u32 = 81;
pub(crate) const OVERWRITE: u32 = 450;
pub(crate) const BAR_COMMAND: u32 = 1500;

pub(crate) const TEST_INTEGER: u32 = 261;
pub(crate) const TEST_REAL: u32 = 367;
/// `THEN 100` is quicker than `THEN GOTO 100` by this much.
pub(crate) const GOTO_KEYWORD: u32 = 38;
pub(crate) const FALSE_CONDITION: u32 = 53;
pub(crate) const ON: u32 = 393;
pub(crate) const ON_LINE_PASSED: u32 = 49;
pub(crate) const FOR_INTEGER: u32 = 1240;
pub(crate) const FOR_REAL: u32 = 1722;
pub(crate) const FOR_STEP: u32 = 211;
/// Looking at an open loop that is not the one wanted.
pub(crate) const FRAME_PASSED: u32 = 77;
pub(crate) const NEXT_INTEGER: u32 = 325;
pub(crate) const NEXT_REAL: u32 = 640;
pub(crate) const LEAVE_LOOP: u32 = 83;
/// Finding a line by its number, and each line passed on the way.
pub(crate) const FIND_LINE: u32 = 176;
pub(crate) const LINE_PASSED: u32 = 9;
/// Calling the subroutine of a timer or a sound queue, and tidying up after it.
pub(crate) const EVENT: u32 = 900;
/// From an error to the first statement of its handler.
pub(crate) const TRAP: u32 = 296;

pub(crate) const PRINT_ITEM: u32 = 858;
pub(crate) const PRINT_NUMBER: u32 = 298;
pub(crate) const PRINT_SEMICOLON: u32 = 128;
pub(crate) const PRINT_COMMA: u32 = 593;
pub(crate) const PRINT_SPACES: u32 = 195;
pub(crate) const PRINT_TAB: u32 = 592;
pub(crate) const PRINT_NEW_LINE: u32 = 1;
pub(crate) const WRITE_ITEM: u32 = 24;
pub(crate) const TEMPLATE: u32 = 182;
pub(crate) const TEMPLATE_FIELD: u32 = 107;
pub(crate) const TEMPLATE_FIELD_BYTE: u32 = 28;
/// A character of a template that is printed as it is.
pub(crate) const TEMPLATE_BYTE: u32 = 104;

pub(crate) const READ_NUMBER: u32 = 237;
pub(crate) const READ_TEXT: u32 = 628;
pub(crate) const READ_TEXT_BYTE: u32 = 13;

/// Fetching a variable's value, once it has been found.
pub(crate) fn fetch(of_type: Type) -> u32 {
    match of_type {
        Type::Integer => 34,
        Type::Real => 19,
        Type::String => 1,
    }
}

pub(crate) fn assignment(of_type: Type) -> u32 {
    match of_type {
        Type::Integer => 316,
        Type::Real => 371,
        Type::String => 413,
    }
}

pub(crate) fn integer_operator(operator: Operator) -> u32 {
    match operator {
        Operator::Plus | Operator::Minus => 437,
        Operator::Multiply => 486,
        Operator::Mod | Operator::IntegerDivide => 512,
        Operator::And | Operator::Or | Operator::Xor => 415,
        _ => 442,
    }
}

pub(crate) fn real_operator(operator: Operator) -> u32 {
    match operator {
        Operator::Plus => 510,
        Operator::Minus => 508,
        Operator::Multiply => 479,
        Operator::Divide => 477,
        Operator::Power => 764,
        _ => 582,
    }
}

pub(crate) fn text_operator(operator: Operator) -> u32 {
    match operator {
        Operator::Plus => 479,
        _ => 426,
    }
}
