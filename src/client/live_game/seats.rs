//! Who sits in each seat. What differs from one kind of occupant to the next is decided here, or in
//! the occupant's own file.

use std::{net::SocketAddr, time::Duration};

use super::{classic::ClassicSeat, computer::ComputerSeat, live_table::LiveTable, peer::PeerSeat};
use crate::{
    client::{
        effect::Effects,
        peers::{PeerRef, Peers},
    },
    computer::Computer,
    peer::{Key, Name},
    rules::{PerSeat, Seat},
    table::{GameId, LocalNames, Mark, Offer, OfferKind, Refusal, SeatView, Table, saved},
};

#[derive(Debug)]
pub enum Occupant {
    /// Somebody at this screen. Two who share it may give their names.
    Local(Option<Name>),
    Computer(ComputerSeat),
    Peer(Box<PeerSeat>),
    Classic(ClassicSeat),
}

/// Nothing here takes it for granted that a seat is local.
#[derive(Debug)]
pub struct Seats(PerSeat<Occupant>);

impl Seats {
    pub fn on_one_screen(names: LocalNames) -> Self {
        Self(PerSeat { a: Occupant::Local(names.a), b: Occupant::Local(names.b) })
    }

    fn against(opponent: Occupant, their_seat: Seat) -> Self {
        let mut seats = Self::on_one_screen(LocalNames::default());
        seats.0[their_seat] = opponent;
        seats
    }

    pub fn with_computer(computer: Computer, seat: Seat) -> Self {
        Self::against(Occupant::Computer(ComputerSeat::new(computer, seat)), seat)
    }

    pub fn with_peer(peer: PeerRef, seat: Seat) -> Self {
        Self::against(Occupant::Peer(PeerSeat::new(peer, seat).into()), seat)
    }

    /// For a replaced copy, about which there is nothing more to say to the peer.
    pub fn of_record(key: Key, seat: Seat) -> Self {
        Self::against(Occupant::Peer(PeerSeat::of_record(key, seat).into()), seat)
    }

    pub fn with_classic(address: SocketAddr, seat: Seat) -> Self {
        Self::against(Occupant::Classic(ClassicSeat::new(address, seat)), seat)
    }

    pub fn restore(saved: &saved::Opponent, table: &Table, peers: &mut Peers) -> Self {
        match saved {
            saved::Opponent::SameScreen(names) => Self::on_one_screen(names.clone()),
            saved::Opponent::Computer(saved) => {
                Self::against(Occupant::Computer(saved.clone().into()), saved.seat)
            }
            saved::Opponent::Peer(saved) => Self::against(
                Occupant::Peer(PeerSeat::restore(saved, table, peers).into()),
                saved.seat,
            ),
            saved::Opponent::Classic(saved) => {
                Self::against(Occupant::Classic((*saved).into()), saved.seat)
            }
        }
    }

    /// `last` is how they were last saved.
    pub fn saved(
        &self,
        table: &LiveTable,
        last: Option<&saved::Opponent>,
        peers: &Peers,
    ) -> saved::Opponent {
        match self.opponent() {
            None | Some(Occupant::Local(_)) => saved::Opponent::SameScreen(self.local_names()),
            Some(Occupant::Computer(computer)) => {
                saved::Opponent::Computer(computer.saved().clone())
            }
            Some(Occupant::Peer(peer)) => saved::Opponent::Peer(peer.saved(
                table,
                last.and_then(saved::Opponent::peer),
                peers,
            )),
            Some(Occupant::Classic(classic)) => saved::Opponent::Classic(classic.saved()),
        }
    }

    fn local_names(&self) -> LocalNames {
        let [a, b] = Seat::BOTH.map(|seat| match &self.0[seat] {
            Occupant::Local(name) => name.clone(),
            Occupant::Computer(_) | Occupant::Peer(_) | Occupant::Classic(_) => None,
        });
        PerSeat { a, b }
    }

    /// The same local players and computer for a new game, in the same seats or the other ones.
    pub fn afresh(&self, is_swapped: bool) -> Self {
        let Some(computer) = self.computer() else {
            let PerSeat { a, b } = self.local_names();
            return Self::on_one_screen(if is_swapped {
                PerSeat { a: b, b: a }
            } else {
                PerSeat { a, b }
            });
        };
        let saved::ComputerSeat { computer, seat, .. } = computer.saved().clone();
        Self::with_computer(computer, if is_swapped { seat.other() } else { seat })
    }

    /// After a failed save: takes over what was never meant to be saved.
    pub fn keep_unsaved(&mut self, before: &Self) {
        if let (Some(peer), Some(before)) = (self.peer_mut(), before.peer()) {
            peer.keep_unsaved(before);
        }
    }

