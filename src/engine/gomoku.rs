//! The Gomoku engine. It knows, for each free point, what a stone there would make in each line.

mod board;
pub mod eval;
pub mod features;
mod forcing;
mod moves;
pub(super) mod opening;
mod order;
mod search;
mod shapes;
mod threats;
mod threes;

#[cfg(test)]
mod tests;

pub use board::{Board, cell};
pub(super) use search::Search;

use crate::rules::{Action, Point, gomoku::Gomoku};

/// Of these legal actions, those near the stones; or, if there are none, those nearest the centre.
pub(super) fn moves_to_weigh(game: &Gomoku, legal: &[Action]) -> Vec<Action> {
    let (board, centre) = (Board::new(game), game.grid().size() / 2);
    let remoteness = |action: &Action| match point_of(*action) {
        Some(point) if board.is_near(cell(point)) => 0,
        Some(point) => 1 + point.col.abs_diff(centre).max(point.row.abs_diff(centre)),
        None => u8::MAX,
    };
    let least = legal.iter().map(remoteness).min();
    legal.iter().copied().filter(|it| Some(remoteness(it)) == least).collect()
}

/// The search treats an offered stone as a played one.
fn point_of(action: Action) -> Option<Point> {
    match action {
        Action::Offer(point) => Some(point),
        _ => action.destination(),
    }
}
