//! Keeping two copies of a game in step: the longer log supplies the rest, and all of it is checked.

use std::{cmp::Ordering, time::Duration};

use super::Sitting;
use crate::{
    client::{effect::Effects, links::Link, millis},
    protocol::{ENTRIES_PER_MESSAGE, Entries, GameCopy, Message, Proposed, Status, link::LinkId},
    table::{Hash, Refusal, Rift},
};

/// Our estimate of the peer's thinking is corrected only when it is further off than this.
const DRIFT: Duration = Duration::from_millis(500);

impl Sitting {
    pub fn on_entries(&mut self, entries: &Entries, effects: &mut Effects) {
        if let Err(rift) = self.take_entries(entries) {
            self.fall_out_of_step(rift, effects);
        }
    }

    /// Takes all of the new entries or none. Repeated and early ones are ignored.
    fn take_entries(&mut self, Entries { from, after, entries, .. }: &Entries) -> Result<(), Rift> {
        let Some(remote) = self.remote.as_mut().filter(|it| !it.settled) else { return Ok(()) };
        let repeated = self.table.length().checked_sub(*from);
        let Some((old, new @ [_, ..])) = repeated.and_then(|count| entries.split_at_checked(count))
        else {
            return Ok(());
        };
        let is_same_start = self.table.hash_at(*from) == Some(*after)
            && self
                .table
                .entries_from(*from)
                .zip(old)
                .all(|(ours, theirs)| ours.to_string() == *theirs);
        if !is_same_start {
            return Err(Rift::DifferentLogs);
        }
        let mut table = self.table.clone();
        for text in new {
            let entry = text.parse().map_err(|_| Rift::UnknownEntry)?;
            table.append(remote.seat, entry).map_err(|refusal| match refusal {
                Refusal::NotYourTurn => Rift::ForgottenEntry,
                _ => Rift::IllegalEntry,
            })?;
        }
        remote.supplied = table.length();
        self.table = table;
        self.log_grew();
        Ok(())
    }

    pub fn on_status(
        &mut self,
        status: Status,
        link: Option<(LinkId, Link)>,
        effects: &mut Effects,
    ) {
        // The same key in our own seat is a copy of us, not our opponent.
        let Some(remote) = self.remote.as_mut().filter(|it| it.seat == status.seat) else { return };
        // They may have restarted, with the old link not yet known to be dead.
        if let Some((id, link)) = link.filter(|&(id, _)| remote.contact.link < Some(id)) {
            remote.contact.attach(id, &link);
            remote.said = None;
        }
        remote.left = !status.present;
        if remote.settled {
            if !status.settled {
                remote.said = None;
                remote.supplied = remote.supplied.min(status.length);
            }
        } else if let Err(rift) = self.take_status(status) {
            self.fall_out_of_step(rift, effects);
        }
    }

    fn take_status(&mut self, status: Status) -> Result<(), Rift> {
        let Some(remote) = &mut self.remote else { return Ok(()) };
        let (ours, own_seat) = (self.table.marks(), remote.seat.other());
        if self.table.hash_at(status.length).is_some_and(|hash| hash != status.hash) {
            return Err(Rift::DifferentLogs);
        }
        if status.marks[own_seat].is_some_and(|mark| ours[own_seat] != Some(mark)) {
            return Err(Rift::ForgottenEntry);
        }
        match (status.marks[remote.seat], ours[remote.seat]) {
            (Some(theirs), Some(known)) if theirs != known => return Err(Rift::ForgottenEntry),
            (Some(mark), _) => self.table.mark(remote.seat, mark),
            (None, _) => {}
        }
        match status.length.cmp(&self.table.length()) {
            Ordering::Less => remote.supplied = status.length,
            Ordering::Greater if remote.rift.is_none() => remote.said = None,
            Ordering::Greater => {}
            Ordering::Equal => {
                remote.rift = remote.rift.filter(|_| status.marks != self.table.marks());
                let theirs = Duration::from_millis(status.thinking_ms);
                let left = self.table.time_left().map(|left| left[remote.seat]).unwrap_or_default();
                if self.table.game().to_act() == remote.seat
                    && self.thinking.abs_diff(theirs) > DRIFT
                {
                    self.thinking = theirs.min(left);
                }
            }
        }
        // An early status is kept for its offers, so one that it overtook must not replace it.
        let is_overtaken = remote
            .heard
            .as_ref()
            .is_some_and(|it| it.length > status.length.max(self.table.length()));
        if !is_overtaken {
            remote.heard = Some(status);
        }
        remote.settled = self.table.conclusion().is_some() && remote.holds(&self.table);
        Ok(())
    }