    /// Ends another game if this one leaves its opponent no board for it, and says whether it did.
    pub fn displace(&self, other: &Self, its_table: &mut LiveTable) -> bool {
        let (Some(Occupant::Classic(ours)), Some(Occupant::Classic(theirs))) =
            (self.opponent(), other.opponent())
        else {
            return false;
        };
        if ours.host() != theirs.host() {
            return false;
        }
        let _ = its_table.agree_alone(Offer::Abort);
        true
    }

    /// The first seat that is not local.
    pub fn their_seat(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| !matches!(self.0[seat], Occupant::Local(_)))
    }

    pub fn opponent(&self) -> Option<&Occupant> {
        Some(&self.0[self.their_seat()?])
    }

    pub fn opponent_mut(&mut self) -> Option<&mut Occupant> {
        let seat = self.their_seat()?;
        Some(&mut self.0[seat])
    }

    pub fn peer(&self) -> Option<&PeerSeat> {
        if let Occupant::Peer(peer) = self.opponent()? { Some(peer) } else { None }
    }

    pub fn peer_mut(&mut self) -> Option<&mut PeerSeat> {
        self.require_peer().ok()
    }

    pub fn computer(&self) -> Option<&ComputerSeat> {
        if let Occupant::Computer(computer) = self.opponent()? { Some(computer) } else { None }
    }

    pub fn require_peer(&mut self) -> Result<&mut PeerSeat, Refusal> {
        match self.opponent_mut() {
            Some(Occupant::Peer(peer)) => Ok(peer),
            Some(Occupant::Classic(_)) => Err(Refusal::NotInClassic),
            Some(Occupant::Local(_) | Occupant::Computer(_)) | None => Err(Refusal::NoPeer),
        }
    }

    pub fn require_computer(&mut self, otherwise: Refusal) -> Result<&mut ComputerSeat, Refusal> {
        if let Some(Occupant::Computer(computer)) = self.opponent_mut() {
            Ok(computer)
        } else {
            Err(otherwise)
        }
    }

    pub fn require_classic(&mut self) -> Result<&mut ClassicSeat, Refusal> {
        if let Some(Occupant::Classic(classic)) = self.opponent_mut() {
            Ok(classic)
        } else {
            Err(Refusal::OnlyInClassic)
        }
    }

    /// `is_in_play` if the computer, should there be one, is wanted.
    pub fn view<'a>(
        &'a self,
        table: &Table,
        is_in_play: bool,
        peers: &'a Peers,
    ) -> PerSeat<SeatView<'a>> {
        let [a, b] = Seat::BOTH.map(|seat| match &self.0[seat] {
            Occupant::Local(name) => SeatView::Local(name.as_ref()),
            Occupant::Computer(computer) => SeatView::Computer(computer.view(table, is_in_play)),
            Occupant::Peer(peer) => SeatView::Peer(peer.view(table, peers)),
            Occupant::Classic(classic) => SeatView::Classic(classic.view(table)),
        });
        PerSeat { a, b }
    }

    pub fn is_peers_turn(&self, table: &Table) -> bool {
        matches!(self.0[table.game().to_act()], Occupant::Peer(_))
    }

    /// Whether everybody can play, without which no clock runs.
    pub fn are_ready(&self, table: &Table, peers: &Peers) -> bool {
        Seat::BOTH.into_iter().all(|seat| match &self.0[seat] {
            Occupant::Local(_) | Occupant::Classic(_) => true,
            Occupant::Computer(computer) => computer.lets_clock_run(table),
            Occupant::Peer(peer) => peer.is_ready(peers),
        })
    }

    /// How much of the time that it has `left` may be counted against the seat to act.
    pub fn longest_thought(&self, table: &Table, left: Duration) -> Duration {
        match &self.0[table.game().to_act()] {
            // An outside engine that is slow to load, or has hung, must not end the game on time.
            Occupant::Computer(computer) if computer.is_outside_engine() => left / 2,
            _ => left,
        }
    }

    /// Whether something is due within moments.
    pub fn is_timing(&self) -> bool {
        match self.opponent() {
            Some(Occupant::Peer(peer)) => peer.has_fresh_prompt(),
            Some(Occupant::Classic(classic)) => classic.is_timing(),
            Some(Occupant::Local(_) | Occupant::Computer(_)) | None => false,
        }
    }

    /// Whether nobody is missing from the table.
    pub fn is_attended(&self) -> bool {
        self.peer().is_none_or(PeerSeat::is_within_reach)
    }

    /// Whether a rematch may be asked for by itself. Nobody is called back for one.
    pub fn can_lead_on(&self) -> bool {
        match self.opponent() {
            Some(Occupant::Peer(peer)) => peer.is_within_reach(),
            Some(Occupant::Classic(_)) => false,
            Some(Occupant::Local(_) | Occupant::Computer(_)) | None => true,
        }
    }

    pub fn advance(&mut self, step: Duration) {
        for seat in Seat::BOTH {
            match &mut self.0[seat] {
                Occupant::Peer(peer) => peer.advance(step),
                Occupant::Classic(classic) => classic.advance(step),
                Occupant::Local(_) | Occupant::Computer(_) => {}
            }
        }
    }

    pub fn note_rematch(&mut self, is_ours: bool, is_theirs: bool) {
        match self.opponent_mut() {
            Some(Occupant::Peer(peer)) => peer.note_rematch(is_ours, is_theirs),
            Some(Occupant::Classic(classic)) => classic.note_rematch(is_ours),
            Some(Occupant::Local(_) | Occupant::Computer(_)) | None => {}
        }
    }

    pub fn reconcile(
        &mut self,
        id: GameId,
        table: &mut LiveTable,
        is_open: bool,
        peers: &Peers,
        effects: &mut Effects,
    ) {
        for seat in Seat::BOTH {
            match &mut self.0[seat] {
                Occupant::Peer(peer) => peer.reconcile(id, table, is_open, peers, effects),
                Occupant::Classic(classic) => classic.reconcile(id, table, is_open, effects),
                Occupant::Local(_) | Occupant::Computer(_) => {}
            }
        }
    }

    /// Our player leaves the table.
    pub fn get_up(&mut self, table: &mut LiveTable) {
        match self.opponent_mut() {
            Some(Occupant::Peer(peer)) => return peer.handle_getting_up(),
            Some(Occupant::Classic(classic)) => return classic.quit(table),
            Some(Occupant::Computer(computer)) => computer.forget_questions(),
            Some(Occupant::Local(_)) | None => {}
        }
        // With nobody else in it and no move made, it is not worth coming back to.
        if table.get().moves().is_empty() {
            let _ = table.agree_alone(Offer::Abort);
        }
    }

    /// The seat that our player acts for, while the game goes on. On one screen it is the seat to act.
    fn own_seat(&self, table: &LiveTable) -> Result<Seat, Refusal> {
        table.check_unfinished()?;
        let mut seats = [table.to_act(), table.to_act().other()].into_iter();
        seats.find(|&seat| matches!(self.0[seat], Occupant::Local(_))).ok_or(Refusal::NotYourTurn)
    }

    pub fn check_own_turn(&self, table: &LiveTable) -> Result<(), Refusal> {
        let own_seat = self.own_seat(table)?;
        if let Some(peer) = self.peer() {
            peer.check_in_step()?;
        }
        if table.get().is_paused() {
            Err(Refusal::Paused)
        } else if own_seat == table.to_act() {
            Ok(())
        } else {
            Err(Refusal::NotYourTurn)
        }
    }

    pub fn resign(&mut self, table: &mut LiveTable) -> Result<(), Refusal> {
        table.mark(self.own_seat(table)?, Mark::Resign);
        if let Some(Occupant::Classic(classic)) = self.opponent_mut() {
            classic.tell_of_resignation();
        }
        Ok(())
    }

    pub fn ask(
        &mut self,
        kind: OfferKind,
        table: &mut LiveTable,
        now: Duration,
    ) -> Result<(), Refusal> {
        let own_seat = self.own_seat(table)?;
        match self.opponent_mut() {
            Some(Occupant::Peer(peer)) => peer.ask(kind, table, now),
            Some(Occupant::Classic(classic)) => classic.ask(kind, table),
            Some(Occupant::Computer(computer)) if kind == OfferKind::Draw => {
                computer.offer_draw(table.get());
                Ok(())
            }
            Some(Occupant::Computer(_)) => {
                table.agree_alone(table.get().offer_for(own_seat, kind)?)
            }
            // One move is taken back, whoever made it.
            Some(Occupant::Local(_)) | None if kind == OfferKind::Takeback => {
                let left =
                    table.get().moves().len().checked_sub(1).ok_or(Refusal::NothingToTakeBack)?;
                table.agree_alone(Offer::Takeback(left))
            }
            Some(Occupant::Local(_)) | None => {
                table.agree_alone(table.get().offer_for(own_seat, kind)?)
            }
        }
    }

    pub fn accept(&mut self, offer: Offer, table: &mut LiveTable) -> Result<(), Refusal> {
        if let Some(Occupant::Classic(classic)) = self.opponent_mut() {
            return classic.accept(offer, table);
        }
        table.check_unfinished()?;
        self.require_peer()?.accept(offer, table)
    }

    pub fn decline(
        &mut self,
        offer: Offer,
        id: GameId,
        table: &LiveTable,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        if let Some(Occupant::Classic(classic)) = self.opponent_mut() {
            classic.decline(offer);
            return Ok(());
        }
        self.require_peer()?.decline(offer, id, table.get(), effects)
    }

    /// A peer's is an invitation, and is declined as one.
    pub fn decline_rematch(&mut self) {
        if let Some(Occupant::Classic(classic)) = self.opponent_mut() {
            classic.decline_rematch();
        }
    }
}
