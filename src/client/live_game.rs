//! One game that is open or may still change: its table, its score, and who sits in each seat.

mod classic;
mod computer;
mod live_table;
mod news;
mod peer;
mod premove;
mod seats;
mod staging;
mod start;

pub use live_table::positions_of;
pub use start::{NewGame, Rematch};

use std::{
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use self::{
    live_table::LiveTable,
    news::{Arrival, News},
    premove::Premove,
    seats::{Occupant, Seats},
    staging::Staging,
};
use super::{
    Notice, Question, Request, Subject, Thought,
    effect::Effects,
    ids::IdSource,
    journal::{Journal, SaveNumber},
    millis,
    peers::{LinkChange, PeerRef, Peers},
};
use crate::{
    peer::Key,
    protocol::{
        GameCopy, Message,
        link::LinkId,
        move_code::{MoveCodeError, Turn},
    },
    record,
    rules::{Action, Seat, check_premove},
    table::{
        Clocks, EntryKind, GameId, Hash, Offer, OfferKind, Proposal, Refusal, Saved, Series, Table,
        View, saved,
    },
};

/// Before an automatic rematch.
const RESULT_ON_SHOW: Duration = Duration::from_secs(3);

/// What a request leaves to be done outside its game.
#[derive(Debug)]
pub enum FollowUp {
    Start(Box<NewGame>),
    InviteAgain(Rematch),
    InviteClassicAgain(SocketAddr),
    DropRematches,
}

#[derive(Debug)]
pub struct LiveGame {
    id: GameId,
    /// The latest state, which may not be saved yet.
    table: LiveTable,
    seats: Seats,
    /// The score before this game.
    series: Series,
    /// Since the Unix epoch.
    started: Duration,
    place: Place,
    next_round_in: Option<Duration>,
    premove: Option<Premove>,
    staging: Staging,
    news: News,
}

/// Where our player is, as far as this game goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    AtTable,
    Away,
    /// At the game that has taken this one's place. If that is never saved, they are back here.
    GoneTo(GameId),
    /// Away, with the game off their list.
    PutAway,
}

impl LiveGame {
    fn new(id: GameId, table: LiveTable, seats: Seats, started: Duration) -> Self {
        Self {
            id,
            table,
            seats,
            series: Series::default(),
            started,
            place: Place::AtTable,
            next_round_in: None,
            premove: None,
            staging: Staging::new(started),
            news: News::default(),
        }
    }

    /// It takes over from any of the `others` that it follows.
    pub fn start(new: NewGame, others: &mut [Self], now: Duration) -> Self {
        let NewGame { id, terms, seats, follows, is_restart, was_asked_for, is_open } = new;
        let mut game = Self::new(id, LiveTable::new(Table::new(terms)), seats, now);
        let mut arrival = Arrival { follows: None, was_asked_for };
        for before in others {
            let is_named = Some(before.id) == follows;
            if is_named && is_restart {
                game.series = before.series;
            } else if is_named && game.is_rematch_of(before) {
                game.series = before.series.next(before.table.get());
            } else if !game.seats.displace(&before.seats, &mut before.table) || !before.is_open() {
                continue;
            }
            arrival.follows = Some(before.id);
            let place = if before.is_open() { Place::GoneTo(id) } else { before.place };
            before.get_up(place);
        }
        if is_open {
            game.news.start_afresh(arrival);
        } else {
            game.place = Place::Away;
            game.news = News::started_away(game.table.get());
        }
        game
    }

    /// A game that we lacked, from the peer's copy.
    pub fn adopted(
        id: GameId,
        table: Table,
        peer: PeerRef,
        their_seat: Seat,
        now: Duration,
    ) -> Self {
        let mut game =
            Self::new(id, LiveTable::new(table), Seats::with_peer(peer, their_seat), now);
        game.news.start_afresh(Arrival { follows: None, was_asked_for: true });
        game
    }

    /// With our player away. `None` if the record is not a legal game.
    pub fn restore(saved: &Saved, peers: &mut Peers) -> Option<Self> {
        let table = LiveTable::restore(saved)?;
        let seats = Seats::restore(&saved.opponent, table.get(), peers);
        Some(Self {
            series: saved.series,
            place: if saved.is_put_away { Place::PutAway } else { Place::Away },
            staging: Staging::restore(saved, table.get()),
            news: News::away_from(table.get()),
            ..Self::new(saved.id, table, seats, Duration::from_millis(saved.started_ms))
        })
    }

