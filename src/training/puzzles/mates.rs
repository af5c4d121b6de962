//! Mates, from a game's positions as they stood or with the onlookers taken off.

use fastrand::Rng;

use super::{
    bank::{Bank, Found},
    searches::{WinTerms, proved_win, prover, quick_win, start_at, xiangqi},
};
use crate::{
    engine::proof::{Means, material},
    learn::Theme,
    rules::{
        Action, Colour, Point,
        xiangqi::{Piece, Position, Role},
    },
};

/// For a first look at a position: by checks alone, and with a quiet move up to so long a mate.
const CHECKS_NODES: u64 = 1_500;
const QUIET_NODES: u64 = 3_000;
const LONGEST_QUIET: u8 = 4;
/// From this length on, a proof over every move is within reach only with few attackers.
const LONG: u8 = 5;
/// A proof of two moves fewer takes about one part in so many of the whole proof's nodes.
const TRIAL_PARTS: u64 = 60;
/// So many of a game's positions are tried for a mate of each length.
const TRIES: usize = 2;
/// With more of a lead than this, a position is no puzzle as it stands.
const MOST_LEAD: i32 = 700;
/// Of the other short mates, one in so many is thinned too.
const THINNED_ONE_IN: u8 = 3;
/// The chance in a hundred that an idle advisor or elephant of the defender's stays.
const GUARD_PERCENT: u8 = 75;

/// The longest mate in these positions of one game that is wanted and proved, with its index.
pub fn find(
    positions: &[Position],
    bank: &Bank,
    nodes: u64,
    rng: &mut Rng,
) -> Option<(usize, Found)> {
    let longest = bank.longest_wanted(Theme::Mate)?;
    let mut lengths = vec![None; positions.len() + 2];
    for (index, position) in positions.iter().enumerate().rev() {
        let game = xiangqi(position);
        lengths[index] = quick_win(&game, longest, Means::CHECKS, CHECKS_NODES);
        // A quiet move is worth looking for only where a mate was soon to come.
        if lengths[index].is_none() && lengths[index + 2].is_some() {
            let most = longest.min(LONGEST_QUIET);
            lengths[index] = quick_win(&game, most, Means::with_quiet_moves(1), QUIET_NODES);
        }
    }
    for moves in (1..=longest).rev().filter(|&moves| bank.wants(Theme::Mate, moves)) {
        let is_candidate = |&index: &usize| {
            lengths[index] == Some(moves) && positions[index].checked_general().is_none()
        };
        for index in (0..positions.len()).filter(is_candidate).take(TRIES) {
            if let Some(found) = prove(&positions[index], moves, nodes, rng)
                && bank.wants(Theme::Mate, found.moves())
            {
                return Some((index, found));
            }
        }
    }
    None
}

fn prove(position: &Position, moves: u8, nodes: u64, rng: &mut Rng) -> Option<Found> {
    let position = if moves >= LONG {
        // The defender keeps its pieces, as its threats are what leaves no time for a quiet move.
        thinned(position, moves, |piece| piece.colour == Colour::First)?
    } else if material::lead(position) > MOST_LEAD || rng.u8(..THINNED_ONE_IN) == 0 {
        thinned(position, moves, |piece| {
            let is_guard = matches!(piece.role, Role::Advisor | Role::Elephant);
            !(is_guard && piece.colour == Colour::Second && rng.u8(..100) < GUARD_PERCENT)
        })?
    } else {
        position.clone()
    };
    let start = start_at(&position)?;
    let terms = |means, nodes| WinTerms {
        theme: Theme::Mate,
        means,
        rival_means: means,
        most_solutions: if moves > LONG { 2 } else { 1 },
        nodes,
    };
    // Most long mates fail, so the cheap ways to fail come first.
    if moves >= LONG {
        let by_checks =
            proved_win(start.clone(), moves, terms(Means::CHECKS, nodes / TRIAL_PARTS))?;
        let mut prover = prover(&xiangqi(&position), nodes / TRIAL_PARTS)?;
        if is_padded(&by_checks.solution) || prover.wins_in(moves - 2, Means::ALL) != Ok(None) {
            return None;
        }
    }
    proved_win(start, moves, terms(Means::ALL, nodes)).filter(|found| !is_padded(&found.solution))
}

/// Whether it was as good as mate a move before: the last defence is a block that is simply taken.
fn is_padded(line: &[Action]) -> bool {
    matches!(line, [.., check, block, Action::Slide { from, to }]
        if check.destination() == Some(*from) && block.destination() == Some(*to))
}

/// Without each piece that may go, and without which the same line is still the quickest mate.
fn thinned(
    position: &Position,
    moves: u8,
    mut may_go: impl FnMut(Piece) -> bool,
) -> Option<Position> {
    let line_by =
        |means| prover(&xiangqi(position), QUIET_NODES)?.winning_line(moves, means).ok()?;
    let mut choices = [Means::CHECKS, Means::with_quiet_moves(1)].into_iter();
    let (means, line) = choices.find_map(|means| Some((means, line_by(means)?)))?;
    let mut position = position.clone();
    let pieces: Vec<(Point, Piece)> = position.pieces().collect();
    for (point, piece) in pieces {
        if piece.role == Role::General || !may_go(piece) {
            continue;
        }
        let fewer =
            Position::unchecked(position.pieces().filter(|&(at, _)| at != point), Colour::First);
        if fewer.checked_general().is_none()
            && mates_along(&fewer, &line)
            && quick_win(&xiangqi(&fewer), moves, means, QUIET_NODES) == Some(moves)
        {
            position = fewer;
        }
    }
    Some(position)
}

fn mates_along(position: &Position, line: &[Action]) -> bool {
    let end = line.iter().try_fold(position.clone(), |position, &action| position.after(action));
    end.is_ok_and(|end| end.legal_moves().next().is_none())
}
