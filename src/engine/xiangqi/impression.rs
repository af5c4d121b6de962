//! How each move looks to a beginner, who likes to capture and to advance, and overlooks what comes
//! from afar or from behind.

use super::{
    attacks::{each, point},
    board::{Board, Move, worth},
};
use crate::{
    engine::{level::Impression, score::Value},
    rules::{
        Action,
        xiangqi::{FILES, Role, Xiangqi},
    },
};

/// A capture that gains this is plain to see: an officer for a guard at most.
const PLAIN_GAIN: Value = 250;
/// A move of so many points is a long one.
const LONG_MOVE: u8 = 4;
/// With no more pieces than this on the board, the general has work to do.
const ENDGAME_PIECES: u32 = 12;

// Appeals.
const CAPTURE: Value = 40;
const CHECK: Value = 20;
const DEVELOPMENT: Value = 30;
const ADVANCE: Value = 10;
const RETREAT: Value = -40;
const STRAY_GUARD: Value = -80;
const SHUFFLE: Value = -120;
const GENERAL_FLEES: Value = -40;
const GENERAL_STROLLS: Value = -200;

pub fn of_moves(game: &Xiangqi, moves: Vec<Action>) -> Vec<(Action, Impression)> {
    let board = Board::new(game.position());
    let own_last = game.since_capture().iter().nth_back(1);
    let way_back = own_last.map(|ply| Action::Slide { from: ply.to, to: ply.from });
    let impression = |action| {
        let played = Move::of(action);
        let is_shuffle = Some(action) == way_back && !board.is_checked();
        Impression {
            appeal: if is_shuffle { SHUFFLE } else { appeal(&board, played) },
            glance: glance(&board, played),
            is_gift: wins_a_piece(&board, played),
        }
    };
    moves.into_iter().map(|action| (action, impression(action))).collect()
}

fn appeal(board: &Board, played: Move) -> Value {
    if board.captures(played) {
        return CAPTURE;
    }
    let gained = ranks_gained(board, played);
    let is_to_centre = point(played.to()).col == FILES / 2;
    match board.mover(played) {
        Role::General if board.all().count_ones() <= ENDGAME_PIECES => 0,
        Role::General if is_to_centre && gained <= 0 => 0,
        Role::General if board.is_checked() => GENERAL_FLEES,
        Role::General => GENERAL_STROLLS,
        Role::Advisor | Role::Elephant if is_to_centre || board.is_checked() => 0,
        Role::Advisor | Role::Elephant => STRAY_GUARD,
        Role::Chariot | Role::Horse | Role::Cannon | Role::Pawn => {
            let home_rank = if board.side() == 0 { 0 } else { 9 };
            if board.after(played).is_checked() {
                CHECK
            } else if gained < 0 {
                RETREAT
            } else if gained == 0 {
                0
            } else if point(played.from()).row == home_rank {
                DEVELOPMENT
            } else {
                ADVANCE
            }
        }
    }
}

/// The static value counts the move's own capture and no reply. A glance misses the first if it is
/// hard to see, and notices a reply that is not.
fn glance(board: &Board, played: Move) -> Value {
    let missed = if is_hard_to_see(board, played) { victim(board, played) } else { 0 };
    let next = board.after(played);
    let mut noticed = 0;
    for reply in captures(&next) {
        if !is_hard_to_see(&next, reply) && next.gains(reply, PLAIN_GAIN) {
            noticed = noticed.max(victim(&next, reply));
        }
    }
    -missed - noticed
}

fn wins_a_piece(board: &Board, played: Move) -> bool {
    if victim(board, played) < PLAIN_GAIN {
        return false;
    }
    // The exchange evaluation counts on a defender even if it is pinned.
    board.gains(played, PLAIN_GAIN)
        || captures(&board.after(played)).iter().all(|reply| reply.to() != played.to())
}

fn is_hard_to_see(board: &Board, played: Move) -> bool {
    let [from, to] = [played.from(), played.to()].map(point);
    let length = from.col.abs_diff(to.col).max(from.row.abs_diff(to.row));
    length >= LONG_MOVE || ranks_gained(board, played) < 0
}

fn ranks_gained(board: &Board, played: Move) -> i32 {
    let [from, to] = [played.from(), played.to()].map(|square| i32::from(point(square).row));
    if board.side() == 0 { to - from } else { from - to }
}

fn victim(board: &Board, played: Move) -> Value {
    board.role_at(played.to()).map_or(0, worth)
}

fn captures(board: &Board) -> Vec<Move> {
    let mut captures = Vec::new();
    board.visit_moves(board.of_side(board.side() ^ 1), |from, targets| {
        captures.extend(each(targets).map(|to| Move::new(from, to)));
    });
    captures
}
