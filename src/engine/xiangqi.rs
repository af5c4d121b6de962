//! The Xiangqi engine. It has a board of its own, as the referee's is built to explain, not to run.

mod attacks;
mod board;
mod drawn_material;
pub mod endgame;
pub mod eval;
mod forcing;
mod history;
mod impression;
pub mod material;
mod order;
mod piece_counts;
pub mod policy;
mod repetition;
mod search;

#[cfg(test)]
mod tests;

pub use board::{Board, Move};
#[cfg(any(test, feature = "internals"))]
pub use board::{Recent, arrival_of, features, move_features};
pub(super) use forcing::MatingAttack;
pub(super) use history::History;
#[cfg(any(test, feature = "internals"))]
pub use piece_counts::PieceCounts;
pub(super) use search::Search;

use fastrand::Rng;

use self::{board::worth, endgame::Ending};
use super::{
    Analysis, GameEngine, Report, SearchContext, SearchMoves, Task,
    draw::DrawPolicy,
    level::{Impression, LevelSpec, Levels},
    root::{Candidate, deepen},
    score::Value,
    wire::WireGame,
};
use crate::rules::{
    Action, Colour, Verdict,
    xiangqi::{Piece, Position, RANKS, Role, Xiangqi},
};

const LEVELS: Levels = [
    LevelSpec { depth: 1, nodes: 100, noise: 1_800, blind_percent: 100 },
    LevelSpec { depth: 1, nodes: 200, noise: 740, blind_percent: 76 },
    LevelSpec { depth: 1, nodes: 400, noise: 620, blind_percent: 68 },
    LevelSpec { depth: 1, nodes: 600, noise: 300, blind_percent: 44 },
    LevelSpec { depth: 1, nodes: 800, noise: 185, blind_percent: 23 },
    LevelSpec { depth: 2, nodes: 1_200, noise: 135, blind_percent: 11 },
    LevelSpec { depth: 2, nodes: 1_600, noise: 115, blind_percent: 0 },
    LevelSpec { depth: 3, nodes: 2_200, noise: 85, blind_percent: 0 },
    LevelSpec { depth: 4, nodes: 3_000, noise: 64, blind_percent: 0 },
];
/// Up to this move, the top level varies its moves.
const VARIED_MOVES: u32 = 4;
/// So long without a capture, a game is going nowhere.
const FRUITLESS_PLIES: u32 = 30;
/// Up to this move, and with more pieces than this, a game is in its opening.
const OPENING_MOVES: u32 = 10;
const OPENING_PIECES: usize = 22;
/// After this move, or with no more pieces than this, a game has been played out.
const PLAYED_OUT_MOVES: u32 = 40;
const PLAYED_OUT_PIECES: usize = 16;
/// By these two, a spare chariot beats three guards and not four, as the endgame books have it.
const WINNING_SURPLUS: Value = 700;
const GUARD_IN_DEFENCE: Value = 100;

pub(super) struct XiangqiEngine<'a> {
    game: &'a Xiangqi,
}

impl<'a> XiangqiEngine<'a> {
    pub fn new(game: &'a Xiangqi) -> Self {
        Self { game }
    }
}

impl GameEngine for XiangqiEngine<'_> {
    fn root_moves(&self) -> Vec<Action> {
        candidate_moves(self.game)
    }

    fn opening_decision(&self, _: &Task, _: &mut Rng, _: SearchMoves) -> Option<Analysis> {
        None
    }

    fn search(
        &self,
        context: SearchContext,
        candidates: Vec<Candidate>,
        report: Report,
    ) -> Analysis {
        let SearchContext { table, thread, budget, vectors, lines } = context;
        let history = thread.xiangqi_history.get_or_insert_default();
        let mut search = Search::new(self.game, table, history, budget, vectors);
        deepen(&mut search, candidates, lines, report)
    }

    fn endings(&self) -> Vec<Ending> {
        Ending::all_of(Board::new(self.game.position()))
    }

    fn levels(&self) -> &'static Levels {
        &LEVELS
    }

    fn impressions(&self) -> Vec<(Action, Impression)> {
        impression::of_moves(self.game, self.root_moves())
    }

    fn is_outnumbered(&self) -> bool {
        let position = self.game.position();
        let us = position.to_move();
        let mut deficit = 0;
        for (point, Piece { colour, role }) in position.pieces() {
            let last_rank = if colour == Colour::First { RANKS - 1 } else { 0 };
            deficit += match role {
                Role::General => 0,
                Role::Pawn if point.row == last_rank => 0,
                Role::Advisor | Role::Elephant if colour == us => -GUARD_IN_DEFENCE,
                Role::Advisor | Role::Elephant => 0,
                _ if colour == us => -worth(role),
                _ => worth(role),
            };
        }
        deficit >= WINNING_SURPLUS && !is_opening(position)
    }

    fn varies_top_level(&self) -> bool {
        self.game.position().move_number() <= VARIED_MOVES
    }

    fn draw_policy(&self, colour: Colour) -> DrawPolicy {
        let position = self.game.position();
        let pieces = position.pieces().count();
        let is_fruitless = position.plies_since_capture() >= FRUITLESS_PLIES;
        // A book draw can be won if the defence stands badly, so the attack has a try first.
        if is_fruitless && drawn_material::is_held(Board::new(position).counts(), colour as usize) {
            DrawPolicy::Accept
        } else if is_opening(position) {
            // Whoever gives a handicap is behind on purpose.
            DrawPolicy::Decline
        } else if position.move_number() > PLAYED_OUT_MOVES
            || is_fruitless
            || pieces <= PLAYED_OUT_PIECES
        {
            DrawPolicy::AcceptUnlessAhead
        } else {
            DrawPolicy::AcceptIfBehind
        }
    }

    fn wire_game(&self) -> Option<WireGame<'_>> {
        Some(WireGame::Uci(self.game))
    }

    fn bench_openings(&self) -> &'static [&'static str] {
        &[
            "h2e2 h9g7 h0g2 i9h9",
            "c3c4 b7c7 h2e2 c9e7 b0a2 b9d8 a0b0 a9b9",
            "h2e2 h7e7 h0g2 h9g7 i0h0 i9i8 h0h6 i8d8 h6g6 b9a7 b2b6 d8d2",
        ]
    }
}

fn is_opening(position: &Position) -> bool {
    position.move_number() <= OPENING_MOVES && position.pieces().count() > OPENING_PIECES
}

/// The legal moves, but for those that lose at once by repetition, which no level plays by choice.
///
/// There are moves even after our referee has ended the game, as another program's may not have.
fn candidate_moves(game: &Xiangqi) -> Vec<Action> {
    let us = game.position().to_move();
    let board = Board::new(game.position());
    let earlier: Vec<u64> =
        game.since_capture().iter().map(|ply| Board::new(&ply.before).key()).collect();
    let loses = |&action: &Action| {
        earlier.contains(&board.after(Move::of(action)).key()) && {
            let mut next = game.clone();
            next.play_on(action).is_ok()
                && next.outcome().is_some_and(|outcome| outcome.verdict == Verdict::Win(us.other()))
        }
    };
    let legal = game.position().legal_moves().map(|(from, to)| Action::Slide { from, to });
    let (losing, others): (Vec<_>, Vec<_>) = legal.partition(loses);
    if others.is_empty() { losing } else { others }
}
