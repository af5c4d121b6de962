//! Which game is played, and on what board.

use serde::{Deserialize, Serialize};

use super::{gomoku, xiangqi};

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    #[default]
    Xiangqi,
    Gomoku,
    TicTacToe,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Xiangqi, Self::Gomoku, Self::TicTacToe];
}

/// All that decides a game's first position and its rules.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Fields", into = "Fields")]
pub enum Setup {
    Xiangqi { start: Box<xiangqi::Position> },
    Gomoku { size: gomoku::Size },
    TicTacToe,
}

impl Setup {
    /// The usual game of a kind. `size` counts only where the board has a choice of sizes.
    pub fn new(kind: Kind, size: gomoku::Size) -> Self {
        match kind {
            Kind::Xiangqi => Self::Xiangqi { start: Box::default() },
            Kind::Gomoku => Self::Gomoku { size },
            Kind::TicTacToe => Self::TicTacToe,
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Xiangqi { .. } => Kind::Xiangqi,
            Self::Gomoku { .. } => Kind::Gomoku,
            Self::TicTacToe => Kind::TicTacToe,
        }
    }
}

/// The form that is sent and stored. An unknown field is an error, as it may change the rules.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    game: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<gomoku::RuleSet>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<gomoku::Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fen: Option<String>,
}

impl From<Setup> for Fields {
    fn from(setup: Setup) -> Self {
        let bare = Self { game: setup.kind(), rules: None, size: None, fen: None };
        match setup {
            Setup::Xiangqi { start } if *start != xiangqi::Position::default() => {
                Self { fen: Some(start.to_string()), ..bare }
            }
            Setup::Gomoku { size } => {
                Self { rules: Some(gomoku::RuleSet::Freestyle), size: Some(size), ..bare }
            }
            Setup::Xiangqi { .. } | Setup::TicTacToe => bare,
        }
    }
}

impl TryFrom<Fields> for Setup {
    type Error = &'static str;

    fn try_from(Fields { game, rules, size, fen }: Fields) -> Result<Self, Self::Error> {
        match (game, rules, size, fen) {
            (Kind::Xiangqi, None, None, Some(fen)) => Ok(Self::Xiangqi {
                start: Box::new(fen.parse().map_err(|_| "impossible position")?),
            }),
            (Kind::Gomoku, _, size, None) | (_, None, size @ None, None) => {
                Ok(Self::new(game, size.unwrap_or_default()))
            }
            _ => Err("terms of another game"),
        }
    }
}
