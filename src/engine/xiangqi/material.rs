//! What material can be won by force: a search of every move that only counts pieces.

use std::ops::Range;

use super::{
    attacks::{Squares, each},
    board::{Board, Move, worth},
};
use crate::{engine::score::Value, rules::xiangqi::Position};

pub const PAWN: Value = 100;
/// More than all the pieces.
const MATE: Value = 20_000;
const MOST_NODES: u32 = 400_000;
/// Captures and the answers to their checks are followed for so many plies past the horizon.
const EXCHANGE_PLIES: i32 = 12;

/// The mover's lead as the pieces stand. A pawn is 100, a horse 450 and a chariot 1,000.
pub fn lead(position: &Position) -> Value {
    Board::new(position).material()
}

/// The mover's lead once the captures are over. `None` if there are too many to follow.
pub fn settled_lead(position: &Position) -> Option<Value> {
    search(&Board::new(position), 0, -MATE..MATE, &mut { MOST_NODES })
}

/// Whether it is shown that, whatever the side to move does in so many plies and the captures
/// after them, the other side leads by `least` or mates.
pub fn concedes_lead(position: &Position, plies: u8, least: Value) -> bool {
    let value = search(&Board::new(position), plies.into(), -least..1 - least, &mut { MOST_NODES });
    value.is_some_and(|value| value <= -least)
}

/// Whether it is shown that the side to move comes to lead by `least`, in the same way.
#[cfg(any(test, feature = "internals"))]
pub fn wins_lead(position: &Position, plies: u8, least: Value) -> bool {
    let value = search(&Board::new(position), plies.into(), least - 1..least, &mut { MOST_NODES });
    value.is_some_and(|value| value >= least)
}

/// Alpha-beta, with a result that stays inside the window.
fn search(board: &Board, plies: i32, mut window: Range<Value>, nodes: &mut u32) -> Option<Value> {
    *nodes = nodes.checked_sub(1)?;
    if plies <= -EXCHANGE_PLIES {
        return Some(board.material().clamp(window.start, window.end));
    }
    let mut targets = Squares::MAX;
    if plies <= 0 && !board.is_checked() {
        window.start = window.start.max(board.material());
        targets = board.of_side(board.side() ^ 1);
    }
    if window.is_empty() {
        return Some(window.end);
    }
    let mut moves = Vec::new();
    board.visit_moves(targets, |from, targets| {
        moves.extend(each(targets).map(|to| Move::new(from, to)));
    });
    // The greatest victim first, by the least attacker.
    moves.sort_by_key(|&played| match board.role_at(played.to()) {
        Some(victim) => (-worth(victim), worth(board.mover(played))),
        None => (0, 0),
    });
    for played in moves {
        let value = -search(&board.after(played), plies - 1, -window.end..-window.start, nodes)?;
        window.start = window.start.max(value);
        if window.is_empty() {
            break;
        }
    }
    Some(window.start)
}
