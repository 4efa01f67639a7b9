//! Minimax, alpha-beta and Monte Carlo tree search against plain recursion.

use locobas_native_ai::Error;
use locobas_native_ai::game::{Branch, Game, Method, Options, Search, Value};
use locobas_native_ai::tictactoe::{Board, TicTacToe};
use proptest::prelude::*;

use crate::{assert_refused, seeded};

#[derive(Clone, Debug)]
struct Tree {
    value: i8,
    children: Vec<Tree>,
}

fn trees() -> impl Strategy<Value = Tree> {
    let leaf = (-9..=9_i8).prop_map(|value| Tree { value, children: Vec::new() });
    leaf.prop_recursive(5, 200, 4, |tree| {
        (-9..=9_i8, prop::collection::vec(tree, 1..5)).prop_map(|(value, children)| Tree { value, children })
    })
}

impl Tree {
    fn negamax(&self, depth: u32) -> f64 {
        let children = self.children.iter().filter(|_| depth > 0);
        children.map(|child| -child.negamax(depth - 1)).reduce(f64::max).unwrap_or(self.value.into())
    }

    fn size(&self, depth: u32) -> u64 {
        1 + self.children.iter().filter(|_| depth > 0).map(|child| child.size(depth - 1)).sum::<u64>()
    }

    fn first_best(&self, depth: u32) -> Option<usize> {
        self.children.iter().position(|child| depth > 0 && -child.negamax(depth - 1) == self.negamax(depth))
    }

    /// Whether all that a search says of this state's moves is true.
    fn bears_out(&self, branches: &[Branch<usize>], depth: u32) -> bool {
        branches.iter().all(|branch| {
            let child = &self.children[branch.played];
            let worth = -child.negamax(depth - 1);
            let is_true = match branch.value {
                Value::Exactly(value) => worth == value,
                Value::AtMost(value) => worth <= value,
                Value::AtLeast(value) => worth >= value,
                _ => branch.effort == 0,
            };
            is_true && child.bears_out(&branch.replies, depth - 1)
        })
    }
}

impl<'a> Game for &'a Tree {
    type State = &'a Tree;
    type Move = usize;

    fn moves(&self, tree: &&'a Tree) -> impl Iterator<Item = (usize, &'a Tree)> {
        tree.children.iter().enumerate()
    }

    fn value(&self, tree: &&'a Tree) -> f64 {
        tree.value.into()
    }
}

fn finished<G: Game>(game: &G, start: G::State, method: Method, limit: u32) -> Search<G::State, G::Move> {
    let mut options = Options::new(method, limit);
    options.trace_depth = 3;
    let mut search = Search::new(start, options);
    while search.advance(game, 7).unwrap().is_pending() {}
    search
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn minimax_and_alpha_beta_agree_with_recursion(tree in trees(), depth in 0..7_u32) {
        let [minimax, alpha_beta] =
            [Method::Minimax, Method::AlphaBeta].map(|method| finished(&&tree, &tree, method, depth));
        for search in [&minimax, &alpha_beta] {
            let best = tree.first_best(depth);
            prop_assert_eq!(search.best(), Some((best.as_ref(), tree.negamax(depth))));
            prop_assert!(tree.bears_out(&search.branches(), depth));
        }
        prop_assert_eq!(minimax.states(), tree.size(depth));
        let pruned: u64 = alpha_beta.branches().iter().map(|branch| branch.pruned).sum();
        prop_assert!(alpha_beta.states() + pruned <= minimax.states());
        prop_assert_eq!(pruned == 0, alpha_beta.states() == minimax.states());
    }

    #[test]
    fn mcts_reaches_the_minimax_value_with_a_playout_for_each_state(tree in trees()) {
        let search = finished(&&tree, &tree, Method::Mcts, tree.size(9) as u32);
        let best = tree.first_best(9);
        prop_assert_eq!(search.best(), Some((best.as_ref(), tree.negamax(9))));
    }
}

#[test]
fn alpha_beta_draws_tic_tac_toe_with_a_fraction_of_the_tree() {
    let [minimax, alpha_beta] = [Method::Minimax, Method::AlphaBeta]
        .map(|method| finished(&TicTacToe::default(), Board::default(), method, 9));
    assert_eq!((minimax.best(), minimax.states()), (Some((Some(&1), 0.0)), 549_946));
    assert_eq!((alpha_beta.best(), alpha_beta.states()), (minimax.best(), 18_297));
}

#[test]
fn mcts_keeps_the_value_of_tic_tac_toe_positions_that_it_cannot_exhaust() {
    for board in Board::live_positions().into_iter().take(82) {
        let search = finished(&TicTacToe::default(), board, Method::Mcts, 2000);
        let square = *search.best().unwrap().0.unwrap();
        assert_eq!(board.rate(square), Ok(board.value()), "{board}: {square}");
    }
}

#[test]
fn a_state_has_either_moves_or_a_value() {
    let mut search = Search::new(0, Options::new(Method::AlphaBeta, 1));
    assert_refused(search.add_move('a', 1), "no state is being described");
    search.next_state().unwrap();
    assert_refused(search.next_state(), "neither a move nor a value");
    search.add_move('a', 1).unwrap();
    assert_refused(search.set_value(1.0), "has moves");
    assert_eq!(search.next_state(), Ok(Some((&1, 0))));
    assert_refused(search.add_move('b', 2), "no depth is left");
    search.set_value(3.0).unwrap();
    assert_refused(search.set_value(1.0), "has a value already");
    assert_eq!(search.best(), None);
    assert_eq!(search.next_state(), Ok(None));
    assert_eq!(search.best(), Some((Some(&'a'), -3.0)));
}

#[test]
fn endless_moves_fill_the_memory() {
    for &method in Method::ALL {
        let mut options = Options::new(method, 5);
        options.memory_limit = 1 << 16;
        let mut search = Search::new(0, options);
        search.next_state().unwrap();
        let error = (0..).find_map(|state| search.add_move(state, state).err());
        assert_eq!(error, Some(Error::OutOfMemory { limit: 1 << 16 }));
    }
}
