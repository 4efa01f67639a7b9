//! What could be typed at a place in the text.

use std::collections::BTreeMap;
use std::ops::Range;

use locobas_basic::WORDS;
use locobas_basic::analysis::LexemeKind;

use super::Document;
use super::names::Namespace;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Keyword,
    Function,
    Command,
    Variable,
    Line,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The text to put in the place of the range.
    pub label: String,
    pub kind: CompletionKind,
    /// One line about it, such as a keyword's form.
    pub detail: String,
    /// A sentence or two, which may be empty.
    pub help: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completions {
    /// The part of a word that has been typed so far.
    pub range: Range<usize>,
    /// The choices that start with that part, in any case.
    pub items: Vec<Completion>,
}

impl Document {
    /// Offers line numbers after GOTO and its kin, commands after a bar, and otherwise keywords and names.
    /// Nothing is offered inside a string, a remark, DATA or a number.
    pub fn completions(&self, offset: usize) -> Completions {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let stem = before.strip_suffix(['$', '%', '!']).unwrap_or(before);
        let stem = stem.trim_end_matches(|it: char| it.is_ascii_alphanumeric() || it == '.');
        let mut range = stem.strip_suffix('|').unwrap_or(stem).len()..before.len();
        let lexemes = self.line_at(offset).map_or(&[][..], |line| &line.lexemes);
        let reached = &lexemes[..lexemes.partition_point(|it| it.range.start < offset)];
        let current = reached.last().filter(|it| offset <= it.range.end);
        if let Some(word) = current.filter(|it| {
            matches!(it.kind, LexemeKind::Name { .. })
                && self.text[..it.range.start].ends_with(|it: char| it.is_ascii_digit())
        }) {
            range.start = word.range.start;
        }
        let earlier = reached.iter().rev().filter(|it| it.range.end <= range.start);
        let opener = earlier
            .map(|it| &it.kind)
            .find(|it| !matches!(it, LexemeKind::LineReference(_) | LexemeKind::Punctuation(',')));
        let typed = &self.text[range.clone()];

        let mut items = match (current.map(|it| &it.kind), opener) {
            (
                Some(
                    LexemeKind::Comment
                    | LexemeKind::Text
                    | LexemeKind::Verbatim
                    | LexemeKind::Label(_)
                    | LexemeKind::Number,
                ),
                _,
            ) => Vec::new(),
            _ if typed.starts_with('|') => self.command_completions(),
            (_, Some(LexemeKind::Keyword("GOSUB"))) => self.line_completions(true),
            (_, Some(LexemeKind::Keyword("GOTO" | "RESTORE"))) | (Some(LexemeKind::LineReference(_)), _) => {
                self.line_completions(false)
            }
            _ => self.name_completions(&range).into_iter().chain(keyword_completions()).collect(),
        };
        items.retain(|item| {
            item.label.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed))
        });
        Completions { range, items }
    }

    fn command_completions(&self) -> Vec<Completion> {
        let commands = self.commands().iter();
        commands
            .map(|it| completion(format!("|{}", it.name), CompletionKind::Command, it.usage(), it.help))
            .collect()
    }

    /// Every line, with the subroutines first if they are `preferred`.
    fn line_completions(&self, preferred: bool) -> Vec<Completion> {
        let heads: Vec<_> =
            self.symbols().into_iter().filter(|_| preferred).map(|it| it.selection.start).collect();
        let mut lines: Vec<_> = self.lines().collect();
        lines.sort_by_key(|(_, range)| heads.binary_search(&range.start).is_err());
        let line = |(number, range): (u16, Range<usize>)| {
            let text = self.text[range].trim_start_matches(|it: char| it.is_ascii_digit()).trim();
            completion(
                number.to_string(),
                CompletionKind::Line,
                text.lines().next().unwrap_or_default().into(),
                "",
            )
        };
        lines.into_iter().map(line).collect()
    }

    /// The names in the program, apart from the one that is being typed.
    fn name_completions(&self, typed: &Range<usize>) -> Vec<Completion> {
        let mut names = BTreeMap::new();
        for it in
            self.occurrences().iter().filter(|it| it.range.end < typed.start || it.range.start > typed.end)
        {
            let name = &self.text[it.range.clone()];
            let (label, kind, detail) = match it.key.namespace {
                Namespace::Function => (format!("FN{name}"), CompletionKind::Function, "function"),
                Namespace::Array => (name.to_owned(), CompletionKind::Variable, "array"),
                _ => (name.to_owned(), CompletionKind::Variable, "variable"),
            };
            names
                .entry((label.to_ascii_uppercase(), detail))
                .or_insert_with(|| completion(label, kind, detail.into(), ""));
        }
        names.into_values().collect()
    }
}

fn keyword_completions() -> impl Iterator<Item = Completion> {
    WORDS.iter().filter(|word| word.spelling.starts_with(char::is_alphabetic)).map(|word| {
        let form = word.syntax.lines().next().unwrap_or_default();
        let has_brackets = form.strip_prefix(word.spelling).is_some_and(|rest| rest.starts_with('('));
        let kind = if has_brackets { CompletionKind::Function } else { CompletionKind::Keyword };
        completion(word.spelling.into(), kind, form.into(), word.help)
    })
}

fn completion(label: String, kind: CompletionKind, detail: String, help: &str) -> Completion {
    Completion { label, kind, detail, help: help.into() }
}
