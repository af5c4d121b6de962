//! Starting and finding tables, and handing each what is meant for it.

use super::{
    Client, Notice, Request,
    effect::Effects,
    links::Contact,
    sitting::{Machine, Remote, Sitting},
};
use crate::{
    computer::Computer,
    protocol::{Entries, Status},
    rules::Seat,
    table::{Id, Proposal, Refusal, Side, Table, Terms, Wish},
};

impl Client {
    pub(super) fn play_here(&mut self, terms: Terms) {
        let id = self.new_id();
        self.start(id, terms, None, None);
    }

    pub(super) fn play_computer(&mut self, terms: Terms, computer: Computer, side: Side) {
        let id = self.new_id();
        let mut sitting = Sitting::new(id, Table::new(terms), None, self.now);
        sitting.machine = Some(Machine::new(computer, self.seat_for(side).other()));
        self.sittings.push(sitting);
    }

    /// `opponent` is the peer with their seat. A rematch takes over from the table that it `follows`.
    pub(super) fn start(
        &mut self,
        id: Id,
        terms: Terms,
        opponent: Option<(Contact, Seat)>,
        follows: Option<Id>,
    ) {
        let remote = opponent.map(|(contact, seat)| {
            let key_changed = self.has_key_changed(&contact.peer);
            Remote::new(contact, seat, key_changed)
        });
        let mut sitting = Sitting::new(id, Table::new(terms), remote, self.now);
        if let Some(before) = follows.and_then(|id| self.sitting(id)) {
            sitting.follow(before);
        }
        self.sittings.push(sitting);
    }

    /// Takes the game down from the shelf if it is not at hand.
    pub(super) fn sitting(&mut self, id: Id) -> Option<&mut Sitting> {
        if self.sittings.iter().all(|it| it.id != id) {
            self.sittings.push(Sitting::restore(self.shelf.get(id)?)?);
        }
        self.sittings.iter_mut().find(|it| it.id == id)
    }

    pub(super) fn sitting_with(&mut self, id: Id, from: &Contact) -> Option<&mut Sitting> {
        self.sitting(id).filter(|it| it.is_with(from))
    }

    /// Lets a table that is at hand, and is with this peer, deal with a message.
    pub(super) fn at_table(
        &mut self,
        id: Id,
        from: &Contact,
        deal: impl FnOnce(&mut Sitting, &mut Effects),
    ) {
        if let Some(sitting) = self.sittings.iter_mut().find(|it| it.id == id && it.is_with(from)) {
            deal(sitting, &mut self.effects);
        }
    }

    pub(super) fn obey_at(&mut self, id: Id, request: Request) -> Result<(), Refusal> {
        if request == Request::Open {
            self.open(id);
        }
        let (links, effects) = (&self.links, &mut self.effects);
        let Some(sitting) = self.sittings.iter_mut().find(|it| it.id == id && it.open) else {
            return Ok(());
        };
        let is_classic = sitting.classic.is_some();
        match request {
            Request::Open => {}
            Request::Allow => sitting.allow_impossible_move()?,
            Request::Resend => sitting.resend()?,
            Request::Ask(Wish::Rematch) | Request::Accept(Proposal::Rematch) if is_classic => {
                self.rematch_classic(id)?
            }
            Request::Accept(proposal) if is_classic => sitting.answer_classic(proposal, true)?,
            Request::Decline(proposal) if is_classic => {
                // The same request calls off a rematch of our own.
                let _ = sitting.answer_classic(proposal, false);
                self.drop_rematches(id);
            }
            Request::NextRound(_) if is_classic => {}
            Request::Claim
            | Request::Restart
            | Request::Say(_)
            | Request::Mute(_)
            | Request::Adopt
                if is_classic =>
            {
                return Err(Refusal::NotInClassic);
            }
            Request::Play(action) => sitting.play(action)?,
            Request::Resign => sitting.resign()?,
            Request::Claim => sitting.claim()?,
            Request::Ask(Wish::Rematch) | Request::Accept(Proposal::Rematch) => self.rematch(id)?,
            Request::Ask(wish) => sitting.ask(wish, self.now)?,
            Request::Accept(Proposal::Offer(offer)) => sitting.accept(offer)?,
            Request::Decline(Proposal::Offer(offer)) => sitting.decline(offer, effects)?,
            Request::Decline(Proposal::Rematch) => self.drop_rematches(id),
            Request::NextRound(is_wanted) => sitting.plan_next_round(is_wanted),
            Request::Restart => self.restart(id)?,
            Request::Hint => sitting.ask_for_hint()?,
            Request::Retry => sitting.retry(false)?,
            Request::UseBuiltIn => sitting.retry(true)?,
            Request::Say(remark) => sitting.say(remark, links, effects)?,
            Request::Mute(is_muted) => {
                sitting.remote.as_mut().ok_or(Refusal::NoPeer)?.talk.is_muted = is_muted
            }
            Request::Adopt => self.adopt(id)?,
            Request::Leave => {
                sitting.get_up();
                self.drop_rematches(id);
            }
        }
        Ok(())
    }

    pub(super) fn open(&mut self, id: Id) {
        if let Some(sitting) = self.sitting(id) {
            sitting.sit_down();
        }
        let contact =
            self.sittings.iter_mut().find(|it| it.id == id).and_then(|it| it.remote.as_mut());
        if let Some(contact) = contact.map(|it| &mut it.contact).filter(|it| it.link.is_none())
            && let Some((link_id, link)) = self.links.newest_to(contact.peer.key)
        {
            contact.attach(link_id, link);
        }
    }

    pub(super) fn on_entries(&mut self, from: &Contact, entries: &Entries) {
        // A first move can overtake the word that the game has started.
        self.on_start(from, entries.id);
        self.at_table(entries.id, from, |sitting, effects| sitting.on_entries(entries, effects));
    }

    pub(super) fn on_status(&mut self, from: &Contact, status: Status) {
        let id = status.id;
        self.on_start(from, id);
        let link = from.link.zip(self.links.get(from.link).cloned());
        let needs_answer = !status.settled || status.present;
        let is_at_hand = self.sittings.iter().any(|it| it.id == id);
        if !is_at_hand && !needs_answer {
            return;
        }
        if self.sitting_with(id, from).is_some() {
            self.at_table(id, from, |sitting, effects| sitting.on_status(status, link, effects));
        } else if !status.settled {
            self.on_unknown_game(from, &status);
        }
    }

    /// Lets each table act on what has changed, and tell the peer and the player.
    pub(super) fn tend_tables(&mut self) {
        self.show_rematches();
        for sitting in &mut self.sittings {
            sitting.settle_offers();
            sitting.tell_classic(&mut self.effects);
            sitting.tell_peer(&mut self.effects);
            let notices: Vec<Notice> = sitting.news(&self.links);
            notices.into_iter().for_each(|notice| self.effects.notify(notice));
        }
    }
}
