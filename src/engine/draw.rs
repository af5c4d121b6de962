//! Answering an offer of a draw.

use super::{Engine, Limits, Stop, Task};
use crate::rules::{Game, Seat};

const NODES: u64 = 40_000;
/// This far behind, a draw is welcome at any time.
const WORSE: i32 = -200;
/// With no more of a lead than this, a game that has been played out is not worth more moves.
const LEVEL: i32 = 60;

impl Engine {
    /// Whether the player in `seat` should agree.
    pub fn accepts_draw(&mut self, game: &Game, seat: Seat, stop: &Stop) -> bool {
        let limits = Limits { nodes: Some(NODES), ..Limits::default() };
        let task = Task { stop: stop.clone(), ..limits.into() };
        let Some(score) = self.analyse(game, &task, &mut |_| ()).score() else { return true };
        let lead = if game.to_act() == seat { score } else { score.reversed() }.value();
        // Until the colours are settled, a lead belongs to nobody.
        game.step().is_none() && lead <= if is_played_out(game) { LEVEL } else { WORSE }
    }
}

fn is_played_out(game: &Game) -> bool {
    match game {
        Game::Xiangqi(game) => {
            let position = game.position();
            position.move_number() > 40
                || position.plies_since_capture() >= 30
                || position.pieces().count() <= 16
        }
        Game::Gomoku(game) => {
            usize::from(game.stones()) >= (game.grid().points().count() / 2).min(70)
        }
        Game::TicTacToe(_) => game.legal().len() <= 5,
    }
}
