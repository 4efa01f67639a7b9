//! Problems of 3 to 7 blocks: some chosen, and the rest random.

use locobas_native_ai::Random;
use locobas_native_ai::blocks::{Move, Restacking, World};
use locobas_native_ai::search::{Options, Problem};
use locobas_native_ai::tetris::Evaluator;

use super::steps::{judge_steps, shortest, symbols, walk};
use crate::compare::{Position, Verdict};
use crate::drawing;
use crate::report::Diagram;

/// The article's problem, the Sussman anomaly, and five in which it matters which block is parked.
const CHOSEN: [[&str; 2]; 7] = [
    ["CA B", "CBA"],
    ["AC B", "CBA"],
    ["E AB DC", "DBECA"],
    ["DC EFA B", "F DACEB"],
    ["BCFD AE", "DCA BEF"],
    ["GCE A FDB", "CGED ABF"],
    ["FEA DCGB", "E DBFG CA"],
];
const POSITIONS: usize = 30;

struct Towers {
    goal: World,
    problem: Restacking,
}

pub(super) fn positions(_: &Evaluator) -> Vec<Box<dyn Position>> {
    let mut random = Random::new(1986);
    let chosen = CHOSEN.map(|worlds| worlds.map(str::parse::<World>));
    let generated = (4..=7).cycle().map(|blocks| [(); 2].map(|()| World::random(blocks, &mut random)));
    let towers = chosen.into_iter().chain(generated).map(|worlds| {
        let [start, goal] = worlds.map(|world| world.expect("the world is possible"));
        Towers { problem: Restacking::new(start, &goal).expect("both have the same blocks"), goal }
    });
    // An empty plan would be an empty line, which is no answer.
    let unsolved = towers.filter(|towers| !towers.problem.is_goal(&towers.problem.start()));
    unsolved.take(POSITIONS).map(|towers| Box::new(towers) as _).collect()
}

impl Towers {
    /// Reads pairs of a block and its destination, `-` being the table.
    fn read(&self, answer: &str) -> Result<Vec<Move>, String> {
        let names: Vec<_> = symbols(answer).map(String::from).collect();
        let (pairs, []) = names.as_chunks() else {
            return Err("the answer is not pairs of a block and its destination".to_owned());
        };
        let step =
            |[block, onto]: &[String; 2]| self.problem.named_move(block, (onto != "-").then_some(onto));
        pairs.iter().map(step).collect::<Result<_, _>>().map_err(|error| error.to_string())
    }
}

impl Position for Towers {
    fn lines(&self) -> Vec<String> {
        vec![self.problem.state_text(&self.problem.start()), self.goal.to_string()]
    }

    fn best(&self) -> String {
        let pair = |step| {
            let (block, onto) = self.problem.move_names(step);
            [block, onto.unwrap_or("-")].concat()
        };
        shortest(self.problem.clone().search(Options::default()))
            .into_iter()
            .map(pair)
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn judge(&self, answer: &str, best: &str) -> Result<Verdict, String> {
        judge_steps(&self.problem, &self.read(answer)?, &self.read(best)?)
    }

    fn draw(&self, answer: &str) -> Diagram {
        let states = walk(&self.problem, &self.read(answer).unwrap_or_default());
        let [start, end] =
            [0, states.len() - 1].map(|step| drawing::blocks(&self.problem.world(&states[step]), 0));
        drawing::before_and_after(start, end).into()
    }
}
