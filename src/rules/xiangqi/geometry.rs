//! The board: its size, its palaces and its river.

use crate::rules::{Colour, Point};

pub const FILES: u8 = 9;
pub const RANKS: u8 = 10;

pub(super) fn on_board(point: Point) -> bool {
    point.col < FILES && point.row < RANKS
}

/// The point as that side sees it from its own edge. Applying it twice gives the point back.
pub fn seen_by(colour: Colour, point: Point) -> Point {
    match colour {
        Colour::First => point,
        Colour::Second => Point::new(FILES - 1 - point.col, RANKS - 1 - point.row),
    }
}

pub fn in_palace(colour: Colour, point: Point) -> bool {
    let Point { col, row } = seen_by(colour, point);
    (3..=5).contains(&col) && row <= 2
}

pub fn across_river(colour: Colour, point: Point) -> bool {
    seen_by(colour, point).row >= RANKS / 2
}
