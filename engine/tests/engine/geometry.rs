//! Points, directions and the shape of a board.

use gomoku_engine::{Direction, Point, Rule, Stone, parse_points};

use crate::{point, rules};

#[test]
fn black_has_the_even_moves_and_index_zero() {
    assert_eq!([0, 1, 2, 7].map(|moves| Stone::after(moves).index()), [0, 1, 0, 1]);
    assert_eq!([Stone::Black, !Stone::Black].map(|stone| stone.to_string()), ["black", "white"]);
}

#[test]
fn files_and_screens_count_from_the_top_left() {
    for (name, x, y) in [("a15", 0, 0), ("c11", 2, 4), ("o1", 14, 14)] {
        assert_eq!(Point::from_top(x.into(), y.into(), 15), Some(point(name)));
        assert_eq!(point(name).to_top(15), (x, y));
    }
    for (x, y) in [(-1, 3), (3, -1), (15, 3), (3, 15)] {
        assert_eq!(Point::from_top(x, y, 15), None);
    }
}

#[test]
fn each_direction_steps_its_own_way_and_stops_at_the_edge() {
    let steps = |from, steps| Direction::ALL.map(|way| point(from).step(way, steps, 15));
    assert_eq!(steps("h8", 2), ["j8", "h10", "j10", "j6"].map(|name| Some(point(name))));
    assert_eq!(steps("o1", 1), [None, Some(point("o2")), None, None]);
    assert_eq!(steps("o1", -1), [Some(point("n1")), None, None, Some(point("n2"))]);
    assert_eq!(["h8", "j9", "g3"].map(|to| point("h8").distance(point(to))), [0, 2, 5]);
}

#[test]
fn an_even_board_has_its_centre_right_of_and_below_the_middle() {
    let centres = [3, 15, 20].map(|size| rules(Rule::Freestyle, size, 3).centre());
    assert_eq!(centres, ["b2", "h8", "k10"].map(point));
}

#[test]
fn a_board_lists_its_points_row_by_row() {
    let rules = rules(Rule::Freestyle, 3, 3);
    assert_eq!(Vec::from_iter(rules.points()), parse_points("a1b1c1a2b2c2a3b3c3").unwrap());
    assert_eq!(["c3", "d3", "c4"].map(|name| rules.contains(point(name))), [true, false, false]);
}

#[test]
fn a_cluster_is_every_point_near_its_first() {
    let (rules, mut random) = (rules(Rule::Freestyle, 15, 5), fastrand::Rng::with_seed(1));
    let mut cluster = rules.random_cluster(&mut random);
    let mut near = Vec::from_iter(rules.points().filter(|point| point.distance(cluster[0]) < 4));
    cluster.sort();
    near.sort();
    assert_eq!(cluster, near);
}
