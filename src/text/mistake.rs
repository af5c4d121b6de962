//! Saying what a move did, and naming ideas.

use super::{Words, tr};
use crate::{
    rules::{Colour, Kind, Notation, xiangqi::Role},
    study::{Harm, Mistake, Motif},
};

impl Words {
    /// One short sentence to the player who made it. `None` if no line proves anything.
    pub fn mistake(self, kind: Kind, mistake: &Mistake, notation: Notation) -> Option<String> {
        let harm = mistake.harm?;
        let what = self.harm(kind, harm, mistake.colour);
        let Some(first) = mistake.proof.first() else { return Some(what) };
        let played = self.written(first, Some(notation));
        Some(match mistake.motif {
            Some(motif) => {
                let motif = self.motif(motif).to_lowercase();
                tr!(self, "mistake-named", what = what, motif = motif, played = played)
            }
            None => tr!(self, "mistake-sentence", what = what, played = played),
        })
    }

    fn harm(self, kind: Kind, harm: Harm, mover: Colour) -> String {
        let is_mate = kind == Kind::Xiangqi;
        match harm {
            Harm::LeavesPiece { piece, taker } => {
                let piece = self.piece_name(mover, piece);
                let taker = self.piece_name(mover.other(), taker);
                tr!(self, "harm-leaves-piece", piece = piece, taker = taker)
            }
            Harm::LosesPiece(piece) => {
                tr!(self, "harm-loses-piece", piece = self.piece_name(mover, piece))
            }
            Harm::MissesPiece(piece) => {
                tr!(self, "harm-misses-piece", piece = self.piece_name(mover.other(), piece))
            }
            Harm::AllowsWin(1) if is_mate => tr!(self, "harm-allows-mate-now"),
            Harm::AllowsWin(count) if is_mate => {
                tr!(self, "harm-allows-mate", count = self.move_count(count.into()))
            }
            Harm::AllowsWin(1) => tr!(self, "harm-allows-win-now"),
            Harm::AllowsWin(count) => {
                tr!(self, "harm-allows-win", count = self.move_count(count.into()))
            }
            Harm::MissesWin(1) if is_mate => tr!(self, "harm-misses-mate-now"),
            Harm::MissesWin(count) if is_mate => {
                tr!(self, "harm-misses-mate", count = self.move_count(count.into()))
            }
            Harm::MissesWin(1) => tr!(self, "harm-misses-win-now"),
            Harm::MissesWin(count) => {
                tr!(self, "harm-misses-win", count = self.move_count(count.into()))
            }
            Harm::Foul(foul) => tr!(self, "harm-foul", foul = self.foul_kind(foul)),
            Harm::IgnoresFour => tr!(self, "harm-ignores-four"),
            Harm::IgnoresThree => tr!(self, "harm-ignores-three"),
        }
    }

    /// In Chinese, the two sides call some of their pieces differently.
    fn piece_name(self, colour: Colour, role: Role) -> String {
        match (colour, role) {
            (Colour::First, Role::General) => tr!(self, "piece-red-general"),
            (Colour::First, Role::Advisor) => tr!(self, "piece-red-advisor"),
            (Colour::First, Role::Elephant) => tr!(self, "piece-red-elephant"),
            (Colour::First, Role::Pawn) => tr!(self, "piece-red-pawn"),
            (Colour::Second, Role::General) => tr!(self, "piece-black-general"),
            (Colour::Second, Role::Pawn) => tr!(self, "piece-black-pawn"),
            _ => self.role(role),
        }
    }

