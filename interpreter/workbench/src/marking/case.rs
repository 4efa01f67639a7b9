//! A case, read from its outline: a listing, its keys and its disc, and what must come of running it.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, ensure};
use locobas_basic::{Listing, Program};
use locobas_machine::Micros;
use locobas_machine::disc::{Disc, Image, Name};

use super::checks::{self, Check, KINDS, items, only_item};
use super::outline::{Block, CaseOutline, Outline};
use crate::keys::script;
use crate::time::{SECOND, parse_seconds};

/// The machine time allowed to a case that does not say.
const DEFAULT_MAX_TIME: Micros = 60 * SECOND;

const MOST_POINTS: f64 = 1e6;

/// Fetches a file that a case names. It is given the kind, `files` or `pixels`, and the name.
pub type ReadAttachment<'a> = &'a dyn Fn(&str, &str) -> anyhow::Result<Vec<u8>>;

/// The files that cases name. Each is read once and shared, however many cases name it.
pub(super) struct Attachments<'a> {
    read: ReadAttachment<'a>,
    known: HashMap<(&'static str, String), Arc<[u8]>>,
}

impl<'a> Attachments<'a> {
    pub(super) fn new(read: ReadAttachment<'a>) -> Self {
        Self { read, known: HashMap::new() }
    }

    fn get(&mut self, kind: &'static str, name: &str) -> anyhow::Result<Arc<[u8]>> {
        let key = (kind, name.to_owned());
        if !self.known.contains_key(&key) {
            self.known.insert(key.clone(), (self.read)(kind, name)?.into());
        }
        Ok(Arc::clone(&self.known[&key]))
    }
}

pub struct CaseFile {
    /// The comment before the first case, which may set the task.
    pub preamble: String,
    pub cases: Vec<Case>,
}

impl CaseFile {
    /// Reads the cases, with the pictures and files that they name. An error names the line.
    pub fn parse(text: &str, attachments: ReadAttachment) -> anyhow::Result<Self> {
        let (outline, mut attachments) = (Outline::parse(text)?, Attachments::new(attachments));
        let mut cases = Vec::new();
        for CaseOutline { head, sections } in &outline.cases {
            let case = Case::read(head, sections.iter(), &mut attachments)?;
            ensure!(
                !case.checks.is_empty(),
                "line {}: the case `{}` checks nothing; give it one of {}",
                head.line,
                head.title,
                KINDS.iter().map(|kind| kind.name).collect::<Vec<_>>().join(", ")
            );
            cases.push(case);
        }
        Ok(Self { preamble: outline.preamble.join("\n").trim().to_owned(), cases })
    }
}

#[derive(Default)]
pub struct Case {
    name: String,
    pub(super) program: Program,
    pub(super) keys: Vec<u8>,
    pub(super) typed: Vec<Vec<u8>>,
    pub(super) max_time: Micros,
    disc: Option<Arc<[u8]>>,
    files: Vec<(Name, Arc<[u8]>)>,
    /// The PNG file of the `pixels` section, if there is one.
    pub(super) picture: Arc<[u8]>,
    checks: Vec<Check>,
    points: Option<f64>,
    is_hidden: bool,
}

impl Case {
    /// Reads the cases of a file, as [`CaseFile::parse`] does.
    pub fn parse_all(text: &str, attachments: ReadAttachment) -> anyhow::Result<Vec<Self>> {
        Ok(CaseFile::parse(text, attachments)?.cases)
    }

