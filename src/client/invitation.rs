//! An invitation, as its sender and its guest each hold it.

use std::time::Duration;

use super::links::{Contact, Links};
use crate::{
    peer::{Address, Name},
    protocol::{Invite, Message, Proposed, link::Callee},
    rules::Seat,
    table::{Id, Terms},
};

pub const INVITATION_LIFE: Duration = Duration::from_secs(120);
/// After this long without a link, the player is told what to check.
const SLOW_ANSWER: Duration = Duration::from_secs(6);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outgoing {
    pub id: Id,
    pub terms: Terms,
    /// Our seat.
    pub seat: Seat,
    pub(super) address: Address,
    /// Whoever answered at the address.
    pub(super) guest: Option<Contact>,
    pub(super) expires: Duration,
    pub(super) age: Duration,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Calling,
    NoAnswerYet,
    /// It is on the friend's screen.
    Delivered,
}

impl Outgoing {
    /// The friend's name, or their address until they answer.
    pub fn to(&self) -> String {
        self.guest.as_ref().map_or_else(|| self.address.to_string(), |it| it.peer.name.to_string())
    }

    pub(super) fn progress(&self, links: &Links) -> Progress {
        match self.guest.as_ref().and_then(|guest| links.get(guest.link)) {
            Some(_) => Progress::Delivered,
            None if self.age < SLOW_ANSWER => Progress::Calling,
            None => Progress::NoAnswerYet,
        }
    }

    pub(super) fn first_call(&self) -> Option<(Callee, Vec<Address>)> {
        self.guest.is_none().then(|| (Callee::Guest(self.id), vec![self.address.clone()]))
    }

    pub(super) fn is_for(&self, contact: &Contact) -> bool {
        match &self.guest {
            Some(guest) => guest.peer.key == contact.peer.key,
            None => contact.call().1.contains(&self.address),
        }
    }

    pub(super) fn message(&self, now: Duration) -> Message {
        Message::Invite(Invite {
            id: self.id,
            terms: Proposed::Known(self.terms.clone()),
            seat: self.seat,
            expires_in_ms: self
                .expires
                .saturating_sub(now)
                .as_millis()
                .try_into()
                .unwrap_or(u64::MAX),
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Incoming {
    pub id: Id,
    pub terms: Terms,
    /// Our seat.
    pub seat: Seat,
    /// We said yes, and wait to hear whether the game starts.
    pub accepted: bool,
    pub(super) from: Contact,
    pub(super) expires: Duration,
    /// False while it is held back behind an invitation of ours that it crossed.
    pub(super) announced: bool,
}

impl Incoming {
    pub fn name(&self) -> &Name {
        &self.from.peer.name
    }

    pub(super) fn is_shown(&self, now: Duration) -> bool {
        self.announced && now < self.expires
    }

    pub(super) fn is(&self, id: Id, from: &Contact) -> bool {
        self.id == id && self.from.peer.key == from.peer.key
    }
}
