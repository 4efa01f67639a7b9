//! Times the marking of a class, and sees whether its memory grows with the class.

use std::fmt::Write;
use std::process::Stdio;

use locobas_tests::Sandbox;
use wait4::Wait4;

const CASES: usize = 20;

/// Right in two styles, wrong, and stopped by an error. None loops.
const ANSWERS: [&str; 4] = [
    "10 INPUT \"Up to\";n\n20 FOR i=1 TO n:t=t+i:NEXT\n30 PRINT \"The sum is\";t",
    "10 CLS:INPUT n\n20 WHILE n>0:t=t+n:n=n-1:WEND\n30 PRINT t",
    "10 INPUT n\n20 FOR i=1 TO n-1:t=t+i:NEXT\n30 PRINT t",
    "10 INPUT n\n20 FOR i=1 TO n:t=t+i:NEXT\n30 PRNT t",
];

/// The CPU seconds and the peak megabytes of one run.
fn mark(sandbox: &Sandbox, pupils: usize, options: &[&str]) -> (f64, f64) {
    let folder = format!("class-{pupils}");
    for (pupil, answer) in (0..pupils).zip(ANSWERS.iter().cycle()) {
        sandbox.write(&format!("{folder}/{pupil}.bas"), format!("1 REM pupil {pupil}\n{answer}"));
    }
    let mut command = sandbox.command(&[&["test", "sum.cases", "--program", &folder], options].concat());
    let ended = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap().wait4().unwrap();
    assert_eq!(ended.status.code(), Some(1), "some of the answers are wrong");
    ((ended.rusage.utime + ended.rusage.stime).as_secs_f64(), ended.rusage.maxrss as f64 / 1e6)
}

fn main() {
    let (sandbox, mut cases) = (Sandbox::new(env!("CARGO_BIN_EXE_locobas-under-test")), String::new());
    for n in (1..=CASES).map(|case| 5 * case) {
        let sum = n * (n + 1) / 2;
        writeln!(cases, "=== {n}\n--- keys\n{n}\\r\n--- numbers\n{sum}\n--- uses\nFOR/WHILE").unwrap();
    }
    sandbox.write("sum.cases", cases);
    for (name, options) in [("the table", &[][..]), ("feedback pages", &["--feedback", "back"])] {
        for pupils in [30, 300] {
            let (seconds, megabytes) = mark(&sandbox, pupils, options);
            println!("{pupils:3} programs, {CASES} cases, {name}: {seconds:.2} CPU s, {megabytes:.1} MB");
        }
    }
}
