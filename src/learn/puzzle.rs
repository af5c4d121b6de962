//! The built-in puzzles.

use super::Goal;
use crate::{record::Record, rules::Kind, study::Motif};

/// The names, in snake case, are stable: the JSON output has them.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::IntoStaticStr,
    strum::EnumString,
    strum::EnumIter,
)]
#[strum(serialize_all = "snake_case")]
pub enum Theme {
    Mate,
    Material,
    Save,
    Endgame,
    Vcf,
    Vct,
    Defence,
    Forbidden,
}

impl Theme {
    pub fn goal(self) -> Goal {
        match self {
            Self::Mate | Self::Endgame | Self::Vcf | Self::Vct | Self::Forbidden => Goal::Win,
            Self::Material => Goal::Material,
            Self::Save | Self::Defence => Goal::Save,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Puzzle {
    /// Made from the position, so it stays the same in every version.
    pub id: &'static str,
    pub kind: Kind,
    /// Whether Renju's fouls apply.
    pub is_renju: bool,
    pub theme: Theme,
    pub motif: Option<Motif>,
    /// The solver's moves in the solution.
    pub moves: u8,
    /// The rating of a player who solves it half the time, from about 400 to 2,400.
    pub difficulty: u16,
}

impl Puzzle {
    /// The easiest first. They are read when first asked for.
    pub fn all() -> &'static [Self] {
        &[]
    }

    pub fn find(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|puzzle| puzzle.id == id)
    }

    /// As [`Record::starting_at`] makes it, with the solution as the rest of its main line.
    pub fn record(&self) -> Record {
        Record::starting_at(&crate::rules::Game::new(&self.kind.usual_setup()))
    }
}
