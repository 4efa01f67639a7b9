//! A search that is read from a damaged file either is refused or runs without a panic.

use locobas_native_ai::{game, search};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A copy of `original` for each of its whole numbers and each of a few wrong values, if it can be read.
fn damaged<T: Serialize + DeserializeOwned>(original: &T) -> Vec<T> {
    fn variants(value: &Value) -> Vec<Value> {
        let with = |key: &dyn Fn(&mut Value) -> &mut Value, part: &Value| {
            let replace = |variant| {
                let mut copy = value.clone();
                *key(&mut copy) = variant;
                copy
            };
            variants(part).into_iter().map(replace).collect::<Vec<_>>()
        };
        match value {
            Value::Number(number) if number.is_u64() => [0, 1, 3, 5000].map(Value::from).into(),
            Value::Bool(flag) => vec![Value::Bool(!flag)],
            Value::Array(parts) => {
                (0..).zip(parts).flat_map(|(at, part)| with(&|it| &mut it[at], part)).collect()
            }
            Value::Object(parts) => {
                parts.iter().flat_map(|(at, part)| with(&|it| &mut it[at], part)).collect()
            }
            _ => Vec::new(),
        }
    }
    let variants = variants(&serde_json::to_value(original).unwrap());
    variants.into_iter().filter_map(|variant| serde_json::from_value(variant).ok()).collect()
}

fn count_up(search: &mut search::DrivenSearch, states: usize) -> Option<()> {
    (0..states).try_for_each(|_| {
        let number: u32 = search.next_state().ok()??.parse().ok()?;
        [number + 1, 2 * number].iter().try_for_each(|to| search.add("go", &to.to_string(), 1.0, 0.0).ok())
    })
}

#[test]
fn a_damaged_search_of_a_problem_is_refused_or_runs() {
    for &method in search::Method::ALL {
        let mut original = search::DrivenSearch::new("1", method.into()).unwrap();
        count_up(&mut original, 5).unwrap();
        assert!(original.is_consistent());
        for mut search in damaged(&original).into_iter().filter(search::DrivenSearch::is_consistent) {
            let _ = search.clone().into_record();
            count_up(&mut search, 20);
            let _ = search.into_record();
        }
    }
}

fn play_nim(search: &mut game::Search<u32, u32>, states: usize) -> Option<()> {
    (0..states).try_for_each(|_| match search.next_state().ok()?? {
        (0, _) | (_, 0) => search.set_value(-1.0).ok(),
        (&matches, _) => (1..=matches.min(2)).try_for_each(|take| search.add_move(take, matches - take).ok()),
    })
}

#[test]
fn a_damaged_search_of_a_game_is_refused_or_runs() {
    for &method in game::Method::ALL {
        let mut original = game::Search::new(6, game::Options::new(method, 20));
        play_nim(&mut original, 12).unwrap();
        assert!(original.is_consistent());
        let (accepted, refused): (Vec<_>, Vec<_>) =
            damaged(&original).into_iter().partition(game::Search::is_consistent);
        assert!(!accepted.is_empty() && !refused.is_empty());
        for mut search in accepted {
            play_nim(&mut search, 200);
            let _ = (search.best(), search.branches());
        }
    }
}
