//! The table of functions. Adding one is a row and a function.

mod machine;
mod maths;
mod strings;

pub(crate) use machine::address;

use crate::builtin::Parameter::{Address, Any, Digits, Integer, Number, Real, Stream, Text, Typed};
use crate::builtin::{
    Action, BYTE, Builtin, COUNT, INTEGER, NumberFunction, Parameter, Returns, TextFunction,
};
use crate::compile::{Op, Series, Unary};
use crate::memory::Slot;
use crate::number::PI;
use crate::syntax::keywords::Keyword;

const A_BYTE: Returns = Returns::Integer(0, 255);
const AN_INTEGER: Returns = Returns::Integer(i16::MIN, i16::MAX);

/// A line holds no more arguments than this.
const ANY_NUMBER_OF: usize = 255;

fn number(function: NumberFunction, parameters: &'static [Parameter], returns: Returns) -> Builtin {
    Builtin::new(Action::Number(function, returns), parameters)
}

fn text(function: TextFunction, parameters: &'static [Parameter]) -> Builtin {
    Builtin::new(Action::Text(function), parameters)
}

fn number_op(op: fn(Unary) -> Op, parameters: &'static [Parameter], returns: Returns) -> Builtin {
    Builtin::new(Action::NumberOp(op, returns), parameters)
}

fn text_op(op: fn([Slot; 3]) -> Op, parameters: &'static [Parameter]) -> Builtin {
    Builtin::new(Action::TextOp(op), parameters)
}

fn series(op: fn(Unary) -> Op) -> Builtin {
    number_op(op, &[Real], Returns::Real)
}

pub(crate) fn builtin(keyword: Keyword) -> Option<Builtin> {
    use Keyword as K;
    Some(match keyword {
        K::Abs => number_op(Op::Absolute, &[Number], Returns::AsArgument),
        K::Asc => number_op(Op::Asc, &[Text], A_BYTE),
        K::Atn => series(|operands| Op::Series(Series::Atn, operands)),
        K::Bin => text(strings::bin, &[Address, Integer(0, 16)]).needs(1),
        K::Chr => text_op(|[code, ..]| Op::Chr(code), &[BYTE]),
        K::Cint => number_op(Op::Move, &[INTEGER], AN_INTEGER),
        K::CopyChr => text(machine::copychr, &[Stream(7)]),
        K::Cos => series(|operands| Op::Series(Series::Cos, operands)),
        K::Creal => number_op(Op::Move, &[Real], Returns::Real),
        K::Dec => text(strings::dec, &[Digits, Text]),
        K::Derr => number(machine::derr, &[], A_BYTE),
        K::Eof => number(machine::eof, &[], Returns::Integer(-1, 0)),
        K::Erl => number(machine::erl, &[], Returns::Real),
        K::Err => number(machine::err, &[], A_BYTE),
        K::Exp => series(|operands| Op::Series(Series::Exp, operands)),
        K::Fix => number_op(Op::Truncate, &[Number], Returns::Whole),
        K::Fre => number(machine::fre, &[Any], Returns::Real),
        K::Hex => text(strings::hex, &[Address, Integer(0, 16)]).needs(1),
        K::Himem => number(machine::himem, &[], Returns::Real),
        K::Inkey => number(machine::inkey, &[Integer(0, 79)], AN_INTEGER),
        K::InkeyString => text(machine::inkey_string, &[]),
        K::Inp => number(machine::inp, &[INTEGER], A_BYTE),
        K::Instr => {
            number(strings::instr, &[Any, Text, Text], A_BYTE).needs(2).with_shortcut(strings::quick_instr)
        }
        K::Int => number_op(Op::Floor, &[Number], Returns::Whole),
        K::Joy => number(machine::joy, &[Integer(0, 1)], A_BYTE),
        K::Left => text_op(|[text, count, _]| Op::Left(text, count), &[Text, BYTE]),
        K::Len => number_op(Op::Length, &[Text], A_BYTE),
        K::Log => series(|operands| Op::Series(Series::Log, operands)),
        K::Log10 => series(|operands| Op::Series(Series::Log10, operands)),
        K::Lower => text(strings::lower, &[Text]),
        K::Max => number(maths::max, &[Number], Returns::AsArgument).up_to(ANY_NUMBER_OF),
        K::Mid => {
            text_op(|[text, start, count]| Op::Mid { text, start, count }, &[Text, COUNT, BYTE]).needs(2)
        }
        K::Min => number(maths::min, &[Number], Returns::AsArgument).up_to(ANY_NUMBER_OF),
        K::Peek => number(machine::peek, &[Address], A_BYTE),
        K::Pi => number(maths::pi, &[], Returns::Real).with_shortcut(|_, _| Some(PI)),
        K::Pos => number(machine::pos, &[Stream(9)], A_BYTE),
        K::Remain => number(machine::remain, &[Integer(0, 3)], AN_INTEGER),
        K::Right => text_op(|[text, count, _]| Op::Right(text, count), &[Text, BYTE]),
        K::Rnd => number(maths::rnd, &[Real], Returns::Real).needs(0).with_shortcut(maths::quick_rnd),
        K::Round => number(maths::round, &[Typed, Integer(-39, 39)], Returns::AsArgument).needs(1),
        K::Sgn => number_op(Op::Sign, &[Number], Returns::Integer(-1, 1)),
        K::Sin => series(|operands| Op::Series(Series::Sin, operands)),
        K::Space => text(strings::space, &[BYTE]),
        K::Sq => number(machine::sq, &[INTEGER], A_BYTE),
        K::Sqr => series(|operands| Op::Series(Series::Sqr, operands)),
        K::Str => text(strings::str, &[Digits]),
        K::String => text(strings::string, &[BYTE, Any]),
        K::Tan => series(|operands| Op::Series(Series::Tan, operands)),
        K::Test => number(machine::test, &[INTEGER, INTEGER], A_BYTE),
        K::Testr => number(machine::testr, &[INTEGER, INTEGER], A_BYTE),
        K::Time => number(machine::time, &[], Returns::Real),
        K::Unt => number(maths::unt, &[Address], AN_INTEGER),
        K::Upper => text(strings::upper, &[Text]),
        K::Val => number(strings::val, &[Text], Returns::Whole).with_shortcut(strings::quick_val),
        K::Vpos => number(machine::vpos, &[Stream(7)], A_BYTE),
        K::Xpos => number(machine::xpos, &[], AN_INTEGER),
        K::Ypos => number(machine::ypos, &[], AN_INTEGER),
        _ => return None,
    })
}
