//! Between the editor's text and a program.

use std::collections::BTreeMap;

use locobas_basic::{Listing, Program};
use locobas_workbench::link;
use locobas_workbench::program::ProgramFile;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::editor::numbered_rows;
use crate::links::unpack_file;

/// Reads the editor's program. `tokens` is the exact program, if the text is its listing and cannot hold all of it.
pub(crate) fn read(text: &str, tokens: Option<String>) -> anyhow::Result<ProgramFile> {
    let bytes = tokens.map_or_else(|| Ok(text.into()), |tokens| unpack_file(&tokens))?;
    ProgramFile::read("the program", bytes, None)
}

/// A program as the editor takes it.
pub(crate) fn to_json(program: &Program) -> Value {
    let mut listing = json!({ "text": program.to_text() });
    if !program.losses_as_text().is_empty() {
        listing["tokens"] = link::pack(&link::program_file(program)).into();
    }
    listing
}

/// Makes the editor's `text` agree with the machine's `listing`, and leaves the rows that already agree as they were
/// typed. It gives nothing if more than one line would be lost, since that is another program rather than an edit.
#[wasm_bindgen]
pub fn patched(text: &str, listing: &str) -> Option<String> {
    let listed = |text: &str| Some(Listing::read(text.as_bytes()).ok()?.program.to_text());
    let by_number = |listing| -> BTreeMap<u16, &str> {
        numbered_rows(listing).into_iter().zip(listing.lines()).collect()
    };
    let old_listing = listed(text)?;
    let (old, new) = (by_number(&old_listing), by_number(listing));
    let lost = old.iter().filter(|&(number, line)| new.get(number) != Some(line)).count();
    if lost > 1 || new.is_empty() {
        return None;
    }

    let mut added = new.iter().filter(|(number, _)| !old.contains_key(number)).peekable();
    let mut rows = Vec::new();
    for (row, number) in text.lines().zip(numbered_rows(text)) {
        while let Some((_, &line)) = added.next_if(|&(&other, _)| other < number) {
            rows.push(line);
        }
        rows.extend(if old.get(&number) == new.get(&number) { Some(row) } else { new.get(&number).copied() });
    }
    rows.extend(added.map(|(_, &line)| line));
    let patched = rows.join("\n") + "\n";
    // Rows that are wrapped or unnumbered may not survive being moved, and then the plain listing has to do.
    Some(if listed(&patched).as_deref() == Some(listing) { patched } else { listing.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::patched;

    #[test]
    fn a_line_typed_at_the_prompt_leaves_the_other_rows_as_they_were() {
        let text = "10 print 1\n\n30 ? 3";
        let with_20 = patched(text, "10 PRINT 1\n20 CLS\n30 PRINT 3\n40 END\n");
        assert_eq!(with_20.unwrap(), "10 print 1\n\n20 CLS\n30 ? 3\n40 END\n");
        assert_eq!(patched(text, "10 PRINT 1\n30 PRINT 4\n").unwrap(), "10 print 1\n\n30 PRINT 4\n");
        assert_eq!(patched(text, "30 PRINT 3\n").unwrap(), "\n30 ? 3\n");
        assert_eq!(patched("", "10 CLS\n").unwrap(), "10 CLS\n");
    }

    #[test]
    fn another_program_is_no_edit() {
        assert_eq!(patched("10 print 1\n20 print 2", "10 CLS\n"), None);
        assert_eq!(patched("10 print 1", ""), None);
    }
}
