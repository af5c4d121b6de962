//! A first lesson's game: one Xiangqi piece collects stars, and nothing else moves.

use std::collections::{HashSet, VecDeque};

use crate::{
    record::Key,
    rules::{
        Action, Board, Game, Point,
        xiangqi::{Position, Xiangqi},
    },
};

/// The same pieces, with the turn handed back to the side that has just moved.
pub fn with_turn_back(game: &Game) -> Game {
    let Board::Xiangqi(position) = game.board() else { return game.clone() };
    let position = Position::unchecked(position.pieces(), position.to_move().other());
    Game::Xiangqi(Xiangqi::new(position))
}

/// The fewest moves that land on every star, by breadth-first search. `None` if one is out of reach.
pub fn shortest(game: &Game, stars: &[Point]) -> Option<Vec<Action>> {
    let mut seen = HashSet::new();
    let mut waiting = VecDeque::from([(game.clone(), stars.to_vec(), Vec::new())]);
    while let Some((game, stars, moves)) = waiting.pop_front() {
        if stars.is_empty() {
            return Some(moves);
        }
        for action in game.legal() {
            let mut next = game.clone();
            next.play_on(action).ok()?;
            let mut left = stars.clone();
            left.retain(|&star| Some(star) != action.destination());
            if seen.insert((Key::of(&next), left.clone())) {
                waiting.push_back((with_turn_back(&next), left, [&moves[..], &[action]].concat()));
            }
        }
    }
    None
}
