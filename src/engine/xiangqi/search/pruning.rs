//! Which moves the search leaves out, which it follows less far than it was asked to, and which further.

use super::{Node, Search};
use crate::engine::{
    memory::{Bound, Finding},
    root::late_move_reduction,
    score::{Value, is_proven},
    xiangqi::board::{Board, Move},
};

/// A move whose turn has come.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub played: Move,
    /// From 1.
    pub count: usize,
    /// By its history. `None` for a capture.
    pub trust: Option<Value>,
    pub checks: bool,
}

impl Attempt {
    pub fn is_dull(self) -> bool {
        self.trust.is_some() && !self.checks
    }

    /// History pruning and exchange pruning.
    pub fn is_hopeless(self, board: &Board, depth: i32) -> bool {
        let least = match self.trust.filter(|_| !self.checks) {
            Some(trust) if trust < -3_000 * depth => return true,
            Some(_) => -30 * (depth - late_move_reduction(depth, self.count)).pow(2),
            None => -130 * depth,
        };
        depth <= 8 && !board.gains(self.played, least)
    }
}

impl Search<'_> {
    /// Late-move and futility pruning: whether dull moves can be left out, from the `count`th on.
    pub(super) fn has_seen_enough(&self, node: Node, count: usize) -> bool {
        let enough = (4 + node.depth * node.depth) / (2 - i32::from(self.is_improving(node.ply)));
        let depth = (node.depth - late_move_reduction(node.depth, count)).max(0);
        let hope = self.frames[node.ply].standing.map(|standing| standing + 90 + 80 * depth);
        count as i32 > enough + 1 || (depth <= 6 && hope.is_some_and(|hope| hope <= node.alpha))
    }

    /// Late-move reduction. `is_tactical` says that the remembered move here is a capture.
    pub(super) fn plies_less(
        &self,
        board: &Board,
        node: Node,
        attempt: Attempt,
        is_tactical: bool,
    ) -> i32 {
        late_move_reduction(node.depth, attempt.count)
            + i32::from(node.expects_cut)
            + i32::from(!self.is_improving(node.ply))
            - i32::from(node.is_principal())
            - i32::from(attempt.checks || board.is_checked)
            + attempt.trust.map_or(-1, |trust| i32::from(is_tactical) - trust / 8_000)
    }

    /// The plies that a move gets on top: a safe check one, and the remembered move as it deserves.
    pub(super) fn extension(
        &mut self,
        board: &Board,
        node: Node,
        attempt: Attempt,
        found: Option<Finding>,
    ) -> Option<i32> {
        if node.ply as i32 >= 2 * self.root_depth {
            return Some(0);
        }
        let plies = match found.filter(|it| it.best == attempt.played.0) {
            Some(found) => self.singular_extension(board, node, found)?,
            None => 0,
        };
        Some(if attempt.checks && board.gains(attempt.played, 0) { plies.max(1) } else { plies })
    }

    /// More for a remembered move that no other comes near, and less if others would do as well.
    fn singular_extension(&mut self, board: &Board, node: Node, found: Finding) -> Option<i32> {
        let is_trusted = found.bound != Bound::AtMost && found.depth + 3 >= node.depth;
        if node.depth < 5 || !is_trusted || is_proven(found.value) {
            return Some(0);
        }
        let (beta, depth) = (found.value - 2 * node.depth, (node.depth - 1) / 2);
        let others = Node { depth, alpha: beta - 1, beta, excluded: Move(found.best), ..node };
        let value = self.search(board, others)?;
        self.lines.clear(node.ply);
        let may_double = !node.is_principal() && (node.ply as i32) < self.root_depth;
        Some(match () {
            _ if value < beta => 1 + i32::from(may_double && value < beta - 25),
            _ if found.value >= node.beta => -2,
            _ => -i32::from(node.expects_cut),
        })
    }
}
