//! How each point looks to a beginner, who builds on their own stones and overlooks the other
//! side's diagonals.

use super::{
    board::{Board, cell},
    shapes::Shape,
    threats::{Threat, shapes_in},
};
use crate::{
    engine::{level::Impression, score::Value},
    rules::{Action, gomoku::Gomoku},
};

// Appeals.
const OWN_LINE: Value = 20;
const AIMLESS: Value = -100;

pub fn of_moves(game: &Gomoku, moves: Vec<Action>) -> Vec<(Action, Impression)> {
    let board = Board::new(game);
    let (us, them) = (board.side(), board.side() ^ 1);
    let must_block = board.points_with(them, Threat::Five) > 0;
    let mut impressions = Vec::new();
    for action in moves {
        let Action::Place(point) = action else { continue };
        let [ours, theirs] = [us, them].map(|side| board.prospect(side, cell(point)));
        let appeal = if ours.threat >= Threat::Three {
            OWN_LINE
        } else if ours.threat < Threat::Two && theirs.threat < Threat::Three {
            AIMLESS
        } else {
            0
        };
        let [across, down, ..] = shapes_in(board.cross(them, cell(point)));
        let is_diagonal = across.max(down) < Shape::OpenThree && theirs.threat >= Threat::Three;
        impressions.push((
            action,
            Impression {
                appeal,
                // Half of what the static value gives for blocking.
                glance: if is_diagonal { -Value::from(theirs.urgency) } else { 0 },
                is_gift: ours.threat == Threat::Straight && !must_block,
            },
        ));
    }
    impressions
}
