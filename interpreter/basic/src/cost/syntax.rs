//! The fixed costs of reading a statement: its names, constants, operators and arguments.

use crate::syntax::keywords::Operator;
use crate::syntax::token::Type;

pub(crate) const LINE: u32 = 34;
/// Polling for events before a statement. One after THEN or ELSE is spared that.
pub(crate) const POLL: u32 = 40;
pub(crate) const STATEMENT: u32 = 49;
pub(crate) const SPACE: u32 = 11;

pub(crate) const INTEGER_CONSTANT: u32 = 85;
pub(crate) const REAL_CONSTANT: u32 = 125;
pub(crate) const TEXT_CONSTANT: u32 = 92;
pub(crate) const TEXT_CONSTANT_BYTE: u32 = 17;
pub(crate) const BRACKETS: u32 = 240;
pub(crate) const NEGATE_INTEGER: u32 = 251;
pub(crate) const NEGATE_REAL: u32 = 271;
pub(crate) const NOT: u32 = 282;
pub(crate) const ADDRESS: u32 = 451;
/// Looking at an operator that binds too loosely to be taken yet.
pub(crate) const DEFER_OPERATOR: u32 = 50;

pub(crate) const ARGUMENT: u32 = 109;
/// What is added when it has to be an integer.
pub(crate) const INTEGER_ARGUMENT: u32 = 62;
/// Each argument of MAX or MIN after the first.
pub(crate) const CANDIDATE: u32 = 273;
/// What is added for a string where a number would also do.
pub(crate) const TEXT_ARGUMENT: u32 = 91;
/// Giving a value to something of the other numeric type, apart from the conversion.
pub(crate) const CONVERT: u32 = 64;
pub(crate) const STREAM: u32 = 150;
pub(crate) const USER_CALL: u32 = 528;
pub(crate) const PARAMETER: u32 = 667;
/// A string that goes into or out of a function.
pub(crate) const TEXT_PARAMETER: u32 = 116;
pub(crate) const OVERWRITE: u32 = 566;
pub(crate) const BAR_COMMAND: u32 = 1300;

pub(crate) const TEST_INTEGER: u32 = 189;
pub(crate) const TEST_REAL: u32 = 270;
/// `THEN 100` is quicker than `THEN GOTO 100` by this much.
pub(crate) const GOTO_KEYWORD: u32 = 29;
pub(crate) const FALSE_CONDITION: u32 = 43;
pub(crate) const ON: u32 = 164;
pub(crate) const ON_LINE_PASSED: u32 = 107;
/// A line in the list after the one that is chosen.
pub(crate) const ON_LINE_LEFT: u32 = 146;
pub(crate) const FOR_INTEGER: u32 = 1067;
pub(crate) const FOR_REAL: u32 = 1394;
pub(crate) const FOR_STEP: u32 = 118;
/// Looking at an open loop that is not the one wanted.
pub(crate) const FRAME_PASSED: u32 = 56;
pub(crate) const NEXT_INTEGER: u32 = 313;
pub(crate) const NEXT_REAL: u32 = 595;
pub(crate) const LEAVE_LOOP: u32 = 76;
/// Replacing the line number in a jump by an address.
pub(crate) const LINK_LINE: u32 = 185;
/// Each line that is passed in a search for one.
pub(crate) const LINE_PASSED: u32 = 60;
/// Calling the subroutine of a timer or a sound queue, and tidying up after it.
pub(crate) const EVENT: u32 = 950;
/// From the end of a program to the prompt.
pub(crate) const FINISH: u32 = 2000;
/// From an error to the first statement of its handler.
pub(crate) const TRAP: u32 = 270;

pub(crate) const PRINT_ITEM: u32 = 793;
pub(crate) const PRINT_NUMBER: u32 = 371;
pub(crate) const PRINT_SEMICOLON: u32 = 189;
pub(crate) const PRINT_COMMA: u32 = 1196;
pub(crate) const PRINT_SPACES: u32 = 85;
pub(crate) const PRINT_TAB: u32 = 487;
pub(crate) const TEMPLATE: u32 = 224;
pub(crate) const TEMPLATE_FIELD: u32 = 129;
pub(crate) const TEMPLATE_FIELD_BYTE: u32 = 36;
/// A character of a template that is printed as it is.
pub(crate) const TEMPLATE_BYTE: u32 = 110;

/// Passing one byte to or from the buffer of a file. The drive itself takes no time.
pub(crate) const FILE_BYTE: u32 = 710;

pub(crate) const READ_NUMBER: u32 = 361;
pub(crate) const READ_TEXT: u32 = 618;
pub(crate) const READ_TEXT_BYTE: u32 = 12;

/// Fetching a variable's value, once it has been found.
pub(crate) fn fetch(of_type: Type) -> u32 {
    match of_type {
        Type::Integer => 128,
        Type::Real => 138,
        Type::String => 1,
    }
}

pub(crate) fn assignment(of_type: Type) -> u32 {
    match of_type {
        Type::Integer => 213,
        Type::Real => 233,
        Type::String => 401,
    }
}

pub(crate) fn integer_operator(operator: Operator) -> u32 {
    match operator {
        Operator::Plus | Operator::Minus => 338,
        Operator::Multiply => 407,
        Operator::Mod | Operator::IntegerDivide => 444,
        Operator::And | Operator::Or | Operator::Xor => 342,
        _ => 364,
    }
}

pub(crate) fn real_operator(operator: Operator) -> u32 {
    match operator {
        Operator::Plus => 387,
        Operator::Minus => 385,
        Operator::Multiply => 365,
        Operator::Divide => 410,
        Operator::Power => 708,
        _ => 474,
    }
}

pub(crate) fn text_operator(operator: Operator) -> u32 {
    match operator {
        Operator::Plus => 507,
        _ => 535,
    }
}
