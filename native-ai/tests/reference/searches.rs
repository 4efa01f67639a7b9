use locobas_native_ai::Error;
use locobas_native_ai::puzzle::{PatternTables, Puzzle};
use locobas_native_ai::search::{Job, Method, Options, Search};
use locobas_native_ai::table::Table;

fn puzzle(start: &str, goal: &str, options: Options) -> Search<Puzzle> {
    Puzzle::new(start.parse().unwrap(), goal.parse().unwrap())
        .unwrap()
        .search(options, &PatternTables::default())
}

#[test]
fn small_slices_give_the_same_answer_as_one() {
    for &method in Method::ALL {
        let [mut whole, mut sliced] = [(); 2].map(|()| puzzle("867254301", "123456780", method.into()));
        whole.finish().unwrap();
        let (mut slices, mut work) = (1, 0);
        while sliced.advance(5).unwrap().is_pending() {
            assert!(sliced.work() - work < 100, "{method} overran its budget");
            (slices, work) = (slices + 1, sliced.work());
        }
        assert!(slices > 10);
        assert_eq!((sliced.steps(), sliced.expanded()), (whole.steps(), whole.expanded()), "{method}");
    }
}

#[test]
fn going_over_the_memory_limit_is_an_error() {
    for method in [Method::Best, Method::BreadthFirst, Method::DepthFirst, Method::AStar] {
        let mut options = Options::from(method);
        options.memory_limit = 1 << 20;
        let mut search = puzzle("EDF7BC956021 48A3", "0123456789ABCDEF", options);
        assert_eq!(search.finish(), Err(Error::OutOfMemory { limit: 1 << 20 }), "{method}");
        assert!(search.advance(1).is_err());
    }
}

#[test]
fn the_first_expanded_states_are_kept() {
    let mut options = Options::from(Method::BreadthFirst);
    options.visited_limit = 3;
    let mut search = puzzle("083264175", "123804765", options);
    search.finish().unwrap();
    let visited: Vec<_> = (0..).map_while(|index| search.visited(index)).collect();
    assert_eq!(visited, ["083264175", "283064175", "803264175"]);
}

#[test]
fn a_table_is_searched_by_every_method() {
    let mut table = Table::default();
    for (from, operator, to) in
        [("a", "walk", "b"), ("b", "walk", "c"), ("c", "back", "a"), ("c", "walk", "d"), ("a", "fly", "c")]
    {
        table.add(from, operator, to).unwrap();
    }
    for &method in Method::ALL {
        let steps = |start, goal| {
            let mut search = table.search(start, goal, method.into());
            search.finish().unwrap();
            search.steps().map(|steps| steps.join(" "))
        };
        let expected = if method == Method::DepthFirst { "walk walk walk" } else { "fly walk" };
        assert_eq!(steps("a", "d").unwrap(), expected, "{method}");
        assert_eq!([steps("d", "a"), steps("a", "z"), steps("z", "a")], [None, None, None]);
        assert_eq!(steps("z", "z").unwrap(), "");
    }
}
