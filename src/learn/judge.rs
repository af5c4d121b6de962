//! Whether a move that is not in an exercise's solution is as good.

use crate::{
    engine::Stop,
    rules::{Action, Game},
};

/// What the solver has to achieve.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Mate, or five, in no more moves than the solution takes.
    Win,
    /// To win as much as the solution does.
    Material,
    /// To stop the opponent's win.
    Save,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ruling {
    /// With the rest of a solution, from the opponent's reply. Empty if nothing is left to find.
    Right(Vec<Action>),
    /// With the opponent's answer to it, as far as that shows why. It may be empty.
    Wrong(Vec<Action>),
}

/// `solution` has both sides' moves from `game`, and does not begin with `action`, which is legal.
/// `None` if it was stopped.
pub fn judge(
    _goal: Goal,
    _game: &Game,
    _solution: &[Action],
    _action: Action,
    _stop: &Stop,
) -> Option<Ruling> {
    Some(Ruling::Wrong(Vec::new()))
}
