//! Static exchange evaluation: what is left when both sides have taken on one square.

use super::{
    attacks::{Occupancy, Square, Squares, bit, each},
    board::{Board, Move},
};
use crate::{engine::score::Value, rules::xiangqi::Role};

const CHEAPEST_FIRST: [Role; 7] = [
    Role::Pawn,
    Role::Advisor,
    Role::Elephant,
    Role::Horse,
    Role::Cannon,
    Role::Chariot,
    Role::General,
];

/// Rough values, for ordering and pruning only.
pub fn worth(role: Role) -> Value {
    match role {
        Role::Pawn => 100,
        Role::Advisor | Role::Elephant => 180,
        Role::Horse | Role::Cannon => 450,
        Role::Chariot => 1_000,
        Role::General => 5_000,
    }
}

impl Board {
    /// Whether the search would judge the position as it stands.
    #[cfg(any(test, feature = "internals"))]
    pub fn is_quiet(&self) -> bool {
        let mut can_gain = false;
        self.visit_moves(self.sides[self.side ^ 1], |from, targets| {
            can_gain |= each(targets).any(|to| self.gains(Move::new(from, to), 150));
        });
        !can_gain && !self.is_checked
    }

    /// Whether the move gains at least `least`. Pins are overlooked.
    pub(super) fn gains(&self, played: Move, least: Value) -> bool {
        let to = played.to();
        let mut balance = self.role_at[to].map_or(0, worth) - least;
        if balance < 0 {
            return false;
        }
        let (mut taken, mut left) = (self.taken, self.all() & !bit(to));
        let (mut side, mut from, mut role) = (self.side, played.from(), self.mover(played));
        loop {
            // `side` has just taken, and is content if even losing that piece leaves it ahead.
            balance = worth(role) - balance - 1;
            if balance < 0 {
                return side == self.side;
            }
            taken.toggle(&self.attacks.from[from]);
            left ^= bit(from);
            let Some(next) = self.cheapest_attacker(to, side ^ 1, left, &taken) else {
                return side == self.side;
            };
            (side, (role, from)) = (side ^ 1, next);
        }
    }

    fn cheapest_attacker(
        &self,
        square: Square,
        side: usize,
        left: Squares,
        taken: &Occupancy,
    ) -> Option<(Role, Square)> {
        let at = &self.attacks.from[square];
        CHEAPEST_FIRST.into_iter().find_map(|role| {
            let pieces = self.pieces(side, role) & left;
            let sources = match role {
                _ if pieces == 0 => return None,
                Role::Pawn => at.pawn_sources[side],
                Role::Horse => at.horse_sources(taken),
                _ => self.attacks.of(role, side, square, taken),
            };
            Some((role, each(sources & pieces).next()?))
        })
    }
}
