//! How each level falls short of the best move, in the ways that people do.

#[cfg(test)]
mod tests;

use fastrand::Rng;

use super::{GameEngine, Limits, score::Value};
use crate::{computer::Level, rules::Action};

/// One level below the top.
#[derive(Debug, Clone, Copy)]
pub(super) struct LevelSpec {
    pub depth: u8,
    pub nodes: u64,
    /// The most that is added to a move's value at random, or taken from it.
    pub noise: Value,
    /// How many moves in a hundred it makes at a glance, without working out the reply.
    pub blind_percent: u8,
}

/// Levels 1 to 9.
pub(super) type Levels = [LevelSpec; 9];

/// At the top level only the first moves have noise, so that games differ.
const OPENING_NOISE: Value = 8;
/// From this level up, a gift is never overlooked.
const FIRST_ALERT_LEVEL: u8 = 3;
/// In hundredths of the noise: only a far better move is preferred to a gift.
const GIFT_APPEAL: Value = 400;

/// How a move strikes a person, before any thought.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Impression {
    /// How natural it looks, in hundredths of a level's noise. At -100 it is hardly ever chosen.
    pub appeal: Value,
    /// Added to its static value when it is made at a glance, for what a glance sees and misses.
    pub glance: Value,
    /// It takes what was plainly left, such as a hanging piece.
    pub is_gift: bool,
}

/// How one move is chosen.
#[derive(Debug, Clone)]
pub(super) struct Strength {
    pub limits: Limits,
    /// The most that is added to a move's value at random, or taken from it.
    noise: Value,
    /// What is added to these moves' values besides.
    leanings: Vec<(Action, Value)>,
}

impl Strength {
    pub const EXACT: Self = Self {
        limits: Limits { depth: None, nodes: None, time: None },
        noise: 0,
        leanings: Vec::new(),
    };

    pub fn of(level: Level, game: &dyn GameEngine, rng: &mut Rng) -> Self {
        let Some(spec) = game.levels().get(usize::from(level.get()) - 1) else {
            let noise = if game.varies_top_level() { OPENING_NOISE } else { 0 };
            return Self { noise, ..Self::EXACT };
        };
        let impressions = game.impressions();
        let sees_a_gift = level.get() >= FIRST_ALERT_LEVEL
            && impressions.iter().any(|(_, impression)| impression.is_gift);
        let is_blind = !sees_a_gift && rng.u8(0..100) < spec.blind_percent;
        let mut leanings = Vec::new();
        for (action, Impression { appeal, glance, is_gift }) in impressions {
            let appeal = if sees_a_gift && is_gift { GIFT_APPEAL } else { appeal };
            let glance = if is_blind { glance } else { 0 };
            leanings.push((action, spec.noise * appeal / 100 + glance));
        }
        let depth = if is_blind { 0 } else { spec.depth };
        Self {
            limits: Limits { depth: Some(depth), nodes: Some(spec.nodes), time: None },
            noise: if sees_a_gift { 0 } else { spec.noise },
            leanings,
        }
    }

    /// Of the part that is left to chance, small biases are common and large ones rare.
    pub fn bias(&self, action: Action, rng: &mut Rng) -> Value {
        let leaning = self.leanings.iter().find(|(known, _)| *known == action);
        let chance = rng.i32(0..=self.noise) - rng.i32(0..=self.noise);
        leaning.map_or(0, |&(_, leaning)| leaning) + chance
    }
}
