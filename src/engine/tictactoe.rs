//! Tic-tac-toe, which is small enough to search with the referee itself.

use super::{
    budget::{Budget, Limits},
    root::Tree,
    score::{Value, win_at},
};
use crate::rules::{Action, Game, Verdict};

pub(super) struct Search {
    game: Game,
    budget: Budget,
    continuation: Vec<Action>,
}

impl Search {
    pub fn new(game: &Game, mut budget: Budget) -> Self {
        let to_the_end = Limits { depth: Some(game.legal().len() as u8), ..Limits::default() };
        budget.limits = budget.limits.and(to_the_end);
        Self { game: game.clone(), budget, continuation: Vec::new() }
    }
}

/// The value of `action` to whoever plays it at `ply`, with the line that follows.
fn value_of(
    budget: &mut Budget,
    (game, action): (&Game, Action),
    (ply, depth): (usize, i32),
    (alpha, beta): (Value, Value),
) -> Option<(Value, Vec<Action>)> {
    let mut game = game.clone();
    game.play(action).ok()?;
    match game.outcome().map(|outcome| outcome.verdict) {
        Some(Verdict::Win(_)) => return Some((win_at(ply + 1), Vec::new())),
        None if depth > 0 => budget.spend()?,
        _ => return Some((0, Vec::new())),
    }
    let mut worst = (beta, Vec::new());
    for reply in game.legal() {
        let (value, line) =
            value_of(budget, (&game, reply), (ply + 1, depth - 1), (-worst.0, -alpha))?;
        if -value < worst.0 {
            worst = (-value, [vec![reply], line].concat());
        }
        if worst.0 <= alpha {
            break;
        }
    }
    Some(worst)
}

impl Tree for Search {
    fn try_move(&mut self, action: Action, depth: i32, alpha: Value, beta: Value) -> Option<Value> {
        let value;
        (value, self.continuation) =
            value_of(&mut self.budget, (&self.game, action), (0, depth), (alpha, beta))?;
        Some(value)
    }

    fn glance(&mut self, action: Action) -> Value {
        self.try_move(action, 0, 0, 1).unwrap_or(0)
    }

    fn continuation(&self) -> Vec<Action> {
        self.continuation.clone()
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }
}
