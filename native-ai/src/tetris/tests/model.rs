//! The rules and features spelled out cell by cell, sharing no method with the engine.

use crate::tetris::evaluator::Dialect;
use crate::tetris::{Board, FEATURES, Piece, Placement, Weights};

const DRAWINGS: [&str; 7] = ["XXXX", "XX/XX", "XXX/.X.", ".XX/XX.", "XX./.XX", "XXX/X..", "XXX/..X"];

/// Rows of cells, floor first.
type Grid = Vec<Vec<bool>>;

pub(super) struct Played {
    pub(super) board: Board,
    pub(super) doubled: [i32; FEATURES],
}

struct Dropped {
    grid: Grid,
    half_rows: usize,
    lines: usize,
    cells_removed: usize,
}

pub(super) fn replay(board: &Board, piece: Piece, keys: &str) -> Option<Board> {
    press(board, piece, keys).map(|dropped| to_board(&dropped.grid))
}

fn to_board(grid: &Grid) -> Board {
    let number = |row: &Vec<bool>| row.iter().rfold(0, |number, &cell| number * 2 + i64::from(cell));
    Board::from_rows(&grid.iter().map(number).collect::<Vec<_>>()).unwrap()
}

fn press(board: &Board, piece: Piece, keys: &str) -> Option<Dropped> {
    let drawing = DRAWINGS[piece as usize].rsplit('/');
    let mut shape: Grid = drawing.map(|row| row.chars().map(|cell| cell == 'X').collect()).collect();
    let mut left: usize = 3;
    for key in keys.strip_suffix('D')?.chars() {
        match key {
            'U' => {
                shape = (0..shape[0].len()).rev().map(|x| shape.iter().map(|row| row[x]).collect()).collect()
            }
            'L' => left = left.checked_sub(1)?,
            'R' => left += 1,
            _ => return None,
        }
        assert!(left + shape[0].len() <= 10);
    }
    let cells = (0..shape.len()).flat_map(|y| (0..shape[0].len()).map(move |x| (x, y)));
    let cells: Vec<_> = cells.filter(|&(x, y)| shape[y][x]).map(|(x, y)| (left + x, y)).collect();

    let mut grid: Grid = board.rows().map(|row| (0..10).map(|x| row >> x & 1 == 1).collect()).collect();
    let mut bottom = grid.len();
    while bottom > 0 && cells.iter().all(|&(x, y)| grid.get(bottom - 1 + y).is_none_or(|row| !row[x])) {
        bottom -= 1;
    }
    for &(x, y) in &cells {
        grid.get_mut(bottom + y)?[x] = true;
    }
    let cells_removed = cells.iter().filter(|&&(_, y)| !grid[bottom + y].contains(&false)).count();
    grid.retain(|row| row.contains(&false));
    let lines = board.height() - grid.len();
    grid.resize(board.height(), vec![false; 10]);
    Some(Dropped { grid, half_rows: 2 * bottom + shape.len() - 1, lines, cells_removed })
}

pub(super) fn play(board: &Board, placement: Placement, dialect: Dialect) -> Option<Played> {
    let piece =
        Piece::ALL.into_iter().find(|&piece| Placement::indices(piece).contains(&placement.index()))?;
    let Dropped { grid, half_rows, lines, cells_removed } = press(board, piece, &placement.keys())?;
    let height = grid.len() as i32;
    let filled =
        |x: i32, y: i32| !(0..10).contains(&x) || y < 0 || (y < height && grid[y as usize][x as usize]);
    let tops: Vec<_> = (0..10).map(|x| (0..height).rfind(|&y| filled(x, y)).map_or(0, |y| y + 1)).collect();
    let hole = |x: i32, y| !filled(x, y) && y < tops[x as usize];
    let area = |columns: i32, rows: i32| (0..columns).flat_map(move |x| (0..rows).map(move |y| (x, y)));
    let standard = dialect == Dialect::Standard;
    let counts = [
        if standard { lines * cells_removed } else { lines },
        area(11, height).filter(|&(x, y)| filled(x - 1, y) != filled(x, y)).count(),
        area(10, height + i32::from(standard)).filter(|&(x, y)| filled(x, y - 1) != filled(x, y)).count(),
        area(10, height).filter(|&(x, y)| hole(x, y)).count(),
        area(10, height)
            .filter(|&(x, y)| filled(x - 1, y) && filled(x + 1, y))
            .map(|(x, y)| (0..=y).rev().take_while(|&below| !filled(x, below)).count())
            .sum(),
        area(10, height).filter(|&(x, y)| filled(x, y) && (0..y).any(|below| hole(x, below))).count(),
        (0..height).filter(|&y| (0..10).any(|x| hole(x, y))).count(),
        (-2..=2).filter(|&step| tops.windows(2).any(|pair| pair[1] - pair[0] == step)).count(),
    ];
    let doubled =
        std::array::from_fn(|index| if index == 0 { half_rows } else { 2 * counts[index - 1] } as i32);
    Some(Played { board: to_board(&grid), doubled })
}

pub(super) fn weigh(doubled: &[i32], weights: &Weights) -> i32 {
    doubled.iter().zip(weights.hundredths).map(|(feature, weight)| feature * weight).sum()
}

pub(super) fn look_ahead(
    board: &Board,
    piece: Piece,
    followers: &[Piece],
    best: usize,
    weights: &Weights,
) -> Option<Placement> {
    let moves = |board: Board, piece| {
        let played = move |placement| Some((placement, play(&board, placement, weights.dialect)?));
        Placement::indices(piece).map(Placement::at).filter_map(played)
    };
    let mut firsts: Vec<_> = moves(*board, piece).collect();
    firsts.sort_by_key(|(_, first)| -weigh(&first.doubled, weights));
    let ranked = firsts.iter().take(best).map(|(placement, first)| {
        let (mut survivals, mut value) = (0, 0);
        for &next in followers {
            match moves(first.board, next).map(|(_, second)| weigh(&second.doubled, weights)).max() {
                Some(score) => {
                    (survivals, value) = (survivals + 1, value + weigh(&first.doubled[..2], weights) + score)
                }
                None => value += weigh(&first.doubled, weights),
            }
        }
        (-survivals, -value, *placement)
    });
    ranked.min().map(|(_, _, placement)| placement)
}
