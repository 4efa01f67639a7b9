//! Positions of the games drawn as text, for `solve` and `compare`.

use locobas_native_ai::blocks::World;
use locobas_native_ai::labyrinth::{Cell, Labyrinth};
use locobas_native_ai::puzzle;

/// Rows of text, which need not be equally long.
pub type Picture = Vec<String>;

const PAGE_WIDTH: usize = 80;
const GUTTER: usize = 4;

pub fn puzzle(board: puzzle::Board) -> Picture {
    let width = if board.side() == 3 { 1 } else { 2 };
    let tile = |tile: u8| format!("{:>width$}", if tile == 0 { ".".to_owned() } else { tile.to_string() });
    board.tiles().map(tile).collect::<Vec<_>>().chunks(board.side()).map(|row| row.join(" ")).collect()
}

/// The map, with the cells of a walk starred.
pub fn labyrinth(labyrinth: &Labyrinth, walk: &[Cell]) -> Picture {
    let mut rows: Vec<_> = labyrinth.map().rows().into_iter().map(String::into_bytes).collect();
    for at in walk.iter().map(|&cell| labyrinth.position(cell)) {
        let symbol = &mut rows[at.y - 1][at.x - 1];
        *symbol = if *symbol == b'.' { b'*' } else { *symbol };
    }
    rows.iter().map(|row| String::from_utf8_lossy(row).replace('.', " ")).collect()
}

/// Towers on a table, in a picture at least so many blocks high.
pub fn blocks(world: &World, height: usize) -> Picture {
    let towers = world.towers();
    let width = towers.iter().flatten().map(|name| name.chars().count()).max().unwrap_or(0);
    let block =
        |name: Option<&&str>| name.map_or_else(|| " ".repeat(width + 2), |name| format!("[{name:^width$}]"));
    let level = |level| towers.iter().map(|tower| block(tower.get(level))).collect::<Vec<_>>().join(" ");
    let height = towers.iter().map(Vec::len).fold(height, usize::max);
    let hand = world.held().map(|name| format!("hand: [{name}]"));
    let table = "=".repeat((towers.len() * (width + 3)).max(4) - 1);
    hand.into_iter().chain((0..height).rev().map(level)).chain([table]).collect()
}

pub fn captioned(caption: impl Into<String>, picture: Picture) -> Picture {
    [caption.into()].into_iter().chain(picture).collect()
}

/// Pictures side by side, as many to a band as fit a terminal.
pub fn gallery(pictures: &[Picture]) -> String {
    let width = pictures.iter().map(width_of).max().unwrap_or(0) + GUTTER;
    let band = |band: &[Picture]| {
        let row = |y| {
            let mut row = String::new();
            for text in band.iter().map(|picture| picture.get(y).map_or("", String::as_str)) {
                row.extend(text.chars().chain(std::iter::repeat(' ')).take(width));
            }
            row.trim_end().to_owned()
        };
        (0..band.iter().map(Vec::len).max().unwrap_or(0)).map(row).collect::<Vec<_>>().join("\n")
    };
    pictures.chunks(((PAGE_WIDTH + GUTTER) / width).max(1)).map(band).collect::<Vec<_>>().join("\n\n")
}

/// Two pictures standing on one line, with an arrow from the first to the second.
pub fn before_and_after(before: Picture, after: Picture) -> Picture {
    let (height, width) = (before.len().max(after.len()), width_of(&before));
    let row = |picture: &Picture, y: usize| {
        (y + picture.len()).checked_sub(height).map_or_else(String::new, |y| picture[y].clone())
    };
    let arrow = |y| if y + 2 == height { "->" } else { "" };
    (0..height).map(|y| format!("{:width$} {:2} {}", row(&before, y), arrow(y), row(&after, y))).collect()
}

fn width_of(picture: &Picture) -> usize {
    picture.iter().map(|row| row.chars().count()).max().unwrap_or(0)
}
