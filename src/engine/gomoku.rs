//! The Gomoku engine. It knows, for each free point, what a stone there would make in each line.

mod board;
pub mod eval;
pub mod features;
mod forcing;
mod impression;
mod opening;
mod order;
mod search;
mod shapes;
mod threats;
mod yamaguchi;

#[cfg(test)]
mod tests;

pub use board::{Board, cell};
pub(super) use forcing::ThreatSequence;
pub(super) use search::Search;

use fastrand::Rng;

use super::{
    Analysis, Ending, GameEngine, Report, SearchContext, SearchMoves, Task,
    draw::DrawPolicy,
    level::{Impression, LevelSpec, Levels},
    root::{Candidate, deepen},
    wire::WireGame,
};
use crate::rules::{
    Action, Colour, Game, Point,
    gomoku::{Fouls, Gomoku},
};

const LEVELS: Levels = [
    LevelSpec { depth: 1, nodes: 100, noise: 1_300, blind_percent: 100 },
    LevelSpec { depth: 1, nodes: 200, noise: 560, blind_percent: 75 },
    LevelSpec { depth: 1, nodes: 400, noise: 320, blind_percent: 44 },
    LevelSpec { depth: 1, nodes: 600, noise: 185, blind_percent: 19 },
    LevelSpec { depth: 2, nodes: 700, noise: 135, blind_percent: 9 },
    LevelSpec { depth: 3, nodes: 1_000, noise: 115, blind_percent: 0 },
    LevelSpec { depth: 5, nodes: 2_000, noise: 60, blind_percent: 0 },
    LevelSpec { depth: 7, nodes: 3_500, noise: 36, blind_percent: 0 },
    LevelSpec { depth: 30, nodes: 15_000, noise: 8, blind_percent: 0 },
];
/// Up to so many stones, the top level varies its moves.
const VARIED_STONES: u32 = 4;
/// With so many stones, or half the board filled, a game has been played out.
const PLAYED_OUT_STONES: usize = 70;

pub(super) struct GomokuEngine<'a> {
    game: &'a Game,
    gomoku: &'a Gomoku,
}

impl<'a> GomokuEngine<'a> {
    /// `gomoku` is what `game` holds.
    pub fn new(game: &'a Game, gomoku: &'a Gomoku) -> Self {
        Self { game, gomoku }
    }
}

impl GameEngine for GomokuEngine<'_> {
    fn root_moves(&self) -> Vec<Action> {
        let mut moves = self.game.legal();
        if self.gomoku.variant().fouls() == Fouls::Lose {
            // The referee would let a foul be played.
            moves.retain(|action| {
                action.destination().is_none_or(|point| self.gomoku.would_foul(point).is_none())
            });
        }
        candidate_moves(self.gomoku, &moves)
    }

    fn opening_decision(
        &self,
        task: &Task,
        rng: &mut Rng,
        search: SearchMoves,
    ) -> Option<Analysis> {
        opening::decide(self.gomoku, task, rng, search)
    }

    fn search(
        &self,
        context: SearchContext,
        candidates: Vec<Candidate>,
        report: Report,
    ) -> Analysis {
        let mut search = Search::new(self.gomoku, context.table, context.budget, context.vectors);
        deepen(&mut search, candidates, context.lines, report)
    }

    fn endings(&self) -> Vec<Ending> {
        Vec::new()
    }

    fn levels(&self) -> &'static Levels {
        &LEVELS
    }

    fn impressions(&self) -> Vec<(Action, Impression)> {
        impression::of_moves(self.gomoku, self.root_moves())
    }

    fn is_outnumbered(&self) -> bool {
        false
    }

    fn varies_top_level(&self) -> bool {
        u32::from(self.gomoku.stones()) <= VARIED_STONES
    }

    fn draw_policy(&self, _colour: Colour) -> DrawPolicy {
        let half_the_board = self.gomoku.grid().points().count() / 2;
        if usize::from(self.gomoku.stones()) >= half_the_board.min(PLAYED_OUT_STONES) {
            DrawPolicy::AcceptUnlessAhead
        } else {
            DrawPolicy::AcceptIfBehind
        }
    }

    fn wire_game(&self) -> Option<WireGame<'_>> {
        Some(WireGame::Gomocup(self.gomoku))
    }

    fn bench_openings(&self) -> &'static [&'static str] {
        &["h8 h9 k10", "c4 e5 f3 h7 g4", "h8 i9 f6 g7 h10 h7 f7 i7"]
    }
}

/// Of these legal actions, those near the stones; or, if there are none, those nearest the centre.
fn candidate_moves(game: &Gomoku, legal: &[Action]) -> Vec<Action> {
    let board = Board::new(game);
    let centre = game.grid().size() / 2;
    let remoteness = |action: &Action| match point_of(*action) {
        Some(point) if board.is_near(cell(point)) => 0,
        Some(point) => 1 + point.col.abs_diff(centre).max(point.row.abs_diff(centre)),
        None => u8::MAX,
    };
    let least = legal.iter().map(remoteness).min();
    legal.iter().copied().filter(|action| Some(remoteness(action)) == least).collect()
}

/// The search treats an offered stone as a played one.
fn point_of(action: Action) -> Option<Point> {
    match action {
        Action::Offer(point) => Some(point),
        _ => action.destination(),
    }
}
