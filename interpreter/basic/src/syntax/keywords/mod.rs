//! The keywords and operators. One table gives each its spelling, its stored byte and its page of the manual.

/// What the manual says about a keyword or an operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word {
    /// As LIST shows it.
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
          $example:literal $(keys $keys:literal)? $(=> $output:literal)?;)*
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
    };
}

mod table;

pub use table::WORDS;
pub(crate) use table::{Keyword, Operator};

impl Keyword {
    /// Whether the token is stored after the function prefix. MID$, FN and ERL are not.
    pub(crate) const fn is_function(self) -> bool {
        self.token() < 0x80
    }

    /// Whether the rest of the statement is stored as it was typed.
    pub(crate) const fn takes_verbatim_text(self) -> bool {
        matches!(self, Self::Data | Self::Defint | Self::Defreal | Self::Defstr)
    }

    /// Whether the numbers that follow are line numbers, which RENUM changes.
    pub(crate) const fn takes_line_numbers(self) -> bool {
        use Keyword::*;
        matches!(
            self,
            Auto | Delete | Edit | Else | Erl | Gosub | Goto | List | Renum | Restore | Resume | Run | Then
        )
    }
}
