//! The learned evaluator: its inputs against a model, its engines against each other, and its training.

use super::*;
use crate::tetris::kernel::{self, INPUTS};
use crate::tetris::network::{CERTAIN, HALVING, SHORTLIST, Window, risk};

fn learned(network: Network, search: Search, engine: Engine) -> Player {
    Player { engine, ..Player::new(Evaluator::Learned(Arc::new(network)), search) }
}

/// The inputs of a board of ten rows, worked out cell by cell.
fn model_inputs(board: &Board) -> Vec<usize> {
    let rows: Vec<_> = board.rows().collect();
    let filled = |x: i32, y: i32| !(0..10).contains(&x) || rows[y as usize] >> x & 1 == 1;
    let top = |x| (0..10).rfind(|&y| filled(x, y)).map_or(0, |y| y + 1);
    let is_hole = |x, y| !filled(x, y) && y < top(x);
    let step = |from, to| (top(to) - top(from)).clamp(-3, 3) + 3;
    let count = |is_so: &dyn Fn(i32) -> bool| (0..10).filter(|&x| is_so(x)).count() as i32;

    let mut inputs: Vec<i32> = (0..9).map(|x| 121 * x + 11 * top(x) + top(x + 1)).collect();
    for x in 0..7 {
        let [a, b, c, d] = if x == 6 { [9, 8, 7, 6] } else { [x, x + 1, x + 2, x + 3] };
        inputs.push(1089 + if x % 6 == 0 { 343 } else { 0 } + 49 * step(a, b) + 7 * step(b, c) + step(c, d));
    }
    for y in 0..10 {
        let covers = count(&|x| filled(x, y) && (0..y).any(|below| !filled(x, below))).min(1);
        inputs.push(
            1775 + 48 * y
                + count(&|x| !filled(x, y)).min(7)
                + 8 * count(&|x| is_hole(x, y)).min(2)
                + 24 * covers,
        );
    }
    inputs.push(2255 + (0..10).map(|y| count(&|x| filled(x, y))).sum::<i32>() / 2);
    inputs.push(2301 + (board.features().values()[2] as i32 / 2).min(45));
    for (x, y) in (0..100).map(|cell| (cell / 10, cell % 10)).filter(|&(x, y)| is_hole(x, y)) {
        let place = 45 * x + (top(x) - 1) * (top(x) - 2) / 2 + y;
        inputs.push(2347 + 3 * place + i32::from(filled(x - 1, y)) + i32::from(filled(x + 1, y)));
    }
    inputs.into_iter().map(|input| input as usize).collect()
}

#[test]
fn the_inputs_are_those_that_stored_networks_were_trained_on() {
    let mut random = Random::new(3);
    for _ in 0..500 {
        let rows =
            random_board(&mut random).rows().map(i64::from).chain([0; 10]).take(10).collect::<Vec<_>>();
        let (board, mut inputs) = (Board::from_rows(&rows).unwrap(), Vec::new());
        kernel::list_inputs(&board, &mut inputs);
        assert_eq!(inputs, model_inputs(&board), "{board:?}");
        assert!(inputs.iter().all(|&input| input < INPUTS));
    }
}

/// A whole file whose weights are as large as can be stored, so that every sum overflows.
fn wild_network(random: &mut Random) -> Network {
    let length = Network::zero().to_bytes().len() - Network::SIGNATURE.len() - 8;
    let noise = |bytes: &mut Vec<u8>| bytes.extend((0..length).map(|_| 1 + random.below(255) as u8));
    Network::from_bytes(&bytes::write(Network::SIGNATURE, 1, noise)).unwrap()
}

#[test]
fn every_engine_gives_every_board_the_same_scores() {
    let mut random = Random::new(5);
    for network in [Network::built_in(), wild_network(&mut random)] {
        for _ in 0..300 {
            let board = random_board(&mut random);
            let [portable, fastest] = engines().map(|engine| {
                let mut scores = NO_SCORES;
                engine.rate(&board, &Piece::ALL, &network, Window::on(&board), &mut scores);
                scores
            });
            assert_eq!(portable, fastest, "{board:?}");
            for placements in Piece::ALL.map(Placement::indices) {
                let fitting = placements.clone().filter_map(|index| board.drop(Placement::at(index))).count();
                assert_eq!(
                    portable[placements].iter().filter(|&&score| score != NO_FIT).count(),
                    fitting.min(SHORTLIST)
                );
            }
        }
    }
}

#[test]
fn every_engine_plays_the_recorded_games_of_the_built_in_network() {
    let recorded =
        [(Search::One, 6, [224, 32, 142]), (Search::Two, 4, [64, 69, 12]), (Search::Expect, 5, [15, 24, 66])];
    for engine in engines() {
        let played = recorded
            .map(|(search, height, _)| lines(&learned(Network::built_in(), search, engine), height, 2000, 1));
        assert_eq!(played, recorded.map(|(.., lines)| lines), "{engine:?}");
    }
}

