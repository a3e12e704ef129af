//! The small design, played at its keys and judged by its pins.

use std::path::Path;

use fastrand::Rng;
use gomoku_bench::{Bench, Monitor, failure_path};
use gomoku_engine::{Game as Record, Outcome, Point, Rules, Stone};
use gomoku_kit::Game;
use gomoku_kit::game::look;
use gomoku_kit::move_scorer::model::{Board, best_moves};
use gomoku_scene::{self as scene, Cursor, Line, Place, render};

const PLACE: u8 = 0;
const TAKE_BACK: u8 = 1;
const FORTH: u8 = 2;
const BACK: u8 = 3;
const PAUSE: u32 = 20_000;

/// The hardware, and what two people would expect of it.
struct Players {
    bench: Bench,
    moves: Vec<Place>,
    cursor: Place,
}

impl Players {
    fn new() -> Self {
        let mut bench = Bench::of(|| Game::with_pause(PAUSE));
        bench.set("key_n", 0xf);
        Self { bench, moves: Vec::new(), cursor: Place { column: 7, row: 7 } }
    }

    /// The game by the engine's rules, to which it is all the same which way the rows count.
    fn record(&self) -> Record {
        let mut record = Record::new(Rules::default());
        for place in &self.moves {
            record.play(Point::new(place.column, place.row)).unwrap();
        }
        record
    }

    fn tap(&mut self, key: u8) {
        for keys in [0xf ^ 1 << key, 0xf] {
            self.bench.set("key_n", keys);
            self.bench.run(4);
        }
    }

    fn press(&mut self, key: u8) {
        self.tap(key);
        let laps = match key {
            PLACE if self.record().outcome().is_some() => self.moves.drain(..).count(),
            PLACE => {
                self.moves.extend((!self.moves.contains(&self.cursor)).then_some(self.cursor));
                1
            }
            _ => self.moves.pop().map_or(0, |_| 1),
        };
        self.bench.run(512 * (laps as u64 + 2));
        self.check_lights();
    }

    /// Waits for the scorer's move, which must be its model's, with its score on the displays.
    fn await_reply(&mut self) {
        /// The segments of each hexadecimal digit.
        const DIGITS: [u64; 16] =
            [63, 6, 91, 79, 102, 109, 125, 7, 127, 111, 119, 124, 57, 94, 121, 113];
        let mut board = Board::default();
        for (turn, place) in self.moves.iter().enumerate() {
            board[usize::from(place.row)][usize::from(place.column)] = Some(turn % 2 == 1);
        }
        let (point, score) = best_moves(&board, self.moves.len() % 2 == 1)[0];
        self.moves.push(Place { column: point % 16, row: point / 16 });
        let lights = self.bench.get("ledr");
        self.bench.until("ledr", lights ^ 3, u64::from(PAUSE) + 1024);
        self.bench.run(1024);
        self.check_lights();
        for digit in 0..6 {
            assert_eq!(
                self.bench.get(&format!("hex_{digit}")),
                0x7f ^ DIGITS[score as usize >> (4 * digit) & 15]
            );
        }
    }

    fn check_lights(&self) {
        let lit = match self.record().outcome() {
            None => 1 << (self.moves.len() % 2),
            Some(Outcome::Win(stone)) => 4 << stone.index(),
            Some(Outcome::Draw) => 0,
        };
        assert_eq!(self.bench.get("ledr") & 0xf, lit, "after {:?}", self.moves);
    }

    /// Pushes the cursor so many points right and down.
    fn push(&mut self, right: i8, down: i8) {
        for (switch, steps) in [(0, right), (1, down)] {
            self.bench.set("sw", switch);
            (0..steps.abs()).for_each(|_| self.tap(if steps < 0 { BACK } else { FORTH }));
        }
        self.cursor.column = self.cursor.column.saturating_add_signed(right).min(14);
        self.cursor.row = self.cursor.row.saturating_add_signed(down).min(14);
    }

    fn play(&mut self, moves: impl IntoIterator<Item = (i8, i8)>) {
        for (column, row) in moves {
            self.push(column - self.cursor.column as i8, row - self.cursor.row as i8);
            self.press(PLACE);
        }
    }

