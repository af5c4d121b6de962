//! Xiangqi pieces that a move gives away, or fails to take.
//!
//! The board says what is lost, and the scores that nothing makes up for it: a sacrifice is no fault.

use super::evidence::{Evidence, Finding, Grade, Harm, actions};
use crate::{
    engine::Score,
    rules::{
        Action, Game, Move,
        xiangqi::{Position, Role},
    },
    study::{
        Variation,
        material::{PIECE, Sequence, best_capture, gain_of_capture, is_major, value},
    },
};

/// In points: a smaller fall means that the piece bought something, or could not be kept.
const LEAST_FALL: i32 = 100;
/// A longer line or a lesser piece is marked only for so large a fall.
const CLEAR_FALL: i32 = 200;
/// So far behind, scores say little of one piece more or less, and the board decides.
const HOPELESS: i32 = -600;
/// In plies: how soon a line must take the piece, and how much longer it is watched.
const LONGEST_COMBINATION: usize = 5;
const AFTERMATH: usize = 4;

fn position(game: &Game) -> Option<&Position> {
    match game {
        Game::Xiangqi(xiangqi) if !game.is_diagram() => Some(xiangqi.position()),
        _ => None,
    }
}

fn fall(evidence: &Evidence) -> i32 {
    let [before, after] = evidence.scores();
    match (before, after) {
        // A slower mate is still a mate, and one score of a lost game is as good as another.
        (_, Score::Wins(_)) | (Score::Loses(_), _) => 0,
        _ => before.value() - after.value(),
    }
}

fn victim(position: &Position, action: Action) -> Option<Role> {
    Some(position.at(action.destination()?)?.role)
}

/// The worth of what the move itself takes.
fn taken_by(position: &Position, action: Action) -> i32 {
    victim(position, action).map_or(0, value)
}

pub(super) fn loss(evidence: &Evidence) -> Option<Finding> {
    let before = position(evidence.before)?;
    let after = position(evidence.after)?;
    let paid = taken_by(before, evidence.played.action);
    let fall = fall(evidence);
    if fall >= LEAST_FALL {
        let found = taken_by_reply(evidence, before, after, paid)
            .or_else(|| taken_by_combination(evidence, before, after, paid));
        if found.is_some() {
            return found;
        }
    }
    let [_, left] = evidence.scores();
    if left.value() <= HOPELESS { left_hanging(evidence, before, after, paid) } else { None }
}

fn leaves(after: &Position, capture: Move, grade: Option<Grade>) -> Option<Finding> {
    let Action::Slide { from, to } = capture.action else { return None };
    let harm = Harm::LeavesPiece { piece: after.at(to)?.role, taker: after.at(from)?.role };
    Some(Finding { harm, grade, line: vec![capture] })
}

/// The engine's reply takes a piece, and the exchanges that follow do not win it back.
fn taken_by_reply(
    evidence: &Evidence,
    before: &Position,
    after: &Position,
    paid: i32,
) -> Option<Finding> {
    let &reply = evidence.reply.moves.first()?;
    let piece = victim(after, reply.action)?;
    let lost = gain_of_capture(after, reply.action)? - paid;
    let [best, _] = evidence.scores();
    if best.value() <= HOPELESS && is_lost_anyway(evidence, before, reply.action, lost) {
        return None;
    }
    if is_major(piece) && lost >= PIECE {
        leaves(after, reply, Some(Grade::Blunder))
    } else if matches!(piece, Role::Advisor | Role::Elephant) && lost >= value(piece) {
        leaves(after, reply, (fall(evidence) >= CLEAR_FALL).then_some(Grade::Inaccuracy))
    } else {
        None
    }
}

/// Whether the same capture gains as much after the better move.
fn is_lost_anyway(evidence: &Evidence, before: &Position, capture: Action, lost: i32) -> bool {
    let Some(better) = evidence.better.moves.first() else { return false };
    let Ok(otherwise) = before.after(better.action) else { return false };
    otherwise.after(capture).is_ok()
        && gain_of_capture(&otherwise, capture)
            .is_some_and(|gain| gain - taken_by(before, better.action) >= lost)
}