    /// What follows its `===`.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn points(&self) -> f64 {
        self.points.unwrap_or(1.0)
    }

    pub(super) fn states_points(&self) -> bool {
        self.points.is_some()
    }

    /// Whether a pupil may learn only that it passed or failed.
    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    pub fn checks(&self) -> &[Check] {
        &self.checks
    }

    /// What is typed, for a person to read: any commands, and then the keys, with a sign for Enter.
    pub fn keys_text(&self) -> String {
        let commands = self.typed.iter().flat_map(|command| command.iter().chain(b"\r"));
        let key = |&code: &u8| match code {
            b'\r' => "⏎\n".to_owned(),
            b' '..=b'~' | 0xA0..=0xDF => locobas_machine::charset::to_unicode(code).into(),
            _ => format!("[key {code}]"),
        };
        commands.chain(&self.keys).map(key).collect::<String>().trim_end_matches('\n').to_owned()
    }

    /// A disc of its own for one run.
    pub(super) fn new_disc(&self) -> anyhow::Result<Image> {
        let mut disc =
            self.disc.as_ref().map_or_else(|| Ok(Image::default()), |it| Image::parse(it.to_vec()))?;
        for (name, bytes) in &self.files {
            disc.write(0, *name, bytes).with_context(|| format!("cannot put {name} on the disc"))?;
        }
        Ok(disc)
    }

    pub(super) fn read<'a>(
        head: &Block,
        sections: impl Iterator<Item = &'a Block<'a>>,
        attachments: &mut Attachments,
    ) -> anyhow::Result<Self> {
        let Block { title: name, line, .. } = *head;
        ensure!(!name.is_empty(), "line {line}: the case has no name");
        let place = || format!("the case `{name}` at line {line}");
        let listing = Listing::read(head.text().as_bytes()).context("in its listing").with_context(place)?;
        let mut case = Self {
            name: name.to_owned(),
            program: listing.program,
            max_time: DEFAULT_MAX_TIME,
            ..Self::default()
        };
        for section @ Block { title, line, .. } in sections {
            case.add_section(title, &section.text(), attachments)
                .with_context(|| format!("line {line}: the `{title}` section"))?;
        }
        case.checks.sort_by_key(|check| KINDS.iter().position(|kind| kind.name == check.kind.name));
        ensure!(
            case.disc.is_none() || case.files.is_empty(),
            "line {line}: `{name}` has both `disc` and `files`"
        );
        if case.disc.is_some() || !case.files.is_empty() {
            case.new_disc().with_context(place)?;
        }
        Ok(case)
    }

    fn add_section(&mut self, title: &str, text: &str, attachments: &mut Attachments) -> anyhow::Result<()> {
        if let Some(kind) = KINDS.iter().find(|kind| kind.name == title) {
            self.checks.push(Check::parse(kind, text)?);
        }
        match title {
            "keys" => self.keys = script::keys(text)?,
            "typed" => self.typed = text.lines().map(script::command).collect::<Result<_, _>>()?,
            "max-time" => self.max_time = parse_seconds(only_item(text)?)?,
            "disc" => self.disc = Some(attachments.get("files", only_item(text)?)?),
            "files" => {
                for name in items(text) {
                    let bytes = attachments.get("files", name)?;
                    let name =
                        Name::parse(name.as_bytes()).with_context(|| format!("{name} is not an 8.3 name"))?;
                    self.files.push((name, bytes));
                }
            }
            "pixels" => {
                let name = only_item(text)?;
                self.picture = attachments.get("pixels", name)?;
                checks::picture::open(&self.picture).with_context(|| name.to_owned())?;
            }
            "points" => {
                let points = only_item(text)?.parse().ok().filter(|it| (0.0..=MOST_POINTS).contains(it));
                self.points =
                    Some(points.with_context(|| format!("expected a number from 0 to {MOST_POINTS}"))?);
            }
            "hidden" => {
                ensure!(text.trim().is_empty(), "it takes no lines");
                self.is_hidden = true;
            }
            _ => {}
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faults_name_their_line_and_cause() {
        for (text, cause) in [
            ("10 PRINT", "no case"),
            ("--- output\n", "line 1: a section comes before"),
            ("--- version 3\n=== a\n--- output\n", "line 1: the file's version is 3"),
            ("=== a\n10 END\n--- ouput\n", "line 3: there is no section `ouput`"),
            ("=== a\n--- output\n--- output\n", "line 3: the case `a` has a second"),
            ("\n=== a\n10 END\n", "line 2: the case `a` checks nothing"),
            ("=== a\n--- points\n2\n--- hidden\n", "line 1: the case `a` checks nothing"),
            ("=== \n--- output\n", "line 1: the case has no name"),
            ("=== a\n--- seconds\nsoon\n", "line 2: the `seconds` section"),
            ("=== a\n--- sound\n0 D 1 2 3\n", "`0 D 1 2 3` is not"),
            ("=== a\n--- keys\n\\xZZ\n--- output\n", "line 2: the `keys` section"),
            ("=== a\n--- numbers\n\n", "line 2: the `numbers` section: it is empty; --record"),
            ("=== a\n--- matches\n(\n", "line 2: the `matches` section: \"(\" is not a regular"),
            ("=== a\n--- ends\nwell\n", "`well` is none of ready"),
            ("=== a\n--- uses\nLOOP\n", "`LOOP` is neither"),
            ("=== a\n--- output\n--- points\n-1\n", "line 3: the `points` section"),
            ("=== a\n--- output\n--- hidden\nno\n", "line 3: the `hidden` section"),
        ] {
            let error = CaseFile::parse(text, &|_, _| Ok(Vec::new())).err().expect(text);
            assert!(format!("{error:#}").contains(cause), "{error:#}");
        }
    }
}
