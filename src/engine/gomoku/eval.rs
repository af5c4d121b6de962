//! What a position is worth: the sum of what its free points hold out, fitted to our own games.

use strum::EnumCount;

use super::{board::Board, shapes::Shape, threats::Threat};
use crate::engine::{
    score::{GREATEST_GUESS, Value},
    weights::{self, features},
};

features! {
    /// At a free point, the shape in one line.
    SHAPE: Shape::COUNT,
    /// At a free point, the shapes in two lines.
    PAIR: Shape::COUNT * Shape::COUNT,
    /// At a free point, all four together.
    POINT: Threat::COUNT,
    /// By threat, and whether a side has it at no point, at one, at two, or at more.
    STOCK: Threat::COUNT * 4,
}

/// For the side to move, and for the side that waits. In sixteenths, as a board has many points.
static WEIGHTS: [[i16; 2]; FEATURES] =
    weights::decode(include_bytes!("../../../resources/weights/gomoku.bin"));
pub const PARTS: Value = 16;

fn visit_point(mut shapes: [Shape; 4], threat: Threat, mut note: impl FnMut(usize)) {
    if threat != Threat::None {
        note(POINT + threat as usize);
    }
    if threat < Threat::None {
        return;
    }
    shapes.sort();
    // What every point of an empty board has would only count the points.
    for (index, &shape) in shapes.iter().enumerate().filter(|it| *it.1 > Shape::OpenOne) {
        note(SHAPE + shape as usize);
        shapes[..index]
            .iter()
            .for_each(|&it| note(PAIR + shape as usize * Shape::COUNT + it as usize));
    }
}

pub(super) fn worth(shapes: [Shape; 4], threat: Threat) -> [i16; 2] {
    let mut sums = [0_i16; 2];
    visit_point(shapes, threat, |it| {
        sums = [0, 1].map(|role| sums[role].saturating_add(WEIGHTS[it][role]))
    });
    sums
}

impl Board {
    /// For the side to move.
    pub fn evaluate(&self) -> Value {
        let total = |role: usize| {
            let side = self.side() ^ role;
            let stock: Value = self.stock(side).map(|it| Value::from(WEIGHTS[it][role])).sum();
            self.tally.worth[side][role] + stock
        };
        ((total(0) - total(1)) / PARTS).clamp(-GREATEST_GUESS, GREATEST_GUESS)
    }

    /// Whether the search would judge the position as it stands.
    #[cfg(feature = "internals")]
    pub fn is_quiet(&self) -> bool {
        self.verdict(0).is_none() && self.danger() != Some(Threat::Five)
    }

    fn stock(&self, side: usize) -> impl Iterator<Item = usize> {
        let counts = self.tally.counts[side].iter().enumerate().skip(Threat::TwoPlus as usize);
        counts.map(|(threat, &count)| STOCK + threat * 4 + usize::from(count.min(3)))
    }

    /// Calls `note` with each feature, after 0 if the side to move has it, and 1 if the other.
    #[cfg(any(test, feature = "internals"))]
    pub fn visit_features(&self, mut note: impl FnMut(usize, usize)) {
        for role in 0..2 {
            let side = self.side() ^ role;
            self.stock(side).for_each(|feature| note(role, feature));
            for cell in self.free_cells() {
                let (shapes, threat) =
                    (super::threats::shapes_in(self.cross(side, cell)), self.threat(side, cell));
                visit_point(shapes, threat, |feature| note(role, feature));
            }
        }
    }
}
