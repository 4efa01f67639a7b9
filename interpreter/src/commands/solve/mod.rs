//! `locobas solve`: one problem drawn as text or given as JSON, or a file of them.

mod answer;
mod batch;
mod solver;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use locobas_machine::Micros;
use locobas_native_ai::labyrinth::Position;
use locobas_native_ai::search::{Method, Options};
use locobas_workbench::time::parse_seconds;

use super::json;
use crate::output;
use answer::Answer;
use solver::Solver;

/// Shortest plans for blocks are NP-hard, so a search for one might outlast its user.
const BLOCKS_MAX_TIME: Micros = 60_000_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    problem: Problem,
    /// The search: best, bfs, dfs, greedy, astar or idastar
    #[arg(long, global = true, default_value_t)]
    method: Method,
    /// Print JSON instead of a drawing
    #[arg(long, global = true)]
    json: bool,
    /// Solve each row of a file with the columns start and goal, and print a line of JSON for each
    #[arg(long, global = true, value_name = "FILE.csv")]
    batch: Option<PathBuf>,
    /// The memory that a search may use
    #[arg(long, global = true, value_name = "MB", default_value_t = 512, value_parser = clap::value_parser!(u16).range(1..))]
    memory: u16,
    /// Give up a search after about so much work [default: 60 for blocks, and otherwise never]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    max_time: Option<Micros>,
}

#[derive(clap::Subcommand)]
enum Problem {
    /// Find the best square in tic-tac-toe
    Tictactoe {
        /// Nine of X, O and . by rows, such as X...O....
        #[arg(conflicts_with = "batch")]
        board: Option<String>,
    },
    /// Slide the tiles of an 8-puzzle or a 15-puzzle, written as 083264175 or "0 8 3 2 6 4 1 7 5"
    Puzzle(Ends),
    /// Restack blocks, written as towers from the bottom, "CA B", or as "ON(A,C) ON(B,TABLE) ON(C,TABLE)"
    Blocks(Ends),
    /// Find the way through a labyrinth
    Maze {
        /// Rows of #, . or space, S and G; or a MovingAI map
        file: Option<PathBuf>,
        /// Where to start instead of S; the top left cell is 1,1
        #[arg(long, value_name = "X,Y", conflicts_with = "batch")]
        from: Option<Position>,
        /// Where to end instead of G
        #[arg(long, value_name = "X,Y", conflicts_with = "batch")]
        to: Option<Position>,
    },
}

#[derive(clap::Args)]
struct Ends {
    /// The state to begin from
    #[arg(conflicts_with = "batch")]
    start: Option<String>,
    /// The state to reach
    goal: Option<String>,
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let mut options = Options::from(args.method);
    options.memory_limit = usize::from(args.memory).saturating_mul(1 << 20);
    let max_time = args.max_time.or(matches!(args.problem, Problem::Blocks(_)).then_some(BLOCKS_MAX_TIME));
    let solver = Solver::new(options, max_time);
    if let Some(path) = &args.batch {
        solve_batch(&solver, &args.problem, path)?;
    } else {
        let answer = solve_one(&solver, &args.problem)?;
        if args.json { json::print(&answer.json()) } else { output::print(answer.drawing()) }
    }
    Ok(ExitCode::SUCCESS)
}

fn solve_one(solver: &Solver, problem: &Problem) -> anyhow::Result<Answer> {
    match problem {
        Problem::Tictactoe { board: Some(board) } => solver::tictactoe(board),
        Problem::Puzzle(Ends { start: Some(start), goal: Some(goal) }) => solver.puzzle(start, goal),
        Problem::Blocks(Ends { start: Some(start), goal: Some(goal) }) => solver.blocks(start, goal),
        Problem::Maze { file: Some(file), from, to } => {
            let map = solver::read_map(file)?;
            solver.maze(&map, *from, *to).with_context(|| file.display().to_string())
        }
        Problem::Tictactoe { .. } => bail!("give a BOARD, or --batch FILE.csv"),
        Problem::Puzzle(_) | Problem::Blocks(_) => bail!("give a START and a GOAL, or --batch FILE.csv"),
        Problem::Maze { .. } => bail!("give the FILE of a maze, or --batch FILE.csv"),
    }
}

fn solve_batch(solver: &Solver, problem: &Problem, path: &Path) -> anyhow::Result<()> {
    const ENDS: [&[&str]; 2] = [&["start"], &["goal"]];
    match problem {
        Problem::Tictactoe { .. } => {
            batch::run(path, batch::read(path, [&["start", "board"]])?, |[board]| solver::tictactoe(board))
        }
        Problem::Puzzle(_) => batch::run(path, batch::read(path, ENDS)?, |[start, goal]| {
            solver.puzzle(&batch::restore_tiles(start), &batch::restore_tiles(goal))
        }),
        Problem::Blocks(_) => {
            batch::run(path, batch::read(path, ENDS)?, |[start, goal]| solver.blocks(start, goal))
        }
        Problem::Maze { file: None, .. } => batch::run(path, batch::read(path, [&["file"]])?, |[file]| {
            solver.maze(&solver::read_map(&path.with_file_name(file))?, None, None)
        }),
        Problem::Maze { file: Some(file), .. } => {
            let map = solver::read_map(file)?;
            let is_scenarios =
                path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scen"));
            let rows = if is_scenarios { batch::read_scenarios(path)? } else { batch::read(path, ENDS)? };
            batch::run(path, rows, |[from, to]| solver.maze(&map, Some(from.parse()?), Some(to.parse()?)))
        }
    }
}
