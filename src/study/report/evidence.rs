//! What a move is judged from, and what may be found against it.

use crate::{
    engine::Score,
    rules::{Action, Colour, Game, Move, gomoku::FoulKind, xiangqi::Role},
    study::Variation,
};

/// The names, in snake case, are stable words of the JSON output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Grade {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// What a move did. A win is a mate, a five or a line of three, in so many of the winner's moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Harm {
    /// The reply takes it.
    LeavesPiece {
        piece: Role,
        taker: Role,
    },
    /// The punishment takes it with its last move.
    LosesPiece(Role),
    AllowsWin(u16),
    /// Renju's referee refuses it, but a record may hold it. It needs no line.
    Foul(FoulKind),
    IgnoresFour,
    IgnoresThree,
    /// The better line wins.
    MissesWin(u16),
    /// The better line takes it.
    MissesPiece(Role),
}

/// A move, with the engine's lines from the positions on either side of it.
pub(super) struct Evidence<'a> {
    pub ply: usize,
    pub before: &'a Game,
    pub played: Move,
    pub after: &'a Game,
    pub better: &'a Variation,
    pub reply: &'a Variation,
}

/// One thing that is wrong with a move.
pub(super) struct Finding {
    pub harm: Harm,
    /// What it deserves whoever is ahead. `None` if it only explains a move that cost enough.
    pub grade: Option<Grade>,
    /// From the position after the move; or before it, for what was missed.
    pub line: Vec<Move>,
}

impl Harm {
    /// Whether the better line shows it, and not the punishment.
    pub fn is_missed_chance(self) -> bool {
        matches!(self, Self::MissesWin(_) | Self::MissesPiece(_))
    }

    pub(super) fn piece_lost(self) -> Option<Role> {
        match self {
            Self::LeavesPiece { piece, .. } | Self::LosesPiece(piece) => Some(piece),
            _ => None,
        }
    }
}

impl Evidence<'_> {
    /// For the mover: with the better move, and with the one played.
    pub fn scores(&self) -> [Score; 2] {
        [self.better, self.reply].map(|line| match self.played.colour {
            Colour::First => score(line),
            Colour::Second => score(line).reversed(),
        })
    }

    /// The share of a point that the move cost.
    pub fn cost(&self) -> f32 {
        let [before, after] = self.scores();
        before.expectation() - after.expectation()
    }
}

pub(super) fn actions(line: &[Move]) -> Vec<Action> {
    line.iter().map(|played| played.action).collect()
}

pub(super) fn score(line: &Variation) -> Score {
    line.score.unwrap_or(Score::Points(0))
}
