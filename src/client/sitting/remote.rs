//! The peer at a table, and what we know of their copy.

use std::time::Duration;

use super::{offers::Offers, talk::Talk};
use crate::{
    client::links::{Contact, Links},
    protocol::Status,
    rules::Seat,
    table::{Opponent, Presence, Rift, Table},
};

/// How long we must have waited for the peer before we may claim the game.
const CLAIM_WAIT: Duration = Duration::from_secs(5 * 60);

#[derive(Debug, Clone)]
pub struct Remote {
    pub contact: Contact,
    pub seat: Seat,
    pub rift: Option<Rift>,
    pub offers: Offers,
    pub talk: Talk,
    /// Both hold the same finished game.
    pub(super) settled: bool,
    pub(super) left: bool,
    /// How much longer having no link is no cause for alarm.
    pub(super) calling_for: Duration,
    key_changed: bool,
    /// Their furthest status, which may be ahead of our log.
    pub(super) heard: Option<Status>,
    /// Our latest status, or `None` when it is due again.
    pub(super) said: Option<Status>,
    /// How many entries they hold or have been sent.
    pub(super) supplied: usize,
    /// `None` unless we are waiting for them.
    pub(super) waited: Option<Duration>,
}

impl Remote {
    pub fn new(contact: Contact, seat: Seat, key_changed: bool) -> Self {
        Self {
            contact,
            seat,
            rift: None,
            offers: Offers::default(),
            talk: Talk::default(),
            settled: false,
            left: false,
            calling_for: Duration::ZERO,
            key_changed,
            heard: None,
            said: None,
            supplied: 0,
            waited: None,
        }
    }

    pub(super) fn holds(&self, table: &Table) -> bool {
        let ours = (table.hash(), table.marks());
        self.settled || self.heard.as_ref().is_some_and(|it| (it.hash, it.marks) == ours)
    }

    pub(super) fn presence(&self, links: &Links) -> Presence {
        match links.get(self.contact.link) {
            _ if self.left => Presence::Left,
            Some(link) => Presence::Here { round_trip: link.path.round_trip },
            None if !self.calling_for.is_zero() => Presence::Calling,
            None => Presence::Silent,
        }
    }

    pub(super) fn claim_in(&self) -> Option<Duration> {
        self.waited.map(|waited| CLAIM_WAIT.saturating_sub(waited))
    }

    pub(super) fn view<'a>(&'a self, table: &Table, links: &Links) -> Opponent<'a> {
        Opponent {
            name: &self.contact.peer.name,
            seat: self.seat,
            presence: self.presence(links),
            rift: self.rift,
            up_to_date: self.holds(table),
            key_changed: self.key_changed,
            prompt: self.offers.prompt(),
            asked: self.offers.asked(),
            claim_in: self.claim_in(),
            chat: &self.talk.lines,
            is_muted: self.talk.is_muted,
            may_speak: self.talk.ours.has_room(),
        }
    }
}
