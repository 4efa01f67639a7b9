//! The subroutines and functions of a program, for an editor's outline.

use std::collections::BTreeSet;
use std::ops::Range;

use locobas_basic::analysis::{LexemeKind, SourceLine};

use super::names::Namespace;
use super::{Document, line_number, statements};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Subroutine,
    Function,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// A subroutine is named by its line number and the remark at its head.
    pub name: String,
    /// How to call it.
    pub detail: String,
    pub kind: SymbolKind,
    /// All of it.
    pub range: Range<usize>,
    /// The part to put the cursor on.
    pub selection: Range<usize>,
}

impl Document {
    /// Every line that a GOSUB names and every DEF FN, in the order of the text.
    pub fn symbols(&self) -> Vec<Symbol> {
        let lines = self.source.lines();
        let after_gosub = lines.iter().flat_map(statements).flat_map(|statement| {
            statement.iter().skip_while(|lexeme| lexeme.kind != LexemeKind::Keyword("GOSUB"))
        });
        let called: BTreeSet<u16> = after_gosub.filter_map(line_number).collect();
        let is_head = |line: &SourceLine| line.number.is_some_and(|number| called.contains(&number));
        let mut symbols = Vec::new();
        for (index, head) in lines.iter().enumerate().filter(|(_, line)| is_head(line)) {
            let (Some(number), Some(label)) = (head.number, head.lexemes.first()) else { continue };
            // It ends at its last RETURN before the next subroutine.
            let body =
                || std::iter::once(head).chain(lines[index + 1..].iter().take_while(|line| !is_head(line)));
            let returns =
                |line: &&SourceLine| line.lexemes.iter().any(|it| it.kind == LexemeKind::Keyword("RETURN"));
            let end =
                body().filter(returns).last().or(body().last()).map_or(head.range.end, |line| line.range.end);
            let name = self.title(index).map_or(number.to_string(), |title| format!("{number} {title}"));
            let (detail, selection) = (format!("GOSUB {number}"), label.range.clone());
            symbols.push(Symbol {
                name,
                detail,
                kind: SymbolKind::Subroutine,
                range: head.range.start..end,
                selection,
            });
        }
        for function in
            self.occurrences().iter().filter(|it| it.is_definition && it.key.namespace == Namespace::Function)
        {
            let (name, range) = (format!("FN{}", &self.text[function.range.clone()]), function.range.clone());
            symbols.push(Symbol {
                detail: format!("DEF {name}"),
                name,
                kind: SymbolKind::Function,
                selection: range.clone(),
                range,
            });
        }
        symbols.sort_by_key(|symbol| symbol.range.start);
        symbols
    }

    /// The remark in a line, or else the nearest one in the lines of remarks just below or above it.
    fn title(&self, index: usize) -> Option<&str> {
        let lines = self.source.lines();
        let is_remark = |line: &&SourceLine| {
            line.lexemes.iter().all(|it| {
                matches!(it.kind, LexemeKind::Label(_) | LexemeKind::Keyword("REM") | LexemeKind::Comment)
            })
        };
        let words = |line: &SourceLine| {
            let remark = line.lexemes.last().filter(|it| it.kind == LexemeKind::Comment)?;
            Some(
                self.text[remark.range.clone()]
                    .trim_matches(|it: char| !it.is_alphanumeric() && !"()".contains(it)),
            )
            .filter(|it| !it.is_empty())
        };
        let near = lines[index..]
            .iter()
            .take_while(is_remark)
            .chain(lines[..index].iter().rev().take_while(is_remark));
        near.take(MOST_REMARKS).chain([&lines[index]]).find_map(words)
    }
}

/// A title is looked for in no more than so many lines of remarks.
const MOST_REMARKS: usize = 4;
