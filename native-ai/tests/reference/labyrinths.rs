use locobas_native_ai::Random;
use locobas_native_ai::labyrinth::{Map, Position};
use locobas_native_ai::search::{Job, Method};

use crate::{assert_refused, data, is_optimal, offset};

/// Solves, and walks the steps over the text.
fn solve(text: &str, method: Method) -> Option<usize> {
    let mut search = text.parse::<Map>().unwrap().labyrinth(None, None).unwrap().search(method.into());
    let moves = search.finish().unwrap()?;
    let rows: Vec<_> = text.lines().collect();
    let (mut x, mut y) = rows.iter().enumerate().find_map(|(y, row)| Some((row.find('S')?, y))).unwrap();
    for step in search.steps().unwrap() {
        (x, y) = (x.wrapping_add_signed(offset(&step).0), y.wrapping_add_signed(offset(&step).1));
        assert_ne!(rows[y].as_bytes()[x], b'#');
    }
    assert_eq!(rows[y].as_bytes()[x], b'G');
    assert_eq!(search.state(moves).unwrap(), format!("({},{})", x + 1, y + 1));
    Some(moves)
}

#[test]
fn every_method_solves_the_reference_mazes() {
    for row in data::read("mazes/mazes.csv").lines().skip(1) {
        let fields: Vec<_> = row.split(',').collect();
        let (text, shortest) = (data::read(&format!("mazes/{}", fields[0])), fields[3].parse().ok());
        for &method in Method::ALL {
            let moves = solve(&text, method);
            assert_eq!(moves.is_some(), shortest.is_some());
            assert!(moves == shortest || !is_optimal(method), "{method} on {row}");
        }
    }
}

#[test]
fn generated_mazes_have_their_size_and_a_way_through() {
    let mut random = Random::new(3);
    for (width, height) in [(5, 3), (3, 5), (6, 4), (39, 23), (40, 24)] {
        let rows = Map::generate(width, height, 0, &mut random).unwrap().rows();
        assert!(rows.len() == height && rows.iter().all(|row| row.len() == width));
        let rooms = ((width - 1) / 2) * ((height - 1) / 2);
        assert_eq!(rows.concat().matches(|cell| cell != '#').count(), 2 * rooms - 1, "a tree of all rooms");
        assert!(solve(&rows.join("\n"), Method::Best).is_some());
    }
    let with_loops = Map::generate(21, 21, 7, &mut random).unwrap().rows().concat();
    assert_eq!(with_loops.matches(|cell| cell != '#').count(), 199 + 7);
    assert_refused(Map::generate(4, 4, 0, &mut random), "no room");
    assert_refused(Map::generate(usize::MAX, 9, 0, &mut random), "too large");
}

#[test]
fn padding_and_line_endings_change_nothing() {
    let clean: Map = "S#G\n.#.\n".parse().unwrap();
    for text in ["S#G\r\n.#.\r\n", "S#G\r.#.", "\nS#G  \n.#. \n   \n", "  s#g\n\n  .#.\n"] {
        assert_eq!(text.parse::<Map>().unwrap(), clean, "{text:?}");
    }
    assert_eq!(solve("S#G\n   \n", Method::Best), Some(4));
}

#[test]
fn moving_ai_maps_are_read() {
    let map: Map = "type octile\nheight 3\nwidth 4\nmap\n.T.G\n.@S.\n....\n".parse().unwrap();
    let at = |x, y| Some(Position { x, y });
    let mut search = map.labyrinth(at(1, 1), at(3, 1)).unwrap().search(Method::Best.into());
    assert_eq!(search.finish().unwrap(), Some(6));
    assert_refused(map.labyrinth(at(2, 1), at(3, 1)), "in a wall");
    assert_refused(map.labyrinth(at(0, 1), at(3, 1)), "outside");
    assert_refused(map.labyrinth(at(1, 1), None), "no goal");
}

#[test]
fn bad_maps_are_refused_with_their_cause() {
    assert_refused("".parse::<Map>(), "empty");
    assert_refused("S.\n\n.é".parse::<Map>(), "line 3, column 2");
    assert_refused(Map::from_rows(&["S.", "GS"]), "row 2, column 2: a second S");
    assert_refused("type octile\nheight 2\nwidth 1\nmap\n.\n".parse::<Map>(), "has 1 rows");
    assert_refused("type octile\nheight 1\nwidth 2\nmap\n.\n".parse::<Map>(), "line 5");
}
