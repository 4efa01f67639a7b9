use locobas_native_ai::Random;
use locobas_native_ai::blocks::{Restacking, World};
use locobas_native_ai::search::{Job, Method};

use crate::{assert_refused, data};

fn world(text: &str) -> World {
    text.parse().unwrap()
}

/// Solves, and replays the steps with the hand's two operators.
fn solve(start: &World, goal: &World, method: Method) -> Vec<String> {
    let mut search = Restacking::new(start.clone(), goal).unwrap().search(method.into());
    search.finish().unwrap();
    let mut now = start.clone();
    for step in search.steps().unwrap() {
        if now.held().is_none() {
            now = now.apply(&format!("REMOVE {}", step.split(' ').nth(1).unwrap())).unwrap().unwrap();
        }
        now = now.apply(&step).unwrap().unwrap();
    }
    assert_eq!(now.facts(), goal.facts().to_uppercase());
    search.steps().unwrap()
}

#[test]
fn the_reference_problems_have_their_lengths() {
    for row in data::instances("blocks.csv") {
        let (start, goal) = (world(&row.start), world(&row.goal));
        for method in [Method::Best, Method::AStar, Method::IdaStar] {
            assert_eq!(Some(solve(&start, &goal, method).len()), row.moves, "{method} on {}", row.start);
        }
        assert!(Some(solve(&start, &goal, Method::Greedy).len()) >= row.moves);
    }
}

#[test]
fn the_articles_problem_reads_the_same_in_both_notations() {
    let steps = ["PUT A ON TABLE", "PUT B ON C", "PUT A ON B"];
    assert_eq!(solve(&world("CA B"), &world("cba"), Method::Best), steps);
    let relations = world("ON(A,C) on(B, table), ON(C,TABLE) CLEAR(A)");
    assert_eq!(solve(&relations, &world("ON(A,B) ON(B,C)"), Method::BreadthFirst), steps);
}

#[test]
fn the_deadlock_method_agrees_with_general_search() {
    let mut random = Random::new(5);
    for round in 0..600 {
        let (blocks, method) = if round < 200 { (5, Method::BreadthFirst) } else { (9, Method::AStar) };
        let [mut start, goal] = [(); 2].map(|()| World::random(blocks, &mut random).unwrap());
        if round % 3 == 0 {
            start = start.apply(&format!("REMOVE {}", start.towers()[0].last().unwrap())).unwrap().unwrap();
        }
        assert_eq!(
            solve(&start, &goal, Method::Best).len(),
            solve(&start, &goal, method).len(),
            "{start} to {goal}"
        );
    }
}

#[test]
fn a_large_plan_is_as_long_backwards_as_forwards() {
    let mut random = Random::new(9);
    for blocks in [40, 60, 100, 150].repeat(4) {
        let [one, other] = [(); 2].map(|()| World::random(blocks, &mut random).unwrap());
        assert_eq!(solve(&one, &other, Method::Best).len(), solve(&other, &one, Method::Best).len());
    }
}

#[test]
fn the_tallest_tower_is_turned_over() {
    let tower = |step: i32| {
        world(&(1..1024).map(|n| format!("ON(B{},B{})", n - 1 + step, n - step)).collect::<String>())
    };
    assert_eq!(solve(&tower(1), &tower(0), Method::Best).len(), 1024);
}

#[test]
fn the_hand_obeys_its_preconditions() {
    let start = world("CA B");
    assert_eq!(start.facts(), "ON(A,C) ON(B,TABLE) ON(C,TABLE) CLEAR(A) CLEAR(B)");
    let holding = start.apply("remove a").unwrap().unwrap();
    assert_eq!(holding.facts(), "ON(B,TABLE) ON(C,TABLE) CLEAR(B) CLEAR(C) HOLD(A)");
    assert_eq!(world(&holding.facts()).to_string(), holding.to_string());
    assert_eq!(holding.apply("PUT A ON B").unwrap().unwrap().to_string(), "C BA");
    for (state, operator) in
        [(&start, "REMOVE C"), (&start, "PUT A ON B"), (&holding, "REMOVE B"), (&holding, "PUT A ON A")]
    {
        assert!(state.apply(operator).unwrap().is_none(), "{operator}");
    }
    assert_refused(start.apply("REMOVE Z"), "no block \"Z\"");
    assert_refused(start.apply("JUMP"), "not an operator");
}

#[test]
fn impossible_worlds_are_refused_with_their_cause() {
    for (text, cause) in [
        ("", "no blocks"),
        ("AB A", "placed twice"),
        ("A?", "cannot be the name"),
        ("ON(A,B) ON(B,A)", "beneath itself"),
        ("ON(A,C) ON(B,C)", "both be on C"),
        ("HOLD(A) HOLD(B)", "both be in the hand"),
        ("HOLD(A) ON(B,A)", "with B on it"),
        ("ON(B,A) CLEAR(A)", "with B on it"),
        ("ON(TABLE,A)", "cannot be the name"),
        ("UNDER(A,B)", "is not ON"),
        ("ON(A,B", "not a whole relation"),
    ] {
        assert_refused(text.parse::<World>(), cause);
    }
    assert_refused(Restacking::new(world("AB"), &world("ABC")), "C is in the goal but not in the start");
    assert_refused(Restacking::new(world("A"), &world("HOLD(A)")), "hand empty");
}
