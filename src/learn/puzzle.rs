//! The built-in puzzles. docs/puzzles.md says how they are made, and how their files are laid out.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::judge::Goal;
use crate::{
    record::Record,
    rules::{
        Action, Game, Kind, Setup,
        gomoku::{Opening, RuleSet, Size, Variant},
        xiangqi::Start,
    },
    study::Motif,
};

const FILES: [&str; 2] = [
    include_str!("../../resources/puzzles/xiangqi.tsv"),
    include_str!("../../resources/puzzles/gomoku.tsv"),
];

static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let mut all: Vec<_> =
        FILES.into_iter().flat_map(str::lines).filter_map(Puzzle::parse).collect();
    all.sort_by_key(|puzzle| puzzle.difficulty);
    all.shrink_to_fit();
    all
});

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
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumString,
    strum::EnumIter,
)]
#[serde(rename_all = "snake_case")]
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
    /// A FEN, or the moves from an empty board.
    position: &'static str,
    solution: &'static str,
}

impl Puzzle {
    /// The easiest first. They are read when first asked for.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    pub fn find(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|puzzle| puzzle.id == id)
    }

    /// One line of a file. `None` for a comment. Its moves are read only when they are needed.
    pub fn parse(line: &'static str) -> Option<Self> {
        let mut fields = line.split('\t');
        let [id, rules, theme, motif, difficulty, position, solution] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        let kind = match rules {
            "xiangqi" => Kind::Xiangqi,
            "freestyle" | "renju" => Kind::Gomoku,
            _ => return None,
        };
        Some(Self {
            id,
            kind,
            is_renju: rules == "renju",
            theme: theme.parse().ok()?,
            motif: motif.parse().ok(),
            moves: solution.split(' ').count().div_ceil(2) as u8,
            difficulty: difficulty.parse().ok()?,
            position,
            solution,
        })
    }

    /// A Xiangqi puzzle's position, or an empty board with a Gomoku puzzle's rules.
    pub fn setup(&self) -> Setup {
        if self.kind == Kind::Xiangqi {
            return Setup::Xiangqi(Start::from_fen(self.position).expect("a test plays them all"));
        }
        let rules = if self.is_renju { RuleSet::Renju } else { RuleSet::Freestyle };
        Setup::Gomoku(Variant::nearest(Size::default(), rules, Opening::Free))
    }

    /// The legal moves from its setup to its position, Black's and White's in turn. None in Xiangqi.
    pub fn opening(&self) -> Vec<Action> {
        if self.kind == Kind::Xiangqi { Vec::new() } else { read_moves(self.position) }
    }

    /// Its position, with the solver to move.
    pub fn game(&self) -> Game {
        let mut game = Game::new(&self.setup());
        for action in self.opening() {
            game.play(action).expect("a test plays them all");
        }
        game
    }

    /// Both sides' moves. The first and the last are the solver's.
    pub fn solution(&self) -> Vec<Action> {
        read_moves(self.solution)
    }

    /// As [`Record::starting_at`] makes it, with the solution as the rest of its main line.
    pub fn record(&self) -> Record {
        let mut record = Record::starting_at(&self.game());
        let mut last = record.line_from(0).last().unwrap_or_default();
        for action in self.solution() {
            last = record.add(last, action).expect("a solution is short");
        }
        record
    }
}

fn read_moves(text: &str) -> Vec<Action> {
    text.split(' ').map(|word| word.parse().expect("a test plays them all")).collect()
}
