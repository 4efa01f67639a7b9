//! The reference instances, for the tests and the benchmark.

use std::path::Path;

/// A problem as text, and the length of its shortest solution.
pub struct Instance {
    pub start: String,
    pub goal: String,
    pub moves: Option<usize>,
}

pub fn read(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)).unwrap()
}

/// The rows of a file whose last three columns are start, goal and moves.
pub fn instances(name: &str) -> Vec<Instance> {
    let instance = |row: &str| {
        let [.., start, goal, moves] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("short row {row}")
        };
        Instance { start: start.to_owned(), goal: goal.to_owned(), moves: moves.parse().ok() }
    };
    read(name).lines().skip(1).map(instance).collect()
}
