//! All that a face needs to show one game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Id, Table};
use crate::{
    peer::Name,
    rules::{Colour, Seat},
};

#[derive(Debug, Clone, Copy)]
pub struct View<'a> {
    pub id: Id,
    pub table: &'a Table,
    /// `None` when both seats are here.
    pub opponent: Option<Opponent<'a>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Opponent<'a> {
    pub name: &'a Name,
    pub seat: Seat,
    pub presence: Presence,
    pub rift: Option<Rift>,
    /// Whether they are known to hold all that we do.
    pub up_to_date: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Here { round_trip: Duration },
    Silent,
    Left,
}

/// Why the two copies of a game are out of step. The names, in snake case, go on the wire.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Rift {
    IllegalEntry,
    /// One copy holds an entry or a mark that its author's copy lacks.
    ForgottenEntry,
    UnknownGame,
    /// One side's release is too old to read the other's entry.
    UnknownEntry,
    #[serde(other)]
    DifferentLogs,
}

impl View<'_> {
    pub fn is_over(&self) -> bool {
        self.table.conclusion().is_some()
    }

    /// This player's colour, or `None` when both seats are here.
    pub fn own_colour(&self) -> Option<Colour> {
        self.opponent.map(|opponent| self.table.game().colour_of(opponent.seat.other()))
    }

    /// Whether someone at this screen can move now.
    pub fn is_our_turn(&self) -> bool {
        let to_act = self.table.game().to_act();
        !self.is_over() && self.opponent.is_none_or(|it| it.seat != to_act && it.rift.is_none())
    }
}
