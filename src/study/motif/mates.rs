//! The classic mates of Xiangqi, told by who gives the check and who bars the general's way.

use super::Motif;
use crate::{
    rules::{
        Colour, Point,
        xiangqi::{FILES, Piece, Position, RANKS, Role, in_palace, seen_by},
    },
    study::material::{Sequence, Step, points_of},
};

/// A point of the defender's camp, on either wing: files from the centre, and ranks from the back.
type Spot = (u8, u8);

const THRONE: Spot = (0, 0);
const BESIDE_THRONE: Spot = (1, 0);
const PALACE_CENTRE: Spot = (0, 1);
const BESIDE_CENTRE: Spot = (1, 1);
const UPPER_CORNER: Spot = (1, 2);
const ELBOW: Spot = (2, 1);
const ANGLER: Spot = (2, 2);
const HIGH_ANGLER: Spot = (2, 3);
const CENTRE_FILE: u8 = FILES / 2;

/// The sequence must end in mate.
pub(super) fn name(sequence: &Sequence) -> Option<Motif> {
    let mate = Mate::new(sequence)?;
    if mate.checkers.is_empty() {
        return Some(Motif::Stalemate);
    }
    // A mate may fit several, so the most particular come first.
    let patterns = [
        (Motif::CannonBehindHorse, mate.is_cannon_behind_horse()),
        (Motif::ChariotAndCannons, mate.is_chariot_and_cannons()),
        (Motif::DoubleCannons, mate.is_double_cannons()),
        (Motif::HeavenAndEarthCannons, mate.is_heaven_and_earth()),
        (Motif::IronBolt, mate.is_iron_bolt()),
        (Motif::Smothered, mate.is_smothered()),
        (Motif::DoubleHorses, mate.is_double_horses()),
        (Motif::OctagonalHorse, mate.is_octagonal_horse()),
        (Motif::ElbowHorse, mate.has_horse_against_throne(ELBOW)),
        (Motif::PalaceCornerHorse, mate.has_horse_against_throne(UPPER_CORNER)),
        (Motif::ThroatCutting, mate.is_throat_cutting()),
        (Motif::AnglerHorse, mate.is_angler_horse()),
        (Motif::HighAnglerHorse, mate.is_high_angler_horse()),
        (Motif::TwoPawns, mate.is_two_pawns()),
        (Motif::MoonScooping, mate.is_moon_scooping()),
        (Motif::DoubleCheck, mate.checkers.len() > 1),
        (Motif::DoubleChariots, mate.is_double_chariots()),
        (Motif::FacingGenerals, mate.is_facing_generals()),
        (Motif::BlockedGeneral, mate.is_blocked_general()),
    ];
    patterns.into_iter().find(|&(_, fits)| fits).map(|(motif, _)| motif)
}

/// A point that the general could step to, but for the pieces that guard it.
struct Escape {
    point: Point,
    /// The other general is one, where it would face this one.
    guards: Vec<Point>,
}

struct Mate<'a> {
    sequence: &'a Sequence,
    position: &'a Position,
    attacker: Colour,
    general: Point,
    checkers: Vec<Point>,
    escapes: Vec<Escape>,
    /// The general's own pieces that stand in its way.
    blockers: Vec<Role>,
}

