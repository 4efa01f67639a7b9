//! A listing that plays Tetris.

use locobas_native_ai::tetris::{Board, Game, Piece, Placement};

use super::{BasicPlayer, Monitor};

/// The lines that a player reads.
pub(crate) fn lines(board: &Board, [piece, next]: [Piece; 2]) -> Vec<String> {
    let rows: Vec<_> = board.rows().map(|row| row.to_string()).collect();
    vec![rows.join(","), piece.to_string(), next.to_string()]
}

/// The placement that an answer's keys steer to.
pub(crate) fn placement(piece: Piece, answer: &str) -> Result<Placement, String> {
    let keys = answer.replace([' ', ','], "").to_ascii_uppercase();
    Placement::from_keys(piece, &keys).map_err(|error| error.to_string())
}

/// Has the listing place one piece. The game is lost if the piece sticks out where it was put, or if the
/// answer is illegal, in which case the error says why.
pub fn play(game: &mut Game, player: &mut BasicPlayer, monitor: &mut Monitor) -> Result<(), String> {
    let answer = player.ask(&lines(game.board(), game.pieces()), monitor).map_err(|cause| cause.to_string());
    let chosen = answer.and_then(|answer| placement(game.pieces()[0], &answer));
    game.place(chosen.clone().ok());
    chosen.map(drop)
}

/// The mean lines of some games, and the standard error of that mean.
pub fn mean_and_error(lines: &[u64]) -> (f64, f64) {
    let count = lines.len() as f64;
    let mean = lines.iter().sum::<u64>() as f64 / count;
    let squares: f64 = lines.iter().map(|&lines| (lines as f64 - mean).powi(2)).sum();
    (mean, (squares / (count - 1.0).max(1.0) / count).sqrt())
}
