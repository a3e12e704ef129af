//! The move scorer in plain Rust, by rows and columns.

use std::cmp::Reverse;

use super::RANKS;
use super::values::{ATTACK, DEFENCE};

/// Points along a side.
pub const SIZE: usize = 15;

/// By row and column: whether each stone is white.
pub type Board = [[Option<bool>; SIZE]; SIZE];

/// A move's point, which is row × 16 + column, and its score.
pub type Move = (u8, u32);

/// What the scorer ranks, best first.
pub fn best_moves(board: &Board, white: bool) -> [Move; RANKS] {
    let points = (0..SIZE).flat_map(|row| (0..SIZE).map(move |column| (row, column)));
    let mut moves: Vec<_> = points
        .filter(|&(row, column)| board[row][column].is_none())
        .map(|(row, column)| ((16 * row + column) as u8, score(board, row, column, white)))
        .collect();
    moves.sort_by_key(|&(_, score)| Reverse(score));
    std::array::from_fn(|rank| moves.get(rank).copied().unwrap_or_default())
}

fn score(board: &Board, row: usize, column: usize, white: bool) -> u32 {
    let window = |(down, right): (isize, isize), first: isize| {
        let mut counts = [0; 2];
        for step in first..first + 5 {
            let line = board.get(row.checked_add_signed(step * down)?)?;
            if let Some(colour) = *line.get(column.checked_add_signed(step * right)?)? {
                counts[usize::from(colour != white)] += 1;
            }
        }
        match counts {
            [own, 0] => Some(ATTACK[own]),
            [0, foe] => Some(DEFENCE[foe - 1]),
            _ => None,
        }
    };
    let line = |direction| (-4..=0).filter_map(|first| window(direction, first)).sum::<u32>();
    1 + [(0, 1), (1, 0), (1, 1), (1, -1)].map(line).iter().sum::<u32>()
}
