//! The fixed costs of reading a statement: its names, constants, operators and arguments.

use crate::syntax::keywords::Operator;
use crate::syntax::token::Type;

pub(crate) const LINE: u32 = 18;
/// Polling for events before a statement. One after THEN or ELSE is spared that.
pub(crate) const POLL: u32 = 40;
pub(crate) const STATEMENT: u32 = 48;
pub(crate) const SPACE: u32 = 11;

pub(crate) const INTEGER_CONSTANT: u32 = 85;
pub(crate) const REAL_CONSTANT: u32 = 125;
pub(crate) const TEXT_CONSTANT: u32 = 92;
pub(crate) const TEXT_CONSTANT_BYTE: u32 = 17;
pub(crate) const BRACKETS: u32 = 228;
pub(crate) const NEGATE_INTEGER: u32 = 234;
pub(crate) const NEGATE_REAL: u32 = 250;
pub(crate) const NOT: u32 = 274;
pub(crate) const ADDRESS: u32 = 429;
/// Looking at an operator that binds too loosely to be taken yet.
pub(crate) const DEFER_OPERATOR: u32 = 73;

pub(crate) const ARGUMENT: u32 = 111;
/// What is added when it has to be an integer.
pub(crate) const INTEGER_ARGUMENT: u32 = 60;
/// Each argument of MAX or MIN after the first.
pub(crate) const CANDIDATE: u32 = 272;
/// What is added for a string where a number would also do.
pub(crate) const TEXT_ARGUMENT: u32 = 150;
/// Giving a value to something of the other numeric type, apart from the conversion.
pub(crate) const CONVERT: u32 = 50;
pub(crate) const STREAM: u32 = 156;
pub(crate) const USER_CALL: u32 = 527;
pub(crate) const PARAMETER: u32 = 547;
/// A string that goes into or out of a function.
pub(crate) const TEXT_PARAMETER: u32 = 132;
pub(crate) const OVERWRITE: u32 = 557;
pub(crate) const BAR_COMMAND: u32 = 1500;

pub(crate) const TEST_INTEGER: u32 = 197;
pub(crate) const TEST_REAL: u32 = 267;
/// `THEN 100` is quicker than `THEN GOTO 100` by this much.
pub(crate) const GOTO_KEYWORD: u32 = 35;
pub(crate) const FALSE_CONDITION: u32 = 36;
pub(crate) const ON: u32 = 170;
pub(crate) const ON_LINE_PASSED: u32 = 106;
/// A line in the list after the one that is chosen.
pub(crate) const ON_LINE_LEFT: u32 = 144;
pub(crate) const FOR_INTEGER: u32 = 1045;
pub(crate) const FOR_REAL: u32 = 1445;
pub(crate) const FOR_STEP: u32 = 129;
/// Looking at an open loop that is not the one wanted.
pub(crate) const FRAME_PASSED: u32 = 71;
pub(crate) const NEXT_INTEGER: u32 = 313;
pub(crate) const NEXT_REAL: u32 = 619;
pub(crate) const LEAVE_LOOP: u32 = 92;
/// Replacing the line number in a jump by an address.
pub(crate) const LINK_LINE: u32 = 200;
/// Each line that is passed in a search for one.
pub(crate) const LINE_PASSED: u32 = 60;
/// Calling the subroutine of a timer or a sound queue, and tidying up after it.
pub(crate) const EVENT: u32 = 900;
/// From an error to the first statement of its handler.
pub(crate) const TRAP: u32 = 374;

pub(crate) const PRINT_ITEM: u32 = 902;
pub(crate) const PRINT_NUMBER: u32 = 332;
pub(crate) const PRINT_SEMICOLON: u32 = 170;
pub(crate) const PRINT_COMMA: u32 = 943;
pub(crate) const PRINT_SPACES: u32 = 115;
pub(crate) const PRINT_TAB: u32 = 517;
pub(crate) const WRITE_ITEM: u32 = 30;
pub(crate) const TEMPLATE: u32 = 239;
pub(crate) const TEMPLATE_FIELD: u32 = 135;
pub(crate) const TEMPLATE_FIELD_BYTE: u32 = 39;
/// A character of a template that is printed as it is.
pub(crate) const TEMPLATE_BYTE: u32 = 113;

/// Passing one byte to or from the buffer of a file. The drive itself takes no time.
pub(crate) const FILE_BYTE: u32 = 710;

pub(crate) const READ_NUMBER: u32 = 252;
pub(crate) const READ_TEXT: u32 = 658;
pub(crate) const READ_TEXT_BYTE: u32 = 14;

/// Fetching a variable's value, once it has been found.
pub(crate) fn fetch(of_type: Type) -> u32 {
    match of_type {
        Type::Integer => 118,
        Type::Real => 137,
        Type::String => 1,
    }
}

pub(crate) fn assignment(of_type: Type) -> u32 {
    match of_type {
        Type::Integer => 222,
        Type::Real => 244,
        Type::String => 405,
    }
}

pub(crate) fn integer_operator(operator: Operator) -> u32 {
    match operator {
        Operator::Plus | Operator::Minus => 354,
        Operator::Multiply => 405,
        Operator::Mod | Operator::IntegerDivide => 432,
        Operator::And | Operator::Or | Operator::Xor => 332,
        _ => 360,
    }
}

pub(crate) fn real_operator(operator: Operator) -> u32 {
    match operator {
        Operator::Plus => 382,
        Operator::Minus => 380,
        Operator::Multiply => 346,
        Operator::Divide => 349,
        Operator::Power => 644,
        _ => 431,
    }
}

pub(crate) fn text_operator(operator: Operator) -> u32 {
    match operator {
        Operator::Plus => 481,
        _ => 514,
    }
}
