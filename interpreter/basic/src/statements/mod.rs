//! What the statements do, by topic. Adding one is a row in the keyword table and a function here.
//!
//! A statement with a grammar rule of its own, such as PRINT, compiles to calls of several parts.

mod banks;
pub(crate) mod bars;
pub(crate) mod data;
mod declarations;
mod editing;
mod events;
mod files;
mod flow;
pub(crate) mod graphics;
pub(crate) mod input;
pub(crate) mod items;
mod keys;
mod loading;
pub(crate) mod output;
mod print;
pub(crate) mod sound;
pub(crate) mod system;
mod text;
pub(crate) mod using;

use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::compile::Part;
use crate::run::Flow;
use crate::syntax::keywords::{Keyword, keyword_forms, qualifier};
use crate::{Interpreter, extension};

pub(crate) type Statement = fn(&mut Interpreter, &Arguments) -> Fallible<Flow>;

macro_rules! if_statement {
    (statement ($function:path)) => {
        Some($function)
    };
    ($other:ident $function:tt) => {
        None
    };
}

macro_rules! statements {
    ($($name:ident $qualifier:tt $kind:ident $function:tt $signature:expr;)*) => {
        /// The function that the keyword table names for a statement.
        pub(crate) fn statement(keyword: Keyword, qualifier: Option<Keyword>) -> Statement {
            let function: Option<Statement> = match (keyword, qualifier) {
                $((Keyword::$name, qualifier!($qualifier)) => if_statement!($kind $function),)*
                _ => None,
            };
            function.expect("the compiler calls only the statements of the table")
        }
    };
}

keyword_forms!(statements);

pub(crate) fn part(part: Part) -> Statement {
    match part {
        Part::PrintValue => print::value,
        Part::PrintComma => print::comma,
        Part::PrintSpaces => print::spaces,
        Part::PrintTab => print::tab,
        Part::EndLine => print::end_line,
        Part::UsingStart => using::start,
        Part::UsingValue => using::value,
        Part::UsingFinish => using::finish,
        Part::WriteValue => print::write_value,
        Part::WriteComma => print::write_comma,
        Part::InputPrompt => input::prompt,
        Part::InputQuestionMark => input::question_mark,
        Part::InputWait => input::wait_for_line,
        Part::InputWholeLine => input::whole_line,
        Part::InputCheck => input::check_line,
        Part::InputItem => input::item,
        Part::ExpectData => data::expect_item,
        Part::ReadData => data::read,
        Part::Dim => declarations::dim,
        Part::Erase => declarations::erase,
        Part::OwnText => declarations::own_text,
        Part::Overwrite => declarations::overwrite,
        Part::BarCommand => extension::start,
    }
}
