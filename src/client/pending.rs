//! What time, restarts and goodbyes do to invitations, ours and theirs.

use std::time::Duration;

use super::{Client, Failure, Incoming, Notice, Outgoing, links::Contact};
use crate::{
    protocol::{Message, link::LinkId},
    table::saved::{self, Party},
};

/// An acceptance outlives its invitation unseen, in case the game started and we did not hear.
const ACCEPTANCE_KEPT: Duration = Duration::from_secs(30 * 24 * 3600);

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
                Party::Sent { address, guest, is_unreached, is_by_code } if is_current => {
                    let (was_reached, guest) =
                        (guest.is_some() && !is_unreached, guest.map(Contact::restore));
                    self.outgoing.push(Outgoing {
                        guest,
                        rematch_of,
                        was_reached,
                        is_by_code,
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