    /// The game as it is saved, with our player where they last knew themselves to be.
    pub fn roll_back(self, journal: &Journal, peers: &mut Peers) -> Option<Self> {
        let mut saved = journal.game(self.id)?.clone();
        // The end of a risk calls for a save, which would fail and bring the risk back, without end.
        if let saved::Opponent::Peer(peer) = &mut saved.opponent {
            peer.is_exposed = false;
        }
        let mut restored = Self::restore(&saved, peers)?;
        let is_back = matches!(self.place, Place::GoneTo(next) if journal.game(next).is_none());
        if self.is_open() || is_back {
            restored.place = Place::AtTable;
        }
        restored.seats.keep_unsaved(&self.seats);
        restored.news = self.news.roll_back();
        Some(restored)
    }

    /// The record for the save with this number, if there is anything new in it.
    pub fn stage(&mut self, save: SaveNumber, now: Duration, peers: &Peers) -> Option<Saved> {
        let opponent = self.seats.saved(&self.table, self.staging.opponent(), peers);
        let is_put_away = self.place == Place::PutAway;
        let next = staging::State {
            table: &self.table,
            opponent: &opponent,
            is_put_away,
            is_own_time: !self.seats.is_peers_turn(self.table.get()),
            is_open: self.is_open(),
        };
        if !self.staging.stage(&next, save, now) {
            return None;
        }
        let table = self.table.get();
        Some(Saved {
            id: self.id,
            terms: table.terms().clone(),
            log: table.log_text(),
            marks: table.marks(),
            offers: table.offer_texts(),
            thinking_ms: millis(self.table.thinking()),
            series: self.series,
            opponent,
            is_replaced: self.table.is_replaced(),
            is_put_away,
            started_ms: millis(self.started),
            played_ms: millis(self.played()),
            moves: table.moves().len(),
            result: table.conclusion(),
            own_colour: self.seats.their_seat().map(|seat| table.game().colour_of(seat.other())),
        })
    }

    pub fn hold_news_behind(&mut self, save: Option<SaveNumber>) {
        self.news.hold_behind(save);
    }

