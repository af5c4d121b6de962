//! Where the search looks less far than it was asked to, and where further.

use super::{Node, Search};
use crate::engine::{
    memory::{Bound, Finding},
    score::{Value, is_proven},
    xiangqi::{
        attacks::Squares,
        board::{Board, Move},
    },
};

impl Search<'_> {
    /// A value for a position that is too good or too bad to need its moves searched.
    pub(super) fn shortcut(
        &mut self,
        board: &Board,
        node: Node,
        guess: Value,
    ) -> Option<Option<Value>> {
        let Node { ply, depth, alpha, beta, .. } = node;
        // Reverse futility pruning.
        let margin = 75 * (depth - i32::from(self.is_improving(ply))) + 20;
        if depth <= 7 && guess - margin >= beta && !is_proven(guess) {
            return Some(Some(beta.midpoint(guess)));
        }
        // Razoring.
        if depth <= 3 && guess + 250 + 200 * depth * depth <= alpha {
            return Some(
                Some(self.quiesce(board, ply, alpha, beta)?).filter(|&value| value <= alpha),
            );
        }
        // Null-move pruning. With no officer left, having to move can be what loses.
        if depth >= 2
            && guess >= beta
            && self.frames[ply - 1].played.is_some()
            && board.officers(board.side) != 0
        {
            let reduction = 4 + depth / 4 + ((guess - beta) / 160).min(3);
            self.frames[ply].played = None;
            self.path.push(board, Move::NONE);
            let value =
                self.search(&board.after_passing(), node.probe(depth - reduction, alpha, false));
            self.path.pop();
            let value = -value?;
            return Some((value >= beta).then_some(if is_proven(value) { beta } else { value }));
        }
        Some(None)
    }

    /// Late-move and futility pruning: whether the remaining quiet moves can be left out.
    pub(super) fn has_seen_enough(&self, node: Node, count: usize, reduction: i32) -> bool {
        let enough = (4 + node.depth * node.depth) / (2 - i32::from(self.is_improving(node.ply)));
        let depth = (node.depth - reduction).max(0);
        let hope = self.frames[node.ply].standing.map(|standing| standing + 90 + 80 * depth);
        count as i32 > enough + 1 || (depth <= 6 && hope.is_some_and(|hope| hope <= node.alpha))
    }

    /// One more ply for a remembered move that no other comes near.
    pub(super) fn singular_extension(
        &mut self,
        board: &Board,
        node: Node,
        found: Finding,
    ) -> Option<i32> {
        let is_trusted = found.bound != Bound::AtMost && found.depth + 3 >= node.depth;
        if node.depth < 6
            || !is_trusted
            || is_proven(found.value)
            || node.ply as i32 >= 2 * self.root_depth
        {
            return Some(0);
        }
        let beta = found.value - 2 * node.depth;
        let others = Node {
            depth: (node.depth - 1) / 2,
            alpha: beta - 1,
            beta,
            excluded: Move(found.best),
            ..node
        };
        let value = self.search(board, others)?;
        self.lines.clear(node.ply);
        Some(if value < beta { 1 } else { -i32::from(beta >= node.beta) })
    }
}

impl Board {
    /// A move that gives check starts or ends on one of these squares.
    pub(super) fn checking_zone(&self) -> Squares {
        let general = &self.attacks.from[self.general(self.side ^ 1)];
        general.file_squares | general.rank_squares | general.horse_ring() | general.corners
    }
}
