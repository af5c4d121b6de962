//! What the search does with the moves of the position that it was given.

use super::{Node, Search, pruning::PLY};
use crate::{
    engine::{
        budget::Budget,
        gomoku::{
            board::{Board, Cell, cell, point},
            order::List,
            point_of,
            threats::Threat,
        },
        memory::Finding,
        network::NAT,
        root::{Tree, late_move_reduction},
        score::{Value, win_at},
    },
    rules::Action,
};

const MOST_FOURS: i32 = 14;

impl Search<'_> {
    /// The move that the threats or a remembered proof call for.
    fn next_in_proof(&self, board: &Board) -> Option<Cell> {
        let proof =
            || Some(self.memory.recall(board.tally.key, 0).filter(Finding::is_proof)?.best.into());
        let sure = board.sure_win().and_then(|(threat, _)| board.find(board.side(), threat));
        sure.or_else(|| proof().filter(|&it| board.is_free(it)))
            .or_else(|| board.find(board.side() ^ 1, Threat::Five))
    }
}

impl Tree for Search<'_> {
    fn try_move(&mut self, action: Action, depth: i32, alpha: Value, beta: Value) -> Option<Value> {
        self.lines.clear(1);
        self.root_depth = depth + 1;
        self.root_move = point_of(action).map(cell);
        (self.fours, self.standings[0]) =
            ((2 * depth).min(MOST_FOURS), self.evaluator.evaluate(&self.board));
        match self.root_move {
            Some(cell) if self.board.threat(self.board.side(), cell) == Threat::Five => {
                return Some(win_at(1));
            }
            Some(cell) => self.board.play(cell),
            None => self.board.pass(),
        }
        if beta - alpha > 1 && depth >= 4 {
            self.seek_loss_by_threes();
        }
        let value = self.search(Node { ply: 1, depth, alpha: -beta, beta: -alpha });
        self.board.undo();
        Some(-value?)
    }

    /// A beginner sees their own lines better than the other side's.
    fn glance(&mut self, action: Action) -> Value {
        let Some(cell) = point_of(action).map(cell) else { return 0 };
        let [ours, theirs] = [0, 1].map(|it| self.board.prospect(self.board.side() ^ it, cell));
        if ours.threat == Threat::Five {
            win_at(1)
        } else {
            4 * Value::from(ours.urgency) + 2 * Value::from(theirs.urgency)
        }
    }

    fn reduction(&mut self, action: Action, depth: i32, count: usize) -> i32 {
        let doubt = point_of(action).map_or(0, |it| self.doubts[cell(it)]);
        (20 * late_move_reduction(depth, count) + 34 * doubt / NAT) / PLY
    }

    fn continuation(&self) -> Vec<Action> {
        let (mut board, mut line) = (self.board.clone(), Vec::new());
        let (mut searched, mut next) = (self.lines.after_root().map(Cell::from), self.root_move);
        while let Some(cell) = next.filter(|&it| !board.is_barred(it)) {
            line.push(Action::Place(point(cell)));
            if board.threat(board.side(), cell) == Threat::Five {
                break;
            }
            board.play(cell);
            next = searched.next().or_else(|| self.next_in_proof(&board));
        }
        line.into_iter().skip(1).collect()
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn prepare(&mut self) {
        let mut moves: List = self.board.near_cells().map(|cell| (0, cell)).collect();
        self.evaluator.rank(&self.board, &mut moves);
        let top = moves.iter().map(|it| it.0).max().unwrap_or(0);
        moves.into_iter().for_each(|(rank, cell)| self.doubts[cell] = top - rank);
        self.seek_win_by_threes();
    }
}
