//! How each level falls short of the best move, in the ways that people do.

use fastrand::Rng;

use super::{Limits, score::Value};
use crate::{computer::Level, rules::Game};

/// How far a level looks, by plies and by nodes; its whim; and how many moves in a hundred it makes
/// without asking what the reply will be.
type Rung = (u8, u64, Value, u8);

const XIANGQI: [Rung; 9] = [
    (1, 100, 900, 85),
    (1, 200, 330, 45),
    (1, 400, 170, 18),
    (2, 800, 110, 7),
    (3, 1_200, 70, 2),
    (4, 2_000, 45, 0),
    (6, 3_500, 28, 0),
    (9, 6_500, 14, 0),
    (30, 13_000, 6, 0),
];
const GOMOKU: [Rung; 9] = [
    (1, 100, 700, 90),
    (1, 200, 300, 55),
    (1, 400, 240, 32),
    (1, 600, 110, 6),
    (2, 700, 105, 4),
    (3, 1_600, 55, 0),
    (5, 2_500, 40, 0),
    (8, 5_000, 20, 0),
    (30, 15_000, 8, 0),
];
const TIC_TAC_TOE: [Rung; 9] = [
    (1, 1_000, 1, 100),
    (2, 1_000, 1, 70),
    (2, 1_000, 1, 45),
    (2, 1_000, 1, 20),
    (2, 1_000, 1, 0),
    (4, 10_000, 1, 15),
    (4, 10_000, 1, 0),
    (6, 50_000, 1, 8),
    (6, 50_000, 1, 3),
];

/// At the top level only the first moves have a whim, so that games differ.
const OPENING_WHIM: Value = 8;
const OPENING_MOVES: u32 = 4;

/// How one move is chosen.
#[derive(Debug, Clone, Copy)]
pub(super) struct Manner {
    pub limits: Limits,
    /// The most by which it may like a move more, or less, than the move deserves.
    whim: Value,
}

impl Manner {
    pub const EXACT: Self =
        Self { limits: Limits { depth: None, nodes: None, time: None }, whim: 0 };

    pub fn of(level: Level, game: &Game, rng: &mut Rng) -> Self {
        let (ladder, is_early) = match game {
            Game::Xiangqi(game) => (XIANGQI, game.position().move_number() <= OPENING_MOVES),
            Game::Gomoku(game) => (GOMOKU, u32::from(game.stones()) <= OPENING_MOVES),
            // No whim outweighs a proven result, and here every result is proven.
            Game::TicTacToe(_) => (TIC_TAC_TOE, true),
        };
        let Some(&(depth, nodes, whim, oversights)) = ladder.get(usize::from(level.get()) - 1)
        else {
            return Self { whim: if is_early { OPENING_WHIM } else { 0 }, ..Self::EXACT };
        };
        let depth = if rng.u8(0..100) < oversights { 0 } else { depth };
        Self { limits: Limits { depth: Some(depth), nodes: Some(nodes), time: None }, whim }
    }

    /// Small likings are common, and large ones rare.
    pub fn liking(self, rng: &mut Rng) -> Value {
        rng.i32(0..=self.whim) - rng.i32(0..=self.whim)
    }
}
