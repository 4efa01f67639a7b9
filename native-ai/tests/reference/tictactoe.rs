use locobas_native_ai::tictactoe::Board;

use crate::assert_refused;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// Plain minimax over text, with no table.
fn value(squares: &mut [u8], mover: u8) -> i8 {
    let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    let other = b'X' + b'O' - mover;
    if lines.iter().any(|line| line.iter().all(|&square| squares[square] == other)) {
        return -1;
    }
    let mut best = None;
    for square in 0..9 {
        if squares[square] == b'.' {
            squares[square] = mover;
            best = best.max(Some(-value(squares, other)));
            squares[square] = b'.';
        }
    }
    best.unwrap_or(0)
}

#[test]
fn every_live_position_is_played_optimally() {
    let value_of = |board: Board| value(&mut board.to_string().into_bytes(), board.side_to_move() as u8);
    let mut wins_for_o_draws_and_wins_for_x = [0; 3];
    for board in Board::live_positions() {
        assert_eq!(board.value(), value_of(board));
        assert_eq!(-value_of(board.play(board.best_square().unwrap()).unwrap()), board.value(), "{board}");
        let for_x = if board.side_to_move() == 'X' { board.value() } else { -board.value() };
        wins_for_o_draws_and_wins_for_x[(for_x + 1) as usize] += 1;
    }
    assert_eq!(wins_for_o_draws_and_wins_for_x, [1158, 1052, 2310]);
}

#[test]
fn the_quickest_win_the_slowest_loss_and_then_the_lowest_square() {
    assert_eq!(board("XO..XO...").best_square(), Some(9));
    assert_eq!(board("XO..X....").best_square(), Some(9));
    assert_eq!(Board::default().best_square(), Some(1));
    assert_eq!((board("XXXOO....").best_square(), board("XXXOO....").value()), (None, -1));
}

#[test]
fn impossible_boards_and_moves_are_refused_with_their_cause() {
    assert_refused("XX.......".parse::<Board>(), "2 X and 0 O");
    assert_refused("XXXOOO...".parse::<Board>(), "play went on");
    assert_refused("X".parse::<Board>(), "has 1");
    assert_refused("X0.......".parse::<Board>(), "square 2");
    assert_refused(board("X........").rate(1), "taken");
    assert_refused(board("X........").rate(10), "no square 10");
}
