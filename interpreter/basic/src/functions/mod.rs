//! What the functions do, by topic. Adding one is a row in the keyword table and a function here.

mod machine;
mod maths;
pub(crate) mod maths_pack;
mod strings;

pub(crate) use machine::address;

use crate::Interpreter;
use crate::basic_error::Fallible;
use crate::builtin::{Arguments, PureCall};
use crate::syntax::keywords::{Keyword, keyword_forms};

pub(crate) type NumberFunction = fn(&mut Interpreter, &Arguments) -> Fallible<f64>;
pub(crate) type PureFunction = fn(&mut PureCall<'_>) -> Fallible<f64>;
pub(crate) type TextFunction = fn(&mut Interpreter, &Arguments) -> Fallible<Vec<u8>>;

/// A form's function, if the form is of the kind that is named first.
macro_rules! if_kind {
    (number number ($function:path)) => {
        Some($function)
    };
    (pure pure ($function:path)) => {
        Some($function)
    };
    (text text ($function:path)) => {
        Some($function)
    };
    ($wanted:ident $other:ident $function:tt) => {
        None
    };
}

/// Defines the function `$wanted`, which finds what the keyword table names for a function of that kind.
macro_rules! lookup {
    ($wanted:ident -> $type:ty, $($name:ident $kind:ident $function:tt)*) => {
        #[inline(always)]
        #[allow(unreachable_patterns, reason = "a statement may have several forms")]
        pub(crate) fn $wanted(keyword: Keyword) -> $type {
            let function: Option<$type> = match keyword {
                $(Keyword::$name => if_kind!($wanted $kind $function),)*
                _ => None,
            };
            function.expect("the compiler calls only the functions of the table")
        }
    };
}

macro_rules! functions {
    ($($name:ident $qualifier:tt $kind:ident $function:tt $signature:expr;)*) => {
        lookup!(number -> NumberFunction, $($name $kind $function)*);
        lookup!(pure -> PureFunction, $($name $kind $function)*);
        lookup!(text -> TextFunction, $($name $kind $function)*);
    };
}

keyword_forms!(functions);
