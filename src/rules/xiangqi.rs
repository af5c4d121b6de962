//! Xiangqi. A side with no legal move loses, whether or not it is in check.

mod fen;
mod moves;
mod notation;
mod piece;
mod position;

#[cfg(test)]
mod tests;

pub use fen::FenError;
pub use notation::{Phrase, Script};
pub use piece::{Piece, Role};
pub use position::{FILES, Position, RANKS};

use super::{Action, Colour, Ending, Move, Outcome, Refusal, Rules, Verdict};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Xiangqi {
    position: Position,
    outcome: Option<Outcome>,
}

impl Xiangqi {
    pub fn new(position: Position) -> Self {
        let outcome = position.legal_moves().next().is_none().then(|| Outcome {
            verdict: Verdict::Win(position.to_move().other()),
            ending: match position.checked_general() {
                Some(_) => Ending::Checkmate,
                None => Ending::Stalemate,
            },
        });
        Self { position, outcome }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }
}

impl Rules for Xiangqi {
    fn to_move(&self) -> Colour {
        self.position.to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn legal(&self) -> Vec<Action> {
        self.position.legal_moves().map(|(from, to)| Action::Slide { from, to }).collect()
    }

    fn play(&mut self, action: Action) -> Result<Move, Refusal> {
        let Action::Slide { from, to } = action else { return Err(Refusal::Unreadable) };
        let piece = self.position.check_move(from, to)?;
        let phrase = Phrase::of(&self.position, piece, from, to);
        *self = Self::new(self.position.after_unchecked(from, to));
        Ok(Move { action, colour: piece.colour, phrase: Some(phrase) })
    }

    fn read(&self, text: &str) -> Result<Action, Refusal> {
        notation::read(&self.position, text)
    }
}
