//! Gomoku's fouls, and the threes and fours that a move leaves unanswered.

use super::evidence::{Evidence, Finding, Grade, Harm};
use crate::{
    engine::Score,
    rules::{Action, Colour, DIRECTIONS, Game, Point, Refusal},
    study::{Variation, threats::Stones},
};

fn stones(game: &Game) -> Option<Stones> {
    match game {
        Game::Gomoku(gomoku) if gomoku.step().is_none() => Some(Stones::new(gomoku)),
        _ => None,
    }
}

pub(super) fn foul(evidence: &Evidence) -> Option<Finding> {
    let Err(Refusal::Forbidden(kind)) = evidence.before.clone().play(evidence.played.action) else {
        return None;
    };
    Some(Finding { harm: Harm::Foul(kind), grade: Some(Grade::Blunder), line: Vec::new() })
}

/// A threat that stood before the move and stands after it, though some move would have met it.
pub(super) fn ignored_threat(evidence: &Evidence) -> Option<Finding> {
    let [_, Score::Loses(1..=4)] = evidence.scores() else { return None };
    let before = stones(evidence.before)?;
    let after = stones(evidence.after)?;
    let mover = evidence.played.colour;
    let opponent = mover.other();
    let (harm, points) = if let Some(&five) = after.fives(opponent).first() {
        let could_block = before.wins(five, opponent) && !before.is_unstoppable(opponent);
        could_block.then_some((Harm::IgnoresFour, vec![five]))?
    } else {
        let four =
            open_fours(&after, opponent).find(|&at| makes_open_four(&before, at, opponent))?;
        let won = after.with(four, opponent);
        let points = [four].into_iter().chain(won.fives(opponent).into_iter().take(2)).collect();
        can_answer_threes(&before, four, mover).then_some((Harm::IgnoresThree, points))?
    };
    let actions: Vec<_> = points.into_iter().map(Action::Place).collect();
    let line = Variation::new(evidence.after, None, &actions).moves;
    Some(Finding { harm, grade: Some(Grade::Blunder), line })
}

/// Whether a stone on this free point makes an open four that wins.
fn makes_open_four(stones: &Stones, point: Point, colour: Colour) -> bool {
    let could_be = |line| stones.run(point, colour, line).len() == 4;
    if !DIRECTIONS.into_iter().any(could_be) || stones.is_foul(point, colour) {
        return false;
    }
    let made = stones.with(point, colour);
    DIRECTIONS.into_iter().any(|line| made.is_open_four(point, colour, line))
        && made.is_unstoppable(colour)
}

fn open_fours(stones: &Stones, colour: Colour) -> impl Iterator<Item = Point> {
    stones.free_points().filter(move |&point| makes_open_four(stones, point, colour))
}

/// Whether one stone stops every three, as it must stop the one that `four` completes.
fn can_answer_threes(stones: &Stones, four: Point, defender: Colour) -> bool {
    let attacker = defender.other();
    let mut blocks = stones.with(four, attacker).fives(attacker);
    blocks.push(four);
    blocks.into_iter().any(|block| {
        !stones.is_foul(block, defender)
            && open_fours(&stones.with(block, defender), attacker).next().is_none()
    })
}
