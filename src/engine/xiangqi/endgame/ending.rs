//! Which table speaks for a position, and what it says of each move.

use super::{index::Index, table::Tables};
use crate::{
    engine::{
        BookResult,
        xiangqi::{
            attacks::{each, point},
            board::Board,
            piece_counts::PieceCounts,
        },
    },
    rules::{
        Action, Colour,
        xiangqi::{Role, seen_by},
    },
};

pub struct Ending {
    board: Board,
    /// A side whose guards are left out, so that a smaller table will do.
    unguarded: Option<usize>,
}

impl Ending {
    /// The ways to look a position up, the exact one first.
    pub fn all_of(board: Board) -> Vec<Self> {
        // Outside the table only some moves have a result, and the best may not be among them.
        if !Index::covers(&board) {
            return Vec::new();
        }
        let counts = board.counts();
        // With nothing to guard against, a lone chariot's guards only stand in its general's way.
        // The exceptions, a few in a million, all have the other general off its back rank.
        let has_idle_guards = |&side: &usize| {
            counts.attackers(side ^ 1) == 0
                && counts.attackers(side) == 1
                && counts.of(side, Role::Chariot) == 1
                && counts.guards(side) > 0
                && seen_by(Colour::BOTH[side ^ 1], point(board.general(side ^ 1))).row == 0
        };
        let unguarded = (0..2).filter(has_idle_guards).map(Some);
        [None]
            .into_iter()
            .chain(unguarded)
            .map(|unguarded| Self { board: board.clone(), unguarded })
            .collect()
    }

    pub fn counts(&self) -> PieceCounts {
        self.unguarded
            .map_or(self.board.counts(), |side| without_guards(&self.board, side).counts())
    }

    /// The moves whose results are known. A best one is among them, if there are any.
    pub fn results(&self, tables: &Tables) -> Vec<(Action, BookResult)> {
        let moves = self.board.legal_moves().into_iter();
        let Some(side) = self.unguarded else {
            return moves
                .filter_map(|played| {
                    Some((played.action(), tables.result_of(&self.board, played)?))
                })
                .collect();
        };
        // Those guards may slow a win until the defence is in order, so only a draw carries over.
        let is_drawn =
            |board: &Board| tables.result(&without_guards(board, side)) == Some(BookResult::Draw);
        if !is_drawn(&self.board) {
            return Vec::new();
        }
        let drawing = moves
            .filter(|&played| self.board.side() == side || is_drawn(&self.board.after(played)));
        drawing.map(|played| (played.action(), BookResult::Draw)).collect()
    }
}

/// It may be illegal, as the generals may now face each other.
fn without_guards(board: &Board, unguarded: usize) -> Board {
    let mut bare = Board::empty(board.side());
    for side in 0..2 {
        for square in each(board.of_side(side)) {
            let role = board.role_on(square);
            if side != unguarded || !matches!(role, Role::Advisor | Role::Elephant) {
                bare.add(side, role, square);
            }
        }
    }
    bare
}