    pub fn handle_saved(&mut self, save: SaveNumber) {
        self.staging.handle_saved(save);
        self.news.handle_saved(save);
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    /// When the log or the marks last changed.
    pub fn played(&self) -> Duration {
        self.staging.played()
    }

    pub fn is_open(&self) -> bool {
        self.place == Place::AtTable
    }

    /// Even if nothing in the journal may change any more.
    pub fn must_stay_loaded(&self) -> bool {
        self.is_open() || self.seats.peer().is_some_and(|peer| peer.desync().is_some())
    }

    pub fn peer(&self) -> Option<PeerRef> {
        Some(self.seats.peer()?.peer())
    }

    pub fn is_with(&self, key: Key) -> bool {
        !self.table.is_replaced() && self.peer().is_some_and(|peer| peer.key() == key)
    }

    /// The peer, if there is reason to stay in touch with them.
    pub fn needed_peer(&self) -> Option<PeerRef> {
        let seat = self.seats.peer()?;
        if seat.is_needed(self.is_open()) { Some(seat.peer()) } else { None }
    }

    /// The peer, if they are worth calling now and then.
    pub fn pending_peer(&self) -> Option<Key> {
        let seat = self.seats.peer()?;
        if seat.is_pending(&self.table, self.place == Place::PutAway) {
            Some(seat.peer().key())
        } else {
            None
        }
    }

    pub fn is_being_played(&self) -> bool {
        self.is_open() && !self.table.is_over() && self.seats.is_attended()
    }

    pub fn take_turn_to_chat(&mut self) -> Option<LinkId> {
        self.seats.peer_mut()?.take_turn_to_chat()
    }

    pub fn peer_to_chat_with(&mut self) -> Result<Key, Refusal> {
        Ok(self.seats.require_peer()?.peer().key())
    }

    /// For a move code. Only what is saved goes into one.
    pub fn turn_to_send(&self) -> Option<Turn> {
        if self.table.is_replaced() {
            return None;
        }
        // A browser has nowhere to paste one.
        let peer = self.seats.peer().filter(|peer| !peer.peer().key().is_browser())?;
        Some(peer.turn_to_send(self.id, self.staging.shown()?))
    }

    /// The seat of the peer, and their key.
    pub fn signer(&self) -> Option<(Seat, Key)> {
        let seat = self.seats.peer()?;
        if self.table.is_replaced() { None } else { Some((seat.seat(), seat.peer().key())) }
    }

    /// From a move code whose signature holds.
    pub fn take_turn(&mut self, turn: &Turn) -> Result<(), MoveCodeError> {
        let peer = self.seats.peer_mut().ok_or(MoveCodeError::CodeForeign)?;
        peer.take_turn(turn, &mut self.table)?;
        if self.place == Place::PutAway {
            self.place = Place::Away;
        }
        Ok(())
    }

    pub fn is_rematched_by(&self, rematch: &Rematch) -> bool {
        self.is_with(rematch.peer.key())
            && self.table.is_over()
            && self.seats.their_seat() == Some(rematch.own_seat)
            && *self.table.get().terms() == rematch.terms
    }

    /// A peer may name any game in an invitation, so its claim to be a rematch is checked.
    fn is_rematch_of(&self, before: &Self) -> bool {
        let Some(seat) = self.seats.peer() else { return true };
        let terms = self.table.get().terms().clone();
        before.is_rematched_by(&Rematch {
            game: before.id,
            terms,
            peer: seat.peer(),
            own_seat: seat.seat().other(),
        })
    }

    pub fn position(&self) -> record::Key {
        record::Key::of(self.table.get().game())
    }

    /// Whether this is an unfinished game with a person, and has been through this position.
    pub fn has_in_play(&self, position: record::Key) -> bool {
        self.seats.computer().is_none()
            && !self.table.is_over()
            && self.table.has_been_through(position)
    }

    /// Only what is saved is shown, so this is `None` until the first save.
    pub fn view<'a>(&'a self, peers: &'a Peers) -> Option<View<'a>> {
        Some(self.view_of(self.staging.shown()?, peers))
    }

    fn view_of<'a>(&'a self, table: &'a Table, peers: &'a Peers) -> View<'a> {
        View {
            id: self.id,
            table,
            seats: self.seats.view(table, self.needs_computer(), peers),
            clocks: self.clocks(table, peers),
            series: self.series.including(table),
            is_open: self.is_open(),
            is_replaced: self.table.is_replaced(),
            is_put_away: self.place == Place::PutAway,
            next_round_in: self.next_round_in,
            premove: self.premove.map(|premove| premove.action),
        }
    }

    /// The clocks of `shown`, which may be an entry or two behind while a save is under way.
    fn clocks(&self, shown: &Table, peers: &Peers) -> Option<Clocks> {
        let thinking = self.table.thinking_at(shown.length());
        Clocks::of(shown, thinking, self.running_clock(peers).is_some())
    }

    /// How long after the last entry the flag falls, if a clock is running.
    fn running_clock(&self, peers: &Peers) -> Option<Duration> {
        let table = self.table.get();
        let is_running = self.is_open()
            && self.staging.shown().is_some()
            && !self.table.is_over()
            && !table.is_paused()
            && self.seats.are_ready(table, peers);
        if is_running { table.time_to_flag() } else { None }
    }

    /// Whether anything may happen with the mere passing of time.
    pub fn is_waiting(&self) -> bool {
        self.needed_peer().is_some() || self.seats.peer().is_some_and(|peer| peer.is_counting())
    }

    /// Whether something on show changes from moment to moment.
    pub fn is_moving(&self, peers: &Peers) -> bool {
        self.running_clock(peers).is_some()
            || self.next_round_in.is_some()
            || self.seats.is_timing()
    }

    /// `step` is how long we have been awake since the last one.
    pub fn advance(&mut self, step: Duration, peers: &Peers) {
        if let Some(left) = self.running_clock(peers) {
            let most = self.seats.longest_thought(self.table.get(), left);
            self.table.set_thinking(most.min(self.table.thinking() + step));
            // Each side times its own moves, so a peer's flag never falls here.
            if self.table.thinking() == left && !self.seats.is_peers_turn(self.table.get()) {
                let _ = self.table.append(EntryKind::Flag);
            }
        }
        self.next_round_in = self.next_round_in.map(|left| left.saturating_sub(step));
        self.seats.advance(step);
    }

    pub fn repeat_status(&mut self) {
        let is_open = self.is_open();
        if let Some(peer) = self.seats.peer_mut() {
            peer.repeat_status(self.table.get(), is_open);
        }
    }

    pub fn suspend_claim(&mut self, is_suspended: bool) {
        if let Some(peer) = self.seats.peer_mut() {
            peer.suspend_claim(is_suspended);
        }
    }

    pub fn note_rematch(&mut self, is_ours: bool, is_theirs: bool) {
        self.seats.note_rematch(is_ours, is_theirs);
    }

    /// Acts on what has changed, and tells the opponent and the player.
    pub fn reconcile(&mut self, peers: &Peers, effects: &mut Effects) {
        let is_open = self.is_open();
        let premoved = self.play_premove();
        self.seats.reconcile(self.id, &mut self.table, is_open, peers, effects);
        let mut news = std::mem::take(&mut self.news);
        let view = self.view_of(self.table.get(), peers);
        let notices = if is_open {
            news.at_table(&view)
        } else {
            let is_end_saved =
                self.staging.shown().is_none_or(|shown| shown.conclusion().is_some());
            let is_awaited = self.seats.peer().is_some_and(|peer| peer.is_waiting_at_table());
            news.of_adjourned(&view, is_end_saved, is_awaited)
        };
        self.news = news;
        for notice in notices {
            effects.notify(notice);
        }
        if let Err(refusal) = premoved {
            effects.notify(Notice::Refused(self.id, refusal));
        }
        for proposal in
            self.seats.peer_mut().map(|peer| peer.take_unannounced()).unwrap_or_default()
        {
            if is_open {
                effects.notify(Notice::Offered(self.id, proposal));
            } else if self.place != Place::PutAway && proposal.kind() != OfferKind::Pause {
                effects.notify(Notice::OfferWaits(self.id, proposal));
            }
        }
    }

    pub fn sit_down(&mut self, was_asked_for: bool, peers: &Peers) {
        let was_open = self.is_open();
        self.place = Place::AtTable;
        if !was_open {
            self.news.start_afresh(Arrival { follows: None, was_asked_for });
        }
        if let Some(peer) = self.seats.peer_mut() {
            peer.sit_down(!was_open, peers);
        }
    }

    /// Gets up by the player's own choice. From a running clock that asks the peer for a pause.
    pub fn leave(&mut self, now: Duration, peers: &Peers) {
        if !self.is_open() {
            return;
        }
        let is_risky = self.view_of(self.table.get(), peers).is_risky_to_leave();
        if is_risky && let Some(peer) = self.seats.peer_mut() {
            peer.ask_for_pause(&mut self.table, now);
        }
        self.get_up(Place::Away);
    }

    fn get_up(&mut self, place: Place) {
        if self.is_open() {
            self.seats.get_up(&mut self.table);
        }
        self.place = place;
        self.premove = None;
        self.next_round_in = None;
        self.news.get_up();
    }

    /// But for a hint, adopting and chat, which reach beyond this game.
    pub fn handle_request(
        &mut self,
        request: Request,
        now: Duration,
        ids: &mut IdSource,
        peers: &Peers,
        effects: &mut Effects,
    ) -> Result<Option<FollowUp>, Refusal> {
        let Self { id, table, seats, .. } = self;
        match request {
            Request::Play(action) => self.play(action)?,
            Request::Premove(Some(action)) => self.queue_premove(action, peers)?,
            Request::Premove(None) => self.premove = None,
            Request::Resign => seats.resign(table)?,
            Request::Claim => seats.require_peer()?.claim(table)?,
            Request::Ask(OfferKind::Rematch) | Request::Accept(Proposal::Rematch) => {
                return self.rematch(ids).map(Some);
            }
            Request::Decline(Proposal::Rematch) => {
                seats.decline_rematch();
                self.next_round_in = None;
                return Ok(Some(FollowUp::DropRematches));
            }
            Request::Ask(kind) => seats.ask(kind, table, now)?,
            Request::Accept(Proposal::Offer(offer)) => seats.accept(offer, table)?,
            Request::Decline(Proposal::Offer(offer)) => {
                seats.decline(offer, *id, table, effects)?
            }
            Request::StopNextRound => self.next_round_in = None,
            Request::Restart => return self.restart(ids).map(Some),
            Request::Retry => {
                seats.require_computer(Refusal::NothingToRetry)?.retry(table.get(), false)?
            }
            Request::UseBuiltIn => {
                seats.require_computer(Refusal::NothingToRetry)?.retry(table.get(), true)?
            }
            Request::Allow => seats.require_classic()?.allow_impossible_move(table)?,
            Request::Resend => seats.require_classic()?.resend(table.get())?,
            Request::Leave => {
                self.leave(now, peers);
                return Ok(Some(FollowUp::DropRematches));
            }
            Request::PutAway => {
                self.view_of(self.table.get(), peers).check_put_away()?;
                self.get_up(Place::PutAway);
                effects.notify(Notice::PutAway(self.id));
            }
            Request::SetAside => self.get_up(Place::PutAway),
            Request::Open
            | Request::Hint
            | Request::HoldClock(_)
            | Request::Adopt
            | Request::Say(_)
            | Request::Mute(_) => {}
        }
        Ok(None)
    }

    fn play(&mut self, action: Action) -> Result<(), Refusal> {
        self.seats.check_own_turn(&self.table)?;
        match self.seats.opponent_mut() {
            Some(Occupant::Classic(classic)) => classic.play(action, &mut self.table),
            _ => self.table.append(EntryKind::Act(action)),
        }
    }

    pub fn drop_premove(&mut self) {
        self.premove = None;
    }

    /// It is judged by what the player saw, as the opponent's move may be on its way to the disk.
    fn queue_premove(&mut self, action: Action, peers: &Peers) -> Result<(), Refusal> {
        self.premove = None;
        let Some(seen) = self.view(peers) else { return Err(Refusal::NotYourTurn) };
        if !seen.can_premove() {
            return Err(seen.barred().unwrap_or(Refusal::NotYourTurn));
        }
        check_premove(seen.table.game(), action)?;
        self.premove = Some(Premove::new(action, seen.table));
        Ok(())
    }

    /// Once our turn has come. The error says why the rules forbid it by then.
    fn play_premove(&mut self) -> Result<(), Refusal> {
        let Some(premove) = self.premove.take() else { return Ok(()) };
        if self.table.is_over() || premove.is_stale(self.table.get()) {
            return Ok(());
        }
        match self.seats.check_own_turn(&self.table) {
            Ok(()) => self.play(premove.action)?,
            Err(Refusal::NotYourTurn) => self.premove = Some(premove),
            Err(_) => {}
        }
        Ok(())
    }

    fn rematch(&mut self, ids: &mut IdSource) -> Result<FollowUp, Refusal> {
        let terms = self.table.get().terms().clone();
        let has_result = self.table.get().conclusion().is_some();
        match self.seats.opponent() {
            Some(Occupant::Classic(classic)) => classic.rematch(has_result, ids),
            Some(_) | None if !has_result => Err(Refusal::NotOver),
            Some(Occupant::Peer(peer)) => Ok(FollowUp::InviteAgain(Rematch {
                game: self.id,
                terms,
                peer: peer.peer(),
                own_seat: peer.seat(),
            })),
            Some(Occupant::Computer(_) | Occupant::Local(_)) | None => Ok(FollowUp::Start(
                NewGame::after(self.id, ids.next(), terms, self.seats.afresh(true), false).into(),
            )),
        }
    }

    /// The same game afresh, with the same seats. This one ends with no result unless it has one.
    fn restart(&mut self, ids: &mut IdSource) -> Result<FollowUp, Refusal> {
        match self.seats.opponent() {
            Some(Occupant::Peer(_)) => return Err(Refusal::NoSuchOffer),
            Some(Occupant::Classic(_)) => return Err(Refusal::NotInClassic),
            Some(Occupant::Computer(_) | Occupant::Local(_)) | None => {}
        }
        if !self.table.is_over() {
            self.table.agree_alone(Offer::Abort)?;
        }
        let terms = self.table.get().terms().clone();
        Ok(FollowUp::Start(
            NewGame::after(self.id, ids.next(), terms, self.seats.afresh(false), true).into(),
        ))
    }

    pub fn plan_next_round(&mut self) {
        if self.is_open() && self.table.get().conclusion().is_some() && self.seats.can_lead_on() {
            self.next_round_in = Some(RESULT_ON_SHOW);
        }
    }

    /// Whether it is time to ask for the rematch.
    pub fn take_next_round(&mut self) -> bool {
        if !self.seats.can_lead_on() {
            self.next_round_in = None;
        }
        self.next_round_in.take_if(|left| left.is_zero()).is_some()
    }

    /// `is_in_play` if the position also stands in an unfinished game with a person.
    pub fn ask_for_hint(&mut self, is_in_play: bool) -> Result<(), Refusal> {
        self.seats.require_computer(Refusal::NoHint)?;
        self.seats.check_own_turn(&self.table)?;
        if is_in_play {
            return Err(Refusal::PositionInPlay);
        }
        self.seats.require_computer(Refusal::NoHint)?.ask_for_hint(self.table.get());
        Ok(())
    }

    pub fn hold_clock(&mut self, is_held: bool) {
        if let Some(Occupant::Computer(computer)) = self.seats.opponent_mut() {
            computer.hold_clock(self.table.get(), is_held);
        }
    }

    pub fn needs_computer(&self) -> bool {
        self.seats.computer().is_some() && self.is_open() && !self.table.is_over()
    }

    pub fn log_hash(&self) -> Hash {
        self.table.get().hash()
    }

    /// What the computer should be thinking about now.
    pub fn subject(&self) -> Option<Subject> {
        if !self.needs_computer() {
            return None;
        }
        let table = self.table.get();
        Some(Subject {
            id: self.id,
            log: table.hash(),
            topic: self.seats.computer()?.topic(table)?,
        })
    }

    pub fn question(&self, subject: Subject) -> Question {
        let table = self.table.get();
        let game = table.game().clone();
        let left =
            table.time_left().map(|left| left[game.to_act()].saturating_sub(self.table.thinking()));
        Question {
            subject,
            game,
            moves: table.moves().to_vec(),
            clock: table.terms().clock.zip(left),
        }
    }

    pub fn handle_thought(&mut self, thought: Thought, effects: &mut Effects) {
        if let Some(Occupant::Computer(computer)) = self.seats.opponent_mut() {
            computer.handle_thought(thought, self.id, &mut self.table, effects);
        }
    }

    pub fn follow_link(&mut self, change: &LinkChange) {
        let is_open = self.is_open();
        if let Some(peer) = self.seats.peer_mut() {
            peer.follow_link(change, self.table.get(), is_open);
        }
    }

    pub fn handle_goodbye(&mut self, link: LinkId) {
        if let Some(peer) = self.seats.peer_mut() {
            peer.handle_goodbye(link);
        }
    }

    pub fn handle_message(
        &mut self,
        from: PeerRef,
        message: Message,
        peers: &Peers,
        effects: &mut Effects,
    ) {
        let is_open = self.is_open();
        let Some(peer) = self.seats.peer_mut() else { return };
        let goes_on = peer.handle_message(from, message, &mut self.table, is_open, peers, effects);
        if goes_on && self.place == Place::PutAway {
            self.place = Place::Away;
        }
    }

    /// Whether the datagram was for this game.
    pub fn handle_classic(
        &mut self,
        from: IpAddr,
        message: Option<crate::classic::Message>,
        effects: &mut Effects,
    ) -> bool {
        let is_open = self.is_open();
        let Some(Occupant::Classic(classic)) = self.seats.opponent_mut() else { return false };
        if !classic.takes(from, message, &self.table, is_open) {
            return false;
        }
        classic.handle_message(message, self.id, &mut self.table, is_open, effects);
        true
    }

    /// The whole game in pieces, for a peer who adopts it.
    pub fn copy(&self) -> Vec<GameCopy> {
        self.seats.peer().map(|peer| peer.copy(self.id, self.table.get())).unwrap_or_default()
    }

    pub fn peer_to_adopt_from(&mut self) -> Result<PeerRef, Refusal> {
        self.seats.require_peer()?.check_adoption()
    }

    /// Takes the peer's copy if it is of the same game, and returns ours as a record with a new id.
    pub fn replace_with(
        &mut self,
        theirs: Table,
        their_seat: Seat,
        record_id: GameId,
    ) -> Option<Self> {
        let peer = self.seats.peer_mut()?;
        if peer.seat() != their_seat
            || peer.desync().is_none()
            || theirs.terms() != self.table.get().terms()
        {
            return None;
        }
        let former = Seats::of_record(peer.peer().key(), their_seat);
        peer.start_again_from(&theirs);
        let ours = std::mem::replace(&mut self.table, LiveTable::new(theirs));
        self.news.start_afresh(Arrival::default());
        Some(Self {
            series: self.series,
            place: Place::Away,
            staging: Staging::new(self.played()),
            ..Self::new(record_id, ours.into_record(), former, self.started)
        })
    }
}
