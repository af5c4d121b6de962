//! A mistake from one of the player's games, kept as an exercise.

use super::{
    exercise::{Exercise, record_of},
    item::Item,
};
use crate::{
    record::{Key, Record},
    rules::{Action, Colour},
    store::progress::MistakeRow,
    study::{Mistake, Report},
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
    /// `mistake` is from the record's report. `None` unless that knows a better move.
    pub fn new(record: &Record, mistake: &Mistake) -> Option<Self> {
        let better: Vec<Action> = mistake.better.moves.iter().map(|step| step.action).collect();
        better.first()?.destination()?;
        let mut before = record.start();
        let mut moves = record.main_line();
        for action in moves.by_ref().take(mistake.ply - 1) {
            before.play_on(action).ok()?;
        }
        let position = Key::of(&before);
        Some(Self { record: record_of(&before, &better), played: moves.next()?, position })
    }

    /// The worst few of this colour's.
    pub fn all_in(record: &Record, report: &Report, colour: Colour) -> Vec<Self> {
        let worst = report.worst_mistakes(colour).into_iter();
        let found = worst.filter_map(|mistake| Self::new(record, mistake));
        found.take(MOST_IN_A_GAME).collect()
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