    /// Compares the next frame with the software renderer's, given the ends of any winning line.
    #[track_caller]
    fn see(&mut self, five: Option<[(i8, i8); 2]>) {
        let (mut board, colours) = (look::board(), [scene::Stone::Black, scene::Stone::White]);
        for (&place, &stone) in self.moves.iter().zip(colours.iter().cycle()) {
            board[place].stone = Some(stone);
        }
        let record = self.record();
        if record.outcome().is_none() && board[self.cursor].stone.is_none() {
            board[self.cursor].stone = Some(colours[usize::from(record.to_move() == Stone::White)]);
            board[self.cursor].faint = true;
        }
        let place = |(column, row): (i8, i8)| Place { column: column as u8, row: row as u8 };
        let mut scene = look::scene();
        scene.line = five.map(|[a, b]| Line::between(&board, place(a), place(b), look::LINE_INK));
        scene.cursor = Some(Cursor { place: self.cursor, ink: look::CURSOR_INK });
        scene.board = Some(board);
        let frame = Monitor::new(&self.bench).frame(&mut self.bench).unwrap();
        let path = failure_path("game.png").unwrap();
        if frame != render(&scene, &look::art()) {
            frame.save_png(&path).unwrap();
            panic!("the pins show {}", path.display());
        }
    }
}

#[test]
fn two_people_play_a_game_and_start_another() {
    let mut players = Players::new();
    players.see(None);
    players.press(TAKE_BACK);
    players.play([(7, 7), (7, 7), (8, 6), (8, 8), (3, 3)]);
    players.press(TAKE_BACK);
    players.push(-9, 20);
    players.see(None);

    players.play([(7, 6), (9, 9), (9, 6), (6, 6), (10, 6), (10, 10)]);
    players.see(Some([(6, 6), (10, 10)]));
    let picture = Path::new(env!("CARGO_TARGET_TMPDIR")).join("game.png");
    Monitor::new(&players.bench).frame(&mut players.bench).unwrap().save_png(picture).unwrap();
    players.press(TAKE_BACK);
    players.see(None);
    players.press(PLACE);
    players.press(PLACE);
    players.see(None);
}

#[test]
fn white_wins_in_every_direction_at_the_edges_but_not_round_them() {
    let mut players = Players::new();
    for (start, step) in [((10, 14), (1, 0)), ((0, 0), (0, 1)), ((0, 14), (1, -1))] {
        let white = |i: i8| (start.0 + i * step.0, start.1 + i * step.1);
        players.play((0..5).flat_map(|i| [(2 * i + 3, 5), white(i)]));
        players.see(Some([white(0), white(4)]));
        players.press(PLACE);
    }
    let round =
        [(12, 3), (13, 3), (14, 3), (0, 4), (1, 4), (5, 12), (5, 13), (5, 14), (5, 0), (5, 1)];
    players.play(round.into_iter().zip(0..).flat_map(|(black, i)| [black, (i, 7 + i % 2)]));
    assert!(players.record().outcome().is_none());
}

#[test]
fn the_lights_follow_the_rules_through_random_games_and_a_draw() {
    let (mut players, mut random, mut wins) = (Players::new(), Rng::with_seed(1), 0);
    for _ in 0..400 {
        players.play([(random.i8(0..7) + 8 * (wins & 1), random.i8(0..7))]);
        wins += i8::from(players.record().outcome().is_some());
        if random.u8(..10) == 0 {
            players.press(TAKE_BACK);
        }
    }
    assert!(wins >= 2, "only {wins} games were won");

    let mut players = Players::new();
    let points = (0..15).flat_map(|row| (0..15).map(move |column| (column, row)));
    let (black, white): (Vec<_>, Vec<_>) =
        points.partition(|(column, row)| (column / 2 + row) % 2 == 0);
    players.play((0..225).map(|turn| [&black, &white][turn % 2][turn / 2]));
    assert_eq!(players.bench.get("ledr") & 0xf, 0);
}

#[test]
fn the_scorer_replies_gives_both_moves_back_and_plays_itself() {
    let mut players = Players::new();
    for step in [0, 3, 2] {
        players.push(step, 0);
        players.bench.set("sw", 0b010);
        players.press(PLACE);
        // It is not the person's turn.
        players.tap(FORTH);
        players.tap(PLACE);
        players.tap(BACK);
        players.await_reply();
    }
    players.press(TAKE_BACK);
    players.bench.run(3 * u64::from(PAUSE));
    players.moves.pop();
    players.see(None);

    players.press(PLACE);
    players.bench.set("sw", 0b110);
    while players.record().outcome().is_none() {
        players.await_reply();
    }
    players.bench.run(2 * u64::from(PAUSE));
    players.check_lights();
}
