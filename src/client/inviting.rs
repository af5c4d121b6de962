//! From an invitation to a game. Only the inviter starts or cancels it; the guest waits to hear which.

use std::time::Duration;

use super::{Client, Failure, Guest, INVITATION_LIFE, Incoming, Notice, Outgoing, links::Contact};
use crate::{
    peer::Address,
    protocol::{Declined, Invite, Message, Proposed, link::LinkId},
    rules::Seat,
    table::{
        Id, Side, Terms, Wish,
        saved::{self, Party},
    },
};

pub(super) const PENDING_LIMIT: usize = 8;
const DECLINES_KEPT: usize = 64;
/// An acceptance outlives its invitation unseen, in case the game started and we did not hear.
const ACCEPTANCE_KEPT: Duration = Duration::from_secs(30 * 24 * 3600);

/// The inviter's half.
impl Client {
    pub(super) fn invite(&mut self, guest: Guest, terms: Terms, side: Side, life: Duration) {
        let (address, known) = match &guest {
            Guest::At(address) => (Some(address.clone()), None),
            Guest::Known(contact) => (None, Some(contact.clone())),
            Guest::Code(code) => (None, Some(self.owner_of(code))),
        };
        let Some(address) = address.or_else(|| known.as_ref()?.addresses.first().cloned()) else {
            return;
        };
        let mut invitation = self.new_invitation(address, terms, Seat::A, life);
        (invitation.seat, invitation.is_by_code) =
            (self.seat_for(side), matches!(guest, Guest::Code(_)));
        invitation.guest = known.map(Contact::restore);
        self.outgoing.push(invitation);
    }

    /// It takes the place of an earlier one to the same address.
    pub(super) fn new_invitation(
        &mut self,
        address: Address,
        terms: Terms,
        seat: Seat,
        life: Duration,
    ) -> Outgoing {
        let repeated = self.outgoing.iter().find(|it| it.address == address).map(|it| it.id);
        repeated.into_iter().for_each(|id| self.cancel(id));
        Outgoing::new(self.new_id(), address, terms, seat, self.now.saturating_add(life))
    }

    pub(super) fn guest_found(&mut self, id: Id, mut guest: Contact) {
        let Some(invitation) = self.outgoing.iter_mut().find(|it| it.id == id) else { return };
        guest.remember(invitation.address.clone());
        invitation.guest.get_or_insert(guest);
    }

    pub(super) fn cancel(&mut self, id: Id) {
        self.withdraw(id);
    }

    pub(super) fn fail(&mut self, id: Id, failure: Failure) {
        if let Some(invitation) = self.withdraw(id) {
            self.effects.notify(match (invitation.rematch_of, failure) {
                (Some(game), Failure::Declined) => Notice::Declined(game, Wish::Rematch),
                // The table says so itself.
                (Some(_), Failure::PeerLeft) => return,
                _ => Notice::InvitationFailed { id, to: invitation.to(), failure },
            });
        }
    }

    fn withdraw(&mut self, id: Id) -> Option<Outgoing> {
        let invitation = self.outgoing.extract_if(.., |it| it.id == id).next()?;
        let link = invitation.guest.as_ref().and_then(|guest| guest.link);
        self.effects.send(link, Message::Cancel { id });
        Some(invitation)
    }

    pub(super) fn on_accept(&mut self, from: &Contact, id: Id) {
        let accepted = self.outgoing.extract_if(.., |it| it.id == id && it.is_for(from)).next();
        if let Some(Outgoing { terms, seat, guest, rematch_of, .. }) = accepted {
            self.start(
                id,
                terms,
                Some((guest.unwrap_or_else(|| from.clone()), seat.other())),
                rematch_of,
            );
        }
        let started = self.sitting_with(id, from).is_some();
        self.effects
            .send(from.link, if started { Message::Start { id } } else { Message::Cancel { id } });
    }

    pub(super) fn on_decline(&mut self, from: &Contact, id: Id, why: Declined) {
        if self.outgoing.iter().any(|it| it.id == id && it.is_for(from)) {
            let failure = match why {
                Declined::ByPlayer => Failure::Declined,
                Declined::FriendsOnly => Failure::FriendsOnly,
                Declined::UnknownTerms => Failure::UnknownTerms,
                Declined::TooManyInvitations => Failure::TooManyInvitations,
            };
            self.fail(id, failure);
        }
    }
}

