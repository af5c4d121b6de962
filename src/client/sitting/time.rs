//! Time at a table: the clocks, the wait before a claim, and the pause before the next round.

use std::time::Duration;

use super::Sitting;
use crate::{
    client::links::Links,
    table::{Clocks, Deed, Offer, Presence, Rift, Table},
};

/// A peer at the table sends its status every two seconds. Without it for this long, no time counts.
pub(super) const RECENTLY: Duration = Duration::from_secs(5);
const RESULT_ON_SHOW: Duration = Duration::from_secs(3);

impl Sitting {
    /// `step` is how long we have been awake since the last one.
    pub fn advance(&mut self, step: Duration, links: &Links) {
        if let Some(left) = self.running_clock(links) {
            // An outside engine that is slow to load, or has hung, must not end the game on time.
            let is_spared =
                self.machine.as_ref().is_some_and(|it| it.is_outside_engines_turn(&self.table));
            self.thinking = (self.thinking + step).min(if is_spared { left / 2 } else { left });
            // A peer's flag never falls here: the table refuses an entry from the seat that is not to act.
            if self.thinking == left {
                let _ = self.append(Deed::Flag);
            }
        }
        self.next_round_in = self.next_round_in.map(|left| left.saturating_sub(step));
        self.classic.iter_mut().for_each(|it| it.advance(step));
        let is_waiting = self.is_waiting_for_peer(links);
        if let Some(remote) = &mut self.remote {
            remote.waited =
                is_waiting.then(|| remote.waited.map_or(Duration::ZERO, |waited| waited + step));
            remote.calling_for = remote.calling_for.saturating_sub(step);
            remote.offers.advance(step);
            remote.talk.advance(step);
        }
    }

    /// What the clock of the seat to act held at the last entry, if that clock is running.
    fn running_clock(&self, links: &Links) -> Option<Duration> {
        let is_heard = self.remote.as_ref().is_none_or(|remote| {
            let is_recent = links.get(remote.contact.link).is_some_and(|link| link.idle < RECENTLY);
            is_recent && remote.heard.is_some() && !remote.left && remote.rift.is_none()
        });
        let is_running = self.open
            && self.shown.is_some()
            && is_heard
            && self.machine.as_ref().is_none_or(|it| it.mishap.is_none())
            && !self.is_over()
            && !self.table.is_paused();
        Some(self.table.time_left().filter(|_| is_running)?[self.table.game().to_act()])
    }

    /// A peer who is here and has time on their clock is thinking, which is no reason for a claim.
    fn is_waiting_for_peer(&self, links: &Links) -> bool {
        let Some(remote) = self.remote.as_ref().filter(|_| self.open && !self.is_over()) else {
            return false;
        };
        let is_away =
            !matches!(remote.presence(links), Presence::Here { .. }) || remote.rift.is_some();
        // Whoever lost part of the game keeps the other waiting, not the other way round.
        if remote.rift == Some(Rift::ForgottenEntry) {
            return false;
        }
        if self.table.is_paused() {
            return is_away || self.table.offers(remote.seat.other()).contains(&Offer::Continue);
        }
        let has_time = self.running_clock(links).is_some_and(|left| self.thinking < left);
        is_away || (self.table.game().to_act() == remote.seat && !has_time)
    }

    /// The clocks of `table`, which may be an entry or two behind ours while a save is under way.
    pub(super) fn clocks(&self, table: &Table, links: &Links) -> Option<Clocks> {
        let (mut left, seat) = (table.time_left()?, table.game().to_act());
        let next_entry = self.table.entries_from(table.length()).next();
        left[seat] =
            left[seat].saturating_sub(next_entry.map_or(self.thinking, |entry| entry.thinking()));
        Some(Clocks {
            left,
            running: self.running_clock(links).map(|_| seat),
            low: table.terms().clock?.low(),
        })
    }

    /// Whether something on show changes from moment to moment.
    pub fn is_moving(&self, links: &Links) -> bool {
        let is_fresh =
            self.remote.as_ref().and_then(|it| it.offers.prompt()).is_some_and(|it| it.is_fresh);
        self.running_clock(links).is_some()
            || self.next_round_in.is_some()
            || is_fresh
            || self.classic.as_ref().is_some_and(|it| it.is_timing())
    }

    pub fn plan_next_round(&mut self, is_wanted: bool) {
        self.next_round_in =
            (is_wanted && self.table.conclusion().is_some()).then_some(RESULT_ON_SHOW);
    }

    /// Whether it is time to ask for the rematch. Nobody is called back for an automatic one.
    pub fn take_next_round(&mut self) -> bool {
        if self.remote.as_ref().is_some_and(|it| it.left || it.contact.link.is_none()) {
            self.next_round_in = None;
        }
        self.next_round_in.take_if(|left| left.is_zero()).is_some()
    }
}
