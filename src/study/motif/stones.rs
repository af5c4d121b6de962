//! How a line of Gomoku is won: by the double threat that leads to a four that cannot be stopped.

use super::Motif;
use crate::{
    rules::{Action, Colour, DIRECTIONS, Point, gomoku::Gomoku},
    study::threats::Stones,
};

pub(super) fn name(game: &Gomoku, line: &[Action]) -> Option<Motif> {
    let attacker = game.grid().to_move();
    let mut stones = Stones::new(game);
    let mut colour = attacker;
    // Each of the attacker's stones, with the board just after it.
    let mut attacks = Vec::new();
    for &action in line {
        if let Action::Place(point) = action {
            if !stones.is_free(point) || stones.wins(point, colour) {
                return None;
            }
            stones = stones.with(point, colour);
            if colour == attacker {
                if stones.is_unstoppable(attacker) {
                    return name_finish(&stones, point, attacker, &attacks);
                }
                attacks.push((point, stones.clone()));
            }
        }
        colour = colour.other();
    }
    None
}

/// `point` has just made the four that wins.
fn name_finish(
    stones: &Stones,
    point: Point,
    colour: Colour,
    attacks: &[(Point, Stones)],
) -> Option<Motif> {
    if let [five] = stones.fives(colour)[..] {
        return stones.is_foul(five, colour.other()).then_some(Motif::ForbiddenPoint);
    }
    let Some(along) = DIRECTIONS.into_iter().find(|&line| stones.is_open_four(point, colour, line))
    else {
        let fours: usize =
            DIRECTIONS.into_iter().map(|line| stones.fives_along(point, colour, line)).sum();
        return (fours >= 2).then_some(Motif::DoubleFour);
    };
    // The open four grew from a three, which went unanswered because of what came with it.
    let four = stones.run(point, colour, along);
    let (third, then) = attacks.iter().rfind(|(stone, _)| four.contains(stone))?;
    let mut others = DIRECTIONS.into_iter().filter(|&line| line != along);
    if !then.is_three(*third, colour, along) {
        None
    } else if others.clone().any(|line| then.fives_along(*third, colour, line) > 0) {
        Some(Motif::FourThree)
    } else if others.any(|line| then.is_three(*third, colour, line)) {
        Some(Motif::DoubleThree)
    } else {
        None
    }
}
