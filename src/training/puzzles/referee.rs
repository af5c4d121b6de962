//! Checking Gomoku puzzles by the rules alone. The prover suggests the attacker's moves, but the
//! referee, which shares no code with it, lists every defence and says who has won.

use super::searches::prover;
use crate::{
    engine::proof::Means,
    learn::{Goal, Puzzle},
    rules::{Action, Colour, DIRECTIONS, Game, Point, Run, Verdict, gomoku::Gomoku},
};

const HINT_NODES: u64 = 200_000;
/// A wrong defence must lose within so many moves.
const LONGEST_PUNISHMENT: u8 = 12;

/// Prints each that fails, and gives whether all passed.
pub fn check_all(puzzles: &[Puzzle]) -> bool {
    let mut failed = 0;
    for puzzle in puzzles {
        if !holds(puzzle) {
            println!("{} does not hold against every move", puzzle.id);
            failed += 1;
        }
    }
    eprintln!("{failed} of {} failed", puzzles.len());
    failed == 0
}

/// A win must come in time against every defence. An only defence's rivals must all lose.
pub fn holds(puzzle: &Puzzle) -> bool {
    let game = puzzle.game();
    let first = puzzle.solution()[0];
    if puzzle.theme.goal() == Goal::Win {
        return wins_by(&game, first, puzzle.moves);
    }
    let mut others = game.legal();
    others.retain(|&action| action != first);
    after(&game, first).is_some_and(|saved| hint(&saved, LONGEST_PUNISHMENT).is_none())
        && all_lose(&game, others, LONGEST_PUNISHMENT)
}

fn after(game: &Game, action: Action) -> Option<Game> {
    let mut next = game.clone();
    next.play(action).ok()?;
    Some(next)
}

/// The first move of a win, and its length.
fn hint(game: &Game, moves: u8) -> Option<(Action, u8)> {
    [Means::CHECKS, Means::THREATS].into_iter().find_map(|means| {
        let line = prover(game, HINT_NODES)?.winning_line(moves, means).ok()??;
        Some((line[0], line.len().div_ceil(2) as u8))
    })
}

/// Whether the side to move wins within `moves`, of which this is the first.
fn wins_by(game: &Game, action: Action, moves: u8) -> bool {
    let attacker = game.to_move();
    let Some(next) = after(game, action) else { return false };
    if let Some(outcome) = next.outcome() {
        return outcome.verdict == Verdict::Win(attacker);
    }
    let Game::Gomoku(gomoku) = &next else { return false };
    if moves == 1 || !five_points(gomoku, attacker.other()).is_empty() {
        return false;
    }
    let defences = match five_points(gomoku, attacker)[..] {
        [] => next.legal(),
        // Any other move, and so also none that is allowed, leaves the five to be made.
        [five] => {
            gomoku.check(Action::Place(five)).map_or(Vec::new(), |()| vec![Action::Place(five)])
        }
        _ => Vec::new(),
    };
    all_lose(&next, defences, moves - 1)
}

fn all_lose(game: &Game, defences: Vec<Action>, moves: u8) -> bool {
    // Most defences are far off, and lose to the same move as the last did.
    let mut last: Option<(Action, u8)> = None;
    for defence in defences {
        let Some(next) = after(game, defence) else { return false };
        if last.is_some_and(|(action, length)| length <= 2 && wins_by(&next, action, length)) {
            continue;
        }
        last = hint(&next, moves);
        if !last.is_some_and(|(action, length)| length <= moves && wins_by(&next, action, length)) {
            return false;
        }
    }
    true
}

/// Where a stone of this colour would win. A five is never a foul.
fn five_points(gomoku: &Gomoku, colour: Colour) -> Vec<Point> {
    let grid = gomoku.grid();
    let run = |from: Point, cols: i8, rows: i8| {
        let onward = std::iter::successors(from.offset(cols, rows), |at| at.offset(cols, rows));
        onward.take_while(|&at| grid.at(at) == Some(colour)).count() as u8
    };
    let wins = |point: Point| {
        DIRECTIONS.into_iter().any(|(cols, rows)| {
            let length = run(point, cols, rows) + 1 + run(point, -cols, -rows);
            gomoku.variant().rules().wins(Run { colour, length, is_closed: false })
        })
    };
    grid.points().filter(|&point| grid.is_free(point) && wins(point)).collect()
}
