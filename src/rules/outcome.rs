//! How a game ends on the board.

use super::Colour;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Win(Colour),
    Draw,
    NoResult,
}

impl Verdict {
    /// The stable word of the JSON output.
    pub fn word(self) -> &'static str {
        match self {
            Self::Win(Colour::First) => "first",
            Self::Win(Colour::Second) => "second",
            Self::Draw => "draw",
            Self::NoResult => "none",
        }
    }
}

/// The names, in snake case, are stable words of the JSON output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Ending {
    Checkmate,
    Stalemate,
    FiveInARow,
    ThreeInARow,
    FullBoard,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    pub verdict: Verdict,
    pub ending: Ending,
}
