//! The judging of answers that are a series of steps.

use locobas_native_ai::Direction;
use locobas_native_ai::search::{Job, Options, Problem, Search};

use crate::amounts::count;
use crate::compare::{Fault, Verdict};

/// The solution of one of our own small problems.
pub(super) fn shortest<P: Problem>(mut search: Search<P>) -> Vec<P::Operator> {
    search.finish().ok().and(search.plan()).expect("the positions are small and solvable").to_vec()
}

/// The states that `steps` pass through from the start, as far as they are allowed.
pub(super) fn walk<P: Problem>(problem: &P, steps: &[P::Operator]) -> Vec<P::State> {
    let mut steps = steps.iter();
    std::iter::successors(Some(problem.start()), |state| problem.try_apply(state, steps.next()?)).collect()
}

pub(super) fn judge_steps<P: Problem + Clone + 'static>(
    problem: &P,
    steps: &[P::Operator],
    best: &[P::Operator],
) -> Result<Verdict, String> {
    let states = walk(problem, steps);
    if let Some(refused) = steps.get(states.len() - 1) {
        return Err(format!("step {} ({}) is not possible", states.len(), problem.operator_text(refused)));
    }
    match steps.len().saturating_sub(best.len()) {
        _ if !problem.is_goal(&states[steps.len()]) => Err("the steps do not end at the goal".to_owned()),
        0 => Ok(Verdict::Optimal),
        excess => Ok(Verdict::Worse(Fault {
            reason: format!("{} too many", count(excess, "move")),
            excess_moves: excess,
            punishment: first_wrong_step(problem, steps, &states, best.len()),
            ..Fault::default()
        })),
    }
}

/// Names the step that leaves every shortest route. `states` are those that the steps pass through.
fn first_wrong_step<P: Problem + Clone + 'static>(
    problem: &P,
    steps: &[P::Operator],
    states: &[P::State],
    shortest: usize,
) -> Option<String> {
    (1..).zip(steps).find_map(|(number, step)| {
        let rest = Restarted { problem: problem.clone(), start: states[number].clone() };
        let after = Search::new(rest, Options::default()).finish().ok()??;
        (number + after > shortest).then(|| {
            let (step, before) = (problem.operator_text(step), count(shortest + 1 - number, "move"));
            format!(
                "Step {number} ({step}) goes astray: the goal was {before} away before it, and {after} after."
            )
        })
    })
}

/// A problem from another start.
struct Restarted<P: Problem> {
    problem: P,
    start: P::State,
}

impl<P: Problem> Problem for Restarted<P> {
    type State = P::State;
    type Operator = P::Operator;

    fn start(&self) -> P::State {
        self.start.clone()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn operators(&self, state: &P::State) -> impl Iterator<Item = P::Operator> {
        self.problem.operators(state)
    }

    fn allows(&self, state: &P::State, operator: &P::Operator) -> bool {
        self.problem.allows(state, operator)
    }

    fn apply(&self, state: &P::State, operator: &P::Operator) -> P::State {
        self.problem.apply(state, operator)
    }

    fn state_text(&self, state: &P::State) -> String {
        self.problem.state_text(state)
    }

    fn operator_text(&self, operator: &P::Operator) -> String {
        self.problem.operator_text(operator)
    }

    fn estimate(&self, state: &P::State) -> u32 {
        self.problem.estimate(state)
    }
}

/// The characters of an answer, without the spaces and commas that may come between steps.
pub(super) fn symbols(answer: &str) -> impl Iterator<Item = char> {
    answer.chars().filter(|symbol| !matches!(symbol, ' ' | ','))
}

pub(super) fn read_directions(answer: &str) -> Result<Vec<Direction>, String> {
    let directions: Option<_> = symbols(answer).map(Direction::from_letter).collect();
    directions.ok_or_else(|| "the answer is not made of U, D, L and R".to_owned())
}

pub(super) fn write_directions(steps: &[Direction]) -> String {
    steps.iter().map(Direction::to_string).collect()
}
