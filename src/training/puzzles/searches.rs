//! The questions that the miners of every theme ask.

use super::bank::Found;
use crate::{
    engine::{
        Engine, Limits, Line, Stop, Task,
        proof::{Means, Prover},
    },
    learn::Theme,
    rules::{
        Action, Game, Setup,
        xiangqi::{Position, Start, Xiangqi},
    },
    training::openings::Opening,
};

pub fn prover(game: &Game, nodes: u64) -> Option<Prover> {
    Prover::new(game, nodes, &Stop::default())
}

/// The length of a win that is found with so many nodes.
pub fn quick_win(game: &Game, most: u8, means: Means, nodes: u64) -> Option<u8> {
    prover(game, nodes)?.wins_in(most, means).ok()?
}

pub fn xiangqi(position: &Position) -> Game {
    Game::Xiangqi(Xiangqi::new(position.clone()))
}

pub fn start_at(position: &Position) -> Option<Opening> {
    let start = Start::from_fen(&position.to_string()).ok()?;
    Some(Opening { setup: Setup::Xiangqi(start), moves: Vec::new() })
}

/// What a puzzle that ends in mate or five must be like.
#[derive(Clone, Copy)]
pub struct WinTerms {
    pub theme: Theme,
    /// Its own, and the wider ones by which no win may be shorter.
    pub means: Means,
    pub rival_means: Means,
    /// How many first moves may win as quickly.
    pub most_solutions: usize,
    /// For all of the proof, so that the judge can repeat any part of it.
    pub nodes: u64,
}

/// The shortest win, if it is of at most `most` moves and on these terms.
pub fn proved_win(start: Opening, most: u8, terms: WinTerms) -> Option<Found> {
    let game = start.game()?;
    let mut prover = prover(&game, terms.nodes)?;
    let moves = prover.wins_in(most, terms.means).ok()??;
    let effort = prover.nodes();
    if prover.wins_in(moves - 1, terms.rival_means).ok()?.is_some() {
        return None;
    }
    let mut solutions = 0;
    for action in game.legal() {
        let rest = prover.after(action, |prover| prover.loses_in(moves - 1, terms.rival_means));
        solutions += usize::from(rest.ok()?.is_some());
        if solutions > terms.most_solutions {
            return None;
        }
    }
    prover.allow(terms.nodes);
    let solution = prover.winning_line(moves, terms.means).ok()??;
    let is_whole = solution.len() == 2 * usize::from(moves) - 1;
    is_whole.then_some(Found { theme: terms.theme, start, solution, foresight: moves, effort })
}

/// The engine's best line, and how far ahead of the next that is.
pub struct Choice {
    pub best: Line,
    pub second: i32,
    /// The nodes after which it did not change its mind.
    pub effort: u64,
}

impl Choice {
    /// `None` unless there are two moves.
    pub fn of(engine: &mut Engine, game: &Game, nodes: u64) -> Option<Self> {
        let task = Task { lines: 2, ..Limits { nodes: Some(nodes), ..Limits::default() }.into() };
        let mut favourite = None;
        let mut effort = 0;
        let analysis = engine.analyse(game, &task, &mut |analysis| {
            if analysis.best() != favourite {
                favourite = analysis.best();
                effort = analysis.nodes;
            }
        });
        let [best, second] = <[Line; 2]>::try_from(analysis.lines).ok()?;
        Some(Self { best, second: second.score.value(), effort })
    }

    pub fn action(&self) -> Action {
        self.best.moves[0]
    }

    pub fn value(&self) -> i32 {
        self.best.score.value()
    }

    pub fn gap(&self) -> i32 {
        self.value() - self.second
    }
}
