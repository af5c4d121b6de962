//! Who plays when no person does: a level of the built-in engine, or an outside program.

use std::{collections::BTreeMap, path::PathBuf};

use serde::{Deserialize, Serialize};

use crate::{peer::Name, rules::Kind};

/// From 1, which a child can beat, to 10, which is full strength.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Level(u8);

impl Level {
    pub const TOP: Self = Self(10);

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::TOP.0).map(Self)
    }

    pub fn get(self) -> u8 {
        self.0
    }

    pub fn next(self) -> Option<Self> {
        Self::try_from(self.0 + 1).ok()
    }

    /// Whoever chooses a lower level is still learning, and should get to give the mate.
    pub fn may_resign(self) -> bool {
        self.0 >= 6
    }

    /// Whether its opponents are warned before they give a piece away.
    pub fn has_coach(self) -> bool {
        self.0 <= 3
    }
}

impl Default for Level {
    fn default() -> Self {
        Self(3)
    }
}

impl TryFrom<u8> for Level {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::all().find(|level| level.0 == number).ok_or("level out of range")
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> Self {
        level.0
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Computer {
    Level(Level),
    /// A saved game holds only the name: which file is run is for the settings to say.
    Outside(Name),
}

/// An engine that the player has added.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outside {
    pub name: Name,
    pub file: PathBuf,
    pub protocol: Protocol,
    /// The time for one move, unless the clock allows less.
    #[serde(default = "Outside::usual_move_ms")]
    pub move_ms: u32,
    /// Only those that the player has set.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
}

impl Outside {
    pub fn usual_move_ms() -> u32 {
        1_000
    }

    /// Adds it under a name of its own, unless its file is there already.
    pub fn join(mut self, engines: &mut Vec<Self>) -> &Self {
        if let Some(index) = engines.iter().position(|engine| engine.file == self.file) {
            return &engines[index];
        }
        let numbered = (2..=u8::MAX).map(|number| self.name.numbered(number));
        let mut names = std::iter::once(self.name.clone()).chain(numbered);
        if let Some(free) = names.find(|name| engines.iter().all(|engine| engine.name != *name)) {
            self.name = free;
        }
        let index = engines.len();
        engines.push(self);
        &engines[index]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[strum(to_string = "UCI")]
    Uci,
    #[strum(to_string = "UCCI")]
    Ucci,
    Gomocup,
}

impl Protocol {
    pub fn game(self) -> Kind {
        match self {
            Self::Uci | Self::Ucci => Kind::Xiangqi,
            Self::Gomocup => Kind::Gomoku,
        }
    }
}

/// Why an outside engine gave no move. The names, in snake case, are stable error codes.
#[derive(Debug, Clone, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", prefix = "engine_")]
pub enum EngineError {
    /// The settings no longer have an engine of this name.
    Removed,
    Missing,
    /// The system would not run the file, and said this.
    NotRunnable(String),
    /// It answers none of the protocols.
    Unrecognised,
    OtherGame,
    /// It turns down this size or rule set.
    Unsuited,
    NoMove,
    Crashed,
    Hung,
    IllegalMove(String),
}
