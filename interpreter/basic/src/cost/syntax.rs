//! The fixed costs of reading a statement: its names, constants, operators and arguments.

use crate::syntax::keywords::Operator;
use crate::syntax::token::Type;

pub(crate) const LINE: u32 = 41;
/// Polling for events before a statement. One after THEN or ELSE is spared that.
pub(crate) const POLL: u32 = 40;
pub(crate) const STATEMENT: u32 = 42;
pub(crate) const SPACE: u32 = 11;

pub(crate) const INTEGER_CONSTANT: u32 = 85;
pub(crate) const REAL_CONSTANT: u32 = 125;
pub(crate) const TEXT_CONSTANT: u32 = 92;
pub(crate) const TEXT_CONSTANT_BYTE: u32 = 17;
pub(crate) const BRACKETS: u32 = 240;
pub(crate) const NEGATE_INTEGER: u32 = 230;
pub(crate) const NEGATE_REAL: u32 = 269;
pub(crate) const NOT: u32 = 281;
pub(crate) const ADDRESS: u32 = 451;
/// Looking at an operator that binds too loosely to be taken yet.
pub(crate) const DEFER_OPERATOR: u32 = 52;

pub(crate) const ARGUMENT: u32 = 113;
/// What is added when it has to be an integer.
pub(crate) const INTEGER_ARGUMENT: u32 = 59;
/// Each argument of MAX or MIN after the first.
pub(crate) const CANDIDATE: u32 = 278;
/// What is added for a string where a number would also do.
pub(crate) const TEXT_ARGUMENT: u32 = 100;
/// Giving a value to something of the other numeric type, apart from the conversion.
pub(crate) const CONVERT: u32 = 63;
pub(crate) const STREAM: u32 = 174;
pub(crate) const USER_CALL: u32 = 527;
pub(crate) const PARAMETER: u32 = 678;
/// A string that goes into or out of a function.
pub(crate) const TEXT_PARAMETER: u32 = 118;
pub(crate) const OVERWRITE: u32 = 571;
pub(crate) const BAR_COMMAND: u32 = 1300;

pub(crate) const TEST_INTEGER: u32 = 196;
pub(crate) const TEST_REAL: u32 = 274;
/// `THEN 100` is quicker than `THEN GOTO 100` by this much.
pub(crate) const GOTO_KEYWORD: u32 = 28;
pub(crate) const FALSE_CONDITION: u32 = 40;
pub(crate) const ON: u32 = 179;
pub(crate) const ON_LINE_PASSED: u32 = 102;
/// A line in the list after the one that is chosen.
pub(crate) const ON_LINE_LEFT: u32 = 144;
pub(crate) const FOR_INTEGER: u32 = 1051;
pub(crate) const FOR_REAL: u32 = 1393;
pub(crate) const FOR_STEP: u32 = 138;
/// Looking at an open loop that is not the one wanted.
pub(crate) const FRAME_PASSED: u32 = 46;
pub(crate) const NEXT_INTEGER: u32 = 320;
pub(crate) const NEXT_REAL: u32 = 601;
pub(crate) const LEAVE_LOOP: u32 = 96;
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

pub(crate) const PRINT_ITEM: u32 = 807;
pub(crate) const PRINT_NUMBER: u32 = 373;
pub(crate) const PRINT_SEMICOLON: u32 = 149;
pub(crate) const PRINT_COMMA: u32 = 1177;
pub(crate) const PRINT_SPACES: u32 = 109;
pub(crate) const PRINT_TAB: u32 = 510;
pub(crate) const TEMPLATE: u32 = 184;
pub(crate) const TEMPLATE_FIELD: u32 = 112;
pub(crate) const TEMPLATE_FIELD_BYTE: u32 = 43;
/// A character of a template that is printed as it is.
pub(crate) const TEMPLATE_BYTE: u32 = 114;

/// Passing one byte to or from the buffer of a file.
pub(crate) const FILE_BYTE: u32 = 710;

/// One turn of the disc, the least that asking the drive for anything can take. It also keeps a loop of
/// requests, which are slow on the host too, within its time limit.
pub(crate) const DISC_REQUEST: u32 = 200_000;

/// A byte passing under the drive's head.
pub(crate) const DISC_BYTE: u32 = 32;

pub(crate) const READ_NUMBER: u32 = 368;
pub(crate) const READ_TEXT: u32 = 622;
pub(crate) const READ_TEXT_BYTE: u32 = 12;

/// Fetching a variable's value, once it has been found.
pub(crate) fn fetch(of_type: Type) -> u32 {
    match of_type {
        Type::Integer => 128,
        Type::Real => 139,
        Type::String => 3,
    }
}

pub(crate) fn assignment(of_type: Type) -> u32 {
    match of_type {
        Type::Integer => 212,
        Type::Real => 232,
        Type::String => 397,
    }
}

pub(crate) fn integer_operator(operator: Operator) -> u32 {
    match operator {
        Operator::Plus | Operator::Minus => 336,
        Operator::Multiply => 407,
        Operator::Mod | Operator::IntegerDivide => 443,
        Operator::And | Operator::Or | Operator::Xor => 340,
        _ => 362,
    }
}

pub(crate) fn real_operator(operator: Operator) -> u32 {
    match operator {
        Operator::Plus => 385,
        Operator::Minus => 383,
        Operator::Multiply => 365,
        Operator::Divide => 405,
        Operator::Power => 707,
        _ => 472,
    }
}

pub(crate) fn text_operator(operator: Operator) -> u32 {
    match operator {
        Operator::Plus => 503,
        _ => 531,
    }
}
