//! The computer in a seat: its moves, its hints, its answer to a draw, and resigning.

use std::time::Duration;

use super::live_table::LiveTable;
use crate::{
    client::{Notice, Thought, Topic, effect::Effects},
    computer::{Computer, EngineError, Level},
    rules::{Action, Seat},
    table::{ComputerView, EntryKind, GameId, Hash, Mark, Offer, OfferKind, Refusal, Table, saved},
};

/// At so many hopeless turns in a row, it resigns.
const HOPELESS_TURNS: usize = 4;
/// Whoever gives a handicap is behind on purpose, and plays at least so many plies.
const HANDICAP_PLIES: usize = 60;

/// Each thing that it holds is tied to one log, and lapses when the log grows.
#[derive(Debug)]
pub struct ComputerSeat {
    saved: saved::ComputerSeat,
    /// While it stands, the game waits for the player to say how it goes on.
    error: Option<(Hash, EngineError)>,
    draw_offered: Option<Hash>,
    /// The line is empty until it is found.
    hint: Option<(Hash, Vec<Action>)>,
    clock_held: Option<Hash>,
    /// The plies of its latest moves, if they were hopeless.
    hopeless_plies: Vec<usize>,
}

impl From<saved::ComputerSeat> for ComputerSeat {
    fn from(saved: saved::ComputerSeat) -> Self {
        Self {
            saved,
            error: None,
            draw_offered: None,
            hint: None,
            clock_held: None,
            hopeless_plies: Vec::new(),
        }
    }
}

impl ComputerSeat {
    pub fn new(computer: Computer, seat: Seat) -> Self {
        saved::ComputerSeat { computer, seat, is_relieved: false }.into()
    }

    pub fn saved(&self) -> &saved::ComputerSeat {
        &self.saved
    }

    fn computer(&self) -> &Computer {
        if self.saved.is_relieved { &Computer::Level(Level::TOP) } else { &self.saved.computer }
    }

    pub fn is_outside_engine(&self) -> bool {
        matches!(self.computer(), Computer::Outside(_))
    }

    fn is_to_act(&self, table: &Table) -> bool {
        table.game().to_act() == self.saved.seat
    }

    pub fn error(&self, table: &Table) -> Option<&EngineError> {
        let (log, error) = self.error.as_ref()?;
        if *log == table.hash() { Some(error) } else { None }
    }

    pub fn lets_clock_run(&self, table: &Table) -> bool {
        self.error(table).is_none() && self.clock_held != Some(table.hash())
    }

    pub fn hold_clock(&mut self, table: &Table, is_held: bool) {
        self.clock_held = if is_held && !self.is_to_act(table) { Some(table.hash()) } else { None };
    }

    fn hint(&self, table: &Table) -> Option<&[Action]> {
        let (log, line) = self.hint.as_ref()?;
        if *log == table.hash() { Some(line) } else { None }
    }

    /// What it should be thinking about.
    pub fn topic(&self, table: &Table) -> Option<Topic> {
        if self.draw_offered == Some(table.hash()) {
            Some(Topic::Draw(self.saved.seat))
        } else if table.is_paused() || self.error(table).is_some() {
            None
        } else if self.is_to_act(table) {
            Some(Topic::Move(self.computer().clone()))
        } else if self.hint(table).is_some_and(<[Action]>::is_empty) {
            Some(Topic::Hint)
        } else {
            None
        }
    }

    pub fn view(&self, table: &Table, is_in_play: bool) -> ComputerView<'_> {
        let idle = ComputerView {
            computer: self.computer(),
            seat: self.saved.seat,
            is_stand_in: self.saved.is_relieved,
            is_thinking: false,
            is_weighing_draw: false,
            is_seeking_hint: false,
            hint: &[],
            error: None,
        };
        if !is_in_play {
            return idle;
        }
        let topic = self.topic(table);
        ComputerView {
            is_thinking: topic.is_some(),
            is_weighing_draw: matches!(topic, Some(Topic::Draw(_))),
            is_seeking_hint: topic == Some(Topic::Hint),
            hint: self.hint(table).unwrap_or_default(),
            error: if self.is_to_act(table) { self.error(table) } else { None },
            ..idle
        }
    }

    pub fn offer_draw(&mut self, table: &Table) {
        self.draw_offered = Some(table.hash());
    }

    pub fn ask_for_hint(&mut self, table: &Table) {
        self.hint = Some((table.hash(), Vec::new()));
    }

    pub fn forget_questions(&mut self) {
        *self = self.saved.clone().into();
    }

    /// Goes on after an error, with the same engine or with ours.
    pub fn retry(&mut self, table: &Table, with_built_in: bool) -> Result<(), Refusal> {
        self.error(table).ok_or(Refusal::NothingToRetry)?;
        self.error = None;
        self.saved.is_relieved |= with_built_in;
        Ok(())
    }

    /// The answer to `topic`.
    pub fn handle_thought(
        &mut self,
        thought: Thought,
        id: GameId,
        table: &mut LiveTable,
        effects: &mut Effects,
    ) {
        match thought {
            Thought::Move(action) => {
                self.hopeless_plies.clear();
                self.play(action, id, table, effects);
            }
            Thought::HopelessMove(action) => {
                let ply = table.get().moves().len();
                // Those that were taken back no longer count.
                self.hopeless_plies.retain(|&earlier| earlier < ply);
                self.hopeless_plies.push(ply);
                if self.should_resign(table.get()) {
                    table.mark(self.saved.seat, Mark::Resign);
                } else {
                    self.play(action, id, table, effects);
                }
            }
            Thought::Hint(line) => {
                self.hint = None;
                if let Some(&action) = line.first() {
                    self.hint = Some((table.get().hash(), line));
                    effects.notify(Notice::Hint(id, action));
                }
            }
            Thought::Draw(is_accepted) => {
                self.draw_offered = None;
                if !is_accepted || table.agree_alone(Offer::Draw).is_err() {
                    effects.notify(Notice::Declined(id, OfferKind::Draw));
                }
            }
            Thought::Failed(error) => self.fail(error, id, table, effects),
        }
    }

    fn play(&mut self, action: Action, id: GameId, table: &mut LiveTable, effects: &mut Effects) {
        if table.append(EntryKind::Act(action)).is_err() {
            self.fail(EngineError::IllegalMove(action.to_string()), id, table, effects);
        }
    }

    /// Not for an outside engine, even when our top level plays in its place.
    fn should_resign(&self, table: &Table) -> bool {
        let is_early = table.terms().setup.has_handicap() && table.moves().len() < HANDICAP_PLIES;
        matches!(self.saved.computer, Computer::Level(level) if level.may_resign())
            && self.hopeless_plies.len() >= HOPELESS_TURNS
            && !is_early
    }

    fn fail(
        &mut self,
        error: EngineError,
        id: GameId,
        table: &mut LiveTable,
        effects: &mut Effects,
    ) {
        // The wait for an engine that failed goes on nobody's clock.
        table.set_thinking(Duration::ZERO);
        self.error = Some((table.get().hash(), error.clone()));
        effects.notify(Notice::EngineFailed(id, error));
    }
}
