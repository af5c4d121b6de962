//! What the client asks of the port, and what the port reports back.

use std::{net::SocketAddr, time::Duration};

use super::Message;
use crate::{
    peer::{Address, Key, Name, Peer},
    table::Id,
};

/// One connection, for as long as it lasts. A later one has a greater id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LinkId(pub u64);

/// Whom a call is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Callee {
    /// Whoever answers at the address of this invitation.
    Guest(Id),
    /// Only the holder of this key.
    Pinned(Key),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Order {
    /// Keeps trying until it reports `Up` or `CallFailed`, or is told to stop.
    Call {
        callee: Callee,
        addresses: Vec<Address>,
    },
    StopCalling(Callee),
    Send(LinkId, Message),
    /// Closes the link once what was sent has arrived, or after a second.
    Close(LinkId),
    /// Whether to take calls.
    Answer(bool),
    Rename(Name),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Report {
    Up { link: LinkId, peer: Peer, instance: Id, path: Path, callee: Option<Callee> },
    Heard(LinkId, Message),
    PathChanged(LinkId, Path),
    Down(LinkId),
    CallFailed(Callee, CallFailure),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Path {
    pub address: SocketAddr,
    pub round_trip: Duration,
}

/// The names, in snake case, are stable error codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum CallFailure {
    NameNotFound,
    /// The port cannot send there: it is bound to loopback, or to the other IP version.
    Unreachable,
    OwnAddress,
    IncompatibleVersion,
}
