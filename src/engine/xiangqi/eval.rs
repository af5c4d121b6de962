//! What a position is worth: a sum of counted features, whose weights are fitted to masters' games.

use super::{
    attacks::{FAR_SIDE, Square, Squares, bit, each},
    board::Board,
};
use crate::{
    engine::{
        score::{GREATEST_GUESS, Value},
        weights::{self, features},
    },
    rules::xiangqi::Role,
};

features! {
    MATERIAL: 7,
    /// By role, rank, and file from the nearer edge.
    PLACE: 7 * 10 * 5,
    /// By attacker, and its distance in files and ranks from the enemy general.
    NEARNESS: 4 * 5 * 8,
    /// By officer, and how many moves it has.
    MOBILITY: 3 * 18,
    /// By attacker, and the enemy's advisors and elephants.
    AGAINST_GUARDS: 4 * 9,
    /// By the numbers of chariots, horses and cannons.
    OFFICERS: 27,
    /// By the number of pawns, and whether the enemy has a chariot.
    PAWNS: 6 * 2,
    /// By the number of cannons, and of own advisors to be their screens.
    CANNON_MOUNTS: 3 * 3,
    /// A cannon on the general's line: by screens, file or rank, and the force across the river.
    CANNON_AIM: 4 * 2 * 4,
    /// By the role and side of a piece that a cannon or a chariot pins to the general.
    PINNED: 2 * 7 * 2,
    /// By the force across the river, and the guards that the enemy has.
    INVASION: 10 * 5,
    /// By the attacked squares of the enemy palace, and the force across the river.
    PALACE: 8 * 4,
    /// By how many free squares the general has, and the enemy force across the river.
    FLIGHT: 4 * 4,
    /// By officer, and whether it is its turn.
    SAFE_CHECK: 3 * 2,
    /// By attacker, victim, whether that is protected, and whether it is the attacker's turn.
    THREAT: 7 * 7 * 2 * 2,
    /// By the role of a piece that nothing protects.
    LOOSE: 7,
    TEMPO: 1,
}

/// The phase with every officer on the board. At 0 only the ending's weights count.
pub const OPENING: i32 = 32;

/// For the opening, and for the ending.
static WEIGHTS: [[i16; 2]; FEATURES] =
    weights::decode(include_bytes!("../../../resources/weights/xiangqi.bin"));

const OFFICER_ROLES: [Role; 3] = [Role::Horse, Role::Chariot, Role::Cannon];

/// One side's pieces, summed up.
#[derive(Default)]
struct Army {
    counts: [usize; 7],
    attacks: [Squares; 7],
    all_attacks: Squares,
    cannon_moves: Squares,
    /// The weight of the attackers that have crossed the river.
    force: usize,
}

impl Army {
    fn count(&self, role: Role) -> usize {
        self.counts[role as usize]
    }

    fn force_class(&self) -> usize {
        self.force.div_ceil(2).min(3)
    }
}

impl Board {
    /// For the side to move.
    pub fn evaluate(&self) -> Value {
        let mut sums = [[0; 2]; 2];
        let phase = self.visit_features(|side, feature| {
            let [opening, ending] = WEIGHTS[feature];
            sums[side] =
                [sums[side][0] + Value::from(opening), sums[side][1] + Value::from(ending)];
        });
        let lead = |stage: usize| sums[self.side][stage] - sums[self.side ^ 1][stage];
        let value = (lead(0) * phase + lead(1) * (OPENING - phase)) / OPENING;
        let leader = self.side ^ usize::from(value < 0);
        // Guards alone mate nobody.
        let value = if self.can_attack(leader) { value } else { value / 16 };
        value.clamp(-GREATEST_GUESS, GREATEST_GUESS)
    }

    /// Calls `note` with each feature and the side that has it, 0 for Red. Returns the phase.
    #[inline(always)]
    pub fn visit_features(&self, mut note: impl FnMut(usize, usize)) -> i32 {
        let armies = [self.army(0, &mut note), self.army(1, &mut note)];
        note(self.side, TEMPO);
        for side in 0..2 {
            let (ours, theirs) = (&armies[side], &armies[side ^ 1]);
            let mut note = |feature| note(side, feature);
            balance(ours, theirs, &mut note);
            self.attack_on_general(side, ours, theirs, &mut note);
            self.pins(side, ours, &mut note);
            self.threats(side, ours, theirs, &mut note);
        }
        let phase = |army: &Army| {
            4 * army.count(Role::Chariot) + 2 * (army.count(Role::Horse) + army.count(Role::Cannon))
        };
        (phase(&armies[0]) + phase(&armies[1])) as i32
    }

    #[inline(always)]
    fn army(&self, side: usize, note: &mut impl FnMut(usize, usize)) -> Army {
        let mut army = Army::default();
        // Written out, so that each kind of piece gets its own straight code.
        macro_rules! enlist_each {
            ($($role:ident)*) => {$(
                for square in each(self.pieces(side, Role::$role)) {
                    self.enlist(&mut army, side, Role::$role, square, &mut |it| note(side, it));
                }
            )*};
        }
        enlist_each!(General Advisor Elephant Horse Chariot Cannon Pawn);
        army.all_attacks = army.attacks.iter().fold(0, |all, it| all | it);
        army
    }

