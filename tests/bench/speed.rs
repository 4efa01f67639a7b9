//! Times whole runs of the binary: against Matrix Brandy, against its own start-up, and as programs grow.
//!
//! Every figure is the least CPU time of several runs, and those that are compared take turns.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use locobas_tests::{Sandbox, data};
use wait4::Wait4;

const FULL_SPEED: [&str; 3] = ["--headless", "--speed", "max"];

#[derive(Clone)]
struct Cost {
    seconds: f64,
    megabytes: f64,
    stdout: String,
}

fn measure(command: &mut Command) -> Cost {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut stdout = String::new();
    child.stdout.take().unwrap().read_to_string(&mut stdout).unwrap();
    let usage = child.wait4().unwrap().rusage;
    Cost { seconds: (usage.utime + usage.stime).as_secs_f64(), megabytes: usage.maxrss as f64 / 1e6, stdout }
}

fn best_of<const N: usize>(rounds: usize, mut commands: [Command; N]) -> [Cost; N] {
    let mut best = commands.each_mut().map(measure);
    for _ in 1..rounds {
        for (best, cost) in best.iter_mut().zip(commands.each_mut().map(measure)) {
            if cost.seconds < best.seconds {
                *best = cost;
            }
        }
    }
    best
}

fn checksum(output: &str) -> &str {
    output.split_whitespace().skip_while(|word| !word.ends_with("checksum")).nth(1).expect("a checksum")
}

/// Each `.bbc` file is its `.bas` twin in BBC BASIC, statement for statement.
fn against_brandy(sandbox: &Sandbox, folder: &str) {
    if Command::new("sh")
        .args(["-c", "command -v brandy"])
        .output()
        .is_ok_and(|found| found.stdout.is_empty())
    {
        return println!("Matrix Brandy is not installed, so there is nothing to compare with.");
    }
    let mut programs: Vec<_> =
        fs::read_dir(data(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    programs.retain(|path| path.extension().is_some_and(|extension| extension == "bas"));
    programs.sort();
    println!("{:12}{:>10}{:>10}{:>8}", "program", "locobas s", "Brandy s", "ratio");
    let mut product = 1.0;
    for program in &programs {
        // Brandy prints only to its window, so it is told to keep a copy.
        let twin = fs::read_to_string(program.with_extension("bbc")).unwrap();
        sandbox.write("twin.bbc", format!("1 *SPOOL spool.txt\n{twin}")).write("spool.txt", "");
        let mut brandy = Command::new("brandy");
        brandy.args(["-quit", "twin.bbc"]).current_dir(sandbox.path("")).stdin(Stdio::null());
        brandy.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
        let locobas = sandbox.command(&[&["run", program.to_str().unwrap()], &FULL_SPEED[..]].concat());
        let [ours, theirs] = best_of(3, [locobas, brandy]);
        assert_eq!(checksum(&ours.stdout), checksum(&sandbox.text("spool.txt")));
        let (name, ratio) = (program.file_stem().unwrap().to_string_lossy(), theirs.seconds / ours.seconds);
        println!("{name:12}{:10.3}{:10.3}{ratio:8.2}", ours.seconds, theirs.seconds);
        product *= ratio;
    }
    println!("geometric mean of the ratios: {:.2}\n", product.powf(1.0 / programs.len() as f64));
}

fn start_up(sandbox: &Sandbox) {
    sandbox.write("one.bas", "10 PRINT 1");
    let [run, version] =
        best_of(200, [sandbox.command(&["run", "one.bas", "--headless"]), sandbox.command(&["--version"])]);
    println!("one line: {:.2} times --version, in {:.1} MB", run.seconds / version.seconds, run.megabytes);
}

/// Start-up is taken off, so ten times the lines should take ten times as long.
fn growth(sandbox: &Sandbox) {
    let sizes = [1, 100, 1000];
    for lines in sizes {
        let line = |number| format!("{number} a=a+{number}:IF a<0 THEN {}\n", lines + 1 - number);
        sandbox.write(&format!("{lines}.bas"), (1..=lines).map(line).collect::<String>());
    }
    let tasks: [(&str, &str, &[&str]); 3] = [
        ("load", "run", &["--headless", "--command", "REM"]),
        ("check", "check", &[]),
        ("load and RENUM", "run", &["--headless", "--command", "RENUM"]),
    ];
    for (name, subcommand, options) in tasks {
        let command = |lines| sandbox.command(&[&[subcommand, &format!("{lines}.bas")], options].concat());
        let [base, small, large] = best_of(100, sizes.map(command)).map(|cost| cost.seconds);
        println!("{name}: 1,000 lines take {:.1} times as long as 100", (large - base) / (small - base));
    }
}

fn endless_printing(sandbox: &Sandbox) {
    sandbox.write("print.bas", "10 a$=STR$(RND)+\"!\":PRINT a$:GOTO 10");
    let run = |seconds| sandbox.command(&["run", "print.bas", "--headless", "--max-time", seconds]);
    let [minute, hour] = best_of(1, [run("60"), run("3600")]).map(|cost| cost.megabytes);
    println!("endless printing: {minute:.1} MB after a minute, {hour:.1} MB after an hour");
}

/// A sieve of primes in machine code, run again and again with the firmware's interrupts on.
fn machine_code(sandbox: &Sandbox) {
    const SECONDS: f64 = 300.0;
    let code = "21004011014001FF1F3601EDB0110200210040197EB7280A197CFE603004360018F613CB6A28E918D7";
    let loader = "FOR i=0 TO LEN(h$)/2-1:POKE &8000+i,VAL(\"&\"+MID$(h$,2*i+1,2)):NEXT";
    sandbox.write("z80.bas", format!("10 MEMORY &3FFF:h$=\"{code}\":{loader}:CALL &8000"));
    let [run] =
        best_of(3, [sandbox.command(&["run", "z80.bas", "--headless", "--max-time", &SECONDS.to_string()])]);
    assert_eq!(run.stdout, "");
    println!("a busy Z80 loop with interrupts: {:.0} times a CPC", SECONDS / run.seconds);
}

fn main() {
    let sandbox = Sandbox::new(env!("CARGO_BIN_EXE_locobas-under-test"));
    start_up(&sandbox);
    endless_printing(&sandbox);
    machine_code(&sandbox);
    growth(&sandbox);
    against_brandy(&sandbox, "bench/programs");
    against_brandy(&sandbox, "bench/wider");
}
