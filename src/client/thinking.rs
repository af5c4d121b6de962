//! What the computer is asked to think about, and what it has been asked so far.

use std::{collections::BTreeMap, time::Duration};

use super::{Effect, effect::Effects, live_game::LiveGame};
use crate::{
    computer::{Computer, EngineError},
    rules::{Action, Game, Move, Seat},
    table::{GameId, Hash, TimeControl},
};

/// Names a question. An answer counts only while the same question stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Subject {
    pub id: GameId,
    pub log: Hash,
    pub topic: Topic,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Topic {
    Move(Computer),
    Hint,
    /// Whether the computer, in this seat, agrees to a draw.
    Draw(Seat),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    pub subject: Subject,
    pub game: Game,
    pub moves: Vec<Move>,
    /// With what the seat to act has left.
    pub clock: Option<(TimeControl, Duration)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Thought {
    Move(Action),
    /// A move in a game that it has given up for lost.
    HopelessMove(Action),
    /// The best move, and how play would go on.
    Hint(Vec<Action>),
    Draw(bool),
    Failed(EngineError),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Think {
    /// It takes the place of the game's earlier question, and is answered with an input.
    Ask(Box<Question>),
    Stop(GameId),
    /// Stops, and gives up all that is kept for the game, an outside engine's process too.
    Dismiss(GameId),
}

/// Where the computer stands with one game.
#[derive(Debug, PartialEq, Eq)]
enum Standing {
    Asked(Subject),
    Answered,
    /// Nothing is asked while the game's log has this hash, but the computer may be pondering.
    Waiting(Hash),
}

/// Each game that needs the computer, with the question that is out for it.
#[derive(Debug, Default)]
pub struct OpenQuestions(BTreeMap<GameId, Standing>);

impl OpenQuestions {
    /// Whether this was the question that was out. It then no longer is.
    pub fn close(&mut self, subject: &Subject) -> bool {
        let is_out = self.0.get(&subject.id) == Some(&Standing::Asked(subject.clone()));
        if is_out {
            self.0.insert(subject.id, Standing::Answered);
        }
        is_out
    }

    /// Asks, stops and dismisses, so that exactly what the games need is being thought about.
    pub fn reconcile(&mut self, games: &[LiveGame], may_think: bool, effects: &mut Effects) {
        let mut before = std::mem::take(&mut self.0);
        for game in games.iter().filter(|game| game.needs_computer()) {
            let id = game.id();
            let now = match game.subject().filter(|_| may_think) {
                Some(subject) => Standing::Asked(subject),
                None => Standing::Waiting(game.log_hash()),
            };
            match (before.remove(&id), &now) {
                (Some(earlier), _) if earlier == now => {}
                (_, Standing::Asked(subject)) => {
                    effects.push(Effect::Think(Think::Ask(game.question(subject.clone()).into())));
                }
                (None | Some(Standing::Answered), _) => {}
                // A take-back or a pause ends the pondering too.
                _ => effects.push(Effect::Think(Think::Stop(id))),
            }
            self.0.insert(id, now);
        }
        for id in before.into_keys() {
            effects.push(Effect::Think(Think::Dismiss(id)));
        }
    }
}
