//! Keeping two copies of a game in step: the longer log supplies the rest, and all of it is checked.

use super::{Client, effect::Effects, links::Contact, sitting::Sitting};
use crate::{
    protocol::{ENTRIES_PER_MESSAGE, Message, Status},
    table::{Id, Refusal, Rift},
};

impl Client {
    pub(super) fn on_entries(&mut self, from: &Contact, id: Id, start: usize, entries: &[String]) {
        // A first move can overtake the word that the game has started.
        self.on_start(from, id);
        if let Some(sitting) = self.sittings.iter_mut().find(|it| it.is_with(id, from))
            && let Err(rift) = sitting.take_entries(start, entries)
        {
            sitting.fall_out_of_step(rift, &mut self.effects);
        }
    }

    pub(super) fn on_status(&mut self, from: &Contact, status: Status) {
        let id = status.id;
        self.on_start(from, id);
        let Some(sitting) = self.sittings.iter_mut().find(|it| it.is_with(id, from)) else {
            if !status.settled {
                self.effects.send(from.link, Message::OutOfStep { id, why: Rift::UnknownGame });
            }
            return;
        };
        // The same key in our own seat is a copy of us, not our opponent.
        let Some(remote) = sitting.remote.as_mut().filter(|it| it.seat == status.seat) else {
            return;
        };
        // They may have restarted, with the old link not yet known to be dead.
        if let Some((id, link)) = from.link.zip(self.links.get(from.link))
            && remote.contact.link < Some(id)
        {
            remote.contact.attach(id, link);
            remote.said = None;
        }
        if let Err(rift) = sitting.take_status(status) {
            sitting.fall_out_of_step(rift, &mut self.effects);
        }
    }

    pub(super) fn on_out_of_step(&mut self, from: &Contact, id: Id, why: Rift) {
        let sitting =
            self.sittings.iter_mut().find(|it| it.is_with(id, from) && it.link() == from.link);
        if let Some(remote) = sitting.and_then(|it| it.remote.as_mut()).filter(|it| !it.settled) {
            remote.rift.get_or_insert(why);
        }
    }
}

impl Sitting {
    /// Takes all of the new entries or none. Repeated and early ones are ignored.
    fn take_entries(&mut self, start: usize, entries: &[String]) -> Result<(), Rift> {
        let Some(remote) = self.remote.as_mut().filter(|it| !it.settled) else { return Ok(()) };
        let repeated = self.table.length().checked_sub(start);
        let Some(new @ [_, ..]) = repeated.and_then(|count| entries.get(count..)) else {
            return Ok(());
        };
        if let Some(rift) = remote.rift {
            return Err(rift);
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
        Ok(())
    }

    fn take_status(&mut self, status: Status) -> Result<(), Rift> {
        let Some(remote) = &mut self.remote else { return Ok(()) };
        remote.left = !status.present;
        if remote.settled {
            if !status.settled {
                remote.said = None;
                remote.supplied = remote.supplied.min(status.length);
            }
            return Ok(());
        }
        let (ours, own_seat) = (self.table.marks(), remote.seat.other());
        if self.table.hash_at(status.length).is_some_and(|hash| hash != status.hash) {
            return Err(Rift::DifferentLogs);
        }
        if status.marks[own_seat].is_some_and(|mark| ours[own_seat] != Some(mark)) {
            return Err(Rift::ForgottenEntry);
        }
        if let Some(mark) = status.marks[remote.seat] {
            self.table.mark(remote.seat, mark);
        }
        match status.length.cmp(&self.table.length()) {
            std::cmp::Ordering::Less => remote.supplied = status.length,
            std::cmp::Ordering::Equal if status.marks == self.table.marks() => remote.rift = None,
            std::cmp::Ordering::Greater if remote.rift.is_none() => remote.said = None,
            _ => {}
        }
        remote.heard = Some(status);
        remote.settled = self.table.conclusion().is_some() && remote.holds(&self.table);
        Ok(())
    }

    fn fall_out_of_step(&mut self, why: Rift, effects: &mut Effects) {
        if let Some(remote) = &mut self.remote {
            remote.rift.get_or_insert(why);
            effects.send(remote.contact.link, Message::OutOfStep { id: self.id, why });
        }
    }

    /// Makes our status due again, unless there is nothing left to agree on.
    pub fn repeat_status(&mut self) {
        if let Some(remote) = self.remote.as_mut().filter(|it| !it.settled) {
            remote.said = None;
        }
    }

    /// Sends the entries that the peer lacks, then our status if it is news or is due.
    pub fn tell_peer(&mut self, effects: &mut Effects) {
        let (id, table) = (self.id, &self.table);
        let Some(remote) = &mut self.remote else { return };
        let link = remote.contact.link;
        while remote.supplied < table.length() && remote.rift.is_none() {
            let from = remote.supplied;
            let piece = table.entries_from(from).take(ENTRIES_PER_MESSAGE);
            let entries: Vec<String> = piece.map(|entry| entry.to_string()).collect();
            remote.supplied += entries.len();
            remote.said = None;
            effects.send(link, Message::Entries { id, from, entries });
        }
        let status = Status {
            id,
            seat: remote.seat.other(),
            length: table.length(),
            hash: table.hash(),
            marks: table.marks(),
            present: self.open,
            settled: remote.settled,
        };
        if remote.said.as_ref() != Some(&status) {
            remote.said = Some(status.clone());
            effects.send(link, Message::Status(status));
        }
    }
}
