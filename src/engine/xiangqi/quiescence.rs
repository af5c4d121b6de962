//! Past the horizon: captures and escapes from check, until the position can be judged as it stands.

use super::{
    board::{Board, Move},
    exchange::worth,
    order::{Picker, Wanted},
    search::Search,
};
use crate::engine::{
    memory::{Bound, Finding},
    root::MAX_PLY,
    score::{Value, is_lost, win_at},
};

/// What a capture may gain beyond the piece.
const POSITIONAL_GAIN: Value = 220;

impl Search<'_> {
    pub(super) fn quiesce(
        &mut self,
        board: &Board,
        ply: usize,
        mut alpha: Value,
        beta: Value,
    ) -> Option<Value> {
        self.budget.spend()?;
        self.lines.clear(ply);
        if ply >= MAX_PLY {
            return Some(self.evaluator.evaluate(board));
        }
        let found = self.memory.recall(board.key, ply);
        if let Some(found) = found.filter(|it| beta - alpha == 1 && it.holds_against(beta)) {
            return Some(found.value);
        }
        let (standing, first_alpha) = (self.standing(board, ply), alpha);
        let (mut best, mut best_move) = (standing.unwrap_or(-win_at(ply)), Move::NONE);
        if best >= beta {
            return Some(best);
        }
        alpha = alpha.max(best);
        let wanted = if board.is_checked { Wanted::All } else { Wanted::GoodCaptures };
        let mut picker = Picker::new(Move(found.map_or(0, |it| it.best)), wanted);
        while let Some(played) = picker.next(board, self.history, [None; 2], ply) {
            let gain = board.role_at[played.to()].map(worth);
            if gain.is_none() && !is_lost(best) {
                break;
            }
            let next = board.after(played);
            // Delta pruning.
            let hope = standing.zip(gain).map(|(standing, gain)| standing + gain + POSITIONAL_GAIN);
            if let Some(hope) = hope.filter(|&hope| hope <= alpha && !next.is_checked) {
                best = best.max(hope);
                continue;
            }
            self.memory.prefetch(next.key);
            let value = -self.quiesce(&next, ply + 1, -beta, -alpha)?;
            best = best.max(value);
            if value > alpha {
                (alpha, best_move) = (value, played);
                self.lines.extend(ply, played.0);
            }
            if alpha >= beta {
                break;
            }
        }
        let bound = Bound::of(best, first_alpha, beta);
        self.memory.keep(
            board.key,
            ply,
            Finding { best: best_move.0, value: best, depth: 0, bound },
        );
        Some(best)
    }
}
