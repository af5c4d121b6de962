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

/// Each game that needs the computer, with the question that is out for it.
#[derive(Debug, Default)]
pub struct OpenQuestions(BTreeMap<GameId, Option<Subject>>);

impl OpenQuestions {
    /// Whether this was the question that was out. It then no longer is.
    pub fn close(&mut self, subject: &Subject) -> bool {
        let Some(asked) = self.0.get_mut(&subject.id) else { return false };
        asked.take_if(|asked| asked == subject).is_some()
    }

    /// Asks, stops and dismisses, so that exactly what the games need is being thought about.
    pub fn reconcile(&mut self, games: &[LiveGame], may_think: bool, effects: &mut Effects) {
        let mut before = std::mem::take(&mut self.0);
        for game in games.iter().filter(|game| game.needs_computer()) {
            let id = game.id();
            let wanted = if may_think { game.subject() } else { None };
            if before.remove(&id).flatten() != wanted {
                effects.push(Effect::Think(match &wanted {
                    Some(subject) => Think::Ask(game.question(subject.clone()).into()),
                    None => Think::Stop(id),
                }));
            }
            self.0.insert(id, wanted);
        }
        for id in before.into_keys() {
            effects.push(Effect::Think(Think::Dismiss(id)));
        }
    }
}
