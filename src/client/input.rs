//! Everything that can happen to the client.

use std::time::Duration;

use crate::{
    peer::{Address, Name},
    protocol::link::Report,
    rules::Action,
    table::{Id, Side, Terms},
};

#[derive(Debug, Clone)]
pub enum Input {
    Command(Command),
    Net(Report),
    /// Only time has passed.
    Tick,
}

/// What the player asks for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Command {
    /// Starts a game for two people at this screen.
    PlayHere(Terms),
    Invite {
        address: Address,
        terms: Terms,
        side: Side,
        life: Duration,
    },
    Cancel(Id),
    Accept(Id),
    Decline(Id),
    Table(Id, Request),
    Rename(Name),
    /// Says goodbye to every peer. The runtime stops after it.
    Quit,
}

/// What the player asks for at one table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Request {
    Play(Action),
    /// On one screen, the side to move resigns.
    Resign,
    /// Gets up from the table, and tells the peer.
    Leave,
}
