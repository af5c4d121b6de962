//! The player's results against each level. Nothing is kept here, as it all follows from the saved games.

use std::collections::BTreeMap;

use crate::{
    computer::{Computer, Level},
    rules::{Kind, Verdict},
    table::Saved,
};

/// From the player's side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Counts {
    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }
}

/// Of one kind of game. A handicap or a set-up position says nothing of the level, and is left out.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally(BTreeMap<Level, Counts>);

impl Tally {
    pub(super) fn of<'a>(kind: Kind, games: impl Iterator<Item = &'a Saved>) -> Self {
        let mut tally = Self::default();
        for game in games {
            let setup = &game.terms.setup;
            if let Some(&Computer::Level(level)) = game.opponent.computer()
                && let Some(end) = game.result
                && setup.kind() == kind
                && setup.is_even()
            {
                let counts = tally.0.entry(level).or_default();
                match end.verdict {
                    Verdict::Win(winner) if Some(winner) == game.own_colour => counts.wins += 1,
                    Verdict::Win(_) => counts.losses += 1,
                    Verdict::Draw => counts.draws += 1,
                    Verdict::NoResult => {}
                }
            }
        }
        tally
    }

    pub fn at(&self, level: Level) -> Counts {
        self.0.get(&level).copied().unwrap_or_default()
    }

    pub fn highest_beaten(&self) -> Option<Level> {
        Level::all().filter(|&level| self.at(level).wins > 0).last()
    }
}
