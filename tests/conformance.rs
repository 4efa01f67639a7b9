//! Every case in `cases/` as a test of its own, named `file::case`, through the code of `locobas test`.

use std::process::ExitCode;
use std::time::Duration;

use libtest_mimic::{Arguments, Trial};
use locobas::Case;

/// Only a hang takes this long.
const TIME_LIMIT: Duration = Duration::from_secs(120);

fn main() -> ExitCode {
    let folder = std::fs::read_dir(locobas_tests::data("cases")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "cases"));
    paths.sort();

    let mut trials = Vec::new();
    for path in paths {
        let file = path.file_stem().unwrap().display();
        match Case::read_all(&path) {
            Ok(cases) => trials.extend(cases.into_iter().map(|case| {
                Trial::test(format!("{file}::{}", case.name()), move || Ok(case.run(TIME_LIMIT)?))
            })),
            Err(fault) => {
                trials.push(Trial::test(file.to_string(), move || Err(format!("{fault:#}").into())))
            }
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
