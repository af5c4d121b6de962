//! The Xiangqi engine. It has a board of its own, as the referee's is built to explain, not to run.

mod attacks;
mod board;
pub mod eval;
mod exchange;
pub mod features;
mod history;
mod moves;
mod order;
mod quiescence;
mod repetition;
mod search;

#[cfg(test)]
mod tests;

pub(super) use self::{history::History, search::Search};
pub use board::Board;

use crate::rules::{Action, Verdict, xiangqi::Xiangqi};

/// The legal moves, but for those that lose at once by repetition, which no level plays by choice.
///
/// There are moves even after our referee has ended the game, as another program's may not have.
pub(super) fn moves_to_weigh(game: &Xiangqi) -> Vec<Action> {
    let (us, board) = (game.position().to_move(), Board::new(game.position()));
    let earlier: Vec<u64> =
        game.since_capture().iter().map(|it| Board::new(&it.before).key).collect();
    let loses = |&action: &Action| {
        earlier.contains(&board.after(board::Move::of(action)).key) && {
            let mut next = game.clone();
            next.play_on(action).is_ok()
                && next.outcome().is_some_and(|it| it.verdict == Verdict::Win(us.other()))
        }
    };
    let legal = game.position().legal_moves().map(|(from, to)| Action::Slide { from, to });
    let (losing, others): (Vec<_>, Vec<_>) = legal.partition(loses);
    if others.is_empty() { losing } else { others }
}