/// The guest's half.
impl Client {
    pub(super) fn on_invite(&mut self, from: Contact, invite: Invite) {
        let Invite { id, terms, seat, expires_in_ms, rematch_of } = invite;
        // Each repeat renews it, so one whose sender has vanished does not linger.
        let expires = self.now + Duration::from_millis(expires_in_ms).min(INVITATION_LIFE);
        if let Some(known) = self.incoming.iter_mut().find(|it| it.is(id, &from)) {
            known.expires = if known.accepted { known.expires } else { expires };
            return;
        }
        if self.knows(id) {
            return;
        }
        let is_replaced = |it: &Incoming| it.from.peer.key == from.peer.key && !it.accepted;
        let others = self.incoming.iter().filter(|it| self.now < it.expires && !is_replaced(it));
        let why = match terms {
            _ if self.is_blocked(from.peer.key) => Declined::ByPlayer,
            _ if self.is_shut_out(from.peer.key) => Declined::FriendsOnly,
            Proposed::Unknown(_) => Declined::UnknownTerms,
            _ if self.declined.contains(&id) => Declined::ByPlayer,
            _ if others.count() >= PENDING_LIMIT => Declined::TooManyInvitations,
            Proposed::Known(terms) => {
                let replaced = self.incoming.extract_if(.., |it| is_replaced(it)).next();
                replaced.into_iter().for_each(|it| self.remember_declined(it.id));
                let (seat, accepted, announced) = (seat.other(), false, false);
                let key_changed = self.has_key_changed(&from.peer);
                self.incoming.push(Incoming {
                    id,
                    terms,
                    seat,
                    accepted,
                    key_changed,
                    rematch_of,
                    from,
                    expires,
                    announced,
                });
                return;
            }
        };
        self.effects.send(from.link, Message::Decline { id, why });
    }

    pub(super) fn knows(&self, id: Id) -> bool {
        self.shelf.get(id).is_some()
            || self.sittings.iter().any(|it| it.id == id)
            || self.incoming.iter().any(|it| it.id == id)
            || self.outgoing.iter().any(|it| it.id == id)
    }

    /// Of two invitations that cross, only the one with the lower id is shown.
    pub(super) fn show_invitations(&mut self) {
        let mut wished_for = Vec::new();
        let at_tables: Vec<Id> =
            self.incoming.iter().filter(|it| self.table_of(it).is_some()).map(|it| it.id).collect();
        for theirs in self.incoming.iter_mut().filter(|it| !it.accepted) {
            match self.outgoing.iter().find(|ours| ours.is_for(&theirs.from)) {
                Some(ours) if ours.id < theirs.id => theirs.announced = false,
                Some(ours) if ours.terms == theirs.terms && ours.seat == theirs.seat => {
                    wished_for.push(theirs.id);
                }
                _ if theirs.announced || at_tables.contains(&theirs.id) => theirs.announced = true,
                _ => {
                    theirs.announced = true;
                    self.effects.notify(Notice::Invited(theirs.id));
                }
            }
        }
        wished_for.into_iter().for_each(|id| self.accept(id));
    }

    pub(super) fn accept(&mut self, id: Id) {
        let Some(invitation) = self.incoming.iter_mut().find(|it| it.id == id) else {
            return self.fetch_stray(id);
        };
        (invitation.accepted, invitation.announced) = (true, true);
        let from = invitation.from.clone();
        let crossed: Vec<Id> =
            self.outgoing.iter().filter(|it| it.is_for(&from)).map(|it| it.id).collect();
        crossed.into_iter().for_each(|ours| self.cancel(ours));
        self.effects.send(from.link, Message::Accept { id });
    }

    pub(super) fn decline(&mut self, id: Id) {
        self.decline_classic(id);
        if self.strays.extract_if(.., |it| it.id == id).count() > 0 {
            self.remember_declined(id);
        }
        let declined = self.incoming.extract_if(.., |it| it.id == id && !it.accepted).next();
        if let Some(invitation) = declined {
            self.effects
                .send(invitation.from.link, Message::Decline { id, why: Declined::ByPlayer });
            self.remember_declined(id);
        }
    }

    pub(super) fn remember_declined(&mut self, id: Id) {
        self.declined.truncate(DECLINES_KEPT - 1);
        self.declined.push_front(id);
    }