    #[inline(always)]
    fn enlist(
        &self,
        army: &mut Army,
        side: usize,
        role: Role,
        square: Square,
        note: &mut impl FnMut(usize),
    ) {
        let (at, kind) = (&self.attacks.from[square], role as usize);
        let attacked = self.attacks.of(role, side, square, &self.taken);
        army.counts[kind] += 1;
        army.attacks[kind] |= attacked;
        let rank = if side == 0 { at.rank } else { 9 - at.rank };
        note(MATERIAL + kind);
        note(PLACE + (kind * 10 + rank) * 5 + at.file.min(8 - at.file));
        let Some(attacker) = kind.checked_sub(Role::Horse as usize) else { return };
        let general = &self.attacks.from[self.general(side ^ 1)];
        let (files, ranks) = (at.file.abs_diff(general.file), at.rank.abs_diff(general.rank));
        note(NEARNESS + (attacker * 5 + files.min(4)) * 8 + ranks.min(7));
        if rank >= 5 {
            army.force += if matches!(role, Role::Horse | Role::Chariot) { 2 } else { 1 };
        }
        let moves = match role {
            Role::Pawn => return,
            Role::Cannon => self.attacks.slides(at, &self.taken) & !self.all(),
            _ => attacked & !self.sides[side],
        };
        army.cannon_moves |= if role == Role::Cannon { moves } else { 0 };
        note(MOBILITY + attacker * 18 + moves.count_ones() as usize);
    }

    #[inline(always)]
    fn attack_on_general(
        &self,
        side: usize,
        ours: &Army,
        theirs: &Army,
        note: &mut impl FnMut(usize),
    ) {
        let general = &self.attacks.from[self.general(side ^ 1)];
        let guards = theirs.count(Role::Advisor) + theirs.count(Role::Elephant);
        note(INVASION + ours.force.min(9) * 5 + guards);
        let besieged = each(ours.all_attacks & self.attacks.palace[side ^ 1]).take(7).count();
        note(PALACE + besieged * 4 + ours.force_class());
        let flights =
            each(general.general & !self.sides[side ^ 1] & !ours.all_attacks).take(3).count();
        note(FLIGHT + flights * 4 + ours.force_class());
        let checks = [
            general.horse_sources(&self.taken) & ours.attacks[Role::Horse as usize],
            self.attacks.slides(general, &self.taken) & ours.attacks[Role::Chariot as usize],
            self.attacks.jumps(general, &self.taken) & ours.cannon_moves,
        ];
        for (officer, squares) in checks.into_iter().enumerate() {
            if squares & !self.sides[side] & !theirs.all_attacks != 0 {
                note(SAFE_CHECK + officer * 2 + usize::from(side == self.side));
            }
        }
    }

    #[inline(always)]
    fn pins(&self, side: usize, ours: &Army, note: &mut impl FnMut(usize)) {
        let general = self.general(side ^ 1);
        let at = &self.attacks.from[general];
        let liners = self.pieces(side, Role::Cannon) | self.pieces(side, Role::Chariot);
        for square in each(liners & (at.file_squares | at.rank_squares)) {
            let screens = at.between(general, square) & self.all();
            let count = each(screens).take(3).count();
            let is_cannon = usize::from(self.role_at[square] == Some(Role::Cannon));
            if is_cannon == 1 {
                let is_on_file = usize::from(at.file_squares & bit(square) != 0);
                note(CANNON_AIM + (count * 2 + is_on_file) * 4 + ours.force_class());
            }
            for screen in each(if count == 1 + is_cannon { screens } else { 0 }) {
                let role = self.role_at[screen].map_or(0, |role| role as usize);
                note(
                    PINNED
                        + (is_cannon * 7 + role) * 2
                        + usize::from(self.sides[side] & bit(screen) != 0),
                );
            }
        }
    }

    #[inline(always)]
    fn threats(&self, side: usize, ours: &Army, theirs: &Army, note: &mut impl FnMut(usize)) {
        let role_at = |square: Square| self.role_at[square].map_or(0, |role| role as usize);
        for (attacker, attacked) in ours.attacks.iter().enumerate() {
            for square in each(attacked & self.sides[side ^ 1]) {
                let is_protected = usize::from(theirs.all_attacks & bit(square) != 0);
                let kind = (attacker * 7 + role_at(square)) * 2 + is_protected;
                note(THREAT + kind * 2 + usize::from(side == self.side));
            }
        }
        let advanced_pawns = self.pieces(side, Role::Pawn) & FAR_SIDE[side];
        let loose = self.sides[side]
            & (!self.roles[Role::Pawn as usize] | advanced_pawns)
            & !ours.all_attacks;
        each(loose).for_each(|square| note(LOOSE + role_at(square)));
    }
}

#[inline(always)]
fn balance(ours: &Army, theirs: &Army, note: &mut impl FnMut(usize)) {
    let guards = theirs.count(Role::Advisor) * 3 + theirs.count(Role::Elephant);
    for (attacker, &count) in ours.counts[Role::Horse as usize..].iter().enumerate() {
        (0..count).for_each(|_| note(AGAINST_GUARDS + attacker * 9 + guards));
    }
    note(OFFICERS + OFFICER_ROLES.iter().fold(0, |index, &role| index * 3 + ours.count(role)));
    note(PAWNS + ours.count(Role::Pawn) * 2 + theirs.count(Role::Chariot).min(1));
    note(CANNON_MOUNTS + ours.count(Role::Cannon) * 3 + ours.count(Role::Advisor));
}
