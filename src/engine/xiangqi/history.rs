//! What searches have taught one thread: which moves refute, and where the evaluation errs.

use super::{
    attacks::{SQUARES, Squares},
    board::{Arrival, Board, Move, Recent, arrival_of},
};
use crate::engine::{root::MAX_PLY, score::Value, vector};

const ARRIVALS: usize = 14 * SQUARES;
/// In a compact history, pairs of arrivals share so many slots.
const COMPACT_SEQUENCES: usize = 1 << 17;
const MAX_HISTORY: Value = 16_384;
const CACHED_EVALUATIONS: usize = 1 << 15;
const LAYOUTS: usize = 1 << 14;
/// How much of a layout's record is worth one point of correction.
const ERROR_PER_POINT: Value = 285;
const BONUS_PER_PLY: Value = 160;

/// Parts of the position that recur in a search: each side's officers, and all the rest.
fn layouts(board: &Board) -> [usize; 3] {
    let [red, black] = [0, 1].map(|side| board.officers(side));
    [red, black, board.all() ^ red ^ black].map(|squares: Squares| {
        let folded = squares as u64 ^ ((squares >> 64) as u64).rotate_left(17);
        (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - LAYOUTS.ilog2())) as usize
    })
}

pub struct History {
    pub killers: [Move; MAX_PLY + 2],
    by_squares: Vec<i16>,
    /// After the opponent's last move, and after one's own.
    by_sequence: Vec<i16>,
    sequence_mask: usize,
    /// By arrival and victim.
    captures: Vec<i16>,
    /// By layout, its kind, and the side to move: how far searches have exceeded the evaluation.
    errors: Vec<[[i16; 2]; 3]>,
    /// The upper bits of a key, above the value.
    evaluations: Vec<u64>,
}

impl Default for History {
    fn default() -> Self {
        Self::with_sequences(ARRIVALS * ARRIVALS, usize::MAX)
    }
}

/// The nearer to the greatest score, the smaller the step towards it.
fn update_history(slot: &mut i16, change: Value) {
    *slot += (change - Value::from(*slot) * change.abs() / MAX_HISTORY) as i16;
}

fn squares_slot(board: &Board, played: Move) -> usize {
    (board.side() * SQUARES + played.from()) * SQUARES + played.to()
}

fn capture_slot(board: &Board, played: Move) -> usize {
    arrival_of(board, played) * 7 + board.role_at(played.to()).map_or(0, |role| role as usize)
}

impl History {
    /// A fifth of the size. A short search meets too few pairs of moves to need more.
    pub fn compact() -> Self {
        Self::with_sequences(COMPACT_SEQUENCES, COMPACT_SEQUENCES - 1)
    }

    fn with_sequences(slots: usize, sequence_mask: usize) -> Self {
        Self {
            killers: [Move::NONE; MAX_PLY + 2],
            by_squares: vec![0; 2 * SQUARES * SQUARES],
            by_sequence: vec![0; slots],
            sequence_mask,
            captures: vec![0; ARRIVALS * 7],
            errors: vec![[[0; 2]; 3]; LAYOUTS],
            evaluations: vec![0; CACHED_EVALUATIONS],
        }
    }

    /// In a quiet move.
    #[inline]
    pub fn history_score(&self, board: &Board, recent: Recent, played: Move) -> Value {
        let arrival = arrival_of(board, played);
        let after = |before: Option<Arrival>| {
            before.map_or(0, |before| {
                self.by_sequence[(before * ARRIVALS + arrival) & self.sequence_mask]
            })
        };
        [self.by_squares[squares_slot(board, played)], after(recent[0]), after(recent[1])]
            .map(Value::from)
            .iter()
            .sum()
    }

    #[inline]
    pub fn capture_score(&self, board: &Board, played: Move) -> Value {
        self.captures[capture_slot(board, played)].into()
    }

    /// `best` refuted the opponent's move after those `tried` did not.
    pub fn reward(
        &mut self,
        board: &Board,
        recent: Recent,
        (ply, depth): (usize, i32),
        best: Move,
        tried: &[Move],
    ) {
        let is_quiet = |played: Move| board.role_at(played.to()).is_none();
        if is_quiet(best) {
            self.killers[ply] = best;
        }
        let bonus = (BONUS_PER_PLY * depth - 60).min(10 * BONUS_PER_PLY);
        for (played, change) in tried.iter().map(|&played| (played, -bonus)).chain([(best, bonus)])
        {
            if !is_quiet(played) {
                update_history(&mut self.captures[capture_slot(board, played)], change);
            } else if is_quiet(best) {
                update_history(&mut self.by_squares[squares_slot(board, played)], change);
                for before in recent.into_iter().flatten() {
                    update_history(
                        &mut self.by_sequence
                            [(before * ARRIVALS + arrival_of(board, played)) & self.sequence_mask],
                        change,
                    );
                }
            }
        }
    }

    /// A quiet move that left the other side no good answer.
    pub fn reward_reply(&mut self, recent: Recent, arrival: Arrival, depth: i32) {
        for before in recent.into_iter().flatten() {
            update_history(
                &mut self.by_sequence[(before * ARRIVALS + arrival) & self.sequence_mask],
                (60 * depth).min(800),
            );
        }
    }

    pub fn forget_killer(&mut self, ply: usize) {
        self.killers[ply] = Move::NONE;
    }

    /// What to add to the evaluation, going by positions like this one.
    #[inline]
    pub fn correction(&self, board: &Board) -> Value {
        let errors = layouts(board).into_iter().enumerate();
        let sum: Value =
            errors.map(|(kind, layout)| Value::from(self.errors[layout][kind][board.side()])).sum();
        sum / ERROR_PER_POINT
    }

    /// A search found the position worth `error` more than it was taken for.
    pub fn correct(&mut self, board: &Board, error: Value, depth: i32) {
        let change = (2 * error * depth).clamp(-MAX_HISTORY / 4, MAX_HISTORY / 4);
        for (kind, layout) in layouts(board).into_iter().enumerate() {
            update_history(&mut self.errors[layout][kind][board.side()], change);
        }
    }

    /// Starts the position's cached evaluation on its way from main memory.
    #[inline]
    pub fn prefetch(&self, board: &Board) {
        vector::prefetch(&self.evaluations[board.key() as usize % CACHED_EVALUATIONS]);
    }

    #[inline]
    pub fn cached(&mut self, board: &Board, evaluate: impl FnOnce() -> Value) -> Value {
        let slot = &mut self.evaluations[board.key() as usize % CACHED_EVALUATIONS];
        if *slot >> 16 != board.key() >> 16 {
            *slot = board.key() >> 16 << 16 | u64::from(evaluate() as u16);
        }
        Value::from(*slot as i16)
    }
}
