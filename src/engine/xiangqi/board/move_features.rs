//! What the policy network is told of a quiet move: what the piece leaves, and what it comes to.
//!
//! This part of `Board` is apart because it changes with a weights file, and the rest does not.

use super::{
    Board, Recent,
    features::{FeatureSink, PLACES, place_of},
    parts_of, worth,
};
use crate::{
    engine::{
        network::features,
        xiangqi::attacks::{FAR_SIDE, Occupancy, Square, Squares, ahead, aside, bit, each},
    },
    rules::xiangqi::Role,
};

/// By whether a piece is attacked, whether by a cheaper one, and whether it is protected.
const PERILS: usize = 6;

features! {
    /// Of the position: each piece's role and square.
    PIECE: PLACES,
    /// Where each side's last move went.
    LAST_MOVE: PLACES,
    /// By role: a piece that can be taken at a gain.
    ENDANGERED: 7,
    FROM: PLACES,
    TO: PLACES,
    /// By role, peril, and five things that the piece may be doing where it stands.
    DEPARTURE: 7 * PERILS * 32,
    /// By role, what it reaches where it stands, and whether it made the last move.
    OLD_REACH: 7 * 8 * 3 * 2 * 2,
    /// By role, peril, prey, the line that it closes, and whether it checks and protects.
    ARRIVAL: 7 * PERILS * 4 * 4 * 4,
    /// By role, and what it would reach: how many squares, how many of the palace, two pieces, a check.
    REACH: 7 * 8 * 3 * 2 * 2,
}

pub const COUNT: usize = FEATURES;

/// What one side attacks.
#[derive(Default)]
struct Control {
    once: Squares,
    twice: Squares,
    /// By role: what its cheaper pieces attack.
    by_cheaper: [Squares; 7],
}

/// How the pieces bear on each other, as the mover sees it.
pub struct MoveContext<'a> {
    board: &'a Board,
    ours: Control,
    theirs: Control,
    /// Our pieces that can be taken at a gain.
    endangered: Squares,
    /// Between those and the chariots and cannons that attack them.
    blocks: Squares,
    /// Our pieces between their chariot and our officer, and between our chariot and theirs.
    pinned: Squares,
    uncovering: Squares,
    /// Where a screen would let our cannon attack an officer or the general.
    screens: Squares,
    /// Beside our horses, and beside theirs.
    legs: [Squares; 2],
    /// By role: where such a piece of ours would give check.
    checks: [Squares; 7],
    recent: Recent,
}

/// A piece that is about to move.
pub struct Departure {
    role: Role,
    taken: Occupancy,
    /// What the other pieces protect.
    protected: Squares,
    /// What it does not attack already.
    fresh: Squares,
    /// The pieces that it could take at a gain.
    prey: Squares,
    pub features: [usize; 3],
}

// Plain loops and no closures, so that all of it is inlined into each vector path.
impl Board {
    #[inline(always)]
    fn control(&self, side: usize) -> Control {
        let pawns = self.pieces(side, Role::Pawn);
        let (forward, sideways) = (ahead(side, pawns), aside(pawns & FAR_SIDE[side]));
        let mut control =
            Control { once: forward | sideways, twice: forward & sideways, ..Control::default() };
        // Written out, so that each kind of piece gets its own straight code.
        macro_rules! add_each {
            ($($($role:ident)*),*) => {$(
                $(control.by_cheaper[Role::$role as usize] = control.once;)*
                $(for square in each(self.pieces(side, Role::$role)) {
                    let attacked = self.attacks_from(Role::$role, side, square);
                    control.twice |= control.once & attacked;
                    control.once |= attacked;
                })*
            )*};
        }
        add_each!(Advisor Elephant, Horse Cannon, Chariot, General);
        control
    }

    /// The squares between each of `sliders` and those of `targets` that it reaches as a `role`.
    #[inline(always)]
    fn lines_to(&self, sliders: Squares, role: Role, targets: Squares) -> Squares {
        let mut lines = 0;
        for square in each(sliders) {
            for target in each(self.attacks_from(role, 0, square) & targets) {
                lines |= self.attacks.from[square].between(square, target);
            }
        }
        lines
    }
}

