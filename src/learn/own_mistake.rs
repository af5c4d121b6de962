//! A mistake from one of the player's games, kept as an exercise.

use super::{
    exercise::{Exercise, record_of},
    item::Item,
};
use crate::{
    record::{Key, Record},
    rules::{Action, Colour, Game},
    store::progress::MistakeRow,
    study::{Grade, Mistake, Report},
};

/// A beginner's game has dozens, and a few are enough to learn from.
const MOST_IN_A_GAME: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OwnMistake {
    /// The position, and the better line.
    record: Record,
    played: Action,
    position: Key,
}

impl OwnMistake {
    /// `None` unless the report knows a better move.
    pub fn new(before: &Game, played: Action, mistake: &Mistake) -> Option<Self> {
        let better: Vec<Action> = mistake.better.moves.iter().map(|step| step.action).collect();
        better.first()?.destination()?;
        Some(Self { record: record_of(before, &better), played, position: Key::of(before) })
    }

    /// The first few of this colour's blunders; and, if those are too few, of its mistakes.
    pub fn all_in(record: &Record, report: &Report, colour: Colour) -> Vec<Self> {
        let mut found = Vec::new();
        for grade in [Grade::Blunder, Grade::Mistake] {
            let mut game = record.start();
            for (ply, action) in (1..).zip(record.main_line()) {
                if let Some(mistake) = report.mistake_at(ply)
                    && mistake.colour == colour
                    && mistake.grade == grade
                {
                    found.extend(Self::new(&game, action, mistake));
                }
                if game.play_on(action).is_err() {
                    break;
                }
            }
        }
        found.truncate(MOST_IN_A_GAME);
        found
    }

    pub fn position(&self) -> Key {
        self.position
    }

    pub fn item(&self) -> Item {
        Item::mistake(self.position)
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn exercise(&self) -> Exercise {
        Exercise::of_mistake(self.record.clone(), self.played)
    }

    pub(super) fn to_row(&self) -> MistakeRow {
        MistakeRow {
            item: self.item().0,
            game: self.record.setup.kind().word().to_owned(),
            record: self.record.to_json(),
            played: self.played.to_string(),
        }
    }

    /// `None` if it makes no sense. The row stays in the file.
    pub(super) fn from_row(row: &MistakeRow) -> Option<Self> {
        let exercise =
            Exercise::of_mistake(Record::from_json(&row.record)?, row.played.parse().ok()?);
        let position = Key::of(&exercise.position());
        Some(Self { record: exercise.record, played: row.played.parse().ok()?, position })
    }
}
