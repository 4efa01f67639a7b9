//! The keywords and operators. One table gives each its spelling, token, cost, behaviour and page of the manual.

mod table;

pub(crate) use table::keyword_table;

/// The cost of a keyword that has not been timed on a CPC, which is that of a typical one.
const UNTIMED: u32 = 140;

/// Something unusual about a keyword, which its row states.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trait {
    /// The rest of the statement is stored as it was typed.
    Verbatim,
    /// The numbers that follow are line numbers, which RENUM changes.
    LineNumbers,
    /// It is a function that takes no brackets.
    NoBrackets,
    /// It is a function whose value depends on more than its arguments.
    Volatile,
    /// It stands only inside other statements.
    Inner,
    /// Execution never goes on to the next statement.
    NeverContinues,
    /// Execution goes on to the next statement only in some circumstances.
    MayNotContinue,
}

/// What the manual says about a keyword or an operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word {
    /// The word as LIST shows it.
    pub spelling: &'static str,
    /// Its forms, one a line. Square brackets hold what may be left out.
    pub syntax: &'static str,
    /// What it does.
    pub help: &'static str,
    /// Lines to enter at the prompt.
    pub example: &'static str,
    /// What to type when the example asks, with a carriage return for Enter.
    pub keys: &'static str,
    /// What the example prints, without spaces at the ends of lines.
    pub output: &'static str,
}

/// Makes an enum of each part of the table, and `WORDS` of the whole.
macro_rules! words {
    ($($(#[$attribute:meta])* enum $kind:ident {
        $($name:ident = $token:literal, $spelling:literal, $syntax:literal, $help:literal,
          $example:literal $(keys $keys:literal)? $(=> $output:literal)?
          $(, cost $cost:tt $([$($trait:ident),*])? $({ $($forms:tt)* })?)?;)*
    })*) => {
        /// Every keyword, in alphabetical order, and then every operator.
        pub const WORDS: &[Word] = &[$($(Word {
            spelling: $spelling,
            syntax: $syntax,
            help: $help,
            example: $example,
            keys: concat!("" $(, $keys)?),
            output: concat!("" $(, $output)?),
        },)*)*];

        $(
            $(#[$attribute])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[repr(u8)]
            pub(crate) enum $kind {
                $($name = $token,)*
            }

            impl $kind {
                pub(crate) const ALL: &[Self] = &[$(Self::$name),*];

                pub(crate) const fn from_token(token: u8) -> Option<Self> {
                    match token {
                        $($token => Some(Self::$name),)*
                        _ => None,
                    }
                }

                pub(crate) const fn token(self) -> u8 {
                    self as u8
                }

                pub(crate) const fn spelling(self) -> &'static str {
                    match self {
                        $(Self::$name => $spelling,)*
                    }
                }
            }
        )*

        impl Keyword {
            /// The keyword's own work on a CPC, apart from its arguments, its meter and the firmware.
            pub(crate) const fn cost(self) -> u32 {
                match self {
                    $($($(Self::$name => $cost,)?)*)*
                }
            }

            pub(crate) fn has(self, wanted: Trait) -> bool {
                let traits: &[Trait] = match self {
                    $($($(Self::$name => &[$($(Trait::$trait),*)?],)?)*)*
                };
                traits.contains(&wanted)
            }
        }
    };
}

keyword_table!(words, []);

/// Reduces the table to `Keyword [qualifier] kind (function) signature;` for each form, and passes that on.
macro_rules! select_forms {
    ($reader:ident $($(#[$attribute:meta])* enum $enum:ident {
        $($name:ident = $token:literal, $spelling:literal, $syntax:literal, $help:literal,
          $example:literal $(keys $keys:literal)? $(=> $output:literal)?
          $(, cost $cost:tt $([$($trait:ident),*])?
            $({ $($kind:ident $($qualifier:ident)? ($($function:path)?) = $signature:expr),* })?)?;)*
    })*) => {
        $reader! { $($($($($($name [$($qualifier)?] $kind ($($function)?) $signature;)*)?)?)*)* }
    };
}

/// Gives the macro `$reader` the forms of every keyword.
macro_rules! keyword_forms {
    ($reader:ident) => {
        $crate::syntax::keywords::keyword_table!($crate::syntax::keywords::select_forms, [$reader]);
    };
}

/// The pattern that matches a form's second keyword, or the lack of one.
macro_rules! qualifier {
    ([]) => {
        None
    };
    ([$name:ident]) => {
        Some(Keyword::$name)
    };
}

pub(crate) use {keyword_forms, qualifier, select_forms};

impl Keyword {
    /// Whether the token is stored after the function prefix. MID$, FN and ERL are not.
    pub(crate) const fn is_function(self) -> bool {
        self.token() < 0x80
    }

    /// Whether it is used as a function, however it is stored.
    pub(crate) fn gives_value(self) -> bool {
        self.is_function() || self.has(Trait::NoBrackets) || self == Self::Mid
    }
}
