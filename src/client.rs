//! All that this player has going: links, invitations and tables.
//!
//! A state machine with no socket and no clock. Feed it [`Input`]s with the time, and carry out the
//! [`Effect`]s that it returns, in order. Both faces make every decision through it.

mod effect;
mod input;
mod invitation;
mod inviting;
mod links;
mod meeting;
mod sitting;
mod sync;

#[cfg(test)]
mod tests;

pub use effect::{Effect, Failure, Notice};
pub use input::{Command, Input, Request};
pub use invitation::{INVITATION_LIFE, Incoming, Outgoing, Progress};

use std::time::Duration;

use self::{effect::Effects, links::Links, sitting::Sitting};
use crate::{
    protocol::link::Order,
    table::{Id, Table, Terms, View},
};

/// How often a face sends [`Input::Tick`] while [`Client::needs_ticks`].
pub const TICK: Duration = Duration::from_millis(100);
/// A longer gap between two inputs means that the machine slept, and does not count.
const LONGEST_STEP: Duration = Duration::from_secs(2);
/// How often whatever is unanswered is said again.
const REPEAT_EVERY: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct Client {
    last_id: u64,
    /// Time since the Unix epoch.
    now: Duration,
    since_repeat: Duration,
    links: Links,
    outgoing: Vec<Outgoing>,
    incoming: Vec<Incoming>,
    /// Invitations that were turned down, so that a repeat of one is not shown again.
    declined: std::collections::VecDeque<Id>,
    sittings: Vec<Sitting>,
    effects: Effects,
}

impl Client {
    /// `seed` must be random: it is this run's instance, and game ids follow from it.
    pub fn new(seed: u64, now: Duration) -> Self {
        Self {
            last_id: seed,
            now,
            since_repeat: Duration::ZERO,
            links: Links::new(seed.into()),
            outgoing: Vec::new(),
            incoming: Vec::new(),
            declined: Default::default(),
            sittings: Vec::new(),
            effects: Effects::default(),
        }
    }

    pub fn update(&mut self, input: Input, now: Duration) -> Vec<Effect> {
        self.advance(now);
        match input {
            Input::Command(command) => self.obey(command),
            Input::Net(report) => self.hear(report),
            Input::Tick => {}
        }
        self.show_invitations();
        for sitting in &mut self.sittings {
            sitting.publish(&self.links, &mut self.effects);
        }
        self.tend_links();
        self.effects.take()
    }

    pub fn needs_ticks(&self) -> bool {
        !(self.links.is_empty() && self.outgoing.is_empty() && self.incoming.is_empty())
    }

    pub fn view(&self, id: Id) -> Option<View<'_>> {
        self.sittings.iter().find(|it| it.id == id).map(|it| it.view(&self.links))
    }

    /// The games that this player sits at, oldest first.
    pub fn views(&self) -> impl Iterator<Item = View<'_>> {
        self.sittings.iter().filter(|it| it.open).map(|it| it.view(&self.links))
    }

    /// The invitations to show, oldest first.
    pub fn incoming(&self) -> impl Iterator<Item = &Incoming> {
        self.incoming.iter().filter(|it| it.is_shown(self.now))
    }

    pub fn outgoing(&self) -> impl Iterator<Item = (&Outgoing, Progress)> {
        self.outgoing.iter().map(|it| (it, it.progress(&self.links)))
    }

    fn advance(&mut self, now: Duration) {
        let step =
            now.checked_sub(self.now).filter(|&step| step <= LONGEST_STEP).unwrap_or_default();
        self.now = now;
        self.links.advance(step);
        self.age_invitations(step);
        self.since_repeat += step;
        if self.since_repeat >= REPEAT_EVERY {
            self.since_repeat = Duration::ZERO;
            self.repeat_invitations();
            self.sittings.iter_mut().for_each(Sitting::repeat_status);
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::PlayHere(terms) => self.play_here(terms),
            Command::Invite { address, terms, side, life } => {
                self.invite(address, terms, side, life)
            }
            Command::Cancel(id) => self.cancel(id),
            Command::Accept(id) => self.accept(id),
            Command::Decline(id) => self.decline(id),
            Command::Table(id, request) => {
                let sitting = self.sittings.iter_mut().find(|it| it.id == id);
                if let Some(Err(refusal)) = sitting.map(|it| it.obey(request)) {
                    self.effects.notify(Notice::Refused(id, refusal));
                }
            }
            Command::Rename(name) => self.effects.order(Order::Rename(name)),
            Command::Quit => self.quit(),
        }
    }

    fn play_here(&mut self, terms: Terms) {
        let id = self.new_id();
        self.sittings.push(Sitting::new(id, Table::new(terms), None));
    }

    /// Steps by an odd number with well-spread bits, so ids never repeat and never look alike.
    fn new_id(&mut self) -> Id {
        self.last_id = self.last_id.wrapping_add(0x9e37_79b9_7f4a_7c15);
        self.last_id.into()
    }
}
