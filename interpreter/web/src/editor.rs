//! The workbench's editor services. They count in bytes, and the page in UTF-16 units.

use std::ops::Range;

use anyhow::anyhow;
use locobas_basic::{Renumbering, Severity};
use locobas_workbench::editor::{self, Colour, Document, Edit};
use locobas_workbench::explain;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::host::Result;

/// The offset in UTF-16 units of each byte of a text, and of its end.
struct Offsets(Vec<usize>);

impl Offsets {
    fn new(text: &str) -> Self {
        let (mut offsets, mut units) = (Vec::with_capacity(text.len() + 1), 0);
        for character in text.chars() {
            offsets.extend(std::iter::repeat_n(units, character.len_utf8()));
            units += character.len_utf16();
        }
        offsets.push(units);
        Self(offsets)
    }

    fn byte(&self, units: usize) -> usize {
        self.0.partition_point(|&offset| offset < units).min(self.0.len() - 1)
    }

    /// Adds `from` and `to` to an object.
    fn span(&self, bytes: &Range<usize>, mut object: Value) -> Value {
        (object["from"], object["to"]) = (self.0[bytes.start].into(), self.0[bytes.end].into());
        object
    }

    fn edits(&self, edits: &[Edit]) -> Value {
        edits.iter().map(|edit| self.span(&edit.range, json!({ "insert": edit.text }))).collect()
    }
}

#[wasm_bindgen]
pub fn colours(text: &str) -> String {
    let offsets = Offsets::new(text);
    let spans = editor::colours(text).into_iter().filter_map(|coloured| {
        let kind = match coloured.kind {
            Colour::LineNumber => "line-number",
            Colour::Keyword => "keyword",
            Colour::Function => "function",
            Colour::Number => "number",
            Colour::Text | Colour::Data => "string",
            Colour::Comment => "comment",
            Colour::Command => "command",
            _ => return None,
        };
        Some(offsets.span(&coloured.range, json!({ "kind": kind })))
    });
    spans.collect::<Value>().to_string()
}

#[wasm_bindgen]
pub fn findings(text: &str) -> String {
    let (offsets, document) = (Offsets::new(text), Document::new(text));
    let findings = document.diagnostics().iter().map(|finding| {
        let fixes =
            finding.fixes.iter().map(|fix| json!({ "title": fix.title, "edits": offsets.edits(&fix.edits) }));
        let described = json!({
            "severity": if finding.severity == Severity::Error { "error" } else { "warning" },
            "message": finding.message,
            "advice": finding.advice,
            "fixes": fixes.collect::<Value>(),
        });
        offsets.span(&finding.range, described)
    });
    findings.collect::<Value>().to_string()
}

#[wasm_bindgen]
pub fn hover(text: &str, position: usize) -> String {
    let offsets = Offsets::new(text);
    let hover = Document::new(text).hover(offsets.byte(position));
    hover.map_or(Value::Null, |hover| offsets.span(&hover.range, json!({ "text": hover.text }))).to_string()
}

#[wasm_bindgen]
pub fn completions(text: &str, position: usize) -> String {
    let offsets = Offsets::new(text);
    let found = Document::new(text).completions(offsets.byte(position));
    let options: Value =
        found.items.iter().map(|item| json!({ "label": item.label, "detail": item.detail })).collect();
    offsets.span(&found.range, json!({ "options": options })).to_string()
}

#[wasm_bindgen]
pub fn renumber(text: &str, start: u16, step: u16) -> Result<String> {
    let renumbering = Renumbering { new: start, step, ..Renumbering::default() };
    let edits = Document::new(text).renumber(renumbering).map_err(|reason| anyhow!(reason))?;
    Ok(Offsets::new(text).edits(&edits).to_string())
}

/// For each row of the text, the number of the BASIC line that starts in it, or 0.
#[wasm_bindgen(js_name = line_numbers)]
pub fn numbered_rows(text: &str) -> Vec<u16> {
    let ends: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let mut numbers = vec![0; ends.len() + 1];
    for (number, range) in Document::new(text).lines() {
        numbers[ends.partition_point(|&end| end < range.start)] = number;
    }
    numbers
}

#[wasm_bindgen]
pub fn explain(word: &str) -> Result<String> {
    Ok(explain::page(word)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_count_as_javascript_does() {
        let offsets = Offsets::new("a£😀b");
        assert_eq!(offsets.span(&(3..8), json!({})), json!({ "from": 2, "to": 5 }));
        assert_eq!([0, 1, 2, 4, 5, 9].map(|units| offsets.byte(units)), [0, 1, 3, 7, 8, 8]);
    }
}
