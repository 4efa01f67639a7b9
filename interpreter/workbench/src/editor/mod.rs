//! What an editor asks about a listing. The language server and the browser's editor are both thin layers over this.
//!
//! Every offset and range counts bytes of the user's own text.

mod colours;
mod completion;
mod hover;
mod names;
mod numbering;
mod outline;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::ops::Range;

pub use colours::{Colour, Coloured, colours};
pub use completion::{Completion, CompletionKind, Completions};
pub use hover::Hover;
pub use locobas_basic::analysis::{Edit, Fix, SourceFinding as Diagnostic};
use locobas_basic::analysis::{Lexeme, LexemeKind, Source, SourceLine};
use locobas_basic::extension::Description;
pub use outline::{Symbol, SymbolKind};

use crate::explain;
use names::Occurrence;

/// One version of a text. Make a new one after each change.
pub struct Document {
    text: String,
    source: Source,
    commands: OnceCell<Vec<Description>>,
    diagnostics: OnceCell<Vec<Diagnostic>>,
    occurrences: OnceCell<Vec<Occurrence>>,
}

impl Document {
    /// Reads any text, however broken. It is checked only when its diagnostics are asked for.
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        let (commands, diagnostics, occurrences) = Default::default();
        Self { source: Source::read(&text), text, commands, diagnostics, occurrences }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The mistakes, in the order of the text, each with its quick fixes.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| self.source.findings(self.commands()))
    }

    /// The number and the range of each BASIC line, in the order of the text.
    pub fn lines(&self) -> impl Iterator<Item = (u16, Range<usize>)> {
        self.source.lines().iter().filter_map(|line| Some((line.number?, line.range.clone())))
    }

    /// The line that a line number leads to, or the place where a name is defined or first given a value.
    pub fn definition(&self, offset: usize) -> Option<Range<usize>> {
        match self.word_at(offset)?.kind {
            LexemeKind::Label(number) | LexemeKind::LineReference(number) => {
                Some(self.source.line(number)?.lexemes.first()?.range.clone())
            }
            _ => {
                let same = self.same_name(offset);
                same.iter().find(|it| it.is_definition).or(same.first()).map(|it| it.range.clone())
            }
        }
    }

    /// Every mention of the line number or the name at `offset`, with its definition.
    pub fn references(&self, offset: usize) -> Vec<Range<usize>> {
        match self.word_at(offset).and_then(line_number) {
            Some(number) => self
                .lexemes()
                .filter(|it| line_number(it) == Some(number))
                .map(|it| it.range.clone())
                .collect(),
            None => self.same_name(offset).iter().map(|it| it.range.clone()).collect(),
        }
    }

    fn commands(&self) -> &[Description] {
        self.commands.get_or_init(explain::commands)
    }

    fn lexemes(&self) -> impl Iterator<Item = &Lexeme> {
        self.source.lines().iter().flat_map(|line| &line.lexemes)
    }

    fn line_at(&self, offset: usize) -> Option<&SourceLine> {
        let lines = self.source.lines();
        lines[..lines.partition_point(|line| line.range.start <= offset)]
            .last()
            .filter(|line| offset <= line.range.end)
    }

    /// The word that holds `offset` or ends there, or failing that the sign.
    fn word_at(&self, offset: usize) -> Option<&Lexeme> {
        let touching = self
            .line_at(offset)?
            .lexemes
            .iter()
            .filter(|it| (it.range.start..=it.range.end).contains(&offset));
        touching.max_by_key(|it| self.text[it.range.clone()].contains(char::is_alphanumeric))
    }
}

fn line_number(lexeme: &Lexeme) -> Option<u16> {
    match lexeme.kind {
        LexemeKind::Label(number) | LexemeKind::LineReference(number) => Some(number),
        _ => None,
    }
}

/// A line's lexemes, cut into statements. THEN and ELSE each end one.
fn statements(line: &SourceLine) -> impl Iterator<Item = &[Lexeme]> {
    let is_separator = |lexeme: &Lexeme| {
        matches!(
            lexeme.kind,
            LexemeKind::Label(_) | LexemeKind::Punctuation(':') | LexemeKind::Keyword("THEN" | "ELSE")
        )
    };
    line.lexemes.split(is_separator).filter(|statement| !statement.is_empty())
}

/// The text after some edits, which must not overlap.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let mut edits: Vec<_> = edits.iter().collect();
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let (mut result, mut copied) = (String::new(), 0);
    for edit in edits {
        result.extend([&text[copied..edit.range.start], &edit.text]);
        copied = edit.range.end;
    }
    result + &text[copied..]
}