    /// Such as "Fork" or 马后炮.
    pub fn motif(self, motif: Motif) -> String {
        match motif {
            Motif::Fork => tr!(self, "motif-fork"),
            Motif::Pin => tr!(self, "motif-pin"),
            Motif::DiscoveredAttack => tr!(self, "motif-discovered-attack"),
            Motif::CannonBehindHorse => tr!(self, "motif-cannon-behind-horse"),
            Motif::DoubleCannons => tr!(self, "motif-double-cannons"),
            Motif::ElbowHorse => tr!(self, "motif-elbow-horse"),
            Motif::IronBolt => tr!(self, "motif-iron-bolt"),
            Motif::Smothered => tr!(self, "motif-smothered"),
            Motif::FacingGenerals => tr!(self, "motif-facing-generals"),
            Motif::DoubleChariots => tr!(self, "motif-double-chariots"),
            Motif::PalaceCornerHorse => tr!(self, "motif-palace-corner-horse"),
            Motif::AnglerHorse => tr!(self, "motif-angler-horse"),
            Motif::HighAnglerHorse => tr!(self, "motif-high-angler-horse"),
            Motif::OctagonalHorse => tr!(self, "motif-octagonal-horse"),
            Motif::DoubleHorses => tr!(self, "motif-double-horses"),
            Motif::HeavenAndEarthCannons => tr!(self, "motif-heaven-and-earth"),
            Motif::ChariotAndCannons => tr!(self, "motif-chariot-and-cannons"),
            Motif::ThroatCutting => tr!(self, "motif-throat-cutting"),
            Motif::MoonScooping => tr!(self, "motif-moon-scooping"),
            Motif::TwoPawns => tr!(self, "motif-two-pawns"),
            Motif::BlockedGeneral => tr!(self, "motif-blocked-general"),
            Motif::DoubleCheck => tr!(self, "motif-double-check"),
            Motif::Stalemate => tr!(self, "motif-stalemate"),
            Motif::FourThree => tr!(self, "motif-four-three"),
            Motif::DoubleThree => tr!(self, "motif-double-three"),
            Motif::DoubleFour => tr!(self, "motif-double-four"),
            Motif::ForbiddenPoint => tr!(self, "motif-forbidden-point"),
        }
    }

    /// One sentence that teaches it, for a hint or under a solved puzzle.
    pub fn motif_meaning(self, motif: Motif) -> String {
        match motif {
            Motif::Fork => tr!(self, "motif-fork-meaning"),
            Motif::Pin => tr!(self, "motif-pin-meaning"),
            Motif::DiscoveredAttack => tr!(self, "motif-discovered-attack-meaning"),
            Motif::CannonBehindHorse => tr!(self, "motif-cannon-behind-horse-meaning"),
            Motif::DoubleCannons => tr!(self, "motif-double-cannons-meaning"),
            Motif::ElbowHorse => tr!(self, "motif-elbow-horse-meaning"),
            Motif::IronBolt => tr!(self, "motif-iron-bolt-meaning"),
            Motif::Smothered => tr!(self, "motif-smothered-meaning"),
            Motif::FacingGenerals => tr!(self, "motif-facing-generals-meaning"),
            Motif::DoubleChariots => tr!(self, "motif-double-chariots-meaning"),
            Motif::PalaceCornerHorse => tr!(self, "motif-palace-corner-horse-meaning"),
            Motif::AnglerHorse => tr!(self, "motif-angler-horse-meaning"),
            Motif::HighAnglerHorse => tr!(self, "motif-high-angler-horse-meaning"),
            Motif::OctagonalHorse => tr!(self, "motif-octagonal-horse-meaning"),
            Motif::DoubleHorses => tr!(self, "motif-double-horses-meaning"),
            Motif::HeavenAndEarthCannons => tr!(self, "motif-heaven-and-earth-meaning"),
            Motif::ChariotAndCannons => tr!(self, "motif-chariot-and-cannons-meaning"),
            Motif::ThroatCutting => tr!(self, "motif-throat-cutting-meaning"),
            Motif::MoonScooping => tr!(self, "motif-moon-scooping-meaning"),
            Motif::TwoPawns => tr!(self, "motif-two-pawns-meaning"),
            Motif::BlockedGeneral => tr!(self, "motif-blocked-general-meaning"),
            Motif::DoubleCheck => tr!(self, "motif-double-check-meaning"),
            Motif::Stalemate => tr!(self, "motif-stalemate-meaning"),
            Motif::FourThree => tr!(self, "motif-four-three-meaning"),
            Motif::DoubleThree => tr!(self, "motif-double-three-meaning"),
            Motif::DoubleFour => tr!(self, "motif-double-four-meaning"),
            Motif::ForbiddenPoint => tr!(self, "motif-forbidden-point-meaning"),
        }
    }
}
