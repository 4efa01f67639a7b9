//! Times the exact Connect Four solver, alone or beside Pascal Pons's, and checks every score.
//!
//!     cargo bench -p locobas-native-ai --bench connect4 -- [--peer C4SOLVER] [FILE...]
//!
//! A FILE has a position and its score on each line, as Pons's test sets do. The default is the samples
//! in `tests/data/connect4`. The peer reads positions on its standard input, and runs in an empty folder
//! so that it finds no opening book. Times are CPU time, on one thread. With a peer, the benchmark fails
//! unless ours is 1.5 times as fast over all the files.

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cpu_time::ProcessTime;
use locobas_native_ai::connect4::Solver;

const TARGET: f64 = 1.5;

/// A shorter time of the peer's is lost in the noise of its start.
const SHORTEST_TIME: f64 = 0.3;

const SAMPLES: [&str; 5] = ["middle-easy", "middle-medium", "early-easy", "early-medium", "early-hard"];

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let (mut peer, mut files) = (None, Vec::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--bench" => {}
            "--peer" => peer = Some(std::fs::canonicalize(arguments.next().ok_or("--peer needs a path")?)?),
            _ => files.push(PathBuf::from(argument)),
        }
    }
    if files.is_empty() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/connect4");
        files = SAMPLES.map(|name| folder.join(format!("{name}.txt"))).into();
    }
    let (mut our_total, mut peer_total) = (0.0, 0.0);
    for file in &files {
        let text = std::fs::read_to_string(file)?;
        let rows: Vec<_> = text.lines().filter_map(|line| line.trim().split_once(' ')).collect();
        let (ours, expanded) = time_ours(&rows)?;
        let name = file.file_stem().unwrap_or_default().display();
        print!("{name:<14}{:>5} positions {expanded:>11} expanded {ours:>8.3} s", rows.len());
        if let Some(peer) = &peer {
            let theirs = time_peer(peer, &rows)?;
            print!(", peer {theirs:>8.3} s");
            if theirs > SHORTEST_TIME {
                print!(": {:.1} times as fast", theirs / ours);
            }
            (our_total, peer_total) = (our_total + ours, peer_total + theirs);
        }
        println!();
    }
    if peer.is_some() {
        println!("In all, {:.1} times as fast (target {TARGET})", peer_total / our_total);
        if peer_total < TARGET * our_total {
            return Err("missed the target".into());
        }
    }
    Ok(())
}

/// Each position has a new solver, as it has in `locobas solve`.
fn time_ours(rows: &[(&str, &str)]) -> Fallible<(f64, u64)> {
    let (started, mut expanded) = (ProcessTime::now(), 0);
    for (moves, score) in rows {
        let mut solver = Solver::default();
        solver.start(moves.parse()?);
        while solver.advance(u64::MAX).is_pending() {}
        assert_eq!(solver.best().map(|(_, score)| score), Some(score.parse()?), "{moves}");
        expanded += solver.expanded();
    }
    Ok((started.elapsed().as_secs_f64(), expanded))
}

/// The peer's time for the positions, less its time to start with none.
fn time_peer(peer: &Path, rows: &[(&str, &str)]) -> Fallible<f64> {
    Ok((run_peer(peer, rows)? - run_peer(peer, &[])?).max(0.0))
}

/// The shell's `times` prints the user and the system time of its children on its last line.
fn run_peer(peer: &Path, rows: &[(&str, &str)]) -> Fallible<f64> {
    let folder = tempfile::tempdir()?;
    let mut positions = std::fs::File::create(folder.path().join("positions"))?;
    rows.iter().try_for_each(|(moves, _)| writeln!(positions, "{moves}"))?;
    let output = Command::new("bash")
        .args(["-c", r#""$0" < positions && times"#])
        .arg(peer)
        .env("LC_ALL", "C")
        .current_dir(folder.path())
        .stderr(Stdio::null())
        .output()?;
    let printed = String::from_utf8(output.stdout)?;
    assert!(output.status.success(), "the peer failed");
    assert!(
        printed.lines().filter_map(|line| line.split_once(' ')).take(rows.len()).eq(rows.iter().copied())
    );
    let seconds = |time: &str| -> Fallible<f64> {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m').ok_or("`times` gave no time")?;
        Ok(60.0 * minutes.parse::<f64>()? + seconds.parse::<f64>()?)
    };
    printed.lines().last().unwrap_or_default().split(' ').map(seconds).sum()
}