    fn fall_out_of_step(&mut self, why: Rift, effects: &mut Effects) {
        if let Some(remote) = &mut self.remote {
            remote.rift.get_or_insert(why);
            remote.heard = None;
            effects.send(remote.contact.link, Message::OutOfStep { id: self.id, why });
        }
    }

    /// Word from any other link than the game's own is from another copy with the same key.
    pub fn on_out_of_step(&mut self, link: Option<LinkId>, why: Rift) {
        if let Some(remote) =
            self.remote.as_mut().filter(|it| !it.settled && it.contact.link == link)
        {
            remote.rift.get_or_insert(if why == Rift::ForgottenEntry {
                Rift::PeerForgot
            } else {
                why
            });
        }
    }

    /// A link has come up.
    pub fn meet(&mut self) {
        if let Some(remote) = self.remote.as_mut().filter(|it| !it.settled || self.open) {
            remote.said = None;
        }
    }

    /// Makes our status due again, while someone is at the table or something is not agreed on.
    pub fn repeat_status(&mut self) {
        let Some(remote) = self.remote.as_mut().filter(|it| !it.settled) else { return };
        if self.open || !remote.left || !remote.holds(&self.table) {
            remote.said = None;
        }
    }

    fn piece(&self, from: usize) -> Entries {
        let entries =
            self.table.entries_from(from).take(ENTRIES_PER_MESSAGE).map(|it| it.to_string());
        let after = self.table.hash_at(from).unwrap_or(Hash::EMPTY);
        Entries { id: self.id, from, after, entries: entries.collect() }
    }

    /// The whole game, in pieces.
    pub fn copy(&self) -> Vec<GameCopy> {
        let Some(seat) = self.remote.as_ref().map(|it| it.seat.other()) else { return Vec::new() };
        let (marks, length) = (self.table.marks(), self.table.length());
        let terms = Proposed::Known(self.table.terms().clone());
        let starts = (0..length.max(1)).step_by(ENTRIES_PER_MESSAGE);
        starts
            .map(|from| GameCopy {
                terms: terms.clone(),
                seat,
                marks,
                length,
                piece: self.piece(from),
            })
            .collect()
    }

    /// Sends the entries that the peer lacks, then our status if it is news or is due.
    pub fn tell_peer(&mut self, effects: &mut Effects) {
        let Some(supplied) =
            self.remote.as_ref().filter(|_| !self.is_replaced).map(|it| it.supplied)
        else {
            return;
        };
        let (link, length) = (self.link(), self.table.length());
        for from in (supplied..length).step_by(ENTRIES_PER_MESSAGE) {
            effects.send(link, Message::Entries(self.piece(from)));
        }
        let Some(remote) = &mut self.remote else { return };
        remote.supplied = length;
        let seat = remote.seat.other();
        let status = Status {
            id: self.id,
            seat,
            length,
            hash: self.table.hash(),
            marks: self.table.marks(),
            offers: remote.offers.asks(self.table.offers(seat)),
            // The passing of time alone is no news.
            thinking_ms: 0,
            present: self.open,
            settled: remote.settled,
        };
        if supplied < length || remote.said.as_ref() != Some(&status) {
            remote.said = Some(status.clone());
            effects.send(
                link,
                Message::Status(Status { thinking_ms: millis(self.thinking), ..status }),
            );
        }
    }
}
