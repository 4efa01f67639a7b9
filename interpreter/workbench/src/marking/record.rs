//! Fills in the empty checks of a case file from the runs of a model answer.

use std::collections::HashMap;

use anyhow::{Context, anyhow, ensure};
use locobas_basic::Program;

use super::case::{Attachments, ReadAttachment};
use super::checks::{KINDS, Kind};
use super::outline::{Block, CaseOutline, Outline};
use super::{Case, Conditions};
use crate::time::HostClock;

pub struct Recording {
    /// The case file, with everything else as it was.
    pub text: String,
    /// What the teacher should know about the model's runs.
    pub warnings: Vec<String>,
}

pub fn record(
    text: &str,
    attachments: ReadAttachment,
    model: &Program,
    conditions: Conditions,
    host: &dyn HostClock,
) -> anyhow::Result<Recording> {
    let mut attachments = Attachments::new(attachments);
    let (mut fillings, mut warnings) = (HashMap::new(), Vec::new());
    for CaseOutline { head, sections } in &Outline::parse(text)?.cases {
        let given = sections.iter().filter(|section| empty_check(section).is_none());
        let case = Case::read(head, given, &mut attachments)?;
        let place = format!("the case `{}` at line {}", head.title, head.line);
        let run = case.attempt(Some(model), conditions, host).map_err(|cause| anyhow!("{place}: {cause}"))?;
        match (run.difference(), run.odd_ending()) {
            (Some(difference), _) => warnings.push(format!("{place}: the model fails it: {difference}")),
            (None, Some(ending)) => warnings.push(format!("{place}: the model did not finish: {ending}")),
            (None, None) => {}
        }
        let empty: Vec<_> = sections.iter().filter_map(|it| Some((it.line, empty_check(it)?))).collect();
        ensure!(
            !empty.is_empty() || !case.checks().is_empty(),
            "{place} checks nothing; give it an empty section to fill in, such as `--- numbers`"
        );
        for (line, kind) in empty {
            let name = kind.name;
            let record =
                kind.record.with_context(|| format!("line {line}: `{name}` must be filled in by hand"))?;
            let filling = record(&run);
            ensure!(
                kind.may_be_empty || !filling.is_empty(),
                "line {line}: the model printed nothing for `{name}`"
            );
            fillings.insert(line, filling);
        }
    }
    let mut recorded = String::new();
    for (number, line) in (1..).zip(text.lines()) {
        for part in
            [line].into_iter().chain(fillings.get(&number).map(String::as_str).filter(|it| !it.is_empty()))
        {
            recorded.extend([part, "\n"]);
        }
    }
    Ok(Recording { text: recorded, warnings })
}

fn empty_check(section: &Block) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| kind.name == section.title).filter(|_| section.text().trim().is_empty())
}