impl<'a> Mate<'a> {
    fn new(sequence: &'a Sequence) -> Option<Self> {
        let position = &sequence.steps.last()?.after;
        let attacker = sequence.attacker;
        let defender = attacker.other();
        let general = position.general(defender)?;
        let mut escapes = Vec::new();
        let mut blockers = Vec::new();
        for (cols, rows) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
            let Some(point) = general.offset(cols, rows) else { continue };
            if point.row >= RANKS || !in_palace(defender, point) {
                continue;
            }
            if let Some(own) = position.at(point).filter(|piece| piece.colour == defender) {
                blockers.push(own.role);
                continue;
            }
            let fled = position.after_unchecked(general, point);
            let mut guards: Vec<_> = fled.checkers(defender).collect();
            if fled.generals_face() {
                guards.extend(fled.general(attacker));
            }
            escapes.push(Escape { point, guards });
        }
        let checkers = position.checkers(defender).collect();
        Some(Self { sequence, position, attacker, general, checkers, escapes, blockers })
    }

    fn spot(&self, point: Point) -> Spot {
        (point.col.abs_diff(CENTRE_FILE), seen_by(self.attacker.other(), point).row)
    }

    fn role(&self, point: Point) -> Option<Role> {
        self.position.at(point).map(|piece| piece.role)
    }

    fn attackers(&self, role: Role) -> Vec<Point> {
        points_of(self.position, self.attacker, role)
    }

    fn checker(&self, role: Role) -> Option<Point> {
        self.checkers.iter().copied().find(|&point| self.role(point) == Some(role))
    }

    fn chariot_or_pawn_checker(&self) -> Option<Point> {
        self.checker(Role::Chariot).or(self.checker(Role::Pawn))
    }

    /// The pieces between a point and the general. None, unless they share a file or a rank.
    fn between(&self, point: Point) -> Vec<(Point, Piece)> {
        let low = point.min(self.general);
        let high = point.max(self.general);
        let is_on_line = |at: Point| {
            (at.col == low.col && at.col == high.col) || (at.row == low.row && at.row == high.row)
        };
        self.position.pieces().filter(|&(at, _)| low < at && at < high && is_on_line(at)).collect()
    }

    /// Where a checking cannon's screen stands, if it is such a piece.
    fn screen(&self, colour: Colour, role: Role) -> Option<Point> {
        let cannons = self.checkers.iter().filter(|&&at| self.role(at) == Some(Role::Cannon));
        let mut screens = cannons.flat_map(|&cannon| self.between(cannon));
        screens.find(|&(_, piece)| piece == Piece { colour, role }).map(|(point, _)| point)
    }

    /// The escapes that only this piece guards.
    fn barred_by(&self, guard: Point) -> impl Iterator<Item = Point> {
        let escapes = self.escapes.iter().filter(move |escape| escape.guards == [guard]);
        escapes.map(|escape| escape.point)
    }

    fn is_needed(&self, point: Point) -> bool {
        self.checkers.contains(&point) || self.barred_by(point).next().is_some()
    }

    /// Whether one piece gives check, and it and these helpers guard every escape.
    fn needs_only(&self, helpers: &[Point]) -> bool {
        let [checker] = self.checkers[..] else { return false };
        let is_enough = |guard: &Point| *guard == checker || helpers.contains(guard);
        self.escapes.iter().all(|escape| escape.guards.iter().any(is_enough))
    }

    fn needed_horse(&self, spot: Spot) -> Option<Point> {
        let mut horses = self.attackers(Role::Horse).into_iter();
        horses.find(|&horse| self.spot(horse) == spot && self.is_needed(horse))
    }

    /// Whether a piece of this role gave check anywhere in the line.
    fn has_checked(&self, role: Role) -> bool {
        self.sequence.attacks().any(|step| {
            let mut checkers = step.after.checkers(self.attacker.other());
            checkers.any(|at| step.after.at(at).is_some_and(|piece| piece.role == role))
        })
    }

    /// Whether a cannon pins the two pieces before the general on its throne.
    fn has_central_cannon(&self) -> bool {
        let pins = |cannon: Point| {
            let between = self.between(cannon);
            cannon.col == CENTRE_FILE
                && between.len() == 2
                && between.iter().all(|(_, piece)| piece.colour != self.attacker)
        };
        self.spot(self.general) == THRONE && self.attackers(Role::Cannon).into_iter().any(pins)
    }

    fn is_cannon_behind_horse(&self) -> bool {
        self.screen(self.attacker, Role::Horse).is_some_and(|horse| {
            horse.col.abs_diff(self.general.col) + horse.row.abs_diff(self.general.row) == 2
        })
    }

    fn is_double_cannons(&self) -> bool {
        self.screen(self.attacker, Role::Cannon).is_some()
    }

    /// A chariot and both cannons on one wing, checking by turns along the ranks.
    fn is_chariot_and_cannons(&self) -> bool {
        let wing = self.checkers[0].col.cmp(&CENTRE_FILE);
        let is_on_wing = |&point: &Point| {
            let (files, ranks) = self.spot(point);
            point.col.cmp(&CENTRE_FILE) == wing && files >= 2 && ranks <= 2
        };
        let count = |role| self.attackers(role).into_iter().filter(is_on_wing).count();
        self.checkers[0].row == self.general.row
            && count(Role::Cannon) == 2
            && count(Role::Chariot) >= 1
            && self.has_checked(Role::Cannon)
            && self.has_checked(Role::Chariot)
    }

    fn is_heaven_and_earth(&self) -> bool {
        let bears_along_back_rank = |cannon: Point| {
            cannon.row == self.general.row && matches!(self.between(cannon).len(), 1 | 2)
        };
        self.has_central_cannon()
            && self.attackers(Role::Cannon).into_iter().any(bears_along_back_rank)
            && self.chariot_or_pawn_checker().is_some()
    }

    fn is_iron_bolt(&self) -> bool {
        self.has_central_cannon()
            && self.chariot_or_pawn_checker().is_some_and(|at| self.spot(at) == BESIDE_THRONE)
    }

    fn is_smothered(&self) -> bool {
        self.screen(self.attacker.other(), Role::Advisor).is_some()
            && self.needs_only(&[])
            && self.blockers.iter().all(|&role| role == Role::Advisor)
    }

    /// Advisors always stand by their general, so another piece must be in the way too.
    fn is_blocked_general(&self) -> bool {
        self.needs_only(&[]) && self.blockers.iter().any(|&role| role != Role::Advisor)
    }

    fn is_double_horses(&self) -> bool {
        let [one, other] = self.attackers(Role::Horse)[..] else { return false };
        // A check from the palace's corner has a name of its own.
        let checks = self.checker(Role::Horse).is_some_and(|at| self.spot(at) != UPPER_CORNER);
        checks && self.is_needed(one) && self.is_needed(other)
    }

    /// The horse and the general stand on opposite corners of the palace.
    fn is_octagonal_horse(&self) -> bool {
        self.attackers(Role::Horse).into_iter().any(|horse| {
            matches!(self.spot(horse), BESIDE_THRONE | UPPER_CORNER)
                && horse.col.abs_diff(self.general.col) == 2
                && horse.row.abs_diff(self.general.row) == 2
                && self.is_needed(horse)
        })
    }

    /// A horse there checks the general on its throne, or has driven it off and keeps it off.
    fn has_horse_against_throne(&self, spot: Spot) -> bool {
        self.attackers(Role::Horse).into_iter().any(|horse| {
            let is_kept_off = |escape: &Escape| {
                self.spot(escape.point) == THRONE && escape.guards.contains(&horse)
            };
            let is_checked = self.checkers.contains(&horse) && self.spot(self.general) == THRONE;
            self.spot(horse) == spot && (is_checked || self.escapes.iter().any(is_kept_off))
        })
    }

    fn is_angler_horse(&self) -> bool {
        self.needed_horse(ANGLER).is_some() && self.chariot_or_pawn_checker().is_some()
    }

    fn is_high_angler_horse(&self) -> bool {
        self.needed_horse(HIGH_ANGLER).is_some()
            && self.checker(Role::Chariot).is_some()
            && self.general.col != CENTRE_FILE
    }

    /// A chariot takes the central advisor, though the other one guards it.
    fn is_throat_cutting(&self) -> bool {
        self.sequence.attacks().any(|step| {
            step.role == Role::Chariot
                && step.taken == Some(Role::Advisor)
                && self.spot(step.to) == PALACE_CENTRE
                && !points_of(&step.after, self.attacker.other(), Role::Advisor).is_empty()
                && step.after.checked_general().is_some_and(|at| self.spot(at) == THRONE)
        })
    }

    fn is_two_pawns(&self) -> bool {
        let are_at_the_gates = |position: &Position| {
            let pawns = points_of(position, self.attacker, Role::Pawn);
            pawns.into_iter().filter(|&pawn| self.spot(pawn) == BESIDE_CENTRE).count() == 2
        };
        self.checker(Role::Pawn).is_some()
            && self.sequence.steps.iter().any(|step| are_at_the_gates(&step.before))
    }

    /// In an ending of a chariot each, a cannon or a pawn gets behind the general.
    fn is_moon_scooping(&self) -> bool {
        let defender = self.attacker.other();
        let scoops = |step: &Step| {
            let count = |colour, role| points_of(&step.after, colour, role).len();
            matches!(step.role, Role::Cannon | Role::Pawn)
                && self.spot(step.to) == BESIDE_THRONE
                && step.after.general(defender).is_some_and(|general| general.col == step.to.col)
                && count(self.attacker, Role::Chariot) == 1
                && count(self.attacker, Role::Horse) == 0
                && count(defender, Role::Chariot) == 1
        };
        self.checker(Role::Chariot).is_some()
            && self.general.col != CENTRE_FILE
            && self.position.general(self.attacker).is_some_and(|general| self.is_needed(general))
            && self.sequence.attacks().any(scoops)
    }

    /// One chariot checks, and the other holds the next line: it does not merely protect the first.
    fn is_double_chariots(&self) -> bool {
        let Some(checker) = self.checker(Role::Chariot) else { return false };
        self.attackers(Role::Chariot).into_iter().any(|other| {
            other != checker
                && self.barred_by(other).any(|point| point != checker)
                && self.needs_only(&[other])
        })
    }

    fn is_facing_generals(&self) -> bool {
        self.position.general(self.attacker).is_some_and(|general| {
            self.checker(Role::Horse).is_none()
                && self.is_needed(general)
                && self.needs_only(&[general])
        })
    }
}
