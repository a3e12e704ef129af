//! A position's key: the least of its Zobrist keys under the eight symmetries.
//!
//! Files hold these keys, so they have random numbers of their own, which must never change.

use gomoku_engine::{Diagram, Game, MAX_SIZE, Move, Point, Rules, Stone, Symmetry};

const SIDE: usize = MAX_SIZE as usize;

/// SplitMix64's output for the state before `seed`.
const fn mix(seed: u64) -> u64 {
    let mut key = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}

pub fn hash(text: &str) -> u64 {
    text.bytes().fold(0, |key, byte| mix(key ^ u64::from(byte)))
}

const WHITE_TO_MOVE: u64 = mix(u64::MAX);

/// A position, as far as the book needs to know it.
#[derive(Clone, Copy)]
pub struct Position {
    /// Of its image under each of [`Symmetry::ALL`].
    keys: [u64; 8],
    /// A bit for each column.
    taken: [u32; SIDE],
    pub size: u8,
    pub to_move: Stone,
}

impl Position {
    /// None if a stone is off the board or shares its point.
    pub fn of_diagram(rules: Rules, diagram: &Diagram) -> Option<Self> {
        let seed = hash(&format!("{} {} {}", rules.rule().name(), rules.size(), rules.win()));
        let (size, to_move) = (rules.size(), diagram.to_move);
        let mut position = Self { keys: [seed; 8], taken: [0; SIDE], size, to_move };
        diagram.iter().try_for_each(|(point, stone)| position.place(point, stone))?;
        Some(position)
    }

    pub fn of(game: &Game) -> Self {
        Self::of_diagram(game.rules(), &Diagram::of(game.board(), game.to_move()))
            .expect("a game's stones lie on points of their own")
    }

    fn place(&mut self, point: Point, stone: Stone) -> Option<()> {
        let is_on_board = point.column.max(point.row) < self.size;
        let row = self.taken.get_mut(usize::from(point.row)).filter(|_| is_on_board)?;
        (*row >> point.column & 1 == 0).then(|| *row |= 1 << point.column)?;
        for (key, symmetry) in self.keys.iter_mut().zip(Symmetry::ALL) {
            let Point { column, row } = symmetry.point(point, self.size);
            *key ^= mix(u64::from_le_bytes([column, row, stone.index() as u8, 0, 0, 0, 0, 0]));
        }
        Some(())
    }

    /// None if the point is not free.
    pub fn after(mut self, played: Move) -> Option<Self> {
        played.point().map_or(Some(()), |point| self.place(point, self.to_move))?;
        Some(Self { to_move: !self.to_move, ..self })
    }

    /// The key, and the first symmetry that turns the board into the one that the key stands for.
    pub fn key(&self) -> (u64, Symmetry) {
        let mut least = 0;
        for index in 1..8 {
            if self.keys[index] < self.keys[least] {
                least = index;
            }
        }
        let turn = if self.to_move == Stone::White { WHITE_TO_MOVE } else { 0 };
        // The least of eight has leading zeros, and the file finds a key by its leading bits.
        (mix(self.keys[least] ^ turn), Symmetry::ALL[least])
    }
}
