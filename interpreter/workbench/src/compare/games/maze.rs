//! Generated labyrinths with loops, so that there are longer ways and shorter ones.

use locobas_native_ai::Random;
use locobas_native_ai::labyrinth::{Labyrinth, Map};
use locobas_native_ai::search::Options;
use locobas_native_ai::tetris::Evaluator;

use super::steps::{judge_steps, read_directions, shortest, walk, write_directions};
use crate::compare::{Position, Verdict};
use crate::drawing;
use crate::report::Diagram;

/// Width, height and loops.
const SIZES: [(usize, usize, usize); 4] = [(9, 7, 2), (11, 9, 3), (15, 9, 5), (19, 11, 8)];
const OF_EACH_SIZE: usize = 5;

pub(super) fn positions(_: &Evaluator) -> Vec<Box<dyn Position>> {
    let mut random = Random::new(1986);
    let generate = |(width, height, loops)| {
        let labyrinth =
            Map::generate(width, height, loops, &mut random).and_then(|map| map.labyrinth(None, None));
        Box::new(labyrinth.expect("the sizes are possible")) as _
    };
    SIZES.into_iter().flat_map(|size| [size; OF_EACH_SIZE]).map(generate).collect()
}

impl Position for Labyrinth {
    fn lines(&self) -> Vec<String> {
        let rows = self.map().rows();
        [vec![rows.len().to_string()], rows].concat()
    }

    fn best(&self) -> String {
        write_directions(&shortest(self.clone().search(Options::default())))
    }

    fn judge(&self, answer: &str, best: &str) -> Result<Verdict, String> {
        judge_steps(self, &read_directions(answer)?, &read_directions(best)?)
    }

    fn draw(&self, answer: &str) -> Diagram {
        let steps = read_directions(answer).unwrap_or_default();
        Diagram::of_labyrinth(drawing::labyrinth(self, &walk(self, &steps)))
    }
}
