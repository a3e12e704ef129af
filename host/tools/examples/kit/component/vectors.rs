//! Test vectors from the plain-Rust models, in the format that `vectors_bench.v` describes.

use fastrand::Rng;
use gomoku_kit::game::look;
use gomoku_kit::move_scorer::model::{Board, SIZE, best_moves};
use gomoku_registers::PAGE_BYTES;
use gomoku_registers::scorer::*;
use gomoku_registers::video::{SWAP, SWAP_PENDING};
use gomoku_scene::{Cursor, Ink, Line, Place, Stone, encode, render};

fn vector(letter: char, address: u32, word: u32) -> String {
    format!("{letter} {:05x} {word:08x}\n", address % PAGE_BYTES)
}

/// A position as the words of `SCORER_POINTS`, whether white is to move, and the words of `SCORER_MOVES`.
pub struct Scored {
    pub points: Vec<u32>,
    pub white: bool,
    pub moves: Vec<u32>,
}

/// Boards from empty to nearly full.
pub fn scored_positions(count: u32) -> impl Iterator<Item = Scored> {
    (0..count).map(move |index| {
        let (mut random, white) = (Rng::with_seed(index.into()), index % 2 == 1);
        let density = 0.98 * (index as f32 / (count - 1) as f32).powi(2);
        let board = Board::default()
            .map(|row| row.map(|_| (random.f32() < density).then(|| random.bool())));
        let content = |point: usize| {
            (point / 16 < SIZE && point % 16 < SIZE).then(|| board[point / 16][point % 16])?
        };
        let word = |white: bool| SCORER_STONE.put(1) | SCORER_WHITE.put(white.into());
        let moves = best_moves(&board, white)
            .map(|(point, score)| SCORER_POINT.put(point.into()) | SCORER_SCORE.put(score));
        Scored {
            points: (0..256).map(|it| content(it).map_or(0, word)).collect(),
            white,
            moves: moves.into(),
        }
    })
}

pub fn scorer() -> String {
    let done = SCORER_DONE.put(1);
    let mut text = vector('r', SCORER_IDENTITY.address, IDENTITY_VALUE);
    text += &vector('w', SCORER_INTERRUPT.address, SCORER_ENABLE.put(1));
    for Scored { points, white, moves } in scored_positions(20) {
        text.extend((0..).zip(points).map(|(at, word)| vector('w', SCORER_POINTS.at(at), word)));
        text.extend([
            vector('w', SCORER_START.address, SCORER_FOR_WHITE.put(white.into())),
            vector('r', SCORER_STATUS.address, SCORER_BUSY.put(1)),
            vector('i', 0, 1),
            vector('r', SCORER_STATUS.address, done),
            vector('w', SCORER_STATUS.address, done),
            vector('i', 0, 0),
        ]);
        text.extend((0..).zip(moves).map(|(at, word)| vector('r', SCORER_MOVES.at(at), word)));
    }
    text
}

/// One scene, with stones, a line, the cursor and text.
pub fn video() -> String {
    let (mut scene, mut board) = (look::scene(), look::board());
    let place = |column, row| Place { column, row };
    for step in 0..5 {
        board[place(5 + step, 4 + step)].stone = Some(Stone::Black);
        board[place(2 * step, 12)].stone = Some(Stone::White);
    }
    scene.line = Some(Line::between(&board, place(5, 4), place(9, 8), look::LINE_INK));
    scene.cursor = Some(Cursor { place: place(14, 0), ink: look::CURSOR_INK });
    scene.board = Some(board);
    scene.print(1, 1, "Vectors", Ink(3));

    let (art, mut text) = (look::art(), String::new());
    for (register, words) in [encode::settings(&scene, &art), encode::banked(&scene)].concat() {
        text.extend((0..).zip(words).map(|(at, word)| vector('w', register.at(at), word)));
    }
    let pixels = render(&scene, &art).pixels;
    let sum = pixels.iter().fold(0_u32, |sum, &pixel| sum.wrapping_mul(31).wrapping_add(pixel));
    text + &vector('w', SWAP.address, 1)
        + &vector('p', SWAP.address, SWAP_PENDING.put(1))
        + &vector('f', 0, sum)
}
