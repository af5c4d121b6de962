//! What the threats on the board decide at once, and which moves they leave open.

use super::{
    board::{Board, Cell, along},
    shapes::{REACH, Shape},
    threats::{Threat, shapes_in},
};
use crate::{
    engine::score::{Value, win_at},
    rules::gomoku::RuleSet,
};

const BLACK: usize = 0;

impl Board {
    /// Whether the side to move may not play on this free point.
    #[inline]
    pub(super) fn is_barred(&mut self, cell: Cell) -> bool {
        self.has_fouls() && self.is_foul(cell)
    }

    fn has_fouls(&self) -> bool {
        self.rules() == RuleSet::Renju && self.side() == BLACK
    }

    fn is_foul(&mut self, cell: Cell) -> bool {
        if self.threat(BLACK, cell) != Threat::Suspect {
            return self.threat(BLACK, cell) == Threat::Forbidden;
        }
        let shapes = shapes_in(self.cross(BLACK, cell));
        self.put(BLACK, cell);
        let real =
            (0..4).filter(|&it| shapes[it].is_open_three() && self.is_real_three(cell, it)).count();
        self.undo();
        real >= 2
    }

    /// A three is real only if Black may play its fourth stone, and that is no five instead.
    fn is_real_three(&mut self, cell: Cell, direction: usize) -> bool {
        [-1, 1].into_iter().any(|way| {
            let mut onward = (1..=REACH as isize).map(|it| along(cell, direction, way * it));
            onward.find(|&it| !self.is_black(it)).is_some_and(|next| {
                self.is_free(next)
                    && self.has_shape(BLACK, next, direction, Shape::StraightFour)
                    && self.threat(BLACK, next) != Threat::Five
                    && !self.is_foul(next)
            })
        })
    }

    /// The other side's threat that must be met now: a five, or a four that cannot be stopped.
    #[inline]
    pub(super) fn danger(&self) -> Option<Threat> {
        [Threat::Five, Threat::Straight]
            .into_iter()
            .find(|&it| self.points_with(self.side() ^ 1, it) > 0)
    }

    #[inline]
    pub(super) fn can_make_four(&self, side: usize) -> bool {
        self.tally.censuses[side % 2].has_at_least(Threat::Suspect)
    }

    /// The threat with which the side to move wins whatever the other does, and the plies it takes.
    #[inline]
    pub(super) fn sure_win(&self) -> Option<(Threat, usize)> {
        let (us, them) = (self.side(), self.side() ^ 1);
        let has = |threat| self.points_with(us, threat) > 0;
        match () {
            _ if has(Threat::Five) => Some((Threat::Five, 1)),
            _ if self.points_with(them, Threat::Five) > 0 => None,
            _ if has(Threat::Straight) => Some((Threat::Straight, 3)),
            // Black's three may be false, and a four would gain the other side a move.
            _ if self.has_fouls() || self.can_make_four(them) => None,
            _ => [Threat::FourThree, Threat::DoubleThree]
                .into_iter()
                .find(|&it| has(it))
                .map(|it| (it, 5)),
        }
    }

    /// The value, if the threats on the board already decide the game.
    #[inline]
    pub(super) fn verdict(&self, ply: usize) -> Option<Value> {
        let is_overrun =
            self.points_with(self.side() ^ 1, Threat::Five) > 1 && self.rules() != RuleSet::Caro;
        self.sure_win()
            .map(|(_, plies)| win_at(ply + plies))
            .or(is_overrun.then(|| -win_at(ply + 2)))
    }

    /// A point at which a side has this threat. It most often lies in line with the last move.
    pub(super) fn find(&self, side: usize, threat: Threat) -> Option<Cell> {
        let has_it = |&cell: &Cell| self.threat(side, cell) == threat;
        let in_line = self
            .played(1)
            .and_then(|last| (0..4).find_map(|it| self.in_line(last, it).find(has_it)));
        in_line.or_else(|| self.near_cells().find(has_it))
    }

    /// Lists the moves that may meet the danger; with none, all that are near. Fouls are among them.
    pub(super) fn list_moves(&self, mut list: impl FnMut(Cell)) {
        let (us, them) = (self.side(), self.side() ^ 1);
        let Some((danger, spot)) = self.danger().and_then(|it| Some((it, self.find(them, it)?)))
        else {
            return self.near_cells().for_each(list);
        };
        let is_caro = self.rules() == RuleSet::Caro;
        let may_counter = danger == Threat::Straight && self.can_make_four(us);
        let is_counter =
            |cell| may_counter && (0..4).any(|it| self.has_shape(us, cell, it, Shape::Four));
        if may_counter {
            self.near_cells().filter(|&it| it != spot && is_counter(it)).for_each(&mut list);
        }
        list(spot);
        if danger == Threat::Five && !is_caro {
            return;
        }
        for direction in (0..4).filter(|&it| self.has_shape(them, spot, it, Shape::Four)) {
            // Only in Caro does a stone stop a five without standing in it.
            let blocks = self.in_line(spot, direction).filter(|&it| {
                // The end of a straight four may be a foul for Black until that four is made.
                let shape = shapes_in(self.cross(them, it))[direction];
                is_caro || shape >= Shape::Four || shape == Shape::Foul
            });
            blocks.filter(|&it| !is_counter(it)).for_each(&mut list);
        }
    }

    /// How promising a move looks: what it makes, and what it keeps the other side from making.
    #[inline]
    pub(super) fn urgency(&self, cell: Cell) -> Value {
        let of = |side| Value::from(self.prospect(side, cell).urgency);
        4 * of(self.side()) + 3 * of(self.side() ^ 1)
    }
}
