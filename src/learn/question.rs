//! What an attempt cannot tell from its solution, and the search that answers it.

use super::{
    exercise::Aim,
    judge::{Goal, Ruling, judge},
};
use crate::{
    engine::Stop,
    rules::{Action, Game, Move},
    study::{Grade, Mistake},
};

/// Whether a legal move, which is not the solution's, will do.
#[derive(Debug, Clone)]
pub struct Question {
    pub game: Game,
    pub(super) aim: Aim,
    pub(super) solution: Vec<Action>,
    pub(super) action: Action,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// With the rest of a solution, from the opponent's reply.
    AsGood(Vec<Action>),
    Wrong(Objection),
}

/// Why a move was not taken.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Objection {
    /// Nothing more is known than that it is not the answer.
    NotIt,
    /// A lesson asked for a check.
    NoCheck,
    /// The opponent's answer to it.
    Refuted(Move),
    /// The opponent's answer, after which there is no win in the moves that are left.
    TooSlow(Move),
    /// It gives something away.
    Punished(Box<Mistake>),
    /// It is as good as the book's move, and costs no star.
    NotTheBooks,
    /// No engine may judge it, as it is from an unfinished game with a person. It costs no star.
    InPlay,
    /// A star can no longer be reached.
    Stuck,
}

impl Objection {
    /// Whether the move may be a good one, though it is not taken.
    pub fn is_free(&self) -> bool {
        matches!(self, Self::NotTheBooks | Self::InPlay)
    }

    /// The opponent's moves that show it.
    pub fn line(&self) -> Vec<Action> {
        match self {
            Self::Refuted(reply) | Self::TooSlow(reply) => vec![reply.action],
            Self::Punished(mistake) => mistake.punishing_actions(),
            Self::NotIt | Self::NoCheck | Self::NotTheBooks | Self::InPlay | Self::Stuck => {
                Vec::new()
            }
        }
    }
}

impl Question {
    /// It takes up to a second. `None` if it was stopped.
    pub fn answer(&self, stop: &Stop) -> Option<Answer> {
        let answer = match self.aim {
            _ if self.game.is_diagram() => Answer::Wrong(Objection::NotIt),
            Aim::Goal(goal) => self.by_goal(goal, stop)?,
            Aim::Book => match self.by_goal(Goal::Material, stop)? {
                // Where the book's own move loses too, giving a piece away is still no good move.
                Answer::AsGood(rest) => match Mistake::of(&self.game, self.action, stop) {
                    Some(mistake) if mistake.loses().is_some() => {
                        Answer::Wrong(objection_from(mistake))
                    }
                    _ => Answer::AsGood(rest),
                },
                wrong => wrong,
            },
            Aim::Sound { played } => match Mistake::of(&self.game, self.action, stop) {
                Some(mistake) if matches!(mistake.grade, Grade::Mistake | Grade::Blunder) => {
                    Answer::Wrong(objection_from(mistake))
                }
                _ if played == Some(self.action) => Answer::Wrong(Objection::NotIt),
                _ => Answer::AsGood(Vec::new()),
            },
            Aim::AnyCheck => Answer::Wrong(Objection::NoCheck),
            Aim::Visit(_) | Aim::OneOf(_) | Aim::AnyMove | Aim::Foul(_) => {
                let mistake = Mistake::of(&self.game, self.action, stop);
                Answer::Wrong(mistake.map_or(Objection::NotIt, objection_from))
            }
        };
        if stop.is_raised() { None } else { Some(answer) }
    }

    fn by_goal(&self, goal: Goal, stop: &Stop) -> Option<Answer> {
        let refutation = match judge(goal, &self.game, &self.solution, self.action, stop)? {
            Ruling::Right(rest) => return Some(Answer::AsGood(rest)),
            Ruling::Wrong(refutation) => refutation,
        };
        let mut objection =
            Mistake::of(&self.game, self.action, stop).map_or(Objection::NotIt, objection_from);
        let mut after = self.game.clone();
        if objection == Objection::NotIt
            && let Some(&reply) = refutation.first()
            && let Ok(reply) = after.play_on(self.action).and_then(|_| after.play_on(reply))
        {
            objection = if goal == Goal::Win {
                Objection::TooSlow(reply)
            } else {
                Objection::Refuted(reply)
            };
        }
        Some(Answer::Wrong(objection))
    }
}

/// What a move missed is left unsaid, as that would give the answer away.
fn objection_from(mistake: Mistake) -> Objection {
    if mistake.harm.is_some_and(|harm| !harm.is_missed_chance()) {
        return Objection::Punished(mistake.into());
    }
    mistake.punishment.first().copied().map_or(Objection::NotIt, Objection::Refuted)
}
