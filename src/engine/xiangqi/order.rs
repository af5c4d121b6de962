//! Which move to try next: the remembered one, good captures, killers, the rest by their history.

use super::{
    attacks::{SQUARES, Squares, each},
    board::{Board, Move},
    exchange::worth,
};
use crate::engine::{root::MAX_PLY, score::Value};

/// A side, a role and the square that it went to.
pub type Arrival = usize;
const ARRIVALS: usize = 14 * SQUARES;
const FULL_TRUST: Value = 16_384;
const CAPTURE: Value = 1 << 24;
const KILLER: Value = 1 << 20;
/// More than the 119 moves that a position is known to allow.
const MOST_MOVES: usize = 128;

impl Board {
    pub(super) fn arrival(&self, played: Move) -> Arrival {
        (self.side * 7 + self.mover(played) as usize) * SQUARES + played.to()
    }
}

/// How quiet moves have fared in this search.
pub struct History {
    killers: [[Move; 2]; MAX_PLY + 2],
    by_squares: Vec<i16>,
    /// After the opponent's last move, and after one's own.
    by_sequence: Vec<i16>,
}

/// The last move, and the one before it.
pub type Recent = [Option<Arrival>; 2];

impl History {
    pub fn new() -> Self {
        Self {
            killers: [[Move::NONE; 2]; MAX_PLY + 2],
            by_squares: vec![0; 2 * SQUARES * SQUARES],
            by_sequence: vec![0; ARRIVALS * ARRIVALS],
        }
    }

    fn squares_slot(board: &Board, played: Move) -> usize {
        (board.side * SQUARES + played.from()) * SQUARES + played.to()
    }

    pub fn trust(&self, board: &Board, recent: Recent, played: Move) -> Value {
        let arrival = board.arrival(played);
        let after =
            |it: Option<Arrival>| it.map_or(0, |it| self.by_sequence[it * ARRIVALS + arrival]);
        [self.by_squares[Self::squares_slot(board, played)], after(recent[0]), after(recent[1])]
            .map(Value::from)
            .iter()
            .sum()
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
        if self.killers[ply][0] != best {
            self.killers[ply] = [best, self.killers[ply][0]];
        }
        let bonus = (160 * depth - 60).min(1_600);
        for (played, change) in tried.iter().map(|&it| (it, -bonus)).chain([(best, bonus)]) {
            // The nearer to full trust, the smaller the step towards it.
            let nudge =
                |slot: &mut i16| *slot += (change - Value::from(*slot) * bonus / FULL_TRUST) as i16;
            nudge(&mut self.by_squares[Self::squares_slot(board, played)]);
            for before in recent.into_iter().flatten() {
                nudge(&mut self.by_sequence[before * ARRIVALS + board.arrival(played)]);
            }
        }
    }

    pub fn forget_killers(&mut self, ply: usize) {
        self.killers[ply] = [Move::NONE; 2];
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Remembered,
    ListCaptures,
    GoodCaptures,
    Rest,
}

/// Lists moves only as they are needed, since the first often ends the search of a position.
pub struct Picker {
    stage: Stage,
    remembered: Move,
    wants_all: bool,
    moves: [(Value, Move); MOST_MOVES],
    count: usize,
}

impl Picker {
    /// Without `wants_all`, only the captures that lose nothing.
    pub fn new(remembered: Move, wants_all: bool) -> Self {
        let moves = [(0, Move::NONE); MOST_MOVES];
        Self { stage: Stage::Remembered, remembered, wants_all, moves, count: 0 }
    }

    pub fn next(
        &mut self,
        board: &Board,
        history: &History,
        recent: Recent,
        ply: usize,
    ) -> Option<Move> {
        if self.stage == Stage::Remembered {
            self.stage = Stage::ListCaptures;
            let played = self.remembered;
            if board.is_legal(played) && (self.wants_all || board.role_at[played.to()].is_some()) {
                return Some(played);
            }
        }
        if self.stage == Stage::ListCaptures {
            self.stage = Stage::GoodCaptures;
            self.list(board, board.sides[board.side ^ 1], |played| {
                let victim = board.role_at[played.to()].map_or(0, worth);
                CAPTURE + 16 * victim - worth(board.mover(played)).min(1_200)
            });
        }
        while self.stage == Stage::GoodCaptures {
            match self.best().filter(|&index| self.moves[index].0 > 0) {
                Some(index) if board.gains(self.moves[index].1, -20) => {
                    return Some(self.take(index));
                }
                Some(index) => self.moves[index].0 -= 2 * CAPTURE,
                None if self.wants_all => {
                    self.stage = Stage::Rest;
                    self.list(board, !board.all(), |played| match history.killers[ply] {
                        [first, _] if played == first => KILLER + 1,
                        [_, second] if played == second => KILLER,
                        _ => history.trust(board, recent, played),
                    });
                }
                None => return None,
            }
        }
        self.best().map(|index| self.take(index))
    }

    /// Leaves only the quiet moves that `keep` picks, and the captures.
    pub fn thin_out(&mut self, board: &Board, keep: impl Fn(Move) -> bool) {
        for index in (0..self.count).rev() {
            let played = self.moves[index].1;
            if board.role_at[played.to()].is_none() && !keep(played) {
                self.take(index);
            }
        }
    }

    fn list(&mut self, board: &Board, wanted: Squares, rank: impl Fn(Move) -> Value) {
        board.visit_moves(wanted, |from, targets| {
            for played in each(targets).map(|to| Move::new(from, to)) {
                if played != self.remembered {
                    self.moves[self.count] = (rank(played), played);
                    self.count += 1;
                }
            }
        });
    }

    fn best(&self) -> Option<usize> {
        let ranked = self.moves[..self.count].iter().enumerate();
        ranked
            .map(|(index, it)| (i64::from(it.0) << 8) - index as i64)
            .max()
            .map(|it| (-it & 0xff) as usize)
    }

    fn take(&mut self, index: usize) -> Move {
        self.count -= 1;
        self.moves.swap(index, self.count);
        self.moves[self.count].1
    }
}
