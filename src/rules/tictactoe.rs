//! Tic-tac-toe: X first, three in a row wins, and a full board is a draw.

use super::{Action, Colour, Ending, Grid, Move, Outcome, Refusal, Rules, grid};

const SIZE: u8 = 3;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TicTacToe(Grid);

impl Default for TicTacToe {
    fn default() -> Self {
        Self(Grid::new(SIZE))
    }
}

impl TicTacToe {
    pub fn grid(&self) -> &Grid {
        &self.0
    }
}

impl Rules for TicTacToe {
    fn to_move(&self) -> Colour {
        self.0.to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome(Ending::ThreeInARow)
    }

    fn legal(&self) -> Vec<Action> {
        self.0.points().filter(|&point| self.0.is_free(point)).map(Action::Place).collect()
    }

    fn play(&mut self, action: Action) -> Result<Move, Refusal> {
        let (Action::Place(point), colour) = (action, self.to_move()) else {
            return Err(Refusal::Unreadable);
        };
        self.0.place(point, |run| run.length == SIZE)?;
        Ok(Move::plain(action, colour))
    }

    fn read(&self, text: &str) -> Result<Action, Refusal> {
        grid::read_point(text).map(Action::Place)
    }
}
