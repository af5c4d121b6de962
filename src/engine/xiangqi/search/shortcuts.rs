//! Values for positions that are too good or too bad to need all their moves searched.

use super::{Node, Search};
use crate::engine::{
    memory::{Bound, Finding},
    score::{Value, is_proven},
    xiangqi::{
        board::{Board, Move},
        order::{Picker, Wanted},
    },
};

/// By how much a capture must beat the window in a shallow search, to be taken on trust.
const CLEAR_GAIN: Value = 170;

impl Search<'_> {
    pub(super) fn shortcut(
        &mut self,
        board: &Board,
        node: Node,
        guess: Value,
    ) -> Option<Option<Value>> {
        let Node { ply, depth, alpha, beta, .. } = node;
        // A shortcut would turn a mate that a shallower search has seen into a mere bound.
        if is_proven(guess) {
            return Some(None);
        }
        // Reverse futility pruning.
        let margin = 75 * (depth - i32::from(self.is_improving(ply))) + 20;
        if depth <= 7 && guess - margin >= beta {
            return Some(Some(beta.midpoint(guess)));
        }
        // Razoring.
        if depth <= 3 && guess + 250 + 200 * depth * depth <= alpha {
            let value = self.quiesce(board, ply, alpha, beta)?;
            return Some((value <= alpha).then_some(value));
        }
        // Null-move pruning. With no officer left, having to move can be what loses.
        if depth >= 2
            && guess >= beta
            && self.frames[ply - 1].played.is_some()
            && board.officers(board.side) != 0
        {
            let reduction = 4 + depth / 4 + ((guess - beta) / 160).min(3);
            let (next, reply) =
                (board.after_passing(), node.probe(depth - reduction, alpha, false));
            let value = -self.after(board, Move::NONE, ply, |it| it.search(&next, reply))?;
            if value >= beta {
                return Some(Some(if is_proven(value) { beta } else { value }));
            }
        }
        if depth >= 4 { self.probable_cut(board, node, guess) } else { Some(None) }
    }

    /// ProbCut: a capture that wins clearly in a shallow search would most likely do in a deep one.
    fn probable_cut(&mut self, board: &Board, node: Node, guess: Value) -> Option<Option<Value>> {
        let (ply, edge) = (node.ply, node.beta + CLEAR_GAIN);
        let mut picker = Picker::new(Move::NONE, Wanted::GoodCaptures);
        while let Some(played) = picker.next(board, self.history, [None; 2], ply) {
            if !board.gains(played, edge - guess) {
                continue;
            }
            let next = board.after(played);
            let value = -self.after(board, played, ply, |it| {
                match it.quiesce(&next, ply + 1, -edge, 1 - edge)? {
                    value if node.depth <= 4 || -value < edge => Some(value),
                    _ => it.search(&next, node.probe(node.depth - 4, edge - 1, !node.expects_cut)),
                }
            })?;
            if value >= edge {
                let (best, depth) = (played.0, node.depth - 3);
                self.memory.keep(
                    board.key,
                    ply,
                    Finding { best, value, depth, bound: Bound::AtLeast },
                );
                return Some(Some(if is_proven(value) { value } else { value - CLEAR_GAIN }));
            }
        }
        Some(None)
    }
}