    pub(super) fn on_start(&mut self, from: &Contact, id: Id) {
        let started = self.incoming.extract_if(.., |it| it.is(id, from) && it.accepted).next();
        if let Some(Incoming { terms, seat, from: host, rematch_of, .. }) = started {
            self.start(id, terms, Some((host, seat.other())), rematch_of);
        }
    }

    pub(super) fn on_cancel(&mut self, from: &Contact, id: Id) {
        self.drop_incoming(|it| it.is(id, from));
    }

    fn drop_incoming(&mut self, gone: impl Fn(&Incoming) -> bool) {
        for invitation in self
            .incoming
            .extract_if(.., |it| gone(it))
            .filter(|it| it.announced && it.rematch_of.is_none())
        {
            self.effects.notify(Notice::Withdrawn(invitation.from.peer.name));
        }
    }
}

/// What time and goodbyes do to both.
impl Client {
    pub(super) fn age_invitations(&mut self, step: Duration) {
        let now = self.now;
        self.outgoing.iter_mut().for_each(|it| it.age += step);
        while let Some(expired) = self.outgoing.iter().find(|it| it.expires <= now) {
            self.fail(expired.id, expired.lapse());
        }
        for lapsed in self.incoming.iter_mut().filter(|it| it.announced && it.expires <= now) {
            lapsed.announced = false;
            if lapsed.rematch_of.is_none() {
                self.effects.notify(Notice::Withdrawn(lapsed.name().clone()));
            }
        }
        let kept_for = |it: &Incoming| if it.accepted { ACCEPTANCE_KEPT } else { Duration::ZERO };
        self.incoming.retain(|it| now < it.expires + kept_for(it));
    }

    pub(super) fn saved_invitations(&self) -> Vec<saved::Invitation> {
        self.outgoing
            .iter()
            .filter(|it| it.classic.is_none())
            .map(Outgoing::saved)
            .chain(self.incoming.iter().filter_map(Incoming::saved))
            .collect()
    }

    /// Goes back to the invitations that are on the shelf.
    pub(super) fn restore_invitations(&mut self) {
        (self.outgoing, self.incoming) = (Vec::new(), Vec::new());
        for saved::Invitation { id, terms, seat, expires_ms, rematch_of, party } in
            self.shelf.invitations().to_vec()
        {
            let expires = Duration::from_millis(expires_ms);
            let is_current = self.now < expires;
            match party {
                // A save that was reported as failed can still have reached the disk.
                _ if self.shelf.get(id).is_some() => {}
                Party::Sent { address, guest } if is_current => {
                    let (was_reached, guest) = (guest.is_some(), guest.map(Contact::restore));
                    self.outgoing.push(Outgoing {
                        guest,
                        rematch_of,
                        was_reached,
                        ..Outgoing::new(id, address, terms, seat, expires)
                    });
                }
                Party::Sent { .. } => {}
                Party::Accepted { from } => self.incoming.push(Incoming {
                    id,
                    terms,
                    seat,
                    accepted: true,
                    key_changed: false,
                    rematch_of,
                    from: Contact::restore(from),
                    expires,
                    announced: is_current,
                }),
            }
        }
    }

    pub(super) fn repeat_invitations(&mut self) {
        for invitation in &mut self.outgoing {
            let link = invitation.guest.as_ref().and_then(|guest| guest.link);
            invitation.was_reached |= link.is_some();
            self.effects.send(link, invitation.message(self.now));
        }
        for invitation in self.incoming.iter().filter(|it| it.accepted) {
            self.effects.send(invitation.from.link, Message::Accept { id: invitation.id });
        }
    }

    pub(super) fn drop_invitations_on(&mut self, link: LinkId) {
        let is_on_link = |it: &&Outgoing| it.guest.as_ref().is_some_and(|it| it.link == Some(link));
        while let Some(invitation) = self.outgoing.iter().find(is_on_link) {
            self.fail(invitation.id, Failure::PeerLeft);
        }
        self.drop_incoming(|it| it.from.link == Some(link) && !it.accepted);
        // Without a `cancel` before the goodbye, the game may have started.
        for accepted in self.incoming.iter_mut().filter(|it| it.from.link == Some(link)) {
            accepted.expires = accepted.expires.min(self.now);
        }
    }
}
