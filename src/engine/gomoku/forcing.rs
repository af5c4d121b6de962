//! The moves of an attack by fours and threes, and the defences to it.

use super::{
    board::{Board, CELLS, Cell, cell, point},
    shapes::Shape,
    threats::Threat,
};
use crate::{
    engine::forcing::{Code, Defender, Forcing, HORIZON, KILLER_RANK, Means, MoveList, PASS},
    rules::{
        Action,
        gomoku::{Gomoku, RuleSet},
    },
};

/// A pass is tried first: if the attack fails even then, no stone need be tried.
const PASS_RANK: i32 = 100 * KILLER_RANK;

pub(in crate::engine) struct ThreatSequence {
    board: Board,
    /// For each move since the start, whether it made five.
    fives: Vec<bool>,
}

impl ThreatSequence {
    pub fn new(game: &Gomoku) -> Self {
        Self { board: Board::new(game), fives: Vec::new() }
    }

    fn free_cells(&self) -> impl Iterator<Item = Cell> {
        (0..CELLS).filter(|&cell| self.board.is_free(cell))
    }

    /// Whether a stone of the side to move would make this shape, or a better one.
    fn makes(&self, cell: Cell, least: Shape) -> bool {
        (0..4).any(|direction| self.board.has_shape(self.board.side(), cell, direction, least))
    }

    fn drop_fouls(&mut self, list: &mut MoveList) {
        list.retain(|&(_, code)| !self.board.is_barred(code.into()));
    }
}

impl Forcing for ThreatSequence {
    fn key(&self) -> u64 {
        self.board.key()
    }

    fn code(&self, action: Action) -> Option<Code> {
        match action {
            Action::Place(point) => Some(cell(point) as Code),
            Action::Pass => Some(PASS),
            _ => None,
        }
    }

    fn action(&self, code: Code) -> Action {
        Action::Place(point(code.into()))
    }

    fn play(&mut self, code: Code) {
        if code == PASS {
            self.fives.push(false);
            self.board.pass();
        } else {
            self.fives.push(self.board.threat(self.board.side(), code.into()) == Threat::Five);
            self.board.play(code.into());
        }
    }

    fn undo(&mut self) {
        if self.fives.pop().is_some() {
            self.board.undo();
        }
    }

    fn attacks(&mut self, moves: u8, means: Means, list: &mut MoveList) -> Option<Code> {
        let board = &self.board;
        let us = board.side();
        if self.fives.last() == Some(&true) {
            return None;
        }
        if let Some((threat, plies)) = board.sure_win()
            && threat >= Threat::Straight
            && plies.div_ceil(2) <= moves.into()
        {
            return board.find(us, threat).map(|cell| cell as Code);
        }
        // Where there are fouls, a single four can win, and so a quiet move can win sooner.
        let has_fouls = board.rules() == RuleSet::Renju;
        let must_block = board.danger() == Some(Threat::Five);
        if moves == 1 || (moves == 2 && !has_fouls && !must_block) {
            return None;
        }
        let least = if moves == 2 || !means.threes { Shape::Four } else { Shape::OpenThree };
        let may_be_quiet = means.quiet_moves > 0 && moves + u8::from(has_fouls) > HORIZON;
        board.list_moves(|cell| {
            let threat = board.threat(us, cell);
            let is_threat =
                (threat >= Threat::Three || threat == Threat::Suspect) && self.makes(cell, least);
            if is_threat || must_block || may_be_quiet {
                list.push((board.prospect(us, cell).urgency.into(), cell as Code));
            }
        });
        self.drop_fouls(list);
        None
    }

    fn defences(&mut self, means: Means, list: &mut MoveList) -> Defender {
        if self.fives.last() == Some(&true) {
            return Defender::Lost;
        }
        if self.board.sure_win().is_some_and(|(threat, _)| threat >= Threat::Straight) {
            return Defender::Safe;
        }
        let board = &self.board;
        let ranked = |cell| (board.urgency(cell), cell as Code);
        let defender = match board.danger() {
            Some(danger) if danger == Threat::Five || means.threes => {
                board.list_moves(|cell| list.push(ranked(cell)));
                Defender::Pressed
            }
            None if means.quiet_moves > 0 => {
                list.extend(self.free_cells().map(ranked));
                Defender::Free
            }
            _ => return Defender::Safe,
        };
        self.drop_fouls(list);
        if list.is_empty() {
            // Every block is a foul, so all other moves lose alike.
            list.extend(self.free_cells().map(|cell| (self.board.urgency(cell), cell as Code)));
            self.drop_fouls(list);
            let Some(&likeliest) = list.iter().max() else { return Defender::Safe };
            *list = vec![likeliest];
        }
        if defender == Defender::Free {
            list.push((PASS_RANK, PASS));
        }
        defender
    }
}
