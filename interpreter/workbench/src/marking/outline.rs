//! The outline of a case file: `=== name`, a listing, then `--- section` blocks.

use anyhow::{bail, ensure};

use super::checks::KINDS;

/// The latest version of the format. A file may give its own before its first case, as `--- version 1`.
const VERSION: u32 = 2;

/// The sections that are not checks.
const SETTINGS: [&str; 7] = ["keys", "typed", "max-time", "files", "disc", "points", "hidden"];

/// The sections of version 1.
const FIRST_SECTIONS: [&str; 11] = [
    "keys", "typed", "max-time", "files", "disc", "output", "screen", "pixels", "printer", "seconds", "sound",
];

/// The sections that quote a program's output, where a line of dashes may be just that.
const QUOTING: [&str; 3] = ["output", "screen", "printer"];

/// A title, its line number and the lines below it.
pub(super) struct Block<'a> {
    pub title: &'a str,
    pub line: usize,
    pub body: Vec<&'a str>,
}

impl Block<'_> {
    pub fn text(&self) -> String {
        self.body.join("\n").trim_end_matches('\n').to_owned()
    }
}

pub(super) struct CaseOutline<'a> {
    /// The name and the listing.
    pub head: Block<'a>,
    pub sections: Vec<Block<'a>>,
}

pub(super) struct Outline<'a> {
    /// The comment before the first case.
    pub preamble: Vec<&'a str>,
    pub cases: Vec<CaseOutline<'a>>,
}

pub(super) fn section_names() -> impl Iterator<Item = &'static str> {
    SETTINGS.into_iter().chain(KINDS.iter().map(|kind| kind.name))
}

impl<'a> Outline<'a> {
    pub fn parse(text: &'a str) -> anyhow::Result<Self> {
        let (mut outline, mut version) = (Self { preamble: Vec::new(), cases: Vec::new() }, VERSION);
        for (line, text) in (1..).zip(text.lines()) {
            let title = text.strip_prefix("--- ").map(str::trim);
            if let Some(name) = text.strip_prefix("=== ") {
                let head = Block { title: name.trim(), line, body: Vec::new() };
                outline.cases.push(CaseOutline { head, sections: Vec::new() });
            } else if let Some(case) = outline.cases.last_mut() {
                case.add_line(text, title, line, version)?;
            } else if let Some(given) = title.and_then(|title| title.strip_prefix("version ")?.parse().ok()) {
                ensure!(
                    given <= VERSION,
                    "line {line}: the file's version is {given}, and this release reads up to version {VERSION}"
                );
                version = given;
            } else {
                ensure!(
                    !title.is_some_and(|it| is_section(it, 1)),
                    "line {line}: a section comes before the first `=== name`"
                );
                outline.preamble.push(text);
            }
        }
        ensure!(!outline.cases.is_empty(), "it holds no case: each starts with a line `=== name`");
        Ok(outline)
    }
}

impl<'a> CaseOutline<'a> {
    fn add_line(
        &mut self,
        text: &'a str,
        title: Option<&'a str>,
        line: usize,
        version: u32,
    ) -> anyhow::Result<()> {
        let quoting = self.sections.last().is_some_and(|section| QUOTING.contains(&section.title));
        match title {
            Some(title) if is_section(title, version) && !(quoting && self.prints_new_title(title)) => {
                let repeated = self.sections.iter().any(|section| section.title == title);
                ensure!(
                    !repeated,
                    "line {line}: the case `{}` has a second `{title}` section",
                    self.head.title
                );
                self.sections.push(Block { title, line, body: Vec::new() });
            }
            Some(title) if !quoting => bail!(
                "line {line}: there is no section `{title}`; the sections are {}",
                section_names().filter(|name| is_section(name, version)).collect::<Vec<_>>().join(", ")
            ),
            _ => self.sections.last_mut().unwrap_or(&mut self.head).body.push(text),
        }
        Ok(())
    }

    /// Version 1 files have no mark of their version, and in them a line such as `--- points` was output. It still
    /// is if the case's own listing spells it out.
    fn prints_new_title(&self, title: &str) -> bool {
        !is_section(title, 1) && self.head.body.iter().any(|line| line.contains(&format!("--- {title}")))
    }
}

fn is_section(title: &str, version: u32) -> bool {
    section_names().any(|name| name == title) && (version >= 2 || FIRST_SECTIONS.contains(&title))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sections(text: &str) -> Vec<(&str, String)> {
        let outline = Outline::parse(text).unwrap();
        outline.cases[0].sections.iter().map(|section| (section.title, section.text())).collect()
    }

    #[test]
    fn dashes_in_expected_output_are_text() {
        let found =
            sections("a comment\n=== menu\n10 PRINT a$\n--- output\n--- MENU ---\n--- keys\n1 \\r\n\n");
        assert_eq!(found, [("output", "--- MENU ---".into()), ("keys", "1 \\r".into())]);
    }

    #[test]
    fn output_that_version_1_allowed_is_still_output() {
        let as_output = [("output", "--- points\n 3".to_owned())];
        assert_eq!(
            sections("--- points\n=== a\n10 ?\"--- points\":?3\n--- output\n--- points\n 3"),
            as_output
        );
        assert_eq!(sections("--- version 1\n=== a\n--- output\n--- points\n 3"), as_output);
        assert_eq!(sections("=== a\n--- output\n--- points\n 3").len(), 2);
    }
}
