//! Forks, pins and discovered attacks: each is named only where the line goes on to win a piece by it.

use super::Motif;
use crate::{
    rules::{
        Point,
        xiangqi::{Position, Role},
    },
    study::material::{PIECE, Sequence, Step, exchange, is_major, value, with_turn},
};

pub(super) fn name(sequence: &Sequence) -> Option<Motif> {
    if sequence.gain_after(sequence.steps.len()) < PIECE {
        return None;
    }
    for (ply, step) in sequence.steps.iter().enumerate().step_by(2) {
        if takes_past_a_pinned_guard(step) {
            return Some(Motif::Pin);
        }
        // What comes after the piece is won explains nothing.
        if sequence.gain_after(ply + 1) >= PIECE {
            return is_discovered_check(step).then_some(Motif::DiscoveredAttack);
        }
        let capture = sequence.steps.get(ply + 2)?;
        let has_stayed = sequence.steps[ply + 1].to != capture.to;
        let wins = capture.taken.is_some_and(is_major) && sequence.gain_after(ply + 3) >= PIECE;
        if has_stayed && wins {
            if is_discovered_attack(step, capture) {
                return Some(Motif::DiscoveredAttack);
            } else if is_fork(step, capture) {
                return Some(Motif::Fork);
            } else if is_pin(step, capture) {
                return Some(Motif::Pin);
            }
        }
    }
    None
}

/// What the piece on `from` threatens: the general, and major pieces that it would pay to take.
fn targets(position: &Position, from: Point) -> Vec<Point> {
    let Some(attacker) = position.at(from) else { return Vec::new() };
    let position = with_turn(position, attacker.colour);
    let mut targets = Vec::new();
    for (to, piece) in position.pieces() {
        if piece.colour == attacker.colour || !position.attacks(from, to) {
            continue;
        }
        let pays = || exchange(&position, from, to).is_some_and(|gain| gain >= PIECE);
        if piece.role == Role::General || (is_major(piece.role) && pays()) {
            targets.push(to);
        }
    }
    targets
}

fn is_fork(step: &Step, capture: &Step) -> bool {
    let targets = targets(&step.after, step.to);
    capture.from == step.to
        && targets.len() >= 2
        && targets.contains(&capture.to)
        && !step.before.attacks(step.from, capture.to)
}

fn is_discovered_check(step: &Step) -> bool {
    step.after.checkers(step.after.to_move()).any(|checker| checker != step.to)
}

/// The move opens another piece's line, and the two make a threat each.
fn is_discovered_attack(step: &Step, capture: &Step) -> bool {
    let is_uncovered = |from: Point, to: Point| {
        from != step.to && step.after.attacks(from, to) && !step.before.attacks(from, to)
    };
    if capture.from == step.to {
        let mut own =
            step.after.pieces().filter(|(_, piece)| piece.colour == step.before.to_move());
        let has_second_threat = own.any(|(from, _)| {
            targets(&step.after, from)
                .into_iter()
                .any(|to| to != capture.to && is_uncovered(from, to))
        });
        has_second_threat && step.after.attacks(capture.from, capture.to)
    } else {
        let has_second_threat = targets(&step.after, step.to).iter().any(|&to| to != capture.to);
        has_second_threat && is_uncovered(capture.from, capture.to)
    }
}

/// The move pins the piece or attacks it in its pin, and it is taken where it stands.
fn is_pin(step: &Step, capture: &Step) -> bool {
    step.after.checked_general().is_none()
        && step.after.attacks(capture.from, capture.to)
        && is_pinned(&step.after, capture.to)
        && (capture.from == step.to || !is_pinned(&step.before, capture.to))
}

fn takes_past_a_pinned_guard(step: &Step) -> bool {
    let after = &step.after;
    let guards: Vec<_> = after
        .pieces()
        .filter(|&(at, piece)| piece.colour == after.to_move() && after.attacks(at, step.to))
        .collect();
    step.taken.is_some_and(is_major)
        && after.checked_general().is_none()
        && !guards.is_empty()
        && guards.iter().all(|&(at, piece)| {
            piece.role != Role::General && after.check_move(at, step.to).is_err()
        })
}

/// Whether the piece shields its general, or a piece worth more than itself, along a line.
fn is_pinned(position: &Position, point: Point) -> bool {
    let Some(pinned) = position.at(point) else { return false };
    let others = position.pieces().filter(|&(at, _)| at != point);
    let without = Position::unchecked(others, pinned.colour.other());
    if without.generals_face() {
        return true;
    }
    let is_dearer = |at| without.at(at).is_some_and(|piece| value(piece.role) > value(pinned.role));
    without.pieces().any(|(from, piece)| {
        piece.colour != pinned.colour
            && matches!(piece.role, Role::Chariot | Role::Cannon)
            && targets(&without, from)
                .into_iter()
                .any(|to| is_dearer(to) && !position.attacks(from, to))
    })
}
