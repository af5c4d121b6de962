//! How a game at a table ends: on the board, or by a mark beside the log.

use serde::{Deserialize, Serialize};

use crate::rules::{Ending, Game, PerSeat, Seat, Verdict};

/// What a player may declare at any time before the game ends, whoever is to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Resign,
}

pub type Marks = PerSeat<Option<Mark>>;

/// The names, in snake case, are stable words of the JSON output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    #[strum(transparent)]
    Board(Ending),
    TooLong,
    Resignation,
    BothResigned,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Conclusion {
    pub verdict: Verdict,
    pub reason: Reason,
}

impl Conclusion {
    /// Two marks of a kind give no result.
    pub(super) fn of_marks(marks: Marks, game: &Game) -> Option<Self> {
        let win = |seat| Verdict::Win(game.colour_of(seat));
        let (verdict, reason) = match (marks.a, marks.b) {
            (None, None) => return None,
            (Some(Mark::Resign), Some(Mark::Resign)) => (Verdict::NoResult, Reason::BothResigned),
            (Some(Mark::Resign), _) => (win(Seat::B), Reason::Resignation),
            (_, Some(Mark::Resign)) => (win(Seat::A), Reason::Resignation),
        };
        Some(Self { verdict, reason })
    }
}
