//! Moves a second of the portable Tetris engine and the fastest, and of an outside peer, taking turns in one run.
//!
//!     cargo bench -p locobas-native-ai --bench tetris [-- --peer COMMAND [ARGUMENT...]]
//!
//! The peer is given a number of moves as one more argument. It plays so many, and prints the
//! processor seconds that they took.

use std::error::Error;
use std::io::{Write, stdout};
use std::process::Command;

use cpu_time::ThreadTime;
use locobas_native_ai::tetris::{Board, Engine, Evaluator, Game, Network, Player, Search, Weights};

/// Each contestant keeps its best round, which is the one least disturbed by other work.
const ROUNDS: usize = 7;

const ONE_PIECE_MOVES: u32 = 50_000;
const LOOK_AHEAD_MOVES: u32 = 2_500;

const CASES: [(&str, usize, &str); 9] = [
    ("dellacherie", 20, "one"),
    ("dt10", 20, "one"),
    ("dt10", 10, "one"),
    ("dt10", 20, "two"),
    ("dt10", 20, "expect"),
    ("net", 10, "one"),
    ("net", 20, "one"),
    ("net", 20, "two"),
    ("net", 20, "expect"),
];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Outcome<T> {
    Ok(table.iter().find(|entry| entry.0 == name).ok_or(format!("nothing is called {name}"))?.1)
}

fn engine_rate((evaluator, height, search): (&str, usize, &str), engine: Engine) -> Outcome<f64> {
    let evaluator = match evaluator {
        "net" => Evaluator::Learned(Network::built_in().into()),
        name => Evaluator::Weighted(named(Weights::BUILT_IN, name)?),
    };
    let mut player = Player::new(evaluator, named(Search::NAMED, search)?);
    player.engine = engine;
    let moves = if player.search == Search::One { ONE_PIECE_MOVES } else { LOOK_AHEAD_MOVES };
    let board = Board::empty(height)?;
    let mut game = Game::new(board, 0);
    let start = ThreadTime::now();
    for played in 0..moves {
        if !game.play(&player) {
            game = Game::new(board, played.into());
        }
    }
    Ok(f64::from(moves) / start.elapsed().as_secs_f64())
}

fn peer_rate(program: &str, arguments: &[String]) -> Outcome<f64> {
    let output = Command::new(program).args(arguments).arg(ONE_PIECE_MOVES.to_string()).output()?;
    let seconds: f64 =
        String::from_utf8(output.stdout)?.trim().parse().map_err(|_| "the peer printed no seconds")?;
    Ok(f64::from(ONE_PIECE_MOVES) / seconds)
}

fn main() -> Outcome<()> {
    let arguments = std::env::args().filter(|argument| argument != "--bench");
    let peer: Vec<_> = arguments.skip_while(|argument| argument != "--peer").skip(1).collect();
    let engines = [Engine::PORTABLE, Engine::fastest()];
    let (mut rates, mut peer_best) = ([[0.0f64; 2]; CASES.len()], 0.0f64);
    for _ in 0..ROUNDS {
        for (case, rates) in CASES.into_iter().zip(&mut rates) {
            for (engine, rate) in engines.into_iter().zip(rates) {
                *rate = rate.max(engine_rate(case, engine)?);
            }
        }
        if let [program, arguments @ ..] = &peer[..] {
            peer_best = peer_best.max(peer_rate(program, arguments)?);
        }
    }

    let mut out = stdout();
    writeln!(
        out,
        "{:<26}{:>10}{:>10}{:>8}",
        "moves a second",
        engines[0].name(),
        engines[1].name(),
        "ratio"
    )?;
    for ((evaluator, height, search), [portable, fastest]) in CASES.into_iter().zip(rates) {
        let case = format!("{evaluator} 10x{height} {search}");
        write!(out, "{case:<26}{portable:>10.0}{fastest:>10.0}{:>8.2}", fastest / portable)?;
        if evaluator == "net"
            && let Some(dt10) = CASES.iter().position(|&case| case == ("dt10", height, search))
        {
            write!(out, "{:>8.2} times dt10's", fastest / rates[dt10][1])?;
        } else if !peer.is_empty() && search == "one" {
            write!(out, "{:>8.2} times the peer's {peer_best:.0}", fastest / peer_best)?;
        }
        writeln!(out)?;
    }
    Ok(())
}
