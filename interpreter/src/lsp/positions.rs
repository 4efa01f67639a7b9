//! Converts between byte offsets and the protocol's positions, which count lines and UTF-16 code units.

use std::cell::OnceCell;

use locobas_workbench::editor::{Document, Edit};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::LARGEST_TEXT;

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Position {
    pub(super) line: usize,
    pub(super) character: usize,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Range {
    pub(super) start: Position,
    pub(super) end: Position,
}

pub(super) struct OpenFile {
    pub(super) text: String,
    pub(super) version: Option<i64>,
    line_starts: Vec<usize>,
    document: OnceCell<Document>,
}

impl OpenFile {
    pub(super) fn new(text: String, version: Option<i64>) -> Self {
        let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect();
        Self { text, version, line_starts, document: OnceCell::new() }
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.text.len() > LARGEST_TEXT
    }

    pub(super) fn document(&self) -> &Document {
        self.document.get_or_init(|| Document::new(if self.is_too_large() { "" } else { &self.text }))
    }

    pub(super) fn with_change(&self, range: Range, text: &str) -> String {
        let start = self.offset(range.start);
        [&self.text[..start], text, &self.text[self.offset(range.end).max(start)..]].concat()
    }

    /// The bytes of a line, without its ending.
    pub(super) fn line(&self, line: usize) -> std::ops::Range<usize> {
        let [start, next] = [line, line.saturating_add(1)]
            .map(|it| self.line_starts.get(it).copied().unwrap_or(self.text.len()));
        start..start + self.text[start..next].trim_end_matches(['\r', '\n']).len()
    }

    /// A position past the end of a line stands for that end.
    pub(super) fn offset(&self, Position { line, character }: Position) -> usize {
        let (line, mut units) = (self.line(line), 0);
        let reached = self.text[line.clone()].char_indices().find(|(_, it)| {
            units += it.len_utf16();
            units > character
        });
        reached.map_or(line.end, |(offset, _)| line.start + offset)
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        Position { line, character: self.text[self.line_starts[line]..offset].encode_utf16().count() }
    }

    pub(super) fn range(&self, range: &std::ops::Range<usize>) -> Range {
        Range { start: self.position(range.start), end: self.position(range.end) }
    }

    pub(super) fn text_edits(&self, edits: &[Edit]) -> Vec<Value> {
        edits.iter().map(|edit| json!({"range": self.range(&edit.range), "newText": edit.text})).collect()
    }
}
