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

/// Where the mover's quiet moves may give check. All that do are among them.
pub struct Checks {
    uncovering: Risks,
    /// By role.
    direct: [Squares; 7],
}

impl Checks {
    #[inline]
    pub fn from(&self, board: &Board, from: Square) -> Squares {
        match board.role_at[from] {
            Some(role) if self.uncovering.from & bit(from) == 0 => {
                self.direct[role as usize] | self.uncovering.to
            }
            _ => Squares::MAX,
        }
    }
}

impl Board {
    pub(super) fn checks(&self) -> Checks {
        let (general, mut direct) = (&self.attacks.from[self.general(self.side ^ 1)], [0; 7]);
        direct[Role::Horse as usize] = general.horse_ring();
        direct[Role::Chariot as usize] = self.attacks.slides(general, &self.taken);
        direct[Role::Cannon as usize] = self.attacks.jumps(general, &self.taken);
        direct[Role::Pawn as usize] = general.pawn_sources[self.side];
        Checks { uncovering: self.risks(self.side ^ 1), direct }
    }

    /// The moves, by either side, that may let a piece that stands still attack this side's general.
    #[inline]
    fn risks(&self, side: usize) -> Risks {
        let (general, them) = (self.general(side), side ^ 1);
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
        let risks = if self.is_checked {
            Risks { from: Squares::MAX, to: 0 }
        } else {
            self.risks(self.side)
        };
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
