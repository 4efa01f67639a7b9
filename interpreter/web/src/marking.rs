//! Marking. It blocks until it is done, so the page calls it in a worker.

use locobas_basic::Program;
use locobas_machine::Speed;
use locobas_workbench::marking::{Case, Conditions};
use locobas_workbench::time::SECOND;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::host::{BrowserClock, FetchFile, OnProgress, Result};
use crate::{links, listing};

/// The time limit is longer than the desktop's, since a school's laptop or a phone may be much slower.
const CONDITIONS: Conditions = Conditions { speed: Speed::CPC, time_limit: 120 * SECOND };

/// The most characters of a program's output that are shown.
const LONGEST_OUTPUT: usize = 3000;

#[wasm_bindgen]
pub fn mark(cases: &str, text: &str, progress: &OnProgress) -> Result<String> {
    let cases = links::unpack_exercise(cases)?.case_file()?.cases;
    let program = listing::read(text, None)?.program;
    let results = cases.iter().enumerate().map(|(index, case)| {
        progress.report(&format!("Case {} of {}", index + 1, cases.len()), index as f32 / cases.len() as f32);
        judge(case, index + 1, &program)
    });
    Ok(results.collect::<Value>().to_string())
}

/// Of a hidden case, the result tells only its number, its points and whether it passed.
fn judge(case: &Case, number: usize, program: &Program) -> Value {
    let attempt = case.attempt(Some(program), CONDITIONS, &BrowserClock);
    let difference =
        attempt.as_ref().map_or_else(|reason| Some(reason.clone()), |attempt| attempt.difference());
    let name = if case.is_hidden() { format!("Hidden case {number}") } else { case.name().to_owned() };
    let mut evidence = Vec::new();
    if let (Ok(attempt), Some(_), false) = (&attempt, &difference, case.is_hidden()) {
        let failed = case.checks().iter().find(|check| check.difference(attempt).is_some());
        evidence.extend(
            Some(("What was typed".to_owned(), case.keys_text())).filter(|(_, keys)| !keys.is_empty()),
        );
        evidence.extend(
            failed.map(|check| (format!("A right answer {}", check.heading()), check.text().to_owned())),
        );
        evidence.push((
            "Your program printed".to_owned(),
            attempt.transcript().chars().take(LONGEST_OUTPUT).collect(),
        ));
    }
    json!({
        "name": name,
        "points": case.points(),
        "passed": difference.is_none(),
        "difference": difference.filter(|_| !case.is_hidden()),
        "evidence": evidence,
    })
}

/// Runs each case of a file on its own listing, as `locobas test` does. Gives its name and any difference.
#[wasm_bindgen]
pub fn run_cases(bytes: &[u8], files: &FetchFile) -> Result<String> {
    let cases = links::read_exercise(bytes, files)?.case_file()?.cases;
    let results =
        cases.iter().map(|case| json!([case.name(), case.run(None, CONDITIONS, &BrowserClock).err()]));
    Ok(results.collect::<Value>().to_string())
}
