//! Words for the computer: its levels, its hints and an outside engine's errors.

use super::{Words, tr};
use crate::{
    client::{Client, Counts},
    computer::{Computer, EngineError, Level},
    rules::{Action, Game, Notation},
    table::View,
};

/// About how many letters of an engine's name an error shows.
const NAME_WIDTH: usize = 40;

impl Words {
    pub fn level_name(self, level: Level) -> String {
        match level.get() {
            1 => tr!(self, "level-1"),
            2 => tr!(self, "level-2"),
            3 => tr!(self, "level-3"),
            4 => tr!(self, "level-4"),
            5 => tr!(self, "level-5"),
            6 => tr!(self, "level-6"),
            7 => tr!(self, "level-7"),
            8 => tr!(self, "level-8"),
            9 => tr!(self, "level-9"),
            _ => tr!(self, "level-10"),
        }
    }

    /// How it plays, for someone who is choosing.
    pub fn level_manner(self, level: Level) -> String {
        match level.get() {
            1 => tr!(self, "level-random"),
            2..=3 => tr!(self, "level-careless"),
            4..=5 => tr!(self, "level-shallow"),
            6..=7 => tr!(self, "level-careful"),
            8..=9 => tr!(self, "level-deep"),
            _ => tr!(self, "level-best"),
        }
    }

    pub fn counts(self, Counts { wins, draws, losses }: Counts) -> String {
        if draws == 0 {
            tr!(self, "tally-counts", wins = wins, losses = losses)
        } else {
            tr!(self, "tally-counts-draws", wins = wins, draws = draws, losses = losses)
        }
    }

    /// The results against this game's level, if the game is one of them.
    pub fn tally_after(self, view: &View, client: &Client) -> Option<String> {
        let level = view.level()?;
        let setup = &view.table.terms().setup;
        let counts = client.tally(setup.kind()).at(level);
        if !setup.is_even() || counts.games() == 0 {
            return None;
        }
        Some(tr!(self, "tally-at-level", level = level.get(), counts = self.counts(counts)))
    }

    pub fn computer(self, computer: &Computer) -> String {
        match computer {
            &Computer::Level(level) => tr!(self, "computer-at-level", level = level.get()),
            Computer::Outside(name) => name.to_string(),
        }
    }

    pub fn hint(self, game: &Game, action: Action, notation: Option<Notation>) -> Option<String> {
        let played = game.clone().play(action).ok()?;
        let colour = |colour| self.colour(game.kind(), colour);
        let played = match action {
            Action::Keep => tr!(self, "step-stay", colour = colour(game.actor())),
            Action::Swap => tr!(self, "step-take", colour = colour(game.actor().other())),
            _ => self.written(&played, notation),
        };
        Some(tr!(self, "hint-is", played = played))
    }

    /// What went wrong with the engine of this name or file, and what to try.
    pub fn engine_error(self, name: &str, error: &EngineError) -> String {
        match error {
            EngineError::Removed => tr!(self, "engine-error-removed", name = name),
            EngineError::Missing => tr!(self, "engine-error-missing", name = name),
            EngineError::NotRunnable(cause) => {
                tr!(self, "engine-error-not-runnable", name = name, cause = cause)
            }
            EngineError::Unrecognised => tr!(self, "engine-error-unrecognised", name = name),
            EngineError::OtherGame => tr!(self, "engine-error-other-game", name = name),
            EngineError::NoMove => tr!(self, "engine-error-no-move", name = name),
            EngineError::Unsuited => tr!(self, "engine-error-unsuited", name = name),
            EngineError::Crashed => tr!(self, "engine-error-crashed", name = name),
            EngineError::Hung => tr!(self, "engine-error-hung", name = name),
            EngineError::IllegalMove(word) => {
                tr!(self, "engine-error-illegal", name = name, played = word)
            }
        }
    }

    /// The same, for the engine of a game.
    pub fn engine_error_in(self, view: &View, error: &EngineError) -> String {
        let cause = self.engine_error(&self.against(view, NAME_WIDTH), error);
        tr!(self, "engine-error-in-game", cause = cause)
    }
}
