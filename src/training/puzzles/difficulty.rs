//! How hard a puzzle is. The weights are a guess, fitted to nobody's results.

use super::{bank::Found, searches::prover};
use crate::{
    engine::proof::Means,
    rules::{Action, Board, Game},
};

/// For each doubling of the moves to foresee, of the tempting first moves, and of the nodes.
const FORESIGHT: f64 = 3.0;
const TEMPTATION: f64 = 0.5;
const EFFORT: f64 = 0.2;
/// For each of the solver's moves that is no check, capture or four, and each that is taken.
const QUIET_MOVE: f64 = 0.9;
const SACRIFICE: f64 = 0.8;
/// For each piece or stone to look at.
const PIECE: f64 = 0.05;

const EASIEST: usize = 400;
const HARDEST: usize = 2_400;
const THREAT_NODES: u64 = 20_000;

/// It only puts one game's puzzles in order.
pub fn hardness(found: &Found) -> f64 {
    let mut game = found.game();
    let pieces = match game.board() {
        Board::Xiangqi(position) => position.pieces().count(),
        Board::Grid(grid) => grid.pieces().count(),
    };
    let tempting = forcing(&game, game.legal(), 2).len();
    let mut hardness = FORESIGHT * f64::from(found.foresight).log2()
        + TEMPTATION * (1.0 + tempting as f64).log2()
        + EFFORT * (1.0 + found.effort as f64).log2()
        + PIECE * pieces as f64;
    for pair in found.solution.chunks(2) {
        let is_five = pair.len() == 1 && game.grid().is_some();
        if !is_five && forcing(&game, vec![pair[0]], 1).is_empty() {
            hardness += QUIET_MOVE;
        }
        if pair.get(1).is_some_and(|reply| reply.destination() == pair[0].destination()) {
            hardness += SACRIFICE;
        }
        for &action in pair {
            game.play(action).expect("a solution is legal");
        }
    }
    hardness
}

/// The checks and captures among these moves, or the stones that threaten five within `moves`.
fn forcing(game: &Game, mut actions: Vec<Action>, moves: u8) -> Vec<Action> {
    if let Board::Xiangqi(position) = game.board() {
        actions.retain(|&action| {
            action.destination().is_some_and(|to| position.at(to).is_some())
                || position.after(action).is_ok_and(|next| next.checked_general().is_some())
        });
    } else if let Some(mut prover) = prover(game, THREAT_NODES) {
        actions.retain(|&action| {
            let threat = prover.after(action, |prover| {
                prover.after(Action::Pass, |prover| prover.wins_in(moves, Means::CHECKS))
            });
            matches!(threat, Ok(Some(_)))
        });
    }
    actions
}

/// The ratings are spread evenly over a game's puzzles, from the easiest on.
pub fn rating(rank: usize, count: usize) -> usize {
    EASIEST + (HARDEST - EASIEST) * rank / count.saturating_sub(1).max(1)
}
