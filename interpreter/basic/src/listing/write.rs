//! Writes a program as text that reads back as the same program, and reports whatever text cannot hold.

use locobas_machine::charset;
use thiserror::Error;

use super::classify::tokens_without_spaces;
use crate::program::{Line, Program};
use crate::syntax::list::list_exactly;
use crate::syntax::token::Token;
use crate::syntax::tokenise::tokenise;

/// Something in a tokenised program that its text does not bring back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Loss {
    /// The line has a number that cannot be typed in that place.
    #[error("BASIC line {0} is numbered 0 or is out of order, which text cannot express")]
    Misplaced(u16),
    /// Typing the line's text would not give its tokens.
    #[error("BASIC line {0} cannot be typed in as it is stored, so its text will not load back the same")]
    Untypable(u16),
    /// Bytes follow the last line.
    #[error("{0} bytes after the last line, perhaps machine code, are not in the text")]
    HiddenBytes(usize),
    /// A line's length is false, which hides lines from LIST. The text has all the lines.
    #[error("the program hides lines from LIST by a false line length; the text shows them all")]
    FalseLengths,
}

impl Program {
    /// The listing in Unicode, each line ended by a line feed. A control code appears as its picture, such as
    /// `␌`, and a real has as many digits as it needs, so that the text reads back as this program.
    pub fn to_text(&self) -> String {
        let mended = self.with_true_lengths();
        let lines = mended.as_ref().unwrap_or(self).lines();
        lines.flat_map(|line| exact_text(&line).into_iter().map(charset::to_unicode).chain(['\n'])).collect()
    }

    /// The listing as a CPC's `SAVE` with `,A` writes it, but with the digits of [`Self::to_text`].
    pub fn to_cpc_text(&self) -> Vec<u8> {
        let saved = |line: Line| {
            exact_text(&line).split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\n\r"[..])
        };
        let mended = self.with_true_lengths();
        mended
            .as_ref()
            .unwrap_or(self)
            .lines()
            .flat_map(|line| [saved(line), b"\r\n".to_vec()].concat())
            .collect()
    }

    /// What would be lost by keeping the program only as text.
    pub fn losses_as_text(&self) -> Vec<Loss> {
        match self.with_true_lengths() {
            Some(mended) => [vec![Loss::FalseLengths], mended.losses_in_lines()].concat(),
            None => self.losses_in_lines(),
        }
    }

    fn losses_in_lines(&self) -> Vec<Loss> {
        let mut highest = 0;
        let in_lines = self.lines().filter_map(|line| {
            let is_misplaced = line.number <= highest;
            highest = highest.max(line.number);
            let untypable = || (!is_typable(&line)).then_some(Loss::Untypable(line.number));
            is_misplaced.then_some(Loss::Misplaced(line.number)).or_else(untypable)
        });
        in_lines.chain((self.hidden_bytes() > 0).then(|| Loss::HiddenBytes(self.hidden_bytes()))).collect()
    }
}

fn exact_text(line: &Line) -> Vec<u8> {
    line.numbered(list_exactly(line.tokens))
}

fn is_typable(line: &Line) -> bool {
    let text = list_exactly(line.tokens);
    let is_known = tokens_without_spaces(line.tokens).all(|token| token != Token::Unknown);
    is_known
        && !text.trim_ascii().is_empty()
        && tokenise(&text).is_ok_and(|typed| list_exactly(&typed.tokens) == text)
}
