//! The engines against recorded games, and against a model that works cell by cell.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::kernel::{NO_FIT, NO_SCORES};
use super::placement::PLACEMENTS;
use super::*;
use crate::Random;
use crate::search::Job;

mod model;
mod network;

fn engines() -> [Engine; 2] {
    [Engine::PORTABLE, Engine::fastest()]
}

fn built_in(name: &str) -> Weights {
    Weights::BUILT_IN.iter().find(|entry| entry.0 == name).unwrap().1
}

fn player(name: &str, search: Search, engine: Engine) -> Player {
    Player { engine, ..Player::new(Evaluator::Weighted(built_in(name)), search) }
}

fn count(number: usize) -> NonZeroUsize {
    NonZeroUsize::new(number).unwrap()
}

fn lines(player: &Player, height: usize, max_lines: u64, threads: usize) -> Vec<u64> {
    let series = Series { board: Board::empty(height).unwrap(), seed: 1, games: 3, max_lines };
    series.play(std::slice::from_ref(player), count(threads), &|_, _| true).iter().map(Game::lines).collect()
}

/// Any height, any stack, and rows that are often one piece short of full.
fn random_board(random: &mut Random) -> Board {
    let height = 1 + random.below(Board::MAX_HEIGHT);
    let (stack, shaft) = (random.below(height + 1), random.below(WIDTH));
    let mut row = |y| match random.below(4) {
        _ if y >= stack => 0,
        0 => random.below(1023) as i64,
        1 => 1023 & !((1 + random.below(15) as i64) << random.below(7)) & !(1 << shaft),
        _ => 1023 & !(1 << shaft),
    };
    Board::from_rows(&(0..height).map(&mut row).collect::<Vec<_>>()).unwrap()
}

#[test]
#[cfg(target_arch = "aarch64")]
fn the_fastest_engine_is_neon() {
    assert_eq!(Engine::fastest().name(), "neon");
}

#[test]
fn seed_one_deals_the_recorded_pieces() {
    let mut game = Game::new(Board::empty(20).unwrap(), 1);
    let player = player("dt10", Search::One, Engine::PORTABLE);
    let mut dealt = String::new();
    while dealt.len() < 10 {
        dealt += &game.pieces()[0].to_string();
        game.play(&player);
    }
    assert_eq!(dealt, "TIOILTISOZ");
}

#[test]
fn both_engines_play_the_24_recorded_games() {
    let recorded = [
        ("dellacherie", [63, 23, 30], [2630, 5998, 2346]),
        ("bcts", [261, 27, 159], [1116, 420, 1645]),
        ("dt10", [112, 30, 109], [1250, 974, 442]),
        ("dt20", [352, 29, 155], [3668, 8453, 1558]),
    ];
    for engine in engines() {
        for (name, six_rows, ten_rows) in recorded {
            let player = player(name, Search::One, engine);
            assert_eq!(lines(&player, 6, u64::MAX, 1), six_rows, "{name} on {engine:?}");
            assert_eq!(lines(&player, 10, u64::MAX, 2), ten_rows, "{name} on {engine:?}");
        }
    }
}

#[test]
fn the_worked_example_has_its_recorded_features() {
    let board = Board::from_rows(&[0b11_0110_1111, 0b11_1101_1101, 0b11_1001_1011, 0b1001, 0, 0, 0, 0, 0, 0]);
    assert_eq!(board.unwrap().features().values(), [0.0, 0.0, 28.0, 16.0, 3.0, 5.0, 5.0, 2.0, 5.0]);
}

#[test]
fn every_score_on_both_engines_is_the_models() {
    let mut random = Random::new(7);
    let extreme = Weights::new([-Weights::LIMIT; FEATURES]).unwrap();
    for _ in 0..300 {
        let board = random_board(&mut random);
        for weights in [built_in("dt10"), built_in("el-tetris"), extreme] {
            let expected: Vec<_> = (0..PLACEMENTS)
                .map(|index| model::play(&board, Placement::at(index), weights.dialect))
                .map(|played| played.map_or(NO_FIT, |played| model::weigh(&played.doubled, &weights)))
                .collect();
            for engine in engines() {
                let mut scores = NO_SCORES;
                engine.score(&board, 0..PLACEMENTS, &weights, &mut scores);
                assert_eq!(scores[..PLACEMENTS], expected, "{board:?} on {engine:?}");
            }
        }
    }
}

#[test]
fn looking_ahead_chooses_as_the_model_does() {
    let mut random = Random::new(11);
    let weights = built_in("dt10");
    for round in 0..60 {
        let board = random_board(&mut random);
        let [piece, next] = [0; 2].map(|_| Piece::ALL[random.below(7)]);
        let (search, followers, best) = match round % 3 {
            0 => (Search::Two, vec![next], None),
            1 => (Search::Two, vec![next], Some(count(4))),
            _ => (Search::Expect, Piece::ALL.to_vec(), Some(count(3))),
        };
        let expected =
            model::look_ahead(&board, piece, &followers, best.map_or(34, NonZeroUsize::get), &weights);
        for engine in engines() {
            let player = Player { best, ..player("dt10", search, engine) };
            assert_eq!(
                player.choose(&board, piece, Some(next)),
                expected,
                "{board:?} {piece} {next} {search:?}"
            );
        }
    }
}

