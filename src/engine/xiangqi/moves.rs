//! Legal moves. Few can expose the general, and only those few are tried out.

use super::{
    attacks::{SQUARES, Square, Squares, bit, each},
    board::{Board, Move},
};
use crate::rules::xiangqi::Role;

/// The moves that need trying out: those from some squares, and those to others.
#[derive(Clone, Copy)]
pub struct Risks {
    from: Squares,
    to: Squares,
}

impl Board {
    #[inline]
    pub(super) fn risks(&self) -> Risks {
        if self.is_checked {
            return Risks { from: Squares::MAX, to: 0 };
        }
        let (general, them) = (self.general(self.side), self.side ^ 1);
        let (at, of) = (&self.attacks.from[general], |role: Role| self.pieces(them, role));
        let mut risks = Risks { from: bit(general), to: 0 };
        if at.horse_ring() & of(Role::Horse) != 0 {
            risks.from |= at.corners;
        }
        let liners = of(Role::Chariot) | of(Role::General) | of(Role::Cannon);
        for square in each(liners & (at.file_squares | at.rank_squares)) {
            let between = at.between(general, square);
            let screens = between & self.all();
            match (self.role_at[square], each(screens).take(3).count()) {
                (Some(Role::Cannon), 0) => risks.to |= between,
                (Some(Role::Cannon), 2) | (_, 1) => risks.from |= screens,
                _ => {}
            }
        }
        risks
    }

    /// Where one of the mover's pieces can go, whatever that does to the general.
    #[inline(always)]
    fn targets(&self, role: Role, from: Square) -> Squares {
        let attacked = self.attacks.of(role, self.side, from, &self.taken);
        match role {
            Role::Cannon => {
                self.attacks.slides(&self.attacks.from[from], &self.taken) & !self.all()
                    | attacked & self.sides[self.side ^ 1]
            }
            _ => attacked & !self.sides[self.side],
        }
    }

    fn exposes_general(&self, from: Square, to: Square) -> bool {
        let mut taken = self.taken;
        taken.toggle(&self.attacks.from[from]);
        if self.role_at[to].is_none() {
            taken.toggle(&self.attacks.from[to]);
        }
        let general = Some(self.general(self.side)).filter(|&it| it != from).unwrap_or(to);
        self.checkers(general, self.side ^ 1, &taken) & !bit(to) != 0
    }

    #[inline(always)]
    fn safe(&self, from: Square, targets: Squares, risks: Risks) -> Squares {
        let doubtful = if risks.from & bit(from) == 0 { targets & risks.to } else { targets };
        each(doubtful)
            .filter(|&to| self.exposes_general(from, to))
            .fold(targets, |safe, to| safe ^ bit(to))
    }

    /// Calls `visit` with each of the mover's pieces, and where among `wanted` it may go.
    #[inline(always)]
    pub(super) fn visit_moves(&self, wanted: Squares, mut visit: impl FnMut(Square, Squares)) {
        let risks = self.risks();
        // Written out, so that each kind of piece gets its own straight code.
        macro_rules! visit_each {
            ($($role:ident)*) => {$(
                for from in each(self.pieces(self.side, Role::$role)) {
                    visit(from, self.safe(from, self.targets(Role::$role, from) & wanted, risks));
                }
            )*};
        }
        visit_each!(Chariot Horse Cannon Pawn Elephant Advisor General);
    }

    /// For a move that was remembered from what may have been another position.
    pub(super) fn is_legal(&self, played: Move) -> bool {
        let (from, to) = (played.from(), played.to());
        from.max(to) < SQUARES
            && self.sides[self.side] & bit(from) != 0
            && self.targets(self.mover(played), from) & bit(to) != 0
            && !self.exposes_general(from, to)
    }

    /// Counts the move paths of this length.
    pub fn perft(&self, depth: u8) -> u64 {
        let mut paths = 0;
        match depth {
            0 => paths = 1,
            1 => self
                .visit_moves(Squares::MAX, |_, targets| paths += u64::from(targets.count_ones())),
            _ => self.visit_moves(Squares::MAX, |from, targets| {
                each(targets)
                    .for_each(|to| paths += self.after(Move::new(from, to)).perft(depth - 1));
            }),
        }
        paths
    }
}
