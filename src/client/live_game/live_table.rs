//! A table as it is being played on, with the time that the seat to act has taken so far.

use std::{cell::OnceCell, collections::BTreeSet, time::Duration};

use crate::{
    record,
    rules::{Game, Seat},
    table::{Entry, EntryKind, Mark, Offer, Refusal, Saved, Table},
};

#[derive(Debug, Clone)]
pub struct LiveTable {
    table: Table,
    /// For a peer's seat it is our estimate.
    thinking: Duration,
    /// Our own copy, kept when we adopted the peer's. It is never played on.
    is_replaced: bool,
    /// The positions that the game has been through, worked out when they are first asked about.
    positions: OnceCell<BTreeSet<record::Key>>,
}

impl LiveTable {
    pub fn new(table: Table) -> Self {
        Self { table, thinking: Duration::ZERO, is_replaced: false, positions: OnceCell::new() }
    }

    pub fn restore(saved: &Saved) -> Option<Self> {
        let thinking = Duration::from_millis(saved.thinking_ms);
        Some(Self { thinking, is_replaced: saved.is_replaced, ..Self::new(saved.table()?) })
    }

    pub fn into_record(self) -> Self {
        Self { is_replaced: true, ..Self::new(self.table) }
    }

    pub fn get(&self) -> &Table {
        &self.table
    }

    pub fn to_act(&self) -> Seat {
        self.table.game().to_act()
    }

    pub fn is_replaced(&self) -> bool {
        self.is_replaced
    }

    pub fn is_over(&self) -> bool {
        self.is_replaced || self.table.conclusion().is_some()
    }

    pub fn check_unfinished(&self) -> Result<(), Refusal> {
        if self.is_over() { Err(Refusal::GAME_OVER) } else { Ok(()) }
    }

    pub fn thinking(&self) -> Duration {
        self.thinking
    }

    /// How long was, or has so far been, thought about the entry that follows so many.
    pub fn thinking_at(&self, length: usize) -> Duration {
        self.table.entries_from(length).next().map_or(self.thinking, Entry::thinking)
    }

    pub fn set_thinking(&mut self, thinking: Duration) {
        self.thinking = thinking;
    }

    pub fn has_been_through(&self, position: record::Key) -> bool {
        self.positions.get_or_init(|| positions_of(&self.table)).contains(&position)
    }

    /// Writes an entry for the seat to act. The caller must be entitled to speak for that seat.
    pub fn append(&mut self, kind: EntryKind) -> Result<(), Refusal> {
        self.check_unfinished()?;
        self.table.append(self.to_act(), Entry::new(kind, self.thinking))?;
        self.start_turn();
        Ok(())
    }

    /// Takes a longer form of the same log, whose entries the caller has checked.
    pub fn extend_to(&mut self, longer: Table) {
        self.table = longer;
        self.start_turn();
    }

    fn start_turn(&mut self) {
        self.thinking = Duration::ZERO;
        self.positions.take();
    }

    pub fn offer(&mut self, seat: Seat, offer: Offer) -> Result<(), Refusal> {
        self.table.offer(seat, offer)
    }

    /// Where the opponent keeps no log, this copy speaks for both seats.
    pub fn agree_alone(&mut self, offer: Offer) -> Result<(), Refusal> {
        self.check_unfinished()?;
        self.table.offer(self.to_act().other(), offer)?;
        self.append(EntryKind::Agreed(offer))
    }

    pub fn mark(&mut self, seat: Seat, mark: Mark) {
        self.table.mark(seat, mark);
    }
}

/// Every game begins alike, so the start counts only until the first move.
/// The position now, and each since the first move.
pub fn positions_of(table: &Table) -> BTreeSet<record::Key> {
    let mut game = Game::new(&table.terms().setup);
    let mut positions = BTreeSet::from([record::Key::of(table.game())]);
    for played in table.moves() {
        game.play(played.action).expect("these moves were played once already");
        positions.insert(record::Key::of(&game));
    }
    positions
}
