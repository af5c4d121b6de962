//! The names under which progress is stored. They never change.

use crate::{record::Key, rules::Kind};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Item(pub String);

const PUZZLE: &str = "puzzle/";
const DAILY: &str = "daily/";

impl Item {
    pub fn puzzle(id: &str) -> Self {
        Self(format!("{PUZZLE}{id}"))
    }

    pub fn lesson(name: &str) -> Self {
        Self(format!("lesson/{name}"))
    }

    /// `number` counts from 1.
    pub fn stage(kind: Kind, number: usize) -> Self {
        Self(format!("stage/{}/{number}", kind.word()))
    }

    /// It has a result for each day on which the day's puzzle was solved.
    pub fn daily(kind: Kind) -> Self {
        Self(format!("{DAILY}{}", kind.word()))
    }

    pub fn mistake(Key(position): Key) -> Self {
        Self(format!("mistake/{position:016x}"))
    }

    pub fn page(fingerprint: u64) -> Self {
        Self(format!("book/{fingerprint:016x}"))
    }

    pub fn puzzle_id(&self) -> Option<&str> {
        self.0.strip_prefix(PUZZLE)
    }

    pub fn is_daily(&self) -> bool {
        self.0.starts_with(DAILY)
    }
}
