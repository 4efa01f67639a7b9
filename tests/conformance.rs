//! Every case in `cases/` as a test of its own, named `file::case`, through the code of `locobas test`.
//!
//! A case that does not depend on time also runs at full speed, as `file::case::full-speed`.

use std::process::ExitCode;
use std::time::Duration;

use libtest_mimic::{Arguments, Trial};
use locobas::Case;
use locobas_machine::Speed;

/// Only a hang takes this long.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// At full speed the machine's time is the host's, so a case whose text has one of these words runs only at a CPC's.
const TIMED_WORDS: [&str; 14] = [
    "TIME",
    "AFTER",
    "EVERY",
    "REMAIN",
    "SQ",
    "SOUND",
    "INP",
    "SECONDS",
    "HOLD",
    "EI",
    "HALT",
    "INTERRUPT",
    "TICKER",
    "FLYBACK",
];

fn is_timed(case_text: &str) -> bool {
    let mut words = case_text.split(|character: char| !character.is_ascii_alphabetic());
    words.any(|word| TIMED_WORDS.iter().any(|timed| timed.eq_ignore_ascii_case(word)))
}

fn main() -> ExitCode {
    let folder = std::fs::read_dir(locobas_tests::data("cases")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "cases"));
    paths.sort();

    let mut trials = Vec::new();
    for path in paths {
        let file = path.file_stem().unwrap().display();
        // Each speed takes a copy of the cases.
        let (cases, copies) =
            match Case::read_all(&path).and_then(|cases| Ok((cases, Case::read_all(&path)?))) {
                Ok(both) => both,
                Err(error) => {
                    trials.push(Trial::test(file.to_string(), move || Err(format!("{error:#}").into())));
                    continue;
                }
            };
        let text = format!("\n{}", std::fs::read_to_string(&path).unwrap());
        let bodies = text.split("\n=== ").skip(1);
        assert_eq!(bodies.clone().count(), cases.len(), "{file}");
        for ((case, copy), body) in cases.into_iter().zip(copies).zip(bodies) {
            let name = format!("{file}::{}", case.name());
            if !is_timed(body) {
                trials.push(Trial::test(format!("{name}::full-speed"), move || {
                    Ok(copy.run_at(Speed::Max, TIME_LIMIT)?)
                }));
            }
            trials.push(Trial::test(name, move || Ok(case.run(TIME_LIMIT)?)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
