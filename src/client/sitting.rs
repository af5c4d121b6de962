//! A table with its players: what ours does there, and what they are told of it.

use super::{
    Notice, Request,
    effect::Effects,
    links::{Contact, Links},
};
use crate::{
    protocol::{Status, link::LinkId},
    rules::Seat,
    table::{Deed, Entry, Id, Mark, Opponent, Presence, Refusal, Rift, Table, View},
};

#[derive(Debug, Clone)]
pub(super) struct Sitting {
    pub id: Id,
    pub table: Table,
    /// `None` when both seats are here.
    pub remote: Option<Remote>,
    /// Whether our player is at the table.
    pub open: bool,
    /// The table as the player was last told of it.
    shown: Option<Table>,
}

/// The peer at a table.
#[derive(Debug, Clone)]
pub(super) struct Remote {
    pub contact: Contact,
    pub seat: Seat,
    /// Both hold the same finished game.
    pub settled: bool,
    pub left: bool,
    pub rift: Option<Rift>,
    /// Their latest status.
    pub heard: Option<Status>,
    /// Our latest status, or `None` when it is due again.
    pub said: Option<Status>,
    /// How many entries they hold or have been sent.
    pub supplied: usize,
    told: Told,
}

/// What the player was last told about the peer.
#[derive(Debug, Clone, Copy, Default)]
struct Told {
    silent: bool,
    left: bool,
    rift: Option<Rift>,
}

impl Remote {
    pub fn new(contact: Contact, seat: Seat) -> Self {
        Self {
            contact,
            seat,
            settled: false,
            left: false,
            rift: None,
            heard: None,
            said: None,
            supplied: 0,
            told: Told::default(),
        }
    }

    pub fn holds(&self, table: &Table) -> bool {
        let ours = (table.hash(), table.marks());
        self.settled || self.heard.as_ref().is_some_and(|it| (it.hash, it.marks) == ours)
    }
}

impl Sitting {
    pub fn new(id: Id, table: Table, remote: Option<Remote>) -> Self {
        Self { id, table, remote, open: true, shown: None }
    }

    pub fn link(&self) -> Option<LinkId> {
        self.remote.as_ref()?.contact.link
    }

    pub fn is_with(&self, id: Id, from: &Contact) -> bool {
        self.id == id && self.remote.as_ref().is_some_and(|it| it.contact.peer.key == from.peer.key)
    }

    /// The peer, if there is reason to stay in touch with them.
    pub fn needed_contact(&self) -> Option<&Contact> {
        let remote = self.remote.as_ref()?;
        (self.open && !(remote.settled && remote.left)).then_some(&remote.contact)
    }

    pub fn peer_left(&mut self) {
        if let Some(remote) = &mut self.remote {
            remote.left = true;
        }
    }

    pub fn view(&self, links: &Links) -> View<'_> {
        let table = self.shown.as_ref().unwrap_or(&self.table);
        let opponent = self.remote.as_ref().map(|remote| Opponent {
            name: &remote.contact.peer.name,
            seat: remote.seat,
            presence: match links.get(remote.contact.link) {
                _ if remote.left => Presence::Left,
                Some(link) => Presence::Here { round_trip: link.path.round_trip },
                None => Presence::Silent,
            },
            rift: remote.rift,
            up_to_date: remote.holds(table),
        });
        View { id: self.id, table, opponent }
    }

    pub fn obey(&mut self, request: Request) -> Result<(), Refusal> {
        match request {
            Request::Play(action) => {
                let seat = self.own_seat()?;
                if self.remote.as_ref().is_some_and(|remote| remote.rift.is_some()) {
                    return Err(Refusal::OutOfStep);
                }
                self.table.append(seat, Entry { deed: Deed::Act(action) })?;
            }
            Request::Resign => self.table.mark(self.own_seat()?, Mark::Resign),
            Request::Leave => self.open = false,
        }
        Ok(())
    }

    /// The seat that our player acts for, while the game goes on.
    fn own_seat(&self) -> Result<Seat, Refusal> {
        match (self.table.conclusion(), &self.remote) {
            (Some(_), _) => Err(Refusal::GAME_OVER),
            (None, Some(remote)) => Ok(remote.seat.other()),
            (None, None) => Ok(self.table.game().to_act()),
        }
    }

    /// Tells the peer and the player what has changed since they were last told.
    pub fn publish(&mut self, links: &Links, effects: &mut Effects) {
        self.tell_peer(effects);
        if self.shown.as_ref() != Some(&self.table) {
            let before = self.shown.replace(self.table.clone());
            self.announce(before.as_ref(), links, effects);
        }
        self.announce_peer(effects);
    }

    fn announce(&self, before: Option<&Table>, links: &Links, effects: &mut Effects) {
        let view @ View { id, table, .. } = self.view(links);
        if !self.open {
            return;
        }
        if before.is_none() {
            effects.notify(Notice::Started(id));
        }
        let known = before.map_or(0, |before| before.moves().len());
        for (index, &played) in table.moves().iter().enumerate().skip(known) {
            effects.notify(Notice::Moved { id, ply: index + 1, played });
        }
        match table.conclusion() {
            Some(end) if before.and_then(Table::conclusion) != Some(end) => {
                effects.notify(Notice::Ended(id, end));
            }
            None if view.is_our_turn() => effects.notify(Notice::Turn(id)),
            _ => {}
        }
    }

    fn announce_peer(&mut self, effects: &mut Effects) {
        let (id, Some(remote), true) = (self.id, &mut self.remote, self.open) else { return };
        let now =
            Told { silent: remote.contact.link.is_none(), left: remote.left, rift: remote.rift };
        let before = std::mem::replace(&mut remote.told, now);
        if now.left && !before.left {
            effects.notify(Notice::PeerLeft(id));
        } else if !now.left && now.silent != (before.silent || before.left) {
            effects.notify(Notice::Link { id, up: !now.silent });
        }
        if let Some(rift) = now.rift.filter(|_| now.rift != before.rift) {
            effects.notify(Notice::OutOfStep(id, rift));
        }
    }
}
