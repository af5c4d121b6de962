//! What the network is told of a position: where the pieces stand, and how they bear on each other.
//!
//! This part of `Board` is apart because it changes with the weights file, and the rest does not.

use super::Board;
use crate::{
    engine::{
        network::features,
        xiangqi::attacks::{FAR_SIDE, SQUARES, Square, Squares, ahead, aside, bit, each},
    },
    rules::xiangqi::Role,
};

pub const FORCE_CLASSES: usize = 10;
pub const HEADS: usize = FORCE_CLASSES * FORCE_CLASSES;
/// By role: where its places begin. The squares that it never reaches mostly have none.
const FIRST_PLACES: [usize; 8] = [0, 24, 36, 58, 148, 238, 328, 391];
pub const PLACES: usize = FIRST_PLACES[7];
/// How far a place's row for the second sum lies from its row for the first.
pub const SECOND_SUM: usize = PLACES;
/// No position has more.
pub const MOST_RELATIONS: usize = 128;

features! {
    /// By the enemy's force class, sum, role, and square as its side sees the board.
    PLACE: FORCE_CLASSES * 2 * PLACES,
    /// An attacker in the four ranks nearest the enemy: by the general's place, role and square.
    INVADER: 9 * 4 * 36,
    /// By chariot or cannon, its free squares along the rank and the file, and whether it is protected.
    SLIDER: 2 * 9 * 10 * 2,
    /// By its rank, its moves, and whether it is protected.
    HORSE: 10 * 9 * 2,
    /// By the numbers of chariots, horses, cannons and pawns, and of the enemy's guards.
    ATTACKERS: 27 * 4 * 9,
    /// By the numbers of advisors and elephants, and both sides' force classes.
    GUARDS: 9 * FORCE_CLASSES * FORCE_CLASSES,
    /// By both generals' files, and the pieces on its own general's.
    GENERAL_FILE: 3 * 3 * 3,
    /// A cannon on the general's line: by screens, file or rank, and the force across the river.
    CANNON_AIM: 4 * 2 * 4,
    /// By the role and side of a piece that a cannon or a chariot pins to the general.
    PINNED: 2 * 7 * 2,
    /// By the force across the river, and the guards that the enemy has.
    INVASION: 10 * 5,
    /// By the attacked squares of the enemy palace, the general's free ones, and the invading force.
    PALACE: 8 * 4 * 4,
    /// By the kinds of officer that have one.
    SAFE_CHECK: 8,
    /// By attacker, victim, and whether that is protected.
    THREAT: 7 * 7 * 2,
    /// By how many advisors, elephants and advanced pawns nothing protects.
    LOOSE: 3 * 3 * 3,
}

pub const COUNT: usize = FEATURES;

#[inline(always)]
fn seen_by(side: usize, square: Square) -> Square {
    if side == 0 { square } else { SQUARES - 1 - square }
}

/// The row for the first sum.
#[inline(always)]
pub fn place(class: usize, side: usize, role: Role, square: Square) -> usize {
    PLACE + class * 2 * PLACES + place_of(side, role, square)
}

/// Which of the `PLACES` a piece has.
#[inline(always)]
pub fn place_of(side: usize, role: Role, square: Square) -> usize {
    let seen = seen_by(side, square);
    let offset = match role {
        Role::Advisor | Role::Elephant => seen / 2,
        Role::Pawn => seen.saturating_sub(27),
        _ => seen,
    };
    FIRST_PLACES[role as usize] + offset
}

/// Is told each feature, after the side that has it: 0 for Red.
pub trait FeatureSink {
    /// An `if` in the caller would be a branch that cannot be foreseen.
    fn add_if(&mut self, holds: bool, side: usize, feature: usize);

    #[inline(always)]
    fn add(&mut self, side: usize, feature: usize) {
        self.add_if(true, side, feature);
    }
}

/// One side's pieces, summed up.
#[derive(Default)]
struct SideSummary {
    attacks: [Squares; 7],
    all_attacks: Squares,
    cannon_moves: Squares,
    /// The weight of the attackers that have crossed the river.
    force: usize,
    /// Each officer's square, and its feature were it unprotected.
    officers: [(u8, u16); 8],
    officer_count: usize,
}

impl SideSummary {
    #[inline(always)]
    fn invasion(&self) -> usize {
        self.force.div_ceil(2).min(3)
    }
}

