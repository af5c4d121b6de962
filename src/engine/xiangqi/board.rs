//! A position as sets of squares. A move makes a copy, so nothing is ever undone.

use super::attacks::{
    ATTACKS, Attacks, Occupancy, SQUARES, Square, Squares, bit, each, point, square,
};
use crate::{
    engine::scramble,
    rules::{
        Action, Colour,
        xiangqi::{Piece, Position, Role},
    },
};

/// The square left in the low byte, and the square reached in the high one. Never 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Move(pub u16);

impl Move {
    pub const NONE: Self = Self(0);

    pub fn new(from: Square, to: Square) -> Self {
        Self((from | to << 8) as u16)
    }

    pub fn of(action: Action) -> Self {
        match action {
            Action::Slide { from, to } => Self::new(square(from), square(to)),
            _ => unreachable!("the referee lists only slides"),
        }
    }

    pub fn from(self) -> Square {
        usize::from(self.0 & 0xff)
    }

    pub fn to(self) -> Square {
        usize::from(self.0 >> 8)
    }

    pub fn action(self) -> Action {
        Action::Slide { from: point(self.from()), to: point(self.to()) }
    }
}

#[derive(Clone)]
pub struct Board {
    pub(super) sides: [Squares; 2],
    pub(super) roles: [Squares; 7],
    pub(super) taken: Occupancy,
    pub(super) role_at: [Option<Role>; SQUARES],
    pub(super) generals: [u8; 2],
    /// 0 for Red.
    pub(super) side: usize,
    pub(super) quiet_plies: u32,
    pub(super) key: u64,
    pub(super) is_checked: bool,
    pub(super) attacks: &'static Attacks,
}

const TURN_KEY: u64 = scramble(0);
static KEYS: [[u64; SQUARES]; 14] = {
    let (mut keys, mut index) = ([[0; SQUARES]; 14], 0);
    while index < 14 * SQUARES {
        keys[index / SQUARES][index % SQUARES] = scramble(index as u64 + 1);
        index += 1;
    }
    keys
};

impl Board {
    pub fn new(position: &Position) -> Self {
        let side = position.to_move() as usize;
        let mut board = Self {
            sides: [0; 2],
            roles: [0; 7],
            taken: Occupancy::default(),
            role_at: [None; SQUARES],
            generals: [0; 2],
            side,
            quiet_plies: position.plies_since_capture(),
            key: if side == 0 { 0 } else { TURN_KEY },
            is_checked: position.checked_general().is_some(),
            attacks: &ATTACKS,
        };
        for (point, Piece { colour, role }) in position.pieces() {
            board.put(colour as usize, role, square(point));
        }
        board
    }

    /// The same position for the referee.
    pub(super) fn position(&self) -> Position {
        let pieces = each(self.all()).filter_map(|square| {
            let colour = Colour::BOTH[usize::from(self.sides[0] & bit(square) == 0)];
            Some((point(square), Piece { colour, role: self.role_at[square]? }))
        });
        Position::unchecked(pieces, Colour::BOTH[self.side])
    }

    #[inline]
    pub(super) fn all(&self) -> Squares {
        self.sides[0] | self.sides[1]
    }

    #[inline]
    pub(super) fn pieces(&self, side: usize, role: Role) -> Squares {
        self.sides[side] & self.roles[role as usize]
    }

    /// Chariots, horses and cannons.
    pub(super) fn officers(&self, side: usize) -> Squares {
        let of = |role: Role| self.roles[role as usize];
        self.sides[side] & (of(Role::Chariot) | of(Role::Horse) | of(Role::Cannon))
    }

    /// Whether this side has anything that can cross the river.
    pub(super) fn can_attack(&self, side: usize) -> bool {
        self.officers(side) | self.pieces(side, Role::Pawn) != 0
    }

    #[inline]
    pub(super) fn general(&self, side: usize) -> Square {
        self.generals[side].into()
    }

    #[inline]
    pub(super) fn mover(&self, played: Move) -> Role {
        self.role_at[played.from()].expect("a move starts from a piece")
    }

    #[inline]
    pub(super) fn captures(&self, played: Move) -> bool {
        self.role_at[played.to()].is_some()
    }

    #[inline]
    fn toggle(&mut self, side: usize, role: Role, square: Square) {
        self.sides[side] ^= bit(square);
        self.roles[role as usize] ^= bit(square);
        self.key ^= KEYS[side * 7 + role as usize][square];
        self.taken.toggle(&self.attacks.from[square]);
    }

    #[inline]
    fn put(&mut self, side: usize, role: Role, square: Square) {
        self.toggle(side, role, square);
        self.role_at[square] = Some(role);
        if role == Role::General {
            self.generals[side] = square as u8;
        }
    }

    /// The position after a legal move.
    #[inline]
    pub(super) fn after(&self, played: Move) -> Self {
        let (mut next, role) = (self.after_passing(), self.mover(played));
        if let Some(victim) = self.role_at[played.to()] {
            next.toggle(next.side, victim, played.to());
            next.quiet_plies = 0;
        }
        next.toggle(self.side, role, played.from());
        next.role_at[played.from()] = None;
        next.put(self.side, role, played.to());
        next.is_checked = next.checkers(next.general(next.side), self.side, &next.taken) != 0;
        next
    }

    /// Only for a side that is not in check.
    #[inline]
    pub(super) fn after_passing(&self) -> Self {
        let quiet_plies = self.quiet_plies.saturating_add(1);
        Self { side: self.side ^ 1, key: self.key ^ TURN_KEY, quiet_plies, ..self.clone() }
    }

    /// The pieces of side `by` that would take a general on `square`, its own general among them.
    #[inline]
    pub(super) fn checkers(&self, square: Square, by: usize, taken: &Occupancy) -> Squares {
        let (at, of) = (&self.attacks.from[square], |role: Role| self.pieces(by, role));
        let lines = at.file_squares | at.rank_squares;
        let mut found =
            at.pawn_sources[by] & of(Role::Pawn) | at.horse_sources(taken) & of(Role::Horse);
        let sliders = (of(Role::Chariot) | of(Role::General)) & lines;
        if sliders != 0 {
            found |= self.attacks.slides(at, taken) & sliders;
        }
        if of(Role::Cannon) & lines != 0 {
            found |= self.attacks.jumps(at, taken) & of(Role::Cannon);
        }
        found
    }
}
