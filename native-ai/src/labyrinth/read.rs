//! Reads maps: drawn ones, and the grids of Nathan Sturtevant's MovingAI benchmarks.

use std::str::FromStr;

use super::{Map, Position};
use crate::Error;
use crate::error::{quoted, refuse};

impl Map {
    /// Reads rows of `#`, `.` or space, `S` and `G`. Beyond the end of a short row is wall.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let numbered: Vec<_> = (1..).zip(rows.iter().map(AsRef::as_ref)).collect();
        read_drawing(&numbered, "row")
    }
}

impl FromStr for Map {
    type Err = Error;

    /// Reads the text of a file, in which empty lines mean nothing.
    fn from_str(text: &str) -> Result<Self, Error> {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let mut lines: Vec<_> = (1..).zip(lines).filter(|(_, line)| !line.is_empty()).collect();
        // Where dots draw the floor, spaces around the drawing are only padding.
        if text.contains('.') {
            lines.retain(|(_, line)| !line.trim().is_empty());
            let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
            let margin = lines.iter().map(|(_, line)| indent(line)).min().unwrap_or(0);
            let edge = lines.iter().map(|(_, line)| line.trim_end().len()).max().unwrap_or(0);
            for (_, line) in &mut lines {
                *line = line.get(margin..edge.min(line.len())).unwrap_or(line);
            }
        }
        match lines.first() {
            Some((_, first)) if first.trim_start().starts_with("type ") => read_moving_ai(&lines),
            _ => read_drawing(&lines, "line"),
        }
    }
}

/// Each row comes with the number by which a message refers to it, as a `unit`.
fn read_drawing(rows: &[(usize, &str)], unit: &str) -> Result<Map, Error> {
    let (mut start, mut goal) = (None, None);
    for (y, (number, row)) in (1..).zip(rows) {
        for (x, symbol) in (1..).zip(row.chars()) {
            let mark = match symbol {
                '#' | '.' | ' ' => continue,
                'S' | 's' => &mut start,
                'G' | 'g' => &mut goal,
                _ => refuse!(
                    "{unit} {number}, column {x}: a maze is made of #, . or space, S and G, not {symbol:?}"
                ),
            };
            if let Some(first) = mark.replace(Position { x, y }) {
                refuse!("{unit} {number}, column {x}: a second {symbol}, after the one at {first}");
            }
        }
    }
    Ok(Map { start, goal, ..grid(rows, |symbol| symbol != b'#')? })
}

fn read_moving_ai(lines: &[(usize, &str)]) -> Result<Map, Error> {
    let Some(header) = lines.iter().position(|(_, line)| line.trim() == "map") else {
        refuse!("the MovingAI header does not end with the line \"map\"");
    };
    let size = |name: &str| {
        let Some(value) = lines[..header].iter().find_map(|(_, line)| line.trim().strip_prefix(name)) else {
            refuse!("the MovingAI header gives no {name}");
        };
        value
            .trim()
            .parse()
            .or_else(|_| refuse!("the MovingAI {name} {} is not a number", quoted(value.trim())))
    };
    let (width, height): (usize, usize) = (size("width")?, size("height")?);
    let rows: Vec<_> = lines[header + 1..].iter().map(|&(number, row)| (number, row.trim())).collect();
    if rows.len() != height {
        refuse!("the header gives a height of {height}, but the map has {} rows", rows.len());
    }
    for (number, row) in &rows {
        if let Some(symbol) = row.chars().find(|&symbol| !".GS@OTW".contains(symbol)) {
            refuse!("line {number}: {symbol:?} is not a MovingAI terrain");
        }
        if row.len() != width {
            refuse!("line {number}: the header gives a width of {width}, but this row has {}", row.len());
        }
    }
    // G is ground and S is swamp, and both can be walked on.
    grid(&rows, |terrain| b".GS".contains(&terrain))
}

/// The map of rows that are known to be ASCII.
fn grid(rows: &[(usize, &str)], is_floor: impl Fn(u8) -> bool) -> Result<Map, Error> {
    let width = rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0);
    if width == 0 {
        refuse!("the maze is empty");
    }
    Map::check_size(width, rows.len())?;
    Ok(Map::new(width, rows.len(), |at| {
        rows[at.y - 1].1.as_bytes().get(at.x - 1).is_some_and(|&c| is_floor(c))
    }))
}
