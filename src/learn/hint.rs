//! Hints, which tell ever more: the idea, the piece, and the move.

use crate::{
    rules::{Action, Arrangement, Board, Colour, Game, Grid, Point},
    study::Motif,
};

/// A stone this far along a line can still be part of one five with a point.
const REACH: i8 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum HintLevel {
    Idea,
    Piece,
    Move,
}

/// All that can be told of one move, and how much of that has been asked for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hint {
    pub level: HintLevel,
    pub idea: Option<Idea>,
    /// The piece that moves, or the row of stones that the move is about.
    pub pieces: Vec<Point>,
    pub action: Action,
}

impl Hint {
    /// For the first move of a line, at the first level that has something to tell.
    pub fn new(game: &Game, line: &[Action]) -> Option<Self> {
        let action = *line.first()?;
        let idea = Motif::of(game, line).map(Idea::Motif).or_else(|| Idea::of(game, line));
        let pieces = pieces_concerned(game, action);
        let mut hint = Self { level: HintLevel::Idea, idea, pieces, action };
        if idea.is_none() {
            hint.say_more();
        }
        Some(hint)
    }

    pub fn has_more(&self) -> bool {
        self.level != HintLevel::Move
    }

    pub fn say_more(&mut self) {
        let has_piece_to_show = self.level == HintLevel::Idea && !self.pieces.is_empty();
        self.level = if has_piece_to_show { HintLevel::Piece } else { HintLevel::Move };
    }
}

/// What the first move of a line is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Idea {
    Motif(Motif),
    /// It ends the game.
    Finish,
    /// It gives check with a piece that is then taken.
    Sacrifice,
    Check,
    Capture,
    /// It gets out of check.
    Escape,
    /// It stops what the opponent threatens.
    Defend,
    /// It makes a four, which must be blocked.
    Four,
    /// It is no check, capture or four.
    Quiet,
}

impl Idea {
    /// `None` if the line does not start with a legal move.
    fn of(game: &Game, line: &[Action]) -> Option<Self> {
        let first = *line.first()?;
        let to = first.destination()?;
        let mut after = game.clone();
        after.play_on(first).ok()?;
        let reply = line.get(1).and_then(|reply| reply.destination());
        if after.outcome().is_some() && game.outcome().is_none() {
            return Some(Self::Finish);
        }
        Some(match game.board() {
            Board::Xiangqi(_) if game.in_check() => Self::Escape,
            Board::Xiangqi(position) if position.at(to).is_some() && !after.in_check() => {
                Self::Capture
            }
            Board::Xiangqi(_) if after.in_check() && reply == Some(to) => Self::Sacrifice,
            Board::Xiangqi(_) if after.in_check() => Self::Check,
            Board::Grid(_) if reply.is_some_and(|reply| would_win(&after, reply)) => Self::Four,
            _ => Self::Quiet,
        })
    }
}

/// Whether the side that has just moved would win with one more stone, on this point.
fn would_win(game: &Game, point: Point) -> bool {
    let Some(grid) = game.grid() else { return false };
    let stones: Vec<_> = grid.pieces().collect();
    Arrangement::shown(&game.bare_setup(), &stones, grid.to_move().other()).is_some_and(
        |mut again| again.play(Action::Place(point)).is_ok() && again.outcome().is_some(),
    )
}

/// The piece that moves; or, where pieces are placed, the longest row that the new one joins or blocks.
fn pieces_concerned(game: &Game, action: Action) -> Vec<Point> {
    match (action, game.grid()) {
        (Action::Slide { from, .. }, _) => vec![from],
        (Action::Place(point), Some(grid)) => {
            let mut longest = Vec::new();
            for colour in [grid.to_move(), grid.to_move().other()] {
                for direction in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                    let row = row_through(grid, point, direction, colour);
                    if row.len() > longest.len() {
                        longest = row;
                    }
                }
            }
            longest
        }
        _ => Vec::new(),
    }
}

/// One colour's stones on both sides of a point, as far as the first of the other colour's.
fn row_through(grid: &Grid, point: Point, (cols, rows): (i8, i8), colour: Colour) -> Vec<Point> {
    let mut stones = Vec::new();
    for way in [1, -1] {
        for step in 1..=REACH {
            let Some(next) = point.offset(way * step * cols, way * step * rows) else { break };
            match grid.at(next) {
                Some(owner) if owner == colour => stones.push(next),
                Some(_) => break,
                None => {}
            }
        }
    }
    stones
}
