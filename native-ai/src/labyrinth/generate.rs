//! Makes labyrinths by digging at random and backing out of dead ends.

use super::{Map, Position};
use crate::error::refuse;
use crate::{Direction, Error, Random};

impl Map {
    /// A walled maze with the start at the top left and the goal at the bottom right.
    ///
    /// Exactly one route joins any two cells until `loops` further walls are knocked through. Rooms
    /// lie in even columns and rows, so an even width or height makes the last wall two cells thick.
    pub fn generate(width: usize, height: usize, loops: usize, random: &mut Random) -> Result<Self, Error> {
        if width.min(height) < 3 || width.max(height) < 5 {
            refuse!("a maze of {width} by {height} has no room for a start and a goal: the least is 5 by 3");
        }
        Self::check_size(width, height)?;
        let (start, goal) = (Position { x: 2, y: 2 }, Position { x: (width - 1) & !1, y: (height - 1) & !1 });
        let rock = Self::new(width, height, |at| at.x > 1 && at.y > 1 && at.x <= goal.x && at.y <= goal.y);
        let stride = rock.stride();

        let mut dug = vec![false; rock.floor.len()];
        let mut trail = vec![rock.cell(start)];
        while let Some(&room) = trail.last() {
            dug[room] = true;
            let mut ways = Direction::ALL.map(|direction| {
                let door = direction.neighbour(room, stride);
                (door, direction.neighbour(door, stride))
            });
            random.shuffle(&mut ways);
            if let Some((door, next)) = ways.into_iter().find(|&(door, next)| rock.floor[door] && !dug[next])
            {
                dug[door] = true;
                trail.push(next);
            } else {
                trail.pop();
            }
        }

        let is_between_rooms = |cell: usize| (cell % stride + cell / stride) % 2 == 1;
        let mut shut: Vec<_> =
            (0..dug.len()).filter(|&cell| rock.floor[cell] && !dug[cell] && is_between_rooms(cell)).collect();
        random.shuffle(&mut shut);
        for &door in shut.iter().take(loops) {
            dug[door] = true;
        }
        Ok(Self { floor: dug.into(), start: Some(start), goal: Some(goal), ..rock })
    }
}
