//! `locobas solve`: one problem drawn as text or given as JSON, or a file of them.

mod batch;
mod game;
mod problem;
mod solver;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use locobas_machine::Micros;
use locobas_native_ai::blocks::{Restacking, World};
use locobas_native_ai::labyrinth::{Map, Position};
use locobas_native_ai::puzzle::{PatternTables, Puzzle};
use locobas_native_ai::search::Method;
use locobas_native_ai::tictactoe::Board;
use locobas_workbench::board_game::Connect4;
use locobas_workbench::time::{SECOND, parse_seconds};

use super::json;
use super::page::Page;
use crate::{output, text_file};
use solver::{Answer, Solver};

/// Shortest plans for blocks are NP-hard, so a search for one might outlast its user.
const BLOCKS_MAX_TIME: Micros = 60 * SECOND;

/// Some method is nearly always hopeless on a problem that is worth comparing them on.
const ALL_MAX_TIME: Micros = 5 * SECOND;

/// Room for the largest map, at a byte a cell.
const MAP_MEGABYTES: u64 = 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    problem: Problem,
    /// The search: best, bfs, dfs, greedy, ucs, astar or idastar; for a game, best, minimax, alphabeta or mcts
    #[arg(long, global = true)]
    method: Option<String>,
    /// Search a game to this depth, with an evaluation, instead of solving it
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u32).range(1..=42))]
    depth: Option<u32>,
    /// Search a game by mcts, with so many playouts
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    playouts: Option<u32>,
    /// Show the search: the states with g, h and f, or a game's tree to so many levels [default: 2]
    #[arg(long, global = true, value_name = "LEVELS", require_equals = true, value_parser = value_parser!(u32).range(1..=6))]
    why: Option<Option<u32>>,
    /// How many rows --why shows [default: 40 states, or 100 rows of a game's tree]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    show: Option<u32>,
    /// Run every method, and show them in a table and a plot
    #[arg(long, global = true, conflicts_with_all = ["method", "why"])]
    all: bool,
    #[command(flatten)]
    page: Page,
    /// Print JSON instead of a drawing
    #[arg(long, global = true)]
    json: bool,
    /// Solve each row of a file with the columns start and goal, and print a line of JSON for each
    #[arg(long, global = true, value_name = "FILE.csv")]
    batch: Option<PathBuf>,
    /// The memory that a search may use
    #[arg(long, global = true, value_name = "MB", default_value_t = 512, value_parser = value_parser!(u16).range(1..))]
    memory: u16,
    /// Give up a search after about so much work [default: 5 with --all, 60 for blocks, and otherwise never]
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
    /// Find the best column in Connect Four
    Connect4 {
        /// The columns played so far, such as 4453, or - for the empty board
        #[arg(conflicts_with = "batch")]
        moves: Option<String>,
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
    let solver = solver(&args)?;
    if let Some(path) = &args.batch {
        ensure!(!args.page.is_wanted(), "--html shows one problem, so it cannot go with --batch");
        return solve_batch(&solver, &args.problem, path).map(|()| ExitCode::SUCCESS);
    }
    let map = if let Problem::Maze { file, .. } = &args.problem { file.as_deref() } else { None };
    args.page.check(map.as_slice())?;
    let answer = solve_one(&solver, &args.problem)?;
    if args.json {
        json::print(&answer.json)
    } else {
        output::print(answer.report.untitled_text())
    }
    args.page.write(|| answer.report)?;
    Ok(ExitCode::SUCCESS)
}