#[test]
fn the_built_in_network_outlasts_the_best_weights() {
    let total = |player: Player| {
        let series = Series { board: Board::empty(7).unwrap(), seed: 1, games: 30, max_lines: u64::MAX };
        series.play(&[player], count(1), &|_, _| true).iter().map(Game::lines).sum::<u64>()
    };
    let weights = total(player("dt10", Search::One, Engine::fastest()));
    assert!(total(learned(Network::built_in(), Search::One, Engine::fastest())) > 3 * weights);
}

#[test]
fn a_network_digs_a_tall_stack_down_to_the_floor() {
    let rows: Vec<_> = (0..32).map(|y| if y < 22 { 1023 ^ 1 << (y * 7 % 10) } else { 0 }).collect();
    let mut game = Game::new(Board::from_rows(&rows).unwrap(), 1);
    let player = learned(Network::built_in(), Search::One, Engine::fastest());
    assert!((0..2000).any(|_| game.play(&player) && game.board().stack() <= 4));
}

#[test]
fn a_risk_halves_with_each_halving() {
    for score in (0..20 * HALVING).step_by(97) {
        let exact = CERTAIN as f64 * (-f64::from(score) / f64::from(HALVING)).exp2();
        assert!((risk(score) as f64 / exact - 1.0).abs() < 3e-4, "{score}");
    }
    assert_eq!([risk(i32::MIN), risk(i32::MAX)], [CERTAIN, 1]);
}

#[test]
fn the_ranking_starts_with_the_chosen_move() {
    let board = Board::from_rows(&[1021, 1021, 509, 28, 0, 0, 0, 0, 0, 0]).unwrap();
    for &(name, search) in Search::NAMED {
        for player in [
            learned(Network::built_in(), search, Engine::fastest()),
            player("dt10", search, Engine::fastest()),
        ] {
            let mut plan = Plan::new(player.clone(), board, Piece::L, Some(Piece::S));
            plan.finish().unwrap();
            let ranking = plan.ranking();
            assert_eq!(Some(ranking[0].placement), player.choose(&board, Piece::L, Some(Piece::S)), "{name}");
            assert!(ranking.len() >= 3 && ranking.is_sorted_by(|better, worse| better.value >= worse.value));
            let has_risk =
                |candidate: &Candidate| candidate.risk.is_some_and(|risk| risk > 0.0 && risk < 1.0);
            assert_eq!(ranking.iter().all(has_risk), matches!(player.evaluator, Evaluator::Learned(_)));
        }
    }
}

#[test]
fn a_file_is_small_and_any_damage_is_noticed() {
    let bytes = Network::built_in().to_bytes();
    assert!(bytes.len() <= 500_000 && Network::from_bytes(&bytes).is_ok());
    for place in (0..40).chain([bytes.len() / 2, bytes.len() - 1]) {
        let mut flipped = bytes.clone();
        flipped[place] ^= 1;
        assert!(
            Network::from_bytes(&flipped).is_err() && Network::from_bytes(&bytes[..place]).is_err(),
            "{place}"
        );
    }
}

#[test]
fn a_network_learns_from_nothing() {
    let mut learning = Learning::new(Course::new(1, count(2), count(256)));
    let total =
        |network| lines(&learned(network, Search::One, Engine::fastest()), 10, 100, 1).iter().sum::<u64>();
    let before = total(learning.network());
    while learning.advance(Engine::fastest(), count(1), &mut |_| true).is_some() {}
    let after = total(learning.network());
    assert!(before < 10 && after > 100, "{before} {after} {:?}", learning.curve());
}

/// The recorded checksum fails if a change to training would make the manual's command give another network.
#[test]
fn engines_threads_and_interruptions_do_not_change_what_is_learned() {
    let start = Learning::new(Course::new(1, count(2), count(20)));
    let (mut steady, mut disturbed) = (start.clone(), start);
    for _ in 0..2 {
        steady.advance(Engine::PORTABLE, count(1), &mut |_| true).unwrap();
        assert_eq!(disturbed.advance(Engine::fastest(), count(1), &mut |share| share < 0.1), None);
        disturbed = Learning::from_bytes(&disturbed.to_bytes()).unwrap();
        disturbed.advance(Engine::fastest(), count(3), &mut |_| true).unwrap();
    }
    let bytes = steady.to_bytes();
    assert!(bytes == disturbed.to_bytes());
    assert_eq!(bytes.last_chunk().copied().map(u32::from_le_bytes), Some(3_499_230_322));
}
