//! Tic-tac-toe: X first, three in a row wins, and a full board is a draw.

use super::{Action, Colour, Ending, Grid, Move, Outcome, Point, Refusal, Rules, grid};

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

    pub(super) fn arrange(
        &mut self,
        signs: &[(Point, Colour)],
        to_move: Colour,
    ) -> Result<(), Refusal> {
        self.0.arrange(signs, to_move, |run| run.length == SIZE)
    }

    pub(super) fn play_on(&mut self, action: Action) -> Result<Move, Refusal> {
        let colour = self.to_move();
        if action != Action::Pass {
            return self.play(action);
        }
        self.0.pass();
        Ok(Move::plain(action, colour))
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