/// In a lost game the engine may prefer to mate, or to take the piece later. It hangs all the same,
/// and the better move must be seen to keep it.
fn left_hanging(
    evidence: &Evidence,
    before: &Position,
    after: &Position,
    paid: i32,
) -> Option<Finding> {
    let (capture, gain) = best_capture(after)?;
    let better = evidence.better.moves.first()?.action;
    let otherwise = best_capture(&before.after(better).ok()?).map_or(0, |(_, gain)| gain);
    let lost = gain - paid;
    let lost_otherwise = otherwise - taken_by(before, better);
    if !victim(after, capture).is_some_and(is_major) || lost < PIECE + lost_otherwise.max(0) {
        return None;
    }
    leaves(after, evidence.after.clone().play_on(capture).ok()?, Some(Grade::Blunder))
}

/// The engine's line wins a piece within a few moves, which the better line does not lose.
fn taken_by_combination(
    evidence: &Evidence,
    before: &Position,
    after: &Position,
    paid: i32,
) -> Option<Finding> {
    let (plies, piece) = piece_won(after, evidence.reply, paid)?;
    let is_kept = keeps_level(before, evidence.better, plies + 1);
    let grade = (fall(evidence) >= CLEAR_FALL).then_some(Grade::Mistake);
    let line = evidence.reply.moves[..plies].to_vec();
    is_kept.then_some(Finding { harm: Harm::LosesPiece(piece), grade, line })
}

/// After how many plies the line has won a piece for good, over what was `paid` for it; and which.
fn piece_won(start: &Position, line: &Variation, paid: i32) -> Option<(usize, Role)> {
    let sequence = Sequence::new(start, &actions(&line.moves));
    let length = sequence.steps.len();
    // One move alone does not show that the piece stays won.
    if length < 3 {
        return None;
    }
    let is_ahead = |plies| sequence.gain_after(plies) - paid >= PIECE;
    for plies in (1..=length.min(LONGEST_COMBINATION)).step_by(2) {
        let Some(piece) = sequence.steps[plies - 1].taken.filter(|&role| is_major(role)) else {
            continue;
        };
        if (plies..=length.min(plies + AFTERMATH)).step_by(2).all(is_ahead) {
            return Some((plies, piece));
        }
    }
    None
}

/// The better move takes a piece, or begins a line that wins one.
pub(super) fn missed_piece(evidence: &Evidence) -> Option<Finding> {
    let before = position(evidence.before)?;
    let fall = fall(evidence);
    if fall < LEAST_FALL {
        return None;
    }
    let &better = evidence.better.moves.first()?;
    let taken = taken_by(before, evidence.played.action);
    if let Some(piece) = victim(before, better.action).filter(|&role| is_major(role))
        && gain_of_capture(before, better.action)? - taken >= PIECE
    {
        let grade = (fall >= CLEAR_FALL).then_some(Grade::Mistake);
        return Some(Finding { harm: Harm::MissesPiece(piece), grade, line: vec![better] });
    }
    let (plies, piece) = piece_won(before, evidence.better, taken)?;
    let is_gone = keeps_level(position(evidence.after)?, evidence.reply, plies + 1);
    let line = evidence.better.moves[..plies].to_vec();
    is_gone.then_some(Finding { harm: Harm::MissesPiece(piece), grade: None, line })
}

/// Whether the line is seen to go so far without the side that begins it losing a piece.
fn keeps_level(start: &Position, line: &Variation, plies: usize) -> bool {
    let sequence = Sequence::new(start, &actions(&line.moves));
    sequence.steps.len() >= plies && sequence.gain_after(plies) > -PIECE
}

/// Whether the side that begins the line takes such a piece in it.
pub(super) fn takes(game: &Game, line: &[Move], role: Role) -> bool {
    position(game).is_some_and(|start| {
        Sequence::new(start, &actions(line)).attacks().any(|step| step.taken == Some(role))
    })
}