fn solver(args: &Args) -> anyhow::Result<Solver> {
    let is_game = matches!(args.problem, Problem::Tictactoe { .. } | Problem::Connect4 { .. });
    ensure!(is_game || args.depth.or(args.playouts).is_none(), "--depth and --playouts are for games");
    let default_time = match args.problem {
        _ if args.all => Some(ALL_MAX_TIME),
        Problem::Blocks(_) => Some(BLOCKS_MAX_TIME),
        _ => None,
    };
    let solver = Solver {
        method: args.method.clone(),
        depth: args.depth,
        playouts: args.playouts,
        memory_limit: usize::from(args.memory).saturating_mul(1 << 20),
        max_time: args.max_time.or(default_time),
        why: args.why,
        shown: args.show.map(|rows| rows as usize),
        tries_all: args.all,
        draws: args.page.is_wanted() || !(args.json || args.batch.is_some()),
        tables: PatternTables::default(),
    };
    // A bad method is one mistake, and not one for each row of a batch.
    if !is_game {
        solver.method.as_deref().map(str::parse::<Method>).transpose()?;
    } else if !args.all {
        solver.game_method()?;
    }
    Ok(solver)
}

fn puzzle(start: &str, goal: &str) -> anyhow::Result<Puzzle> {
    Ok(Puzzle::new(start.parse().context("the start")?, goal.parse().context("the goal")?)?)
}

fn blocks(start: &str, goal: &str) -> anyhow::Result<Restacking> {
    Ok(Restacking::new(start.parse().context("the start")?, &goal.parse::<World>().context("the goal")?)?)
}

fn read_map(path: &Path) -> anyhow::Result<Map> {
    let map = text_file::read(path, MAP_MEGABYTES).and_then(|text| Ok(text.parse()?));
    map.with_context(|| path.display().to_string())
}

fn solve_one(solver: &Solver, problem: &Problem) -> anyhow::Result<Answer> {
    match problem {
        Problem::Tictactoe { board: Some(board) } => solver.choose::<Board>(board),
        Problem::Connect4 { moves: Some(moves) } => solver.choose::<Connect4>(moves),
        Problem::Puzzle(Ends { start: Some(start), goal: Some(goal) }) => solver.solve(puzzle(start, goal)?),
        Problem::Blocks(Ends { start: Some(start), goal: Some(goal) }) => solver.solve(blocks(start, goal)?),
        Problem::Maze { file: Some(file), from, to } => {
            solver.solve(read_map(file)?.labyrinth(*from, *to).with_context(|| file.display().to_string())?)
        }
        Problem::Tictactoe { .. } => bail!("give a BOARD, or --batch FILE.csv"),
        Problem::Connect4 { .. } => bail!("give the MOVES so far, or - for none, or --batch FILE.csv"),
        Problem::Puzzle(_) | Problem::Blocks(_) => bail!("give a START and a GOAL, or --batch FILE.csv"),
        Problem::Maze { .. } => bail!("give the FILE of a maze, or --batch FILE.csv"),
    }
}

fn solve_batch(solver: &Solver, problem: &Problem, path: &Path) -> anyhow::Result<()> {
    const ENDS: [&[&str]; 2] = [&["start"], &["goal"]];
    match problem {
        Problem::Tictactoe { .. } => {
            batch::run(path, batch::read(path, [&["start", "board"]])?, |[board]| {
                solver.choose::<Board>(board)
            })
        }
        Problem::Connect4 { .. } => batch::run(path, batch::read(path, [&["start", "moves"]])?, |[moves]| {
            solver.choose::<Connect4>(&batch::restore_moves(moves)?)
        }),
        Problem::Puzzle(_) => batch::run(path, batch::read(path, ENDS)?, |[start, goal]| {
            solver.solve(puzzle(&batch::restore_tiles(start), &batch::restore_tiles(goal))?)
        }),
        Problem::Blocks(_) => {
            batch::run(path, batch::read(path, ENDS)?, |[start, goal]| solver.solve(blocks(start, goal)?))
        }
        Problem::Maze { file: None, .. } => batch::run(path, batch::read(path, [&["file"]])?, |[file]| {
            solver.solve(read_map(&path.with_file_name(file))?.labyrinth(None, None)?)
        }),
        Problem::Maze { file: Some(file), .. } => {
            let map = read_map(file)?;
            let is_scenarios =
                path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scen"));
            let rows = if is_scenarios { batch::read_scenarios(path)? } else { batch::read(path, ENDS)? };
            batch::run(path, rows, |[from, to]| {
                solver.solve(map.labyrinth(Some(from.parse()?), Some(to.parse()?))?)
            })
        }
    }
}