#[test]
fn a_hundred_thousand_plans_replay_from_their_keys() {
    let players =
        [player("dt10", Search::One, Engine::fastest()), player("bcts", Search::Two, Engine::fastest())];
    let (mut replayed, mut seed) = (0, 0);
    while replayed < 100_000 {
        seed += 1;
        let player = &players[usize::from(seed % 50 == 0)];
        let mut game = Game::new(Board::empty(6).unwrap(), seed);
        while let [piece, next] = game.pieces()
            && let Some(placement) = player.choose(game.board(), piece, Some(next))
        {
            let keys = placement.keys();
            let expected = model::replay(game.board(), piece, &keys);
            game.play(player);
            assert_eq!(Some(*game.board()), expected, "{piece} by {keys}");
            replayed += 1;
        }
    }
}

#[test]
fn keys_lead_back_to_their_placement() {
    for piece in Piece::ALL {
        for placement in Placement::indices(piece).map(Placement::at) {
            assert_eq!(Placement::from_keys(piece, &placement.keys()), Ok(placement));
        }
    }
    assert_eq!(Placement::from_keys(Piece::I, "URRRRRRUD").unwrap().keys(), "RRRD");
    for keys in ["", "L", "LLLLD", "RRRRD", "DD", "XD"] {
        assert!(Placement::from_keys(Piece::I, keys).is_err(), "{keys}");
    }
}

#[test]
fn a_plan_is_made_in_slices_and_shows_its_steps() {
    let board = Board::from_rows(&[1021, 1021, 1021, 1021, 0, 0, 0, 0]).unwrap();
    let mut plan = Plan::new(player("dt10", Search::Two, Engine::fastest()), board, Piece::I, Some(Piece::O));
    assert!(plan.advance(1).unwrap().is_pending());
    assert_eq!(plan.finish(), Ok(Some(4)));
    assert_eq!(plan.steps().unwrap().concat(), "ULLD");
    let states: Vec<_> = (0..9).map_while(|steps| plan.state(steps)).collect();
    assert_eq!(states, ["I 0 3", "I 1 3", "I 1 2", "I 1 1", "I 1 1"]);
    assert_eq!(plan.features().unwrap().values()[..3], [1.5, 16.0, 16.0]);
    assert_eq!(plan.expanded(), 17 + 17 * 9);
}

#[test]
fn a_judge_with_the_same_weights_plays_the_same_games() {
    #[derive(Debug)]
    struct Sum(Weights);
    impl Judge for Sum {
        fn score(&self, _: &Board, features: &Features) -> i32 {
            model::weigh(&features.doubled, &self.0)
        }
    }
    for &(_, search) in Search::NAMED {
        let judged = Player::new(Evaluator::Judged(Arc::new(Sum(built_in("dt10")))), search);
        assert_eq!(lines(&judged, 5, 60, 1), lines(&player("dt10", search, Engine::fastest()), 5, 60, 1));
    }
}

#[test]
fn impossible_boards_and_weights_are_refused() {
    assert!(Board::empty(33).is_err());
    assert!(Board::from_rows(&[]).is_err());
    for value in [-1, 1023, 1024] {
        assert!(
            Board::from_rows(&[0, value]).unwrap_err().to_string().starts_with(&format!("row 1 is {value},"))
        );
    }
    for value in [1000.5, f64::NEG_INFINITY, f64::NAN] {
        assert!(Weights::new([value; FEATURES]).is_err());
    }
}

fn training(method: Method) -> Training {
    let board = Board::empty(6).unwrap();
    let regime =
        Regime { method, board, seed: 5, population: count(40), games: count(4), max_lines: 500, noise: 2.0 };
    Training { regime, parents: Vec::new(), curve: Vec::new() }
}

#[test]
fn both_methods_learn_from_nothing() {
    for &(name, method) in Method::NAMED {
        let mut training = training(method);
        let curve: Vec<_> =
            (0..10).flat_map(|_| training.advance(Engine::fastest(), count(1), &|_, _| true)).collect();
        assert!(curve[0].mean < 5.0 && curve[9].mean > 30.0, "{name}: {curve:?}");
    }
}

#[test]
fn threads_and_interruptions_do_not_change_training() {
    let (mut steady, mut disturbed) = (training(Method::CrossEntropy), training(Method::CrossEntropy));
    for _ in 0..3 {
        steady.advance(Engine::PORTABLE, count(1), &|_, _| true).unwrap();
        let reports = AtomicU64::new(0);
        let stop_early = |_, _| reports.fetch_add(1, Ordering::Relaxed) < 20;
        assert_eq!(disturbed.advance(Engine::fastest(), count(2), &stop_early), None);
        disturbed.advance(Engine::fastest(), count(3), &|_, _| true).unwrap();
    }
    assert_eq!(steady, disturbed);
}
