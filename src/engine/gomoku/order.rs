//! Which move to try next: the remembered one, and then the rest by the network and their history.

use super::{board::Cell, search::Search};
use crate::engine::score::Value;

const FULL_TRUST: Value = 16_384;
const TRUST_PER_RANK: Value = 150;

/// Moves, each after its rank.
pub type List = Vec<(Value, Cell)>;

/// Lists moves only if the remembered one does not end the search of a position.
pub struct Picker {
    /// Those handed out, the promising ones, and the rest. A rank counts down from the best.
    moves: List,
    picked: usize,
    /// Where the promising ones end, once they have been listed.
    promising: Option<usize>,
    remembered: Cell,
}

impl Picker {
    pub fn new(empty: List, remembered: Cell) -> Self {
        Self { moves: empty, picked: 0, promising: None, remembered }
    }

    pub fn into_list(self) -> List {
        self.moves
    }
}

impl Search<'_> {
    /// A move, after its doubt: how far it ranks below the best. One that is doubted more than
    /// `most_doubt` comes only to a side that `is_desperate`.
    pub(super) fn pick(
        &mut self,
        picker: &mut Picker,
        most_doubt: Value,
        is_desperate: bool,
    ) -> Option<(Value, Cell)> {
        // In danger, only the list can tell whether the remembered move meets it.
        if picker.picked == 0
            && self.board.is_free(picker.remembered)
            && self.board.danger().is_none()
        {
            picker.moves.push((0, picker.remembered));
            picker.picked = 1;
            return Some((0, picker.remembered));
        }
        let promising = picker.promising.unwrap_or_else(|| self.list(picker, most_doubt));
        picker.promising = Some(promising);
        let end =
            if is_desperate && picker.picked >= promising { picker.moves.len() } else { promising };
        let next = (picker.picked..end).max_by_key(|&it| picker.moves[it].0)?;
        picker.moves.swap(picker.picked, next);
        let (rank, cell) = picker.moves[picker.picked];
        picker.picked += 1;
        Some((-rank, cell))
    }

    /// Returns where the promising moves end.
    fn list(&mut self, picker: &mut Picker, most_doubt: Value) -> usize {
        let Picker { moves, picked, remembered, .. } = picker;
        self.board.list_moves(|cell| moves.push((0, cell)));
        let (us, listed) = (self.board.side(), &mut moves[*picked..]);
        if listed.len() > 1 {
            self.evaluator.rank(&self.board, listed);
        }
        let mut top = Value::MIN;
        for (rank, cell) in listed.iter_mut() {
            *rank += self.history[*cell][us] / TRUST_PER_RANK;
            top = top.max(*rank);
        }
        if let Some(index) = listed.iter().position(|it| it.1 == *remembered) {
            listed[index].0 = top + 1;
            if *picked > 0 {
                moves.swap_remove(*picked + index);
            }
        }
        let mut end = *picked;
        for index in *picked..moves.len() {
            moves[index].0 -= top;
            if moves[index].0 >= -most_doubt {
                moves.swap(end, index);
                end += 1;
            }
        }
        end
    }

    /// The last move picked refuted the opponent's, after the others did not.
    pub(super) fn reward(&mut self, picker: &Picker, depth: i32) {
        let (us, bonus) = (self.board.side(), (120 * depth).clamp(0, 1_500));
        for (index, &(_, cell)) in picker.moves[..picker.picked].iter().enumerate() {
            let change = if index + 1 == picker.picked { bonus } else { -bonus };
            let trust = &mut self.history[cell][us];
            *trust += change - *trust * bonus / FULL_TRUST;
        }
    }
}
