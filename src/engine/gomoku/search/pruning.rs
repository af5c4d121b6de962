//! Where the search looks less far than it was asked to, and where further.
//! There is no null-move pruning: a free move is worth so much here that it lost in trials.

use super::{Node, Search};
use crate::engine::{
    gomoku::threats::Threat, network::NAT, root::late_move_reduction, score::Value,
};

/// Reductions are summed in parts of a ply, so many to the whole.
pub const PLY: i32 = 64;

impl Search<'_> {
    /// A value for a position that is too good or too bad to need its moves searched.
    pub(super) fn shortcut(&mut self, node: Node, guess: Value) -> Option<Option<Value>> {
        let Node { ply, depth, alpha, beta } = node;
        // Razoring.
        if depth <= 4 && guess + 75 + 90 * depth * depth <= alpha {
            return self.leaf(node, guess).map(Some);
        }
        // Reverse futility pruning.
        let margin = 40 + 58 * (depth - i32::from(self.is_improving(ply)));
        let is_safe = depth <= 6 && self.board.danger().is_none() && guess - margin >= beta;
        Some(is_safe.then(|| beta.midpoint(guess)))
    }

    /// Late-move and policy pruning: how many moves are worth a look, and with how much doubt.
    pub(super) fn breadth(&self, node: Node) -> (usize, Value) {
        let depth = node.depth.max(0);
        let moves = 2 + 7 * depth * (depth + 1) / 8 / (2 - i32::from(self.is_improving(node.ply)));
        let moves = if self.board.danger().is_some() { usize::MAX } else { moves as usize };
        (moves, 125 + 34 * depth + 35 * i32::from(node.is_principal()))
    }

    /// How deep to look after the `count`th move, and by how much less until it looks best.
    pub(super) fn depth_for(&self, node: Node, count: usize, doubt: Value) -> (i32, i32) {
        // The answer to a four is no choice, and the first to a three hardly one: they cost no depth.
        let is_free = self.board.danger().is_some_and(|danger| {
            danger == Threat::Five || (count == 1 && (node.ply as i32) < 2 * self.root_depth)
        });
        let reduction = 38 * late_move_reduction(node.depth, count) + 105 * doubt / NAT - 20
            + 25 * i32::from(!self.is_improving(node.ply))
            - 40 * i32::from(node.is_principal());
        (node.depth - i32::from(!is_free), reduction / PLY)
    }

    /// Whether the side to move stands better than at its last turn.
    fn is_improving(&self, ply: usize) -> bool {
        ply < 2 || self.standings[ply] > self.standings[ply - 2]
    }
}