impl<'a> MoveContext<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, recent: Recent) -> Self {
        let (us, them) = (board.side % 2, (board.side ^ 1) % 2);
        let (ours, theirs) = (board.control(us), board.control(them));
        let mut endangered = board.sides[us] & theirs.once & !ours.once;
        for role in [Role::Horse, Role::Cannon, Role::Chariot] {
            endangered |= board.pieces(us, role) & theirs.by_cheaper[role as usize];
        }
        let mut legs = [0; 2];
        for (legs, side) in legs.iter_mut().zip([us, them]) {
            let horses = board.pieces(side, Role::Horse);
            *legs = ahead(0, horses) | ahead(1, horses) | aside(horses);
        }
        let their_chariots = board.pieces(them, Role::Chariot);
        let targets = board.officers(them) | board.pieces(them, Role::General);
        Self {
            board,
            ours,
            theirs,
            endangered,
            blocks: board.lines_to(their_chariots, Role::Chariot, endangered)
                | board.lines_to(board.pieces(them, Role::Cannon), Role::Cannon, endangered),
            pinned: board.lines_to(their_chariots, Role::Cannon, board.officers(us)),
            uncovering: board.lines_to(board.pieces(us, Role::Chariot), Role::Cannon, targets),
            screens: board.lines_to(board.pieces(us, Role::Cannon), Role::Chariot, targets),
            legs,
            checks: board.direct_checks(),
            recent,
        }
    }

    /// The features of the position as a whole.
    #[inline(always)]
    pub fn add_position(&self, sink: &mut impl FeatureSink) {
        let board = self.board;
        for side in 0..2 {
            for square in each(board.sides[side]) {
                sink.add(side, PIECE + place_of(side, board.role_on(square), square));
            }
        }
        for (side, role, square) in self.recent.into_iter().flatten().map(parts_of) {
            sink.add(side, LAST_MOVE + place_of(side, role, square));
        }
        for square in each(self.endangered) {
            sink.add(board.side, ENDANGERED + board.role_on(square) as usize);
        }
    }

    /// What a piece that attacks these squares has to work with.
    #[inline(always)]
    fn reach(&self, role: Role, attacked: Squares, prey: Squares) -> usize {
        let board = self.board;
        let free = (attacked & !board.sides[board.side % 2] & !self.theirs.once).count_ones();
        let palace = (attacked & board.attacks.palace[(board.side ^ 1) % 2]).count_ones().min(2);
        let scope = if role == Role::Chariot { free / 2 } else { free }.min(7);
        let hits = attacked & prey;
        let is_fork = hits & hits.wrapping_sub(1) != 0;
        ((role as usize * 8 + scope as usize) * 3 + palace as usize) * 2 + usize::from(is_fork)
    }

    #[inline(always)]
    fn peril(&self, role: Role, square: Square, protected: Squares) -> usize {
        let attacked =
            has(self.theirs.once, square) + has(self.theirs.by_cheaper[role as usize], square);
        role as usize * PERILS + 2 * attacked + has(protected, square)
    }

    #[inline(always)]
    pub fn departure(&self, from: Square) -> Departure {
        let board = self.board;
        let role = board.role_on(from);
        let attacked = board.attacks_from(role, board.side, from);
        let wards = attacked & board.sides[board.side % 2] & self.theirs.once & !self.ours.twice;
        let mut duties = usize::from(wards != 0);
        for squares in [self.blocks, self.pinned, self.uncovering, self.legs[0]] {
            duties = 2 * duties + has(squares, from);
        }
        let mut prey = !self.theirs.once;
        for victim in [Role::Horse, Role::Cannon, Role::Chariot] {
            prey |= if worth(victim) > worth(role) { board.with_role(victim) } else { 0 };
        }
        let prey = prey & board.sides[(board.side ^ 1) % 2];
        let has_just_moved = self.recent[1].is_some_and(|last| parts_of(last).2 == from);
        let mut taken = board.taken;
        taken.toggle(&board.attacks.from[from]);
        Departure {
            role,
            taken,
            protected: self.ours.twice | (self.ours.once & !attacked),
            fresh: !attacked & !bit(from),
            prey,
            features: [
                FROM + place_of(board.side, role, from),
                DEPARTURE + self.peril(role, from, self.ours.once) * 32 + duties,
                OLD_REACH + 2 * self.reach(role, attacked, prey) + usize::from(has_just_moved),
            ],
        }
    }

    #[inline(always)]
    pub fn arrival(&self, piece: &Departure, to: Square) -> [usize; 3] {
        let board = self.board;
        let them = (board.side ^ 1) % 2;
        let reached = board.attacks.of(piece.role, board.side, to, &piece.taken);
        let attacked = reached & piece.fresh;
        let could_check = reached & self.checks[piece.role as usize] & !board.all() != 0;
        let officers = board.officers(them);
        let prey = usize::from(attacked & officers != 0)
            .max(2 * usize::from(attacked & piece.prey != 0))
            .max(3 * usize::from(attacked & piece.prey & officers != 0));
        let line =
            has(self.legs[1], to).max(2 * has(self.screens, to)).max(3 * has(self.blocks, to));
        let effects =
            2 * has(attacked, board.general(them)) + usize::from(attacked & self.endangered != 0);
        let peril = self.peril(piece.role, to, piece.protected);
        [
            TO + place_of(board.side, piece.role, to),
            ARRIVAL + ((peril * 4 + prey) * 4 + line) * 4 + effects,
            REACH + 2 * self.reach(piece.role, reached, piece.prey) + usize::from(could_check),
        ]
    }

    /// All features of a move.
    #[cfg(any(test, feature = "internals"))]
    pub fn features(&self, played: super::Move) -> [[usize; 3]; 2] {
        let piece = self.departure(played.from());
        [piece.features, self.arrival(&piece, played.to())]
    }
}

#[inline(always)]
fn has(squares: Squares, square: Square) -> usize {
    (squares >> square) as usize & 1
}