// Plain loops and no closures, so that all of it is inlined into each vector path.
impl Board {
    /// What a side has to attack with. A piece's best place depends on what it stands against.
    #[inline(always)]
    pub fn force_class(&self, side: usize) -> usize {
        let chariots = self.counts.of(side, Role::Chariot);
        let minors = self.counts.officers(side) - chariots;
        let has_pawn = usize::from(self.counts.of(side, Role::Pawn) > 0);
        match (chariots, minors) {
            (0, 0) => has_pawn,
            (0, 1) => 2 + self.counts.of(side, Role::Cannon),
            (0, _) => 4,
            (1, 0) => 5 + has_pawn,
            (1, 1) => 7,
            (1, _) => 8,
            _ => 9,
        }
    }

    /// Which of the network's heads judges it.
    #[inline(always)]
    pub fn head(&self) -> usize {
        self.force_class(self.side) * FORCE_CLASSES + self.force_class(self.side ^ 1)
    }

    /// The places' rows for the first sum.
    #[cfg(any(test, feature = "internals"))]
    pub fn add_places(&self, sink: &mut impl FeatureSink) {
        for side in 0..2 {
            let class = self.force_class(side ^ 1);
            for square in each(self.sides[side]) {
                sink.add(side, place(class, side, self.role_on(square), square));
            }
        }
    }

    /// All features but the places. Any move may change them, so they are counted afresh.
    #[inline(always)]
    pub fn add_relations(&self, sink: &mut impl FeatureSink) {
        let summaries = [self.summary(0, sink), self.summary(1, sink)];
        for side in 0..2 {
            let (ours, theirs) = (&summaries[side], &summaries[side ^ 1]);
            self.forces(side, sink);
            self.attack_on_general(side, ours, theirs, sink);
            self.pins(side, ours, sink);
            self.threats(side, ours, theirs, sink);
        }
    }

    #[inline(always)]
    fn forces(&self, side: usize, sink: &mut impl FeatureSink) {
        let counts = self.counts;
        let mut officers = 0;
        for role in [Role::Horse, Role::Chariot, Role::Cannon] {
            officers = 3 * officers + counts.of(side, role);
        }
        let mut guards = [0; 2];
        for (owner, guards) in guards.iter_mut().enumerate() {
            *guards = 3 * counts.of(side ^ owner, Role::Advisor)
                + counts.of(side ^ owner, Role::Elephant);
        }
        let pawns = counts.of(side, Role::Pawn).min(3);
        sink.add(side, ATTACKERS + (officers * 4 + pawns) * 9 + guards[1]);
        let classes = self.force_class(side) * FORCE_CLASSES + self.force_class(side ^ 1);
        sink.add(side, GUARDS + classes * 9 + guards[0]);
    }

    #[inline(always)]
    fn summary(&self, side: usize, sink: &mut impl FeatureSink) -> SideSummary {
        let mut summary = SideSummary::default();
        let general = &self.attacks.from[seen_by(side ^ 1, self.general(side ^ 1))];
        let invaders = INVADER + (general.rank % 3 * 3 + general.file % 3) * 4 * 36;
        // Written out, so that each kind of piece gets its own straight code.
        macro_rules! add_each {
            ($($role:ident)*) => {$(
                for square in each(self.pieces(side, Role::$role)) {
                    self.add_piece(&mut summary, side, Role::$role, square);
                    if let Some(attacker) = (Role::$role as usize).checked_sub(Role::Horse as usize) {
                        let seen = seen_by(side ^ 1, square);
                        sink.add_if(seen < 36, side, invaders + attacker * 36 + seen);
                    }
                }
            )*};
        }
        add_each!(General Advisor Elephant Horse Chariot Cannon);
        let pawns = self.pieces(side, Role::Pawn);
        let crossed = pawns & FAR_SIDE[side];
        summary.attacks[Role::Pawn as usize] = ahead(side, pawns) | aside(crossed);
        summary.all_attacks |= summary.attacks[Role::Pawn as usize];
        for square in each(crossed) {
            summary.force += 1;
            let seen = seen_by(side ^ 1, square);
            sink.add_if(seen < 36, side, invaders + 3 * 36 + seen);
        }
        for &(square, feature) in &summary.officers[..summary.officer_count] {
            let is_protected = summary.all_attacks & bit(square.into()) != 0;
            sink.add(side, usize::from(feature) + usize::from(is_protected));
        }
        summary
    }

