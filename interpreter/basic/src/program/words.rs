//! Which keywords a program has, for checks of a pupil's method.

use super::Program;
use crate::syntax::keywords::Keyword;
use crate::syntax::token::Token;

impl Program {
    /// Every word of every keyword, operator and `|COMMAND`, in order and in capitals, each with its line's number.
    /// A line number straight after THEN or ELSE counts as GOTO, and an apostrophe as REM.
    #[doc(hidden)]
    pub fn words(&self) -> Vec<(u16, String)> {
        let mut words = Vec::new();
        for line in self.lines() {
            let mut previous = Token::Colon;
            for (token, _) in line.located_tokens().filter(|(token, _)| *token != Token::Character(b' ')) {
                let spelling = match (std::mem::replace(&mut previous, token), token) {
                    (Token::Keyword(Keyword::Then | Keyword::Else), Token::LineNumber(_)) => "GOTO".into(),
                    (_, Token::Apostrophe) => "REM".into(),
                    (_, Token::Keyword(keyword)) => keyword.spelling().into(),
                    (_, Token::Operator(operator)) => operator.spelling().into(),
                    (_, Token::Bar(name)) => {
                        b"|".iter().chain(name).map(|byte| char::from(byte & 0x7F)).collect()
                    }
                    _ => String::new(),
                };
                words
                    .extend(spelling.split_whitespace().map(|word| (line.number, word.to_ascii_uppercase())));
            }
        }
        words
    }
}
