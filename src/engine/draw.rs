//! Answering an offer of a draw.

use super::{Engine, Limits, Stop, Task, score::is_proven};
use crate::rules::{
    Colour, Game, Seat,
    xiangqi::{Position, Role},
};

const NODES: u64 = 40_000;
/// This far behind, a draw is welcome.
const WORSE: i32 = -200;
/// With no more of a lead than this, a game that has been played out is not worth more moves.
const LEVEL: i32 = 60;
/// So long without a capture, a Xiangqi game is going nowhere.
const FRUITLESS_PLIES: u32 = 30;

impl Engine {
    /// Whether the player in `seat` should agree.
    pub fn accepts_draw(&mut self, game: &Game, seat: Seat, stop: &Stop) -> bool {
        let limits = Limits { nodes: Some(NODES), ..Limits::default() };
        let task = Task { stop: stop.clone(), ..limits.into() };
        let Some(score) = self.analyse(game, &task, &mut |_| ()).score() else { return true };
        let lead = if game.to_act() == seat { score } else { score.reversed() }.value();
        match game {
            // Until the colours are settled, a lead belongs to nobody.
            _ if game.step().is_some() => false,
            _ if is_proven(lead) => lead < 0,
            Game::Xiangqi(it) if cannot_break_through(it.position(), game.colour_of(seat)) => true,
            // Whoever gives a handicap is behind on purpose.
            Game::Xiangqi(it)
                if it.position().move_number() <= 10 && it.position().pieces().count() > 22 =>
            {
                false
            }
            _ => lead <= if is_played_out(game) { LEVEL } else { WORSE },
        }
    }
}

/// One piece does not beat all four guards, whatever the evaluation says. A chariot can if they
/// stand badly, so it has a try first.
fn cannot_break_through(position: &Position, colour: Colour) -> bool {
    let count = |colour, roles: &[Role]| {
        position.pieces().filter(|(_, it)| it.colour == colour && roles.contains(&it.role)).count()
    };
    (count(colour, &[Role::Chariot]) == 0 || position.plies_since_capture() >= FRUITLESS_PLIES)
        && count(colour, &[Role::Chariot, Role::Horse, Role::Cannon, Role::Pawn]) <= 1
        && count(colour.other(), &[Role::Advisor, Role::Elephant]) == 4
}

fn is_played_out(game: &Game) -> bool {
    match game {
        Game::Xiangqi(game) => {
            let position = game.position();
            position.move_number() > 40
                || position.plies_since_capture() >= FRUITLESS_PLIES
                || position.pieces().count() <= 16
        }
        Game::Gomoku(game) => {
            usize::from(game.stones()) >= (game.grid().points().count() / 2).min(70)
        }
        Game::TicTacToe(_) => game.legal().len() <= 5,
    }
}
