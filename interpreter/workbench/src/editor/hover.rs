//! What to show when the pointer rests on a word.

use std::ops::Range;

use locobas_basic::analysis::LexemeKind;

use super::Document;
use super::names::Namespace;
use crate::explain;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    pub range: Range<usize>,
    /// Plain text, laid out for a font of fixed width.
    pub text: String,
}

impl Document {
    /// The manual's page for a keyword or a `|COMMAND`, the line that a number leads to, or where a name is set.
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let word = self.word_at(offset)?;
        let text = match &word.kind {
            LexemeKind::Keyword(spelling)
            | LexemeKind::Function(spelling)
            | LexemeKind::Operator(spelling) => explain::page_of_word(spelling)?,
            LexemeKind::Command(name) => {
                explain::page_of_command(self.commands().iter().rfind(|it| it.name == name)?)
            }
            LexemeKind::LineReference(number) => {
                self.text[self.source.line(*number)?.range.clone()].to_owned()
            }
            LexemeKind::Name { .. } => {
                let definition = self.same_name(offset).into_iter().find(|it| it.is_definition)?;
                let heading = match definition.key.namespace {
                    Namespace::Variable => "A variable, first set in:",
                    Namespace::Array => "An array, first declared or set in:",
                    Namespace::Function => "A function, defined in:",
                    Namespace::Parameter(_) => "A parameter of the function in:",
                };
                format!("{heading}\n{}", &self.text[self.line_at(definition.range.start)?.range.clone()])
            }
            _ => return None,
        };
        Some(Hover { range: word.range.clone(), text })
    }
}
