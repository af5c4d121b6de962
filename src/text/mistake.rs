//! Saying what a move did, and naming ideas.

use super::Words;
use crate::{
    rules::{Kind, Notation},
    study::{Mistake, Motif},
};

impl Words {
    /// One short sentence to the player who made it. `None` if no line proves anything.
    pub fn mistake(self, _kind: Kind, _mistake: &Mistake, _notation: Notation) -> Option<String> {
        None
    }

    /// Such as "Fork" or 马后炮.
    pub fn motif(self, motif: Motif) -> String {
        format!("{motif:?}")
    }

    /// One sentence that teaches it, for a hint or under a solved puzzle.
    pub fn motif_meaning(self, motif: Motif) -> String {
        format!("{motif:?}")
    }
}
