//! Which move to try next: the table move, and then the rest by the network and their history.

use super::{
    board::{Board, CELLS, Cell},
    eval::Evaluator,
};
use crate::engine::score::Value;

const MAX_HISTORY: Value = 16_384;
const HISTORY_PER_RANK: Value = 137;

/// Moves, each after its rank.
pub type List = Vec<(Value, Cell)>;

/// How moves have fared in this search, by cell and side.
pub struct History(Vec<[Value; 2]>);

impl History {
    pub fn new() -> Self {
        Self(vec![[0; 2]; CELLS])
    }

    /// The last move picked refuted the opponent's, after the others did not.
    pub fn reward(&mut self, us: usize, picker: &Picker, depth: i32) {
        let bonus = (120 * depth).clamp(0, 1_500);
        for (index, &(_, cell)) in picker.moves[..picker.picked].iter().enumerate() {
            let change = if index + 1 == picker.picked { bonus } else { -bonus };
            let history_score = &mut self.0[cell][us];
            *history_score += change - *history_score * bonus / MAX_HISTORY;
        }
    }
}

/// Lists moves only if the table move does not end the search of a position.
pub struct Picker {
    /// Those handed out, the promising ones, and the rest. A rank counts down from the best.
    moves: List,
    picked: usize,
    /// Where the promising ones end, once they have been listed.
    promising: Option<usize>,
    table_move: Cell,
}

impl Picker {
    pub fn new(empty: List, table_move: Cell) -> Self {
        Self { moves: empty, picked: 0, promising: None, table_move }
    }

    pub fn into_list(self) -> List {
        self.moves
    }

    /// A move, after its policy gap: how far it ranks below the best. One with a wider gap than
    /// `most_gap` comes only to a side that `is_desperate`.
    pub fn next(
        &mut self,
        board: &Board,
        evaluator: &mut Evaluator,
        history: &History,
        most_gap: Value,
        is_desperate: bool,
    ) -> Option<(Value, Cell)> {
        // In danger, only the list can tell whether the table move meets it.
        if self.picked == 0 && board.is_free(self.table_move) && board.danger().is_none() {
            self.moves.push((0, self.table_move));
            self.picked = 1;
            return Some((0, self.table_move));
        }
        let promising =
            self.promising.unwrap_or_else(|| self.list(board, evaluator, history, most_gap));
        self.promising = Some(promising);
        let end =
            if is_desperate && self.picked >= promising { self.moves.len() } else { promising };
        let next = (self.picked..end).max_by_key(|&index| {
            let (rank, _) = self.moves[index];
            rank
        })?;
        self.moves.swap(self.picked, next);
        let (rank, cell) = self.moves[self.picked];
        self.picked += 1;
        Some((-rank, cell))
    }

    /// Returns where the promising moves end.
    fn list(
        &mut self,
        board: &Board,
        evaluator: &mut Evaluator,
        history: &History,
        most_gap: Value,
    ) -> usize {
        let Self { moves, picked, table_move, .. } = self;
        board.list_moves(|cell| moves.push((0, cell)));
        let us = board.side();
        let listed = &mut moves[*picked..];
        if listed.len() > 1 {
            evaluator.rank(board, listed);
        }
        let mut top = Value::MIN;
        for (rank, cell) in listed.iter_mut() {
            *rank += history.0[*cell][us] / HISTORY_PER_RANK;
            top = top.max(*rank);
        }
        if let Some(index) = listed.iter().position(|(_, cell)| cell == table_move) {
            listed[index] = (top + 1, *table_move);
            if *picked > 0 {
                moves.swap_remove(*picked + index);
            }
        }
        let mut end = *picked;
        for index in *picked..moves.len() {
            let (rank, _) = &mut moves[index];
            *rank -= top;
            if *rank >= -most_gap {
                moves.swap(end, index);
                end += 1;
            }
        }
        end
    }
}
