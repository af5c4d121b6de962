//! Xiangqi. A side with no legal move loses, whether or not it is in check.

mod geometry;
mod moves;
mod notation;
mod piece;
mod position;
mod repetition;
mod start;

#[cfg(test)]
mod tests;

pub use geometry::{FILES, RANKS, across_river, in_palace, seen_by};
pub use moves::Liberty;
pub use notation::{Phrase, Readings, Script, from_vietnamese, readings, written_length};
pub use piece::{Piece, Role};
pub use position::{FenError, Position};
pub use repetition::{Offence, Ply, Repetition, judge};
pub use start::{Handicap, Start};

use super::{
    Action, Board, Colour, Ending, Examples, Facts, FileFamily, Move, Outcome, Point, Refusal,
    Rules, SetupOption, Verdict,
};

/// Sixty moves each.
pub const QUIET_PLY_LIMIT: u32 = 120;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Xiangqi {
    position: Position,
    /// The moves since the last capture, before which no position can come again.
    history: Vec<Ply>,
    repetition: Option<Repetition>,
    outcome: Option<Outcome>,
    is_loose: bool,
}

impl Xiangqi {
    pub fn new(position: Position) -> Self {
        Self::judged(position, Vec::new())
    }

    fn judged(position: Position, history: Vec<Ply>) -> Self {
        let is_same = |ply: &&Ply| ply.before.repeats(&position);
        let first = history.iter().position(|ply| is_same(&ply));
        let repetition = first.map(|first| repetition::judge(&history[first..]));
        let is_third_time = history.iter().filter(is_same).count() >= 2;
        let outcome = outcome(&position, if is_third_time { repetition.as_ref() } else { None });
        Self { position, history, repetition, outcome, is_loose: false }
    }

    /// As the classic client plays it: check binds nobody, and a move once made cannot be refused.
    pub(super) fn loose() -> Self {
        Self { is_loose: true, ..Self::new(Position::default()) }
    }

    /// The peer cannot be told of a draw, so there is no ruling on repetition and no move limit.
    fn play_loosely(&mut self, from: Point, to: Point) -> Result<Move, Refusal> {
        let liberty = self.position.liberty(from, to)?;
        let mover = self.position.to_move();
        // No notation can say an impossible move, so that is left as two points.
        let piece = if liberty == Liberty::Impossible { None } else { self.position.at(from) };
        let phrase = piece.map(|piece| Phrase::of(&self.position, piece, from, to));
        self.position = self.position.after_unchecked(from, to);
        let taken = Outcome { verdict: Verdict::Win(mover), ending: Ending::GeneralTaken };
        self.outcome = match self.position.general(mover.other()) {
            None => Some(taken),
            Some(_) => {
                outcome(&self.position, None).filter(|outcome| outcome.verdict != Verdict::Draw)
            }
        };
        Ok(Move { action: Action::Slide { from, to }, colour: mover, phrase })
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn since_capture(&self) -> &[Ply] {
        &self.history
    }

    /// Plays a legal move even if the game has ended: other programs' referees may let it go on.
    pub fn play_on(&mut self, action: Action) -> Result<Move, Refusal> {
        self.play(action)
    }

    /// Set when this position has occurred before: a warning the second time, the ruling the third.
    pub fn repetition(&self) -> Option<&Repetition> {
        self.repetition.as_ref()
    }
}

/// Mate comes before every other ending.
fn outcome(position: &Position, third_time: Option<&Repetition>) -> Option<Outcome> {
    let loses = |colour: Colour| Verdict::Win(colour.other());
    let can_cross = |role| matches!(role, Role::Horse | Role::Chariot | Role::Cannon | Role::Pawn);
    if position.is_diagram() {
        return None;
    }
    if position.legal_moves().next().is_none() {
        let is_check = position.checked_general().is_some();
        let ending = if is_check { Ending::Checkmate } else { Ending::Stalemate };
        return Some(Outcome { verdict: loses(position.to_move()), ending });
    }
    let (verdict, ending) = match third_time.map(|repetition| repetition.culprit) {
        Some(Some((culprit, Offence::Check))) => (loses(culprit), Ending::PerpetualCheck),
        Some(Some((culprit, Offence::Chase))) => (loses(culprit), Ending::PerpetualChase),
        Some(None) => (Verdict::Draw, Ending::Repetition),
        None if position.plies_since_capture() >= QUIET_PLY_LIMIT => {
            (Verdict::Draw, Ending::SixtyMoves)
        }
        None if !position.pieces().any(|(_, piece)| can_cross(piece.role)) => {
            (Verdict::Draw, Ending::NoAttackers)
        }
        None => return None,
    };
    Some(Outcome { verdict, ending })
}

impl Rules for Xiangqi {
    fn board(&self) -> Board<'_> {
        Board::Xiangqi(&self.position)
    }

    /// A colour alone does not say which piece it is.
    fn arrange(&mut self, _: &[(Point, Colour)], _: Colour) -> Result<(), Refusal> {
        Err(Refusal::Unreadable)
    }

    fn play_on(&mut self, action: Action) -> Result<Move, Refusal> {
        // Judging an ever longer run of repetitions would take ever longer.
        if self.outcome.is_some() {
            *self = Self::new(self.position.clone());
        }
        self.play(action)
    }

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
        if self.is_loose {
            return self.play_loosely(from, to);
        }
        let piece = self.position.check_move(from, to)?;
        let phrase = Phrase::of(&self.position, piece, from, to);
        let mut history = std::mem::take(&mut self.history);
        match self.position.at(to) {
            Some(_) => history.clear(),
            None => history.push(Ply { before: self.position.clone(), from, to }),
        }
        *self = Self::judged(self.position.after_unchecked(from, to), history);
        Ok(Move { action, colour: piece.colour, phrase: Some(phrase) })
    }

    fn read(&self, text: &str) -> Result<Action, Refusal> {
        notation::read(&self.position, text)
    }
}

pub(super) struct XiangqiFacts;

impl Facts for XiangqiFacts {
    fn pieces_slide(&self) -> bool {
        true
    }

    fn has_stones(&self) -> bool {
        false
    }

    fn has_ends(&self) -> bool {
        true
    }

    fn options(&self) -> &'static [SetupOption] {
        &[SetupOption::Handicap, SetupOption::Fen]
    }

    fn is_quick(&self) -> bool {
        false
    }

    fn numbers_moves_in_pairs(&self) -> bool {
        true
    }

    fn turn_ends_after(&self, _ply: usize) -> bool {
        true
    }

    fn examples(&self) -> Examples {
        Examples { usual: "h2e2", any_size: "h2e2", chinese: Some("炮二平五") }
    }

    fn file_family(&self) -> FileFamily {
        FileFamily::Xiangqi
    }
}
