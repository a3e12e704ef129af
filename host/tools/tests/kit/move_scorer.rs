//! The move scorer's Verilog, against its model and the engine's rules.

use fastrand::Rng;
use gomoku_bench::Bench;
use gomoku_engine::{Direction, Game, Point, Rules, Stone};
use gomoku_kit::MoveScorer;
use gomoku_kit::move_scorer::model::{Board, best_moves};

/// Plays games of random moves, some on a part of the board and some that avoid fives until it is full.
fn agrees_with_its_model(positions: u32) {
    let (mut bench, mut random) =
        (Bench::of(MoveScorer::default), Rng::with_seed(positions.into()));
    let (mut game, mut board) = (Game::new(Rules::default()), Board::default());
    let (mut fives, mut blocks, mut corner, mut fills) = (0, 0, [0, 0], true);
    let write = |bench: &mut Bench, point: Point, content: u64| {
        for (port, value) in [
            ("point", u64::from(16 * point.row + point.column)),
            ("content", content),
            ("write", 1),
        ] {
            bench.set(port, value);
        }
        bench.tick();
        bench.set("write", 0);
    };
    for _ in 0..positions {
        let white = game.to_move() == Stone::White;
        bench.set("for_white", white.into());
        // A start while it is busy counts for nothing.
        for _ in 0..random.u8(1..4) {
            bench.set("start", 1);
            bench.tick();
            bench.set("for_white", random.u64(..2));
        }
        bench.set("start", 0);
        assert!(bench.until("done", 1, 311) >= 309 && bench.get("busy") == 0);
        let ranked: [_; 8] = std::array::from_fn(|rank| {
            bench.set("rank", rank as u64);
            (bench.get("ranked") as u8, bench.get("ranked") as u32 >> 8)
        });
        assert_eq!(ranked, best_moves(&board, white), "{:?}", game.history());

        let empty = Vec::from_iter(game.board().empty_points());
        let makes_five = |stone, point: &Point| {
            let run = |direction, sign: i32| {
                let holds = |steps: &i32| {
                    point.step(direction, sign * steps, 15).and_then(|it| game.board().get(it))
                        == Some(stone)
                };
                (1..5).take_while(holds).count()
            };
            Direction::ALL.into_iter().any(|direction| run(direction, 1) + run(direction, -1) >= 4)
        };
        let best = Point::new(ranked[0].0 % 16, ranked[0].0 / 16);
        if empty.iter().any(|point| makes_five(game.to_move(), point)) {
            assert!(makes_five(game.to_move(), &best), "{:?}", game.history());
            fives += 1;
        } else if empty.iter().any(|point| makes_five(!game.to_move(), point)) {
            assert!(makes_five(!game.to_move(), &best), "{:?}", game.history());
            blocks += 1;
        }

        let is_wanted = |point: &&Point| match fills {
            true => !makes_five(game.to_move(), point),
            false => {
                point.row.wrapping_sub(corner[0]) < 7 && point.column.wrapping_sub(corner[1]) < 7
            }
        };
        match random
            .choice(Vec::from_iter(empty.iter().filter(is_wanted)))
            .filter(|_| game.outcome().is_none())
        {
            Some(&point) => {
                game.play(point).unwrap();
                board[usize::from(point.row)][usize::from(point.column)] = Some(white);
                write(&mut bench, point, 1 + 2 * u64::from(white));
            }
            None => {
                game.stones().for_each(|(point, _)| write(&mut bench, point, 2 * random.u64(..2)));
                (game, board) = (Game::new(Rules::default()), Board::default());
                (corner, fills) = ([random.u8(..9), random.u8(..9)], random.u8(..8) == 0);
            }
        }
    }
    println!("{positions} positions, with {fives} fives to take and {blocks} to block");
    assert!(fives > positions / 50 && blocks > positions / 50);
}

#[test]
fn it_equals_its_model_takes_every_five_and_blocks_every_four() {
    agrees_with_its_model(800);
}

#[test]
#[ignore = "slow"]
fn so_it_does_on_100_000_positions() {
    agrees_with_its_model(100_000);
}
