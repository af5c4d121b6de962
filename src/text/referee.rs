//! Words with which the referee explains itself: warnings, fouls, and the steps of an opening.

use super::{Words, tr};
use crate::{
    rules::{
        Action, Colour, Game, Kind, Point,
        gomoku::{Area, Clash, Foul, FoulKind, Opening, RuleSet, Step},
        xiangqi::{Handicap, Offence},
    },
    table::View,
};

impl Words {
    pub fn rule_set(self, rules: RuleSet) -> String {
        match rules {
            RuleSet::Freestyle => tr!(self, "rules-freestyle"),
            RuleSet::Standard => tr!(self, "rules-standard"),
            RuleSet::Renju => tr!(self, "rules-renju"),
            RuleSet::Caro => tr!(self, "rules-caro"),
        }
    }

    pub fn opening(self, opening: Opening) -> String {
        match opening {
            Opening::Free => tr!(self, "opening-free"),
            Opening::Pro => tr!(self, "opening-pro"),
            Opening::Swap2 => tr!(self, "opening-swap2"),
            Opening::Taraguchi10 => tr!(self, "opening-taraguchi"),
        }
    }

    pub fn handicap(self, handicap: Handicap) -> String {
        match handicap {
            Handicap::Horse => tr!(self, "handicap-horse"),
            Handicap::TwoHorses => tr!(self, "handicap-two-horses"),
            Handicap::Chariot => tr!(self, "handicap-chariot"),
            Handicap::Nine => tr!(self, "handicap-nine"),
        }
    }

    pub fn clash(self, clash: Clash) -> String {
        match clash {
            Clash::RenjuSize => tr!(self, "clash-renju-size"),
            Clash::ProSize => tr!(self, "clash-pro-size"),
            Clash::TaraguchiNeedsRenju => tr!(self, "clash-taraguchi"),
        }
    }

    /// Who must change their move, and why, if the position has repeated.
    pub fn warning(self, game: &Game) -> Option<String> {
        let (warning, Game::Xiangqi(xiangqi)) = (game.warning()?, game) else { return None };
        let Some((culprit, offence)) = warning.culprit else {
            return Some(if warning.attackers.is_empty() {
                tr!(self, "warn-draw")
            } else {
                tr!(self, "warn-mutual")
            });
        };
        let colour = self.colour(Kind::Xiangqi, culprit);
        let role = self.role(xiangqi.position().at(*warning.targets.first()?)?.role);
        Some(match offence {
            Offence::Check => tr!(self, "warn-check", colour = colour),
            Offence::Chase => tr!(self, "warn-chase", colour = colour, role = role),
        })
    }

    pub(super) fn foul_kind(self, kind: FoulKind) -> String {
        match kind {
            FoulKind::DoubleThree => tr!(self, "foul-three"),
            FoulKind::DoubleFour => tr!(self, "foul-four"),
            FoulKind::Overline => tr!(self, "foul-overline"),
        }
    }

    pub fn foul(self, point: Point, foul: &Foul) -> String {
        let lines =
            foul.lines.iter().map(|&(a, b)| format!("{}-{}", Action::Place(a), Action::Place(b)));
        let lines = lines.collect::<Vec<_>>().join(&tr!(self, "list-separator"));
        tr!(
            self,
            "foul-explained",
            point = Action::Place(point),
            foul = self.foul_kind(foul.kind),
            lines = lines
        )
    }

    pub(super) fn area(self, area: Area) -> String {
        match area {
            Area::Anywhere => tr!(self, "area-anywhere"),
            Area::Within(0) => tr!(self, "area-centre"),
            Area::Within(reach) => tr!(self, "area-within", side = 2 * reach + 1),
            Area::Beyond(reach) => tr!(self, "area-beyond", side = 2 * reach + 1),
        }
    }

    /// What the player who is to take this step must do.
    pub fn instruction(self, game: &Game, step: Step) -> String {
        let Game::Gomoku(gomoku) = game else { return String::new() };
        let (number, colour) =
            (gomoku.stones().saturating_add(1), self.colour(Kind::Gomoku, game.to_move()));
        match step {
            Step::Place(area) => {
                tr!(self, "step-place", number = number, colour = colour, area = self.area(area))
            }
            Step::Lay => tr!(
                self,
                "step-lay",
                number = number,
                last = if number <= 3 { 3 } else { 5 },
                colour = colour
            ),
            Step::Choose => tr!(self, "step-choose", colour = colour),
            Step::ChooseOrLay => tr!(self, "step-choose-or-lay"),
            Step::ChooseOrOffer => tr!(self, "step-choose-or-offer"),
            Step::Offer => tr!(self, "step-offer", number = gomoku.offered().len() + 1),
            Step::Pick => tr!(self, "step-pick"),
        }
    }

    /// What to do in the opening, or what the opponent is doing.
    pub fn guidance(self, view: &View) -> Option<String> {
        let game @ Game::Gomoku(gomoku) = view.table.game() else { return None };
        let step = gomoku.step().filter(|_| !view.is_over())?;
        Some(match step {
            _ if !view.is_their_turn() => self.instruction(game, step),
            Step::Place(_) | Step::Lay => {
                tr!(self, "step-their-stone", number = gomoku.stones() + 1)
            }
            Step::Choose | Step::ChooseOrLay | Step::ChooseOrOffer => {
                tr!(self, "step-their-choice")
            }
            Step::Offer => tr!(self, "step-their-offer"),
            Step::Pick => tr!(self, "step-their-pick"),
        })
    }

    /// Set after a pass, as a second would end the game.
    pub fn pass_warning(self, view: &View) -> Option<String> {
        let passed =
            view.table.moves().last().filter(|it| it.action == Action::Pass && !view.is_over())?;
        Some(tr!(self, "warn-passed", colour = self.colour(Kind::Gomoku, passed.colour)))
    }

    /// Who holds which colour now.
    pub fn holding(self, view: &View) -> String {
        let game = view.table.game();
        match view.own_colour() {
            Some(own) => tr!(self, "step-you-hold", colour = self.colour(game.kind(), own)),
            None => tr!(
                self,
                "step-player-holds",
                number = view.series.player_number(game.seat_of(Colour::First))
            ),
        }
    }
}
