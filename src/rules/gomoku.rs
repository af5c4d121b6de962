//! Freestyle Gomoku: five or more in a row wins, and a full board is a draw.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Action, Colour, Ending, Grid, Move, Outcome, Refusal, Rules, grid, narrow};

const LINE: u8 = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleSet {
    Freestyle,
}

/// The number of lines each way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Size(u8);

impl Size {
    pub const RANGE: RangeInclusive<u8> = 5..=22;

    pub fn get(self) -> u8 {
        self.0
    }
}

impl Default for Size {
    fn default() -> Self {
        Self(15)
    }
}

impl TryFrom<u8> for Size {
    type Error = &'static str;

    fn try_from(lines: u8) -> Result<Self, Self::Error> {
        Self::RANGE.contains(&lines).then_some(Self(lines)).ok_or("board size out of range")
    }
}

impl From<Size> for u8 {
    fn from(size: Size) -> Self {
        size.0
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Gomoku(Grid);

impl Gomoku {
    pub fn new(size: Size) -> Self {
        Self(Grid::new(size.0))
    }

    pub fn grid(&self) -> &Grid {
        &self.0
    }

    /// Sets up a stone on the named point. Whose turn it is stays as it was.
    pub fn set_up(&mut self, point: &str, colour: Colour) -> Result<(), Refusal> {
        self.0.put(grid::read_point(&narrow(point))?, colour, LINE)
    }
}

impl Rules for Gomoku {
    fn to_move(&self) -> Colour {
        self.0.to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome(Ending::FiveInARow)
    }

    fn legal(&self) -> Vec<Action> {
        self.0.legal()
    }

    fn play(&mut self, action: Action) -> Result<Move, Refusal> {
        self.0.play(action, LINE)
    }

    fn read(&self, text: &str) -> Result<Action, Refusal> {
        grid::read_point(text).map(Action::Place)
    }
}
