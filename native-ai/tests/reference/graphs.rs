//! Every method against brute force on random graphs, as a table and as a driven search.

use locobas_native_ai::Error;
use locobas_native_ai::search::{DrivenSearch, Job, Method, Options, Record, trace};
use locobas_native_ai::table::Table;
use proptest::prelude::*;

use crate::{assert_refused, seeded};

const STATES: usize = 8;

/// From, to and cost. The costs are quarters, so their sums are exact.
type Edge = (usize, usize, f64);

fn edges() -> impl Strategy<Value = Vec<Edge>> {
    prop::collection::vec(
        (0..STATES, 0..STATES, (0..24).prop_map(|quarters| f64::from(quarters) / 4.0)),
        0..24,
    )
}

/// The least cost of any path without a repeated state, found by walking them all.
fn cheapest(edges: &[Edge], from: usize, goals: &[usize], seen: u32) -> Option<f64> {
    if goals.contains(&from) {
        return Some(0.0);
    }
    let seen = seen | 1 << from;
    let onward = edges.iter().filter(|&&(start, to, _)| start == from && seen >> to & 1 == 0);
    onward.filter_map(|&(_, to, cost)| Some(cost + cheapest(edges, to, goals, seen)?)).reduce(f64::min)
}

/// Estimates that are never too high, but need not be consistent.
fn estimates(edges: &[Edge], goals: &[usize], halves: [u8; STATES]) -> [f64; STATES] {
    std::array::from_fn(|state| {
        cheapest(edges, state, goals, 0).unwrap_or(9.0) * f64::from(halves[state]) / 2.0
    })
}

fn drive(edges: &[Edge], goals: &[usize], estimates: [f64; STATES], options: Options) -> Record {
    let mut search = DrivenSearch::new("0", options).unwrap();
    while let Some(state) = search.next_state().unwrap().map(|state| state.parse().unwrap()) {
        if goals.contains(&state) {
            break;
        }
        for (number, &(_, to, cost)) in edges.iter().enumerate().filter(|(_, edge)| edge.0 == state) {
            search.add(&number.to_string(), &to.to_string(), cost, estimates[to]).unwrap();
        }
    }
    search.into_record()
}

fn table(edges: &[Edge], estimates: [f64; STATES]) -> Table {
    let mut table = Table::default();
    for (number, (from, to, cost)) in edges.iter().enumerate() {
        table.add_with_cost(&from.to_string(), &number.to_string(), &to.to_string(), *cost).unwrap();
    }
    for (state, estimate) in estimates.into_iter().enumerate() {
        table.set_estimate(&state.to_string(), estimate).unwrap();
    }
    table
}

fn check(found: &dyn Job, method: Method, edges: &[Edge], goals: &[usize]) {
    let least = cheapest(edges, 0, goals, 0);
    assert_eq!(found.moves().is_some(), least.is_some(), "{method}");
    let Some(steps) = found.steps() else { return };
    let (mut state, mut total) = (0, 0.0);
    for (index, step) in steps.iter().enumerate() {
        let (from, to, cost) = edges[step.parse::<usize>().unwrap()];
        assert_eq!((from, found.state(index + 1)), (state, Some(to.to_string())), "{method}");
        (state, total) = (to, total + cost);
    }
    assert!(goals.contains(&state), "{method}");
    assert_eq!(found.cost(), Some(total), "{method}");
    match method {
        Method::DepthFirst | Method::Greedy => {}
        Method::BreadthFirst => {
            let unit: Vec<_> = edges.iter().map(|&(from, to, _)| (from, to, 1.0)).collect();
            assert_eq!(Some(steps.len() as f64), cheapest(&unit, 0, goals, 0));
        }
        _ => assert_eq!(Some(total), least, "{method}"),
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_driven_search_agrees_with_brute_force(
        edges in edges(),
        goals in prop::collection::vec(0..STATES, 0..3),
        halves in prop::array::uniform8(0..=2_u8),
    ) {
        for &method in Method::ALL {
            let found = drive(&edges, &goals, estimates(&edges, &goals, halves), method.into());
            check(&found, method, &edges, &goals);
        }
    }

    #[test]
    fn a_table_agrees_with_brute_force_and_expands_as_a_driven_search_does(
        edges in edges(),
        goal in 0..STATES,
        halves in prop::array::uniform8(0..=2_u8),
    ) {
        let mut estimates = estimates(&edges, &[goal], halves);
        // A driven search is never told the estimate of its start.
        estimates[0] = 0.0;
        for &method in Method::ALL {
            let mut options = Options::from(method);
            options.visited_limit = 1000;
            let mut search = table(&edges, estimates).search("0", &goal.to_string(), options);
            search.finish().unwrap();
            check(&search, method, &edges, &[goal]);
            let driven = drive(&edges, &[goal], estimates, options);
            prop_assert!((0..1000).all(|index| driven.visited(index) == search.visited(index)), "{method}");
            prop_assert_eq!(trace(search.problem(), options, usize::MAX).len() as u64, search.expanded());
        }
    }
}

#[test]
fn an_endless_problem_ends_with_an_error() {
    for &method in Method::ALL {
        let mut options = Options::from(method);
        options.memory_limit = 1 << 20;
        let mut search = DrivenSearch::new("0", options).unwrap();
        let mut count_up = || -> Result<(), Error> {
            loop {
                let number: u64 = search.next_state()?.unwrap().parse().unwrap();
                search.add("up", &(number + 1).to_string(), 1.0, 0.0)?;
            }
        };
        let expected = match method {
            Method::IdaStar => Error::TooManyStates { limit: DrivenSearch::MOST_EXPANDED },
            _ => Error::OutOfMemory { limit: 1 << 20 },
        };
        assert_eq!(count_up(), Err(expected), "{method}");
    }
}

#[test]
fn a_bad_successor_is_refused() {
    let mut search = DrivenSearch::new("a", Options::default()).unwrap();
    assert_refused(search.add("go", "b", 1.0, 0.0), "no state is being expanded");
    search.next_state().unwrap();
    assert_refused(search.add("go", "b", -1.5, 0.0), "a cost must not be negative, and this is -1.5");
    assert_refused(search.add("go", "b", 1.0, -1.0), "an estimate must not be negative");
    assert_refused(search.add("go", "b", f64::NAN, 0.0), "finite");
    assert_refused(search.add("go", "", 1.0, 0.0), "must not be empty");
    assert_eq!(search.next_state(), Ok(None));
}
