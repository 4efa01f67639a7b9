//! The 8-puzzle of NT's article, and then shuffles of 3 to 12 slides from two goals.

use locobas_native_ai::Random;
use locobas_native_ai::puzzle::{Board, PatternTables, Puzzle};
use locobas_native_ai::search::Options;
use locobas_native_ai::tetris::Evaluator;

use super::steps::{judge_steps, read_directions, shortest, walk, write_directions};
use crate::compare::{Position, Verdict};
use crate::drawing;
use crate::report::Diagram;

struct Tiles {
    start: Board,
    goal: Board,
}

pub(super) fn positions(_: &Evaluator) -> Vec<Box<dyn Position>> {
    let [start, ring, rows] =
        ["083264175", "123804765", "123456780"].map(|text| text.parse::<Board>().expect("it is a board"));
    let mut random = Random::new(1986);
    let sizes = (3..=12).flat_map(|slides| [(rows, slides), (ring, slides)]).skip(1);
    let shuffled = sizes.map(|(goal, slides)| Tiles { start: goal.shuffled(slides, &mut random), goal });
    [Tiles { start, goal: ring }].into_iter().chain(shuffled).map(|tiles| Box::new(tiles) as _).collect()
}

impl Tiles {
    fn puzzle(&self) -> Puzzle {
        Puzzle::new(self.start, self.goal).expect("both have nine tiles")
    }
}

impl Position for Tiles {
    fn lines(&self) -> Vec<String> {
        vec![self.start.to_string(), self.goal.to_string()]
    }

    fn best(&self) -> String {
        write_directions(&shortest(self.puzzle().search(Options::default(), &PatternTables::default())))
    }

    fn judge(&self, answer: &str, best: &str) -> Result<Verdict, String> {
        judge_steps(&self.puzzle(), &read_directions(answer)?, &read_directions(best)?)
    }

    fn draw(&self, answer: &str) -> Diagram {
        let end = walk(&self.puzzle(), &read_directions(answer).unwrap_or_default()).pop();
        drawing::before_and_after(drawing::puzzle(self.start), drawing::puzzle(end.unwrap_or(self.start)))
            .into()
    }
}
