//! `progress.sqlite`: how each exercise went, and the mistakes found in the player's games.
//!
//! Rows are only ever added, so the window and a terminal can both write to it.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use rusqlite::Connection;
use rusqlite_migration::M;

use super::{
    Error,
    database::{self, Check, failure},
};

/// One for each format version. A released one is never edited.
const MIGRATIONS: &[M<'_>] = &[M::up(
    "CREATE TABLE results (
        number INTEGER PRIMARY KEY, item TEXT NOT NULL, game TEXT NOT NULL, day INTEGER NOT NULL,
        stars INTEGER NOT NULL, rating INTEGER
    ) STRICT;
    CREATE TABLE mistakes (
        number INTEGER PRIMARY KEY, item TEXT NOT NULL UNIQUE, game TEXT NOT NULL,
        record TEXT NOT NULL, played TEXT NOT NULL
    ) STRICT;
    CREATE TABLE searched (id TEXT PRIMARY KEY) STRICT;",
)];

/// Counted from 1 January 1970, by the player's own calendar.
pub type Day = i32;

/// How one exercise, lesson or stage went.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ResultRow {
    pub item: String,
    /// The game's word.
    pub game: String,
    pub day: Day,
    /// From 0, for a failure, to 3.
    pub stars: u8,
    /// The player's rating afterwards, if this was rated.
    pub rating: Option<u16>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MistakeRow {
    pub item: String,
    pub game: String,
    /// The position and the better line, as JSON.
    pub record: String,
    /// The move that was played instead.
    pub played: String,
}

#[derive(Debug)]
pub struct ProgressFile {
    connection: Connection,
    path: PathBuf,
}

impl ProgressFile {
    /// Creates the file if need be. A damaged or newer one is refused and left as it is.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let connection = database::open(path, MIGRATIONS, Check::Whole)?;
        Ok(Self { connection, path: path.to_owned() })
    }

    fn run<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Error> {
        work(&self.connection).map_err(|error| failure(&self.path, &error))
    }

    /// It changes when another program has written to the file.
    pub fn version(&self) -> Result<i64, Error> {
        self.run(|connection| connection.pragma_query_value(None, "data_version", |row| row.get(0)))
    }

    /// The oldest first.
    pub fn each_result(&self, mut visit: impl FnMut(ResultRow)) -> Result<(), Error> {
        self.run(|connection| {
            let mut query = connection
                .prepare("SELECT item, game, day, stars, rating FROM results ORDER BY number")?;
            for row in query.query_map([], |row| row.try_into())? {
                let (item, game, day, stars, rating) = row?;
                visit(ResultRow { item, game, day, stars, rating });
            }
            Ok(())
        })
    }

    /// All of them or none, and on the disk when this returns.
    pub fn add_results(&self, results: &[ResultRow]) -> Result<(), Error> {
        self.run(|connection| {
            let transaction = connection.unchecked_transaction()?;
            for ResultRow { item, game, day, stars, rating } in results {
                let insert = "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?)";
                transaction.execute(insert, (item, game, day, stars, rating))?;
            }
            transaction.commit()
        })
    }

    /// The oldest first.
    pub fn mistakes(&self) -> Result<Vec<MistakeRow>, Error> {
        self.run(|connection| {
            let mut query = connection
                .prepare("SELECT item, game, record, played FROM mistakes ORDER BY number")?;
            let mistakes = query.query_map([], |row| {
                let (item, game, record, played) = row.try_into()?;
                Ok(MistakeRow { item, game, record, played })
            });
            mistakes?.collect()
        })
    }

    /// The ids of the games that have been searched for mistakes.
    pub fn searched(&self) -> Result<HashSet<String>, Error> {
        self.run(|connection| {
            connection
                .prepare("SELECT id FROM searched")?
                .query_map([], |row| row.get(0))?
                .collect()
        })
    }

    /// All that was found in one game. A position that is there already stays as it is.
    pub fn add_mistakes(&self, game_id: &str, mistakes: &[MistakeRow]) -> Result<(), Error> {
        self.run(|connection| {
            let transaction = connection.unchecked_transaction()?;
            transaction.execute("INSERT OR IGNORE INTO searched VALUES (?)", [game_id])?;
            for MistakeRow { item, game, record, played } in mistakes {
                let insert = "INSERT OR IGNORE INTO mistakes VALUES (NULL, ?, ?, ?, ?)";
                transaction.execute(insert, (item, game, record, played))?;
            }
            transaction.commit()
        })
    }
}
