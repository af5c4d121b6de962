//! One game in progress: its terms, an append-only log, and marks beside the log.
//!
//! The board and the result are computed from those, so two players who hold the same log and
//! marks agree on everything without a referee. docs/protocol.md gives the rules.

mod conclusion;
mod entry;
mod id;
mod terms;
mod view;

#[cfg(test)]
mod tests;

pub use conclusion::{Conclusion, Mark, Marks, Reason};
pub use entry::{Deed, Entry, Hash};
pub use id::Id;
pub use terms::{Side, Terms};
pub use view::{Opponent, Presence, Rift, View};

use crate::rules::{self, Game, Move, Seat, Verdict};

/// A log this long is a draw.
pub const LOG_LIMIT: usize = 10_000;

/// Why something cannot be done at a table. The names, in snake case, are stable error codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    #[strum(transparent)]
    Rules(rules::Refusal),
    NotYourTurn,
    OutOfStep,
}

impl Refusal {
    pub const GAME_OVER: Self = Self::Rules(rules::Refusal::GameOver);
}

impl From<rules::Refusal> for Refusal {
    fn from(refusal: rules::Refusal) -> Self {
        Self::Rules(refusal)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table {
    terms: Terms,
    /// Each entry with the hash of the log up to and including it.
    log: Vec<(Entry, Hash)>,
    marks: Marks,
    game: Game,
    moves: Vec<Move>,
}

impl Table {
    pub fn new(terms: Terms) -> Self {
        let game = Game::new(&terms.setup);
        Self { terms, log: Vec::new(), marks: Marks::default(), game, moves: Vec::new() }
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn marks(&self) -> Marks {
        self.marks
    }

    pub fn length(&self) -> usize {
        self.log.len()
    }

    pub fn entries_from(&self, start: usize) -> impl Iterator<Item = Entry> + '_ {
        self.log.iter().skip(start).map(|&(entry, _)| entry)
    }

    pub fn hash(&self) -> Hash {
        self.log.last().map_or(Hash::EMPTY, |&(_, hash)| hash)
    }

    /// The hash of the first `length` entries, if there are that many.
    pub fn hash_at(&self, length: usize) -> Option<Hash> {
        match length.checked_sub(1) {
            None => Some(Hash::EMPTY),
            Some(last) => self.log.get(last).map(|&(_, hash)| hash),
        }
    }

    /// Adds an entry, or says why not and changes nothing.
    ///
    /// A mark does not stop it: the author may not have heard of the mark yet.
    pub fn append(&mut self, author: Seat, entry: Entry) -> Result<(), Refusal> {
        if self.ending_in_log().is_some() {
            return Err(Refusal::GAME_OVER);
        }
        if author != self.game.to_act() {
            return Err(Refusal::NotYourTurn);
        }
        match entry.deed {
            Deed::Act(action) => self.moves.push(self.game.play(action)?),
        }
        self.log.push((entry, self.hash().then(entry)));
        Ok(())
    }

    /// Records a seat's mark. A seat has one at most, as its own ends the game for it.
    pub fn mark(&mut self, seat: Seat, mark: Mark) {
        self.marks[seat].get_or_insert(mark);
    }

    /// An ending in the log beats any mark.
    pub fn conclusion(&self) -> Option<Conclusion> {
        self.ending_in_log().or_else(|| Conclusion::of_marks(self.marks, &self.game))
    }

    fn ending_in_log(&self) -> Option<Conclusion> {
        let (verdict, reason) = match self.game.outcome() {
            Some(outcome) => (outcome.verdict, Reason::Board(outcome.ending)),
            None if self.log.len() >= LOG_LIMIT => (Verdict::Draw, Reason::TooLong),
            None => return None,
        };
        Some(Conclusion { verdict, reason })
    }
}