    #[inline(always)]
    fn add_piece(&self, summary: &mut SideSummary, side: usize, role: Role, square: Square) {
        let at = &self.attacks.from[square];
        let attacked = self.attacks.of(role, side, square, &self.taken);
        summary.attacks[role as usize] |= attacked;
        summary.all_attacks |= attacked;
        let weight = match role {
            Role::Horse | Role::Chariot => 2,
            Role::Cannon => 1,
            _ => return,
        };
        summary.force += weight * usize::from((at.rank >= 5) == (side == 0));
        if role == Role::Cannon {
            summary.cannon_moves |= self.attacks.slides(at, &self.taken) & !self.all();
        }
        let feature = if role == Role::Horse {
            let rank = if side == 0 { at.rank } else { 9 - at.rank };
            HORSE + 2 * (rank * 9 + count(attacked & !self.sides[side], 8))
        } else {
            let [across, up] = self.attacks.room(at, &self.taken);
            SLIDER + 2 * (usize::from(role == Role::Cannon) * 90 + across * 10 + up)
        };
        summary.officers[summary.officer_count % 8] = (square as u8, feature as u16);
        summary.officer_count += 1;
    }

    #[inline(always)]
    fn attack_on_general(
        &self,
        side: usize,
        ours: &SideSummary,
        theirs: &SideSummary,
        sink: &mut impl FeatureSink,
    ) {
        let general = &self.attacks.from[self.general(side ^ 1)];
        sink.add(side, INVASION + ours.force.min(9) * 5 + self.counts.guards(side ^ 1));
        let own = &self.attacks.from[self.general(side)];
        let files = own.file % 3 * 3 + general.file % 3;
        let files = if side == 0 { files } else { 8 - files };
        let cover = count(own.file_squares & self.all() & !self.roles[Role::General as usize], 2);
        sink.add(side, GENERAL_FILE + files * 3 + cover);
        let besieged = count(ours.all_attacks & self.attacks.palace[side ^ 1], 7);
        let flights = count(general.general & !self.sides[side ^ 1] & !ours.all_attacks, 3);
        sink.add(side, PALACE + (besieged * 4 + flights) * 4 + ours.invasion());
        let checks = [
            general.horse_sources(&self.taken) & ours.attacks[Role::Horse as usize],
            self.attacks.slides(general, &self.taken) & ours.attacks[Role::Chariot as usize],
            self.attacks.jumps(general, &self.taken) & ours.cannon_moves,
        ];
        let mut kinds = 0;
        for squares in checks {
            kinds = 2 * kinds + usize::from(squares & !self.sides[side] & !theirs.all_attacks != 0);
        }
        sink.add_if(kinds > 0, side, SAFE_CHECK + kinds);
    }

    #[inline(always)]
    fn pins(&self, side: usize, ours: &SideSummary, sink: &mut impl FeatureSink) {
        let general = self.general(side ^ 1);
        let at = &self.attacks.from[general];
        let liners = self.pieces(side, Role::Cannon) | self.pieces(side, Role::Chariot);
        for square in each(liners & (at.file_squares | at.rank_squares)) {
            let screens = at.between(general, square) & self.all();
            let is_cannon = usize::from(self.role_at[square] == Some(Role::Cannon));
            if is_cannon == 1 {
                let line = count(screens, 3) * 2 + usize::from(at.file_squares & bit(square) != 0);
                sink.add(side, CANNON_AIM + line * 4 + ours.invasion());
            }
            for screen in each(if count(screens, 3) == 1 + is_cannon { screens } else { 0 }) {
                let is_ours = usize::from(self.sides[side] & bit(screen) != 0);
                sink.add(side, PINNED + (is_cannon * 7 + self.kind_at(screen)) * 2 + is_ours);
            }
        }
    }

    #[inline(always)]
    fn threats(
        &self,
        side: usize,
        ours: &SideSummary,
        theirs: &SideSummary,
        sink: &mut impl FeatureSink,
    ) {
        for square in each(ours.all_attacks & self.sides[side ^ 1]) {
            let attackers = &ours.attacks;
            let mut cheapest = Role::General as usize;
            for role in [
                Role::Chariot,
                Role::Cannon,
                Role::Horse,
                Role::Elephant,
                Role::Advisor,
                Role::Pawn,
            ] {
                cheapest = if attackers[role as usize] & bit(square) == 0 {
                    cheapest
                } else {
                    role as usize
                };
            }
            let is_protected = usize::from(theirs.all_attacks & bit(square) != 0);
            sink.add(side, THREAT + (cheapest * 7 + self.kind_at(square)) * 2 + is_protected);
        }
        let mut loose =
            count(self.pieces(side, Role::Pawn) & FAR_SIDE[side] & !ours.all_attacks, 2);
        for role in [Role::Advisor, Role::Elephant] {
            loose = 3 * loose + count(self.pieces(side, role) & !ours.all_attacks, 2);
        }
        sink.add(side, LOOSE + loose);
    }

    #[inline(always)]
    fn kind_at(&self, square: Square) -> usize {
        self.role_at[square].map_or(0, |role| role as usize)
    }
}

#[inline(always)]
fn count(squares: Squares, most: usize) -> usize {
    most.min(squares.count_ones() as usize)
}
