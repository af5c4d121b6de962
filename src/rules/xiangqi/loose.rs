//! Xiangqi as the classic client plays it: check binds nobody, and a move once made cannot be refused.

use super::{Phrase, Position, Xiangqi};
use crate::rules::{Action, Ending, Move, Outcome, Point, Refusal, Verdict};

/// How far a move that a loose game takes lies from the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Liberty {
    Legal,
    /// It leaves its own general to be taken.
    Careless,
    /// The piece does not move like that.
    Impossible,
}

impl Position {
    /// Even a loose game wants the mover's own piece, and a place that holds no other of theirs.
    pub fn liberty(&self, from: Point, to: Point) -> Result<Liberty, Refusal> {
        match self.check_move(from, to) {
            Ok(_) => Ok(Liberty::Legal),
            Err(Refusal::SelfCheck | Refusal::StillInCheck | Refusal::FacingGenerals) => {
                Ok(Liberty::Careless)
            }
            Err(refusal) if from == to => Err(refusal),
            Err(
                refusal @ (Refusal::OffBoard
                | Refusal::NoPiece
                | Refusal::NotYourPiece
                | Refusal::OwnPiece),
            ) => Err(refusal),
            Err(_) => Ok(Liberty::Impossible),
        }
    }
}

impl Xiangqi {
    pub(in crate::rules) fn loose() -> Self {
        Self { is_loose: true, ..Self::new(Position::default()) }
    }

    /// The peer cannot be told of a draw, so there is no ruling on repetition and no move limit.
    pub(super) fn play_loosely(&mut self, from: Point, to: Point) -> Result<Move, Refusal> {
        let (liberty, mover) = (self.position.liberty(from, to)?, self.position.to_move);
        // No notation can say an impossible move, so that is left as two points.
        let piece = self.position.at(from).filter(|_| liberty != Liberty::Impossible);
        let phrase = piece.map(|piece| Phrase::of(&self.position, piece, from, to));
        self.position = self.position.after_unchecked(from, to);
        let taken = Outcome { verdict: Verdict::Win(mover), ending: Ending::GeneralTaken };
        self.outcome = match self.position.general(mover.other()) {
            None => Some(taken),
            Some(_) => {
                super::outcome(&self.position, None).filter(|it| it.verdict != Verdict::Draw)
            }
        };
        Ok(Move { action: Action::Slide { from, to }, colour: mover, phrase })
    }
}
